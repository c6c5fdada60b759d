import { dayOf } from '../days.ts';
import type { Value } from '../values.ts';
import { afterCorrections, type Claim, contradicts, overlay, type Rules } from './claim.ts';
import { believedRuns, doubtAt, doubtsAbout, type PriceRun, percentChange } from './price-runs.ts';

const NO_CLAIMS: readonly Claim[] = [];

/** Enough to judge the current price and to draw a sparkline. */
export const RECENT_RUNS = 16;

/** Where an item stands after some sightings: all that is needed to take in later ones. */
export interface Standing {
  values: readonly Value[];
  firstSeen: number;
  lastSeen: number;
  daysListed: number;
  /** Its rows in the history, the first sighting included. */
  changes: number;
  lastChange: { time: number; columns: number[] } | null;
  runs: PriceRun[];
  /** Records disagreed on the price when it was last seen. */
  contested: boolean;
}

export interface Sighting {
  time: number;
  /** The most believed comes last. */
  claims: readonly Claim[];
  losers: readonly Claim[];
  /** The values before this sighting, or null at an item's first. */
  previous: readonly Value[] | null;
  changed: boolean;
}

export function blankStanding(width: number): Standing {
  return {
    values: new Array<Value>(width).fill(null),
    firstSeen: 0,
    lastSeen: 0,
    daysListed: 0,
    changes: 0,
    lastChange: null,
    runs: [],
    contested: false,
  };
}

/** Moves `standing` through `claims`, which are sorted and all later than what it has seen. */
export function advance(
  standing: Standing,
  claims: readonly Claim[],
  rules: Rules,
  onSighting: (sighting: Sighting) => void,
): void {
  for (let start = 0, first = claims[0]; first; first = claims[start]) {
    const together = [first];
    for (let next = claims[++start]; next?.time === first.time; next = claims[++start]) together.push(next);
    onSighting(see(standing, first.time, together, rules));
  }
}

/** The run of the price that the item has now, if it has one. */
export function currentRun({ values, runs }: Standing, { priceColumn }: Pick<Rules, 'priceColumn'>) {
  return typeof values[priceColumn] === 'string' ? runs.at(-1) : undefined;
}

/** Whether the current price is suspect, and if not, how far it is from the believed price before it. */
export function judgePrice(
  standing: Standing,
  rules: Rules,
  doubts = doubtsAbout(standing.runs),
): { suspect: boolean; changePct: number | null } {
  const run = currentRun(standing, rules);
  const suspect = doubtAt(run, standing.contested, doubts) !== null;
  if (!run || suspect) return { suspect, changePct: null };
  const before = believedRuns(standing.runs, doubts).findLast(({ price }) => price !== run.price);
  return { suspect, changePct: before ? percentChange(before.price, run.price) : null };
}

function see(standing: Standing, time: number, claims: readonly Claim[], rules: Rules): Sighting {
  const previous = standing.daysListed === 0 ? null : standing.values;
  let values = standing.values;
  for (const claim of claims) values = overlay(values, claim.values);
  const changed = previous === null || (values !== previous && contradicts(values, previous));
  const counted = claims.length > 1 ? afterCorrections(claims, rules) : claims;
  const losers = claims.length > 1 ? counted.filter((claim) => contradicts(claim.values, values)) : NO_CLAIMS;

  if (previous === null) standing.firstSeen = time;
  else if (changed) standing.lastChange = { time, columns: changedColumns(previous, values) };
  if (previous === null || dayOf(time) !== dayOf(standing.lastSeen)) standing.daysListed++;
  if (changed) standing.changes++;
  standing.lastSeen = time;
  standing.values = values;
  seePrice(standing, counted, rules);
  return { time, claims, losers, previous, changed };
}

function seePrice(standing: Standing, claims: readonly Claim[], rules: Rules): void {
  const column = rules.priceColumn;
  const price = standing.values[column];
  let winner: Claim | undefined;
  for (const claim of claims) if (claim.values[column] !== undefined) winner = claim;
  if (!winner || typeof price !== 'string') return;

  let run = standing.runs.at(-1);
  if (run?.price !== price) {
    const outOfBounds = !rules.isWithinBounds(winner.file, price);
    run = { price, since: winner.time, held: 0, confirmed: false, outOfBounds, mark: null };
    standing.runs.push(run);
  }
  standing.contested = false;
  for (const claim of claims) {
    if (claim.values[column] === price) run.mark = rules.markOf(claim) ?? run.mark;
    else if (claim.values[column] !== undefined) standing.contested = true;
  }
  run.held++;
  run.confirmed ||= !standing.contested;
}

export function changedColumns(before: readonly Value[], after: readonly Value[]): number[] {
  return after.flatMap((value, column) => (value === before[column] ? [] : [column]));
}
