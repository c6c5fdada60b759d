import { DAY, dayOf } from '../days.ts';
import type { Rates } from '../rates/rates.ts';
import { type Money, money, moneyOf, type Value } from '../values.ts';
import type { ItemView } from '../views.ts';

/** How long before the latest of the offers one may have been seen, and still be the cheapest. */
const STALE_AFTER = 60 * DAY;

/** What keeps an offer from being the cheapest in stock. */
export type Obstacle =
  'not live' | 'stale' | 'no price' | 'suspect' | 'out of stock' | 'other unit' | 'no rate' | 'stock unknown';

/** An item, as one of the places to buy a product. */
export interface Listing {
  item: ItemView;
  /** In the followed field. */
  price: Value;
  /** What a unit price is for. */
  unit?: string | null;
  inStock: Value;
  /** The user linked it to another, and can undo that. */
  isLinked: boolean;
}

export interface Offer extends Listing {
  /** The price in the currency of the comparison, at the rate of the day when it was last seen. */
  converted: string | null;
  obstacle: Obstacle | null;
  isCheapest: boolean;
}

/** Prices that share a currency need no rates. Others are compared in the reporting currency. */
export function currencyFor(prices: readonly (Value | undefined)[], reporting: string | null): string | null {
  const used = new Set(prices.flatMap((price) => moneyOf(price) ?? []).map(({ currency }) => currency));
  return (used.size === 1 ? [...used][0] : null) ?? reporting;
}

/** The offers from the lowest price up, those that cannot be compared last. The first listing with a price sets the unit. */
export function rankOffers(listings: readonly Listing[], rates: Rates, reporting: string | null) {
  const currency = currencyFor(
    listings.map(({ price }) => price),
    reporting,
  );
  const latest = listings.reduce((last, { item }) => Math.max(last, item.lastSeen), -Infinity);
  const unit = listings.find(({ price }) => price !== null)?.unit;
  const ranked = listings
    .map((listing) => {
      const stated = moneyOf(listing.price);
      const amount = stated && rates.convert(stated, currency, dayOf(listing.item.lastSeen));
      const hasUnit = listing.unit === unit;
      return {
        listing,
        amount,
        rank: rankOf(hasUnit ? amount : null),
        obstacle: obstacleOf(listing, amount, latest, hasUnit),
      };
    })
    .sort((a, b) => a.rank - b.rank || (a.listing.item.id < b.listing.item.id ? -1 : 1));
  const lowest = ranked.find(({ obstacle }) => obstacle === null)?.amount?.units;
  const offers = ranked.map(
    ({ listing, amount, obstacle }): Offer => ({
      ...listing,
      converted: amount && money(amount),
      obstacle,
      isCheapest: obstacle === null && amount?.units === lowest,
    }),
  );
  return { currency, offers };
}

const rankOf = (amount: Money | null) => (amount ? Number(amount.units) : Number.MAX_VALUE);

function obstacleOf(
  { item, price, inStock }: Listing,
  amount: Money | null,
  latest: number,
  hasUnit: boolean,
): Obstacle | null {
  if (item.status !== 'live') return 'not live';
  if (item.lastSeen < latest - STALE_AFTER) return 'stale';
  if (price === null) return 'no price';
  if (item.suspect) return 'suspect';
  if (inStock === false) return 'out of stock';
  if (!hasUnit) return 'other unit';
  if (!amount) return 'no rate';
  return inStock === true ? null : 'stock unknown';
}
