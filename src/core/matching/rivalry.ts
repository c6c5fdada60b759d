/** A pair that competes for two places. A place is an item's one partner in one other source. */
export interface Contender {
  places: [number, number];
  /** Its odds if it had no rivals. */
  odds: number;
}

const ROUNDS = 8;

/**
 * The chance that each pair is right, given that a place holds one pair at most. This is belief propagation: a pair's
 * odds are divided, at each of its places, by those of its rivals there. A rival that has a better pair of its own
 * counts for little.
 */
export function chancesOf(pairs: readonly Contender[], placeCount: number, factor: number): Float64Array {
  // For each end of each pair, the odds that it brings to that place.
  const brought = new Float64Array(pairs.length * 2);
  const totals = new Float64Array(placeCount);
  const chances = new Float64Array(pairs.length);
  for (let round = 0; round < ROUNDS; round++)
    pairs.forEach(({ places, odds: own }, at) => {
      const odds = own * factor;
      const atFirst = Math.max(0, (totals[places[0]] ?? 0) - (brought[at * 2] ?? 0));
      const atSecond = Math.max(0, (totals[places[1]] ?? 0) - (brought[at * 2 + 1] ?? 0));
      const toFirst = odds / (1 + atSecond);
      const toSecond = odds / (1 + atFirst);
      brought[at * 2] = toFirst;
      brought[at * 2 + 1] = toSecond;
      totals[places[0]] = atFirst + toFirst;
      totals[places[1]] = atSecond + toSecond;
      chances[at] = odds / (odds + (1 + atFirst) * (1 + atSecond));
    });
  return chances;
}

/** Until two sources show otherwise, this many of their items are taken to have partners half of the time. */
const ASSUMED_ITEMS = 30;
export const LEAST_FACTOR = 0.25;
const MOST_FACTOR = 300;
const OVERLAP_ROUNDS = 6;

/**
 * What to multiply the odds of two sources' pairs by. Where nearly all their items have a partner, two that are left
 * over are likely each other's. Where few have one, a likeness is more often chance.
 */
export function overlapFactor(pairs: readonly Contender[], placeCount: number): number {
  const [first = 0, second = 0] = [0, 1].map((side) => new Set(pairs.map(({ places }) => places[side])).size);
  let factor = 1;
  for (let round = 0; round < OVERLAP_ROUNDS; round++) {
    const matched = chancesOf(pairs, placeCount, factor).reduce((sum, chance) => sum + chance, 0);
    const oddsAmong = (items: number) =>
      (matched + ASSUMED_ITEMS / 2) / (Math.max(0, items - matched) + ASSUMED_ITEMS / 2);
    factor = Math.min(MOST_FACTOR, Math.max(LEAST_FACTOR, oddsAmong(first) * oddsAmong(second)));
  }
  return factor;
}
