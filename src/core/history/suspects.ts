import type { Stamp } from './claim.ts';
import { type Doubt, doubtsAbout, type PriceRun } from './price-runs.ts';
import { RECENT_RUNS } from './standing.ts';
import type { Point } from './timeline.ts';

/** A later sighting can revise the last three positive prices, and each is judged by two on either side. */
const RUNS_IN_REACH = 5;
const POSITIVE = /^[1-9]/;

/** An unbroken series of sightings at one price, all with the same doubt, by the first of them. */
export interface SuspectPrice extends Stamp {
  price: string;
  doubt: Doubt;
}

export function suspectsAmong(points: readonly Point[], priceColumn: number): SuspectPrice[] {
  const priced = points.filter(({ values }) => typeof values[priceColumn] === 'string');
  return priced.flatMap(({ values, doubt, time, witness: { file, line } }, index) => {
    const previous = priced[index - 1];
    const continues = previous?.doubt === doubt && previous.values[priceColumn] === values[priceColumn];
    return doubt === null || continues
      ? []
      : [{ time, file, line, price: String(values[priceColumn]), doubt }];
  });
}

/** The other prices that came before and after the one in force at a time. */
export function neighboursAt(points: readonly Point[], priceColumn: number, { time, price }: SuspectPrice) {
  const others = points.flatMap((point) => {
    const other = point.values[priceColumn];
    return typeof other === 'string' && other !== price ? [{ time: point.time, price: other }] : [];
  });
  return {
    before: others.findLast((other) => other.time < time)?.price ?? null,
    after: others.find((other) => other.time > time)?.price ?? null,
  };
}

/** The doubts about an item's recent runs before it takes in later sightings, to tell if those revise any. */
export class EarlierDoubts {
  readonly #doubts: Map<PriceRun, Doubt>;
  readonly #lastRun: PriceRun | undefined;
  readonly #lastMark: PriceRun['mark'] | undefined;
  readonly #areTooFew: boolean;

  constructor(runs: readonly PriceRun[]) {
    this.#doubts = doubtsAbout(runs);
    this.#lastRun = runs.at(-1);
    this.#lastMark = this.#lastRun?.mark;
    this.#areTooFew =
      runs.length >= RECENT_RUNS && runs.filter(({ price }) => POSITIVE.test(price)).length < RUNS_IN_REACH;
  }

  get size(): number {
    return this.#doubts.size;
  }

  mayDifferFrom(doubts: ReadonlyMap<PriceRun, Doubt>): boolean {
    if (this.#areTooFew || this.#lastRun?.mark !== this.#lastMark || doubts.size !== this.size) return true;
    for (const [run, doubt] of doubts) if (this.#doubts.get(run) !== doubt) return true;
    return false;
  }
}
