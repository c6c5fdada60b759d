/**
 * Which of a product's offers can be compared, and which is the cheapest. The item screen and the undercut alert call
 * this. `core/comparison/offers-sql.ts` is the same rule in SQL, and a test holds the two together.
 */
import type { Rates } from '../rates/rates.ts';
import type { Column } from '../recipe/columns.ts';
import { type Money, moneyOf, type Value } from '../values.ts';

/** Why an offer is set aside, in the words of every screen and export. The first that applies is given. */
export const OBSTACLES = [
  'gone',
  'stale',
  'no price',
  'suspect',
  'sold out',
  'other unit',
  'no rate',
] as const;
export type Obstacle = (typeof OBSTACLES)[number];

export interface OfferFacts {
  source: string;
  isLive: boolean;
  /** The day on which it was last seen. */
  day: number;
  /** It is stale once another offer was seen this many days later. See `staleness.ts`. */
  daysToStale: number;
  price: Value;
  /** What a unit price is for. */
  unit: string | null;
  isSuspect: boolean;
  /** Only false sets an offer aside. */
  inStock: Value;
}

export interface Judged<Facts> {
  facts: Facts;
  /** In the currency of the comparison. */
  amount: Money | null;
  obstacle: Obstacle | null;
  isCheapest: boolean;
}

/** Other packs of a product are compared with it by this field, and by no other. */
export const comparesPacks = ({ name }: Column) => name === 'unit_price';

/** Prices that share a currency need no rates. Others are compared in the reporting currency. */
export function currencyFor(prices: readonly (Value | undefined)[], reporting: string | null): string | null {
  const used = new Set(prices.flatMap((price) => moneyOf(price) ?? []).map(({ currency }) => currency));
  return (used.size === 1 ? [...used][0] : null) ?? reporting;
}

/** All are converted at the rate of the latest live offer's day, so that equal prices stay equal. */
export function judgeOffers<Facts extends OfferFacts>(
  offers: readonly Facts[],
  rates: Rates,
  reporting: string | null,
): { currency: string | null; judged: Judged<Facts>[] } {
  const latest = offers.reduce((last, { isLive, day }) => (isLive ? Math.max(last, day) : last), -Infinity);
  const sound = offers.filter((offer) => !flawOf(offer, latest));
  const unit = usualUnit(sound);
  const compared = sound.length > 0 ? sound.filter((offer) => offer.unit === unit) : offers;
  const currency = currencyFor(
    compared.map(({ price }) => price),
    reporting,
  );
  let lowest: bigint | undefined;
  const judged = offers.map((facts): Judged<Facts> => {
    const stated = moneyOf(facts.price);
    const amount = stated && rates.convert(stated, currency, Number.isFinite(latest) ? latest : facts.day);
    const obstacle =
      flawOf(facts, latest) ?? (facts.unit !== unit ? 'other unit' : amount ? null : 'no rate');
    if (amount && !obstacle && (lowest === undefined || amount.units < lowest)) lowest = amount.units;
    return { facts, amount, obstacle, isCheapest: false };
  });
  for (const one of judged) one.isCheapest = one.obstacle === null && one.amount?.units === lowest;
  return { currency, judged };
}

function flawOf(
  { isLive, day, daysToStale, price, isSuspect, inStock }: OfferFacts,
  latest: number,
): Obstacle | null {
  if (!isLive) return 'gone';
  if (latest - day >= daysToStale) return 'stale';
  if (price === null) return 'no price';
  if (isSuspect) return 'suspect';
  return inStock === false ? 'sold out' : null;
}

/** That of the most shops, and of those the first by name. */
function usualUnit(offers: readonly OfferFacts[]): string | null {
  const first = offers[0]?.unit ?? null;
  if (offers.every(({ unit }) => unit === first)) return first;
  const shops = new Map<string | null, Set<string>>();
  for (const { unit, source } of offers) shops.set(unit, (shops.get(unit) ?? new Set<string>()).add(source));
  const ranked = [...shops].sort(
    ([a, ofA], [b, ofB]) => ofB.size - ofA.size || (b === null || (a !== null && a < b) ? -1 : 1),
  );
  return ranked[0]?.[0] ?? null;
}
