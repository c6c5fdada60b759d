import { type Money, moneyOf } from '../values.ts';

import type { PriceRun } from './price-runs.ts';
import type { Doubt } from './rows.ts';

/** A price as it is stored, with the regular price beside it. */
type Terms = Pick<PriceRun, 'price' | 'regular'>;

type Priced = Money & { run: PriceRun };

const SPIKE_FACTOR = 5n;
export const BRIEF_SIGHTINGS = 2;

/** Finds the suspect ones among an item's price runs, which must be in order. */
export function doubtsAbout(runs: readonly PriceRun[]): Map<PriceRun, Doubt> {
  const doubts = new Map<PriceRun, Doubt>();
  const priced = runs.map((run): Priced => ({ run, units: 0n, currency: null, ...moneyOf(run.price) }));
  priced
    .filter(({ units, run }) => units > 0n && (run.confirmed || !run.beganOnBrokenDay))
    .forEach((one, index, positive) => {
      if (isBrief(one) && isSpike(one, index, positive)) doubts.set(one.run, 'spike');
    });
  for (const { run, units, free } of priced) {
    if (!run.confirmed && !doubts.has(run)) doubts.set(run, run.beganOnBrokenDay ? 'unhealthy' : 'conflict');
    if (run.outOfBounds) doubts.set(run, 'out-of-bounds');
    if (units <= 0n && !free) doubts.set(run, 'not-positive');
    if (run.mark === true) doubts.set(run, 'marked');
    if (run.mark === false) doubts.delete(run);
    if (run.shelfDoubt) doubts.set(run, run.shelfDoubt);
  }
  return doubts;
}

function isSpike(one: Priced, index: number, runs: readonly Priced[]): boolean {
  const sides = [-1, 1].flatMap((step) => {
    const next = runs[index + step];
    return next ? [{ next, beyond: runs[index + 2 * step] }] : [];
  });
  const atEnd = sides.length === 1;
  return (
    sides.length > 0 &&
    sides.every(({ next, beyond }) => {
      if (!isFarFrom(one, next)) return false;
      // A return to the usual price is not a spike just because the price before it was one.
      const nextIsTheSpike =
        beyond && isBrief(next) && !isFarFrom(one, beyond) && (atEnd || !isBrief(beyond));
      const outweighsTheRest = atEnd && !beyond && one.run.held > next.run.held;
      return !nextIsTheSpike && !outweighsTheRest;
    })
  );
}

export const areFarApart = (a: Money, b: Money) =>
  a.currency === b.currency && (a.units >= b.units * SPIKE_FACTOR || b.units >= a.units * SPIKE_FACTOR);

/** A regular price that comes with one price, and is the other, shows that the shop means both. */
export const isSaleBetween = (a: Terms, b: Terms) =>
  (a.regular === b.price && b.regular !== b.price) || (b.regular === a.price && a.regular !== a.price);

const isFarFrom = (a: Priced, b: Priced) =>
  a.run.unit === b.run.unit && areFarApart(a, b) && !isSaleBetween(a.run, b.run);

const isBrief = ({ run }: Priced) => run.held <= BRIEF_SIGHTINGS;
