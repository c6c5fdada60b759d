import { Check } from 'lucide-react';
import { Link } from 'react-router';
import type { Row } from '../../core/sql/results.ts';
import { formatAmount, formatDay } from '../../display/format.ts';
import { useCollection } from '../shared/data.ts';
import { withUnitOf } from './amounts.ts';

/** A shop's offer in a table. `amount` is what it shows, and `about` is added to its tooltip. */
export function OfferCell({ offer, amount, about = '' }: { offer: Row; amount: string; about?: string }) {
  const { id } = useCollection();
  const reason = offer.obstacle && String(offer.obstacle);
  const stated = withUnitOf(offer, formatAmount(offer.price, offer.price_currency));
  const seen = `seen ${formatDay(Date.parse(String(offer.seen_on)))}`;
  return (
    <Link
      className={`offer ${reason ? 'aside' : ''} ${offer.is_cheapest ? 'lowest' : ''}`}
      to={`/c/${id}/items/${offer.item_id}`}
      title={[offer.is_cheapest && 'Cheapest', about, stated, seen].filter(Boolean).join(', ')}
    >
      {offer.is_cheapest && <Check role="img" aria-label="cheapest" />}
      {reason && <small>{reason} </small>}
      {reason ? <s>{amount}</s> : amount}
    </Link>
  );
}

export const NO_OFFER = <span className="faint">–</span>;
