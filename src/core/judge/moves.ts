/** Tells a sale or a drift of prices from moves that no shop would make. */
import { DAY } from '../days.ts';
import { medianOf, shareOf } from '../propose/stats.ts';
import { counted, shortened, spellPrice } from '../wording.ts';
import type { Pair } from './price-history.ts';

const MOST = 0.6;
const FAR = 5;
/** What prices may move by together within a month, as those of fuel do. */
const DRIFT = 0.1;
/** How far the moves of such a drift lie apart. Those of another shop go both ways, and further. */
const SPREAD = 0.05;
const USUAL_DISCOUNTS = [0.1, 0.15, 0.2, 0.25, 0.3, 1 / 3, 0.35, 0.4, 0.5];

export const priced = (pairs: readonly Pair[]) =>
  pairs.filter(({ offer, seen }) => offer.price && seen.price);

export const movedAmong = (pairs: readonly Pair[]) => pairs.filter(({ differs }) => differs);

export function mostMove(known: readonly Pair[], atLeast: number): boolean {
  const pairs = priced(known);
  return pairs.length >= atLeast && movedAmong(pairs).length >= MOST * pairs.length;
}

/** The factor by which most prices are off, if it is one that would make them all suspect. */
export function farFactorOf(known: readonly Pair[]): number | undefined {
  const ratios = known.flatMap(({ ratio }) => ratio ?? []);
  const [high, low] = [ratios.filter((ratio) => ratio >= FAR), ratios.filter((ratio) => ratio <= 1 / FAR)];
  const far = high.length > low.length ? high : low;
  return far.length >= 3 && far.length > ratios.length / 2 ? medianOf(far) : undefined;
}

/** Whether the median move is by more than half, which is asked about whatever was answered before. */
export function isLargeMove(known: readonly Pair[]): boolean {
  const sizes = movedAmong(known).flatMap(({ ratio }) => (ratio ? Math.max(ratio, 1 / ratio) : []));
  return (medianOf(sizes) ?? 1) > 1.5;
}

/** The prices of a shop that has its sale, ends it, or follows its market. */
export function isUsualMove(known: readonly Pair[]): boolean {
  const moved = movedAmong(priced(known));
  if (shareOf(moved, ({ returns }) => returns) >= MOST) return true;
  const changes = moved.flatMap(({ ratio, offer, seen }) =>
    ratio ? [offer.time < seen.time ? 1 / ratio : ratio] : [],
  );
  if (changes.length < MOST * moved.length) return false;
  const months =
    (medianOf(moved.map(({ offer, seen }) => Math.abs(offer.time - seen.time))) ?? 0) / (30 * DAY);
  const distanceFrom = (centre: number) =>
    (medianOf(changes.map((change) => Math.abs(Math.log(change / centre)))) ?? 0) /
    Math.sqrt(Math.max(1, months));
  const endsSale = (change: number) => USUAL_DISCOUNTS.some((off) => Math.abs(1 - off - 1 / change) < 0.012);
  return (
    (distanceFrom(1) <= DRIFT && distanceFrom(medianOf(changes) ?? 1) <= SPREAD) ||
    shareOf(changes, (change) => change < 1) >= 0.9 ||
    shareOf(changes, endsSale) >= 0.8
  );
}

/** Such as "8 of the 8 known prices compared would move at once, up by about 20%". */
export function describeMoves(known: readonly Pair[]): string {
  const moved = movedAmong(priced(known));
  const ratios = moved.flatMap(({ ratio }) => ratio ?? []);
  const rises = shareOf(ratios, (ratio) => ratio > 1);
  const percent = Math.round(100 * (medianOf(ratios.map((ratio) => Math.abs(ratio - 1))) ?? 0));
  const direction = rises >= 0.9 ? 'up' : rises <= 0.1 ? 'down' : 'up or down';
  const size =
    ratios.length > 0 ? `${direction} by about ${percent || 'less than 1'}%` : 'to another currency';
  return `${moved.length} of the ${counted(priced(known).length, 'known price', 'known prices')} compared would move at once, ${size}`;
}

export function exampleMoves(pairs: readonly Pair[]): string[] {
  const spellStock = (inStock: boolean | null) => (inStock ? 'in stock' : 'out of stock');
  return movedAmong(pairs)
    .slice(0, 3)
    .map(({ offer, seen }) => {
      const [from, to] = [seen, offer].map(({ price, inStock }) =>
        offer.price === seen.price ? spellStock(inStock) : spellPrice(price),
      );
      return `${shortened(offer.title)} goes from ${from} to ${to}`;
    });
}
