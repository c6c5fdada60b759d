import { dayOf } from '../days.ts';
import type { Observation } from './facts.ts';
import { DailyRates, DailyTally, type Span } from './spans.ts';

const FITTING_ROUNDS = 4;

/** With no data, a page is assumed to change every 40 days. This prior weighs as much as 20 page-days. */
const PRIOR = { changes: 0.5, days: 20 };

/** Bounds on the weight, in changes, of the prior that a page or a day is like the others. */
const LIKENESS = { least: 0.5, most: 20 };

/** What was seen of a page. */
export interface Trail {
  watched: Span;
  /** Each span lies between two observations that differed. */
  changes: Span[];
  /** How often it changes, where 1 is its source's average. Set by `fit`. */
  volatility: number;
}

/** A page's changes on a day are Poisson, at its volatility times the day's rate. */
export interface ChangeModel {
  rates: DailyRates;
  /** Near 1 where changes come together on a few days, and near 0 where all days are alike. */
  burstiness: number;
}

export function trailOf(observations: readonly Observation[], today: number): Trail {
  const daysFromToday = (time = Infinity) => Math.min(0, dayOf(time) - today);
  const first = daysFromToday(observations[0]?.time);
  const changes: Span[] = [];
  for (let index = 1, covered = first; index < observations.length; index++) {
    if (!observations[index]?.changed) continue;
    const upTo = daysFromToday(observations[index]?.time);
    // A page that was seen several times in a day changed that day, or did not.
    if (upTo === covered) continue;
    changes.push({ after: Math.min(upTo - 1, daysFromToday(observations[index - 1]?.time)), upTo });
    covered = upTo;
  }
  return {
    watched: { after: first, upTo: daysFromToday(observations.at(-1)?.time) },
    changes,
    volatility: 1,
  };
}

/** Fits one source by expectation-maximisation: an observation shows that a page changed, but not when or how often. */
export function fit(trails: readonly Trail[]): ChangeModel {
  let [changes, days] = [PRIOR.changes, PRIOR.days];
  for (const trail of trails) {
    changes += trail.changes.length;
    days += trail.watched.upTo - trail.watched.after;
  }
  let model = { rates: new DailyRates(changes / days), burstiness: 0 };
  for (let round = 0; round < FITTING_ROUNDS; round++) model = refit(trails, model.rates);
  return model;
}

function refit(trails: readonly Trail[], rates: DailyRates): ChangeModel {
  const blame = new DailyTally();
  const ofPages = new Counts();
  for (const { watched, changes, volatility } of trails) {
    let seen = 0;
    for (const span of changes) {
      const rate = rates.over(span);
      const likely = changesGivenAny(volatility * rate);
      blame.add(span, likely / rate);
      seen += likely;
    }
    ofPages.add(seen, rates.over(watched));
  }

  const exposure = new DailyTally();
  const pageLikeness = ofPages.likeness();
  let pageDays = PRIOR.days;
  trails.forEach((trail, page) => {
    trail.volatility = ofPages.ratio(page, pageLikeness);
    exposure.add(trail.watched, trail.volatility);
    pageDays += trail.volatility * (trail.watched.upTo - trail.watched.after);
  });

  const mean = (PRIOR.changes + ofPages.totalSeen) / pageDays;
  const [blamed, exposed] = [blame.byDay(), exposure.byDay()];
  const ofDays = new Counts();
  rates.byDay.forEach((rate, day) => {
    ofDays.add(rate * (blamed[day] ?? 0), mean * (exposed[day] ?? 0));
  });
  const dayLikeness = ofDays.likeness();
  const byDay = blamed.map((_, day) => mean * ofDays.ratio(day, dayLikeness));
  return { rates: new DailyRates(mean, byDay), burstiness: 1 / (1 + dayLikeness / 3) };
}

/** The mean of a Poisson count that is known not to be 0. */
const changesGivenAny = (mean: number) => mean / -Math.expm1(-mean);

/** Changes seen against changes expected, for each page or for each day, under a gamma prior that they share. */
class Counts {
  totalSeen = 0;
  readonly #seen: number[] = [];
  readonly #expected: number[] = [];
  // These start as if a few counts had varied widely, so that little evidence does not prove likeness.
  #excessVariance = 5;
  #squares = 5;

  add(seen: number, expected: number): void {
    this.#seen.push(seen);
    this.#expected.push(expected);
    this.totalSeen += seen;
    this.#excessVariance += (seen - expected) ** 2 - seen;
    this.#squares += expected ** 2;
  }

  /** The prior's shape, by the method of moments: large where the counts vary no more than chance makes them. */
  likeness(): number {
    return Math.max(LIKENESS.least, 1 / Math.max(this.#excessVariance / this.#squares, 1 / LIKENESS.most));
  }

  ratio(index: number, likeness: number): number {
    return (likeness + (this.#seen[index] ?? 0)) / (likeness + (this.#expected[index] ?? 0));
  }
}
