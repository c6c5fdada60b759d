import type { Value } from '../values.ts';
import { type Claim, contradicts, type Rules } from './claim.ts';
import { type Doubt, doubtAt, doubtsAbout, type PriceRun } from './price-runs.ts';
import { advance, blankStanding, currentRun, type Sighting, type Standing } from './standing.ts';

/** One sighting, judged with all of the item's others in view. */
export interface Point {
  time: number;
  values: readonly Value[];
  /** The time of the history row in force. The sightings at which that is their own make up the history. */
  changedAt: number;
  doubt: Doubt | null;
  /** The record to show for it. */
  witness: Claim;
}

export const isChange = ({ time, changedAt }: Point) => time === changedAt;

/** The sightings that an item's claims make, in order: all of them, or those that follow on from `start`. */
export function timelineOf(
  claims: readonly Claim[],
  rules: Rules,
  start = blankStanding(rules.width),
): Point[] {
  const standing: Standing = { ...start, runs: [] };
  const points: (Point & { run: PriceRun | undefined; contested: boolean })[] = [];
  advance(standing, claims, rules, (sighting) => {
    points.push({
      time: sighting.time,
      values: standing.values,
      changedAt: standing.lastChange?.time ?? standing.firstSeen,
      doubt: null,
      witness: witnessOf(sighting, rules),
      run: currentRun(standing, rules),
      contested: standing.contested,
    });
  });
  const doubts = doubtsAbout(standing.runs);
  for (const point of points) point.doubt = doubtAt(point.run, point.contested, doubts);
  return points;
}

/** Where several scrapers saw the item at once, the one that brought the news, and of those the one with a price. */
function witnessOf({ claims, losers, previous }: Sighting, { priceColumn, isCorrection }: Rules): Claim {
  if (claims.length === 1 && claims[0]) return claims[0];
  const last = claims.at(-1);
  if (last && isCorrection(last.file)) return last;
  const lost = new Set(losers);
  const bringsNews = (claim: Claim) => !previous || contradicts(claim.values, previous);
  const weight = (claim: Claim) =>
    2 * Number(bringsNews(claim)) + Number(claim.values[priceColumn] !== undefined);
  return claims
    .filter((claim) => !lost.has(claim))
    .reduce((best, claim) => (weight(claim) >= weight(best) ? claim : best));
}
