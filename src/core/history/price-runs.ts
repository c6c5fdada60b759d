import { approximate, type Money, moneyOf } from '../values.ts';

/** A price, and the unbroken series of an item's sightings that showed it. */
export interface PriceRun {
  price: string;
  since: number;
  held: number;
  /** Some sighting showed this price with no other record contradicting it. */
  confirmed: boolean;
  outOfBounds: boolean;
  /** The user's verdict, which overrides every rule. */
  mark: boolean | null;
}

/** Why a price is suspect. */
export type Doubt = 'marked' | 'not-positive' | 'out-of-bounds' | 'spike' | 'conflict';

type Priced = Money & { run: PriceRun };

const SPIKE_FACTOR = 5n;
export const BRIEF_SIGHTINGS = 2;

/** The runs of one item, in order, that are not to be believed. */
export function doubtsAbout(runs: readonly PriceRun[]): Map<PriceRun, Doubt> {
  const doubts = new Map<PriceRun, Doubt>();
  const priced = runs.map((run): Priced => ({ run, units: 0n, currency: null, ...moneyOf(run.price) }));
  priced
    .filter(({ units }) => units > 0n)
    .forEach((one, index, positive) => {
      if (isBrief(one) && isSpike(one, index, positive)) doubts.set(one.run, 'spike');
    });
  for (const { run, units, free } of priced) {
    if (run.outOfBounds) doubts.set(run, 'out-of-bounds');
    if (units <= 0n && !free) doubts.set(run, 'not-positive');
    if (run.mark === true) doubts.set(run, 'marked');
    if (run.mark === false) doubts.delete(run);
  }
  return doubts;
}

/** The doubt about one sighting: that of its run, or that another record at the same time had another price. */
export function doubtAt(
  run: PriceRun | undefined,
  contested: boolean,
  doubts: Map<PriceRun, Doubt>,
): Doubt | null {
  if (!run) return null;
  return doubts.get(run) ?? (contested && run.mark !== false ? 'conflict' : null);
}

export function believedRuns(runs: readonly PriceRun[], doubts = doubtsAbout(runs)): PriceRun[] {
  return runs.filter((run) => doubtAt(run, !run.confirmed, doubts) === null);
}

/** The change from one price to another in percent, or null where they cannot be compared. */
export function percentChange(from: string, to: string): number | null {
  const [before, after] = [moneyOf(from), moneyOf(to)];
  if (!before || !after || before.currency !== after.currency || before.units <= 0n) return null;
  return Math.round((approximate(after) / approximate(before) - 1) * 10_000) / 100;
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
      if (!areFarApart(one, next)) return false;
      // A return to the usual price is not a spike just because the price before it was one.
      const nextIsTheSpike =
        beyond && isBrief(next) && !areFarApart(one, beyond) && (atEnd || !isBrief(beyond));
      const outweighsTheRest = atEnd && !beyond && one.run.held > next.run.held;
      return !nextIsTheSpike && !outweighsTheRest;
    })
  );
}

export const areFarApart = (a: Money, b: Money) =>
  a.currency === b.currency && (a.units >= b.units * SPIKE_FACTOR || b.units >= a.units * SPIKE_FACTOR);

const isBrief = ({ run }: Priced) => run.held <= BRIEF_SIGHTINGS;
