import { dayOf } from '../days.ts';
import type { Rates } from '../rates/rates.ts';
import { money, type Value } from '../values.ts';
import type { ItemView } from '../views.ts';
import { type Judged, judgeOffers, type Obstacle } from './cheapest.ts';

/** An item, as one of the places to buy a product. */
export interface Listing {
  item: ItemView;
  /** In the followed field. */
  price: Value;
  /** What a unit price is for. */
  unit?: string | null;
  inStock: Value;
  daysToStale: number;
  /** It does not share a GTIN with the item whose offers these are. */
  isLinked: boolean;
}

export interface Offer extends Listing {
  /** The price in the currency of the comparison. */
  converted: string | null;
  obstacle: Obstacle | null;
  isCheapest: boolean;
}

/** The offers from the lowest price up, those that cannot be compared last. */
export function rankOffers<Given extends Listing>(
  listings: readonly Given[],
  rates: Rates,
  reporting: string | null,
) {
  const all = listings.map((listing) => ({
    listing,
    source: listing.item.source,
    isLive: listing.item.status === 'live',
    day: dayOf(listing.item.lastSeen),
    daysToStale: listing.daysToStale,
    price: listing.price,
    unit: listing.unit ?? null,
    isSuspect: listing.item.suspect,
    inStock: listing.inStock,
  }));
  const { currency, judged } = judgeOffers(all, rates, reporting);
  const offers = judged
    .sort((a, b) => rankOf(a) - rankOf(b) || (a.facts.listing.item.id < b.facts.listing.item.id ? -1 : 1))
    .map(({ facts, amount, obstacle, isCheapest }): Given & Offer => ({
      ...facts.listing,
      converted: amount && money(amount),
      obstacle,
      isCheapest,
    }));
  return { currency, offers };
}

const rankOf = ({ amount, obstacle }: Judged<unknown>) =>
  amount && obstacle !== 'other unit' ? Number(amount.units) : Number.MAX_VALUE;
