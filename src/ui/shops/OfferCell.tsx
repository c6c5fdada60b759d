import { Check } from 'lucide-react';
import { Link } from 'react-router';
import type { Obstacle } from '../../core/offers/cheapest.ts';
import { withUnit } from '../../core/recipe/followed.ts';
import type { Cell, Row } from '../../core/sql/results.ts';
import { MONEY_DECIMALS } from '../../core/values.ts';
import { useCollection } from '../shared/data.ts';
import { formatAmount, formatDay } from '../shared/format.ts';
import { formatRounded } from '../shared/rounded.ts';

const REASONS: Record<Obstacle, string> = {
  'not live': 'gone',
  stale: 'stale',
  'no price': 'no price',
  suspect: 'suspect',
  'out of stock': 'sold out',
  'other unit': 'other unit',
  'no rate': 'no rate',
};

/** For a decimal of a query that was worked out, whose last places mean nothing. */
export function formatWorkedOut(amount: Cell | undefined, currency: Cell | undefined): string {
  if (amount === null || amount === undefined) return '';
  const [whole, fraction = ''] = String(amount).split('.');
  const units = BigInt(`${whole}${fraction.padEnd(MONEY_DECIMALS, '0')}`);
  return formatRounded(currency ? `${units} ${currency}` : String(units));
}

export const unitOf = ({ unit }: Row) => (unit === null || unit === undefined ? null : String(unit));

export const statedPrice = (offer: Row) =>
  withUnit(formatAmount(offer.price, offer.price_currency), unitOf(offer));

/** A shop's offer in a table. `amount` is what it shows, and `about` is added to its tooltip. */
export function OfferCell({ offer, amount, about = '' }: { offer: Row; amount: string; about?: string }) {
  const { id } = useCollection();
  const reason = REASONS[offer.obstacle as Obstacle];
  const seen = `seen ${formatDay(Date.parse(String(offer.seen_on)))}`;
  return (
    <Link
      className={`offer ${reason ? 'aside' : ''} ${offer.is_cheapest ? 'lowest' : ''}`}
      to={`/c/${id}/items/${offer.item_id}`}
      title={[offer.is_cheapest && 'Cheapest', about, statedPrice(offer), seen].filter(Boolean).join(', ')}
    >
      {offer.is_cheapest && <Check role="img" aria-label="cheapest" />}
      {reason && <small>{reason} </small>}
      {reason ? <s>{amount}</s> : amount}
    </Link>
  );
}

export const NO_OFFER = <span className="faint">–</span>;

/** The user's own shop, and then the others by name. */
export const inShopOrder = (sources: Iterable<string>, ownSource: string | undefined) =>
  [...new Set(sources)].sort(
    (a, b) => Number(b === ownSource) - Number(a === ownSource) || a.localeCompare(b),
  );
