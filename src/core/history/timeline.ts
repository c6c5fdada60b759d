import type { Value } from '../values.ts';
import { type Claim, contradicts, type Rules } from './claim.ts';
import { type Doubt, doubtAt, doubtsAbout } from './price-runs.ts';
import { advance, blankStanding, currentRun, type Sighting } from './standing.ts';

/** One sighting, judged with all of the item's others in view. */
export interface Point {
  time: number;
  values: readonly Value[];
  /** True for the sightings that make up the item's history. */
  changed: boolean;
  doubt: Doubt | null;
  /** The record to show for it. */
  witness: Claim;
}

/** Every sighting of an item, from all of its claims in order. */
export function timelineOf(claims: readonly Claim[], rules: Rules): Point[] {
  const standing = blankStanding(rules.width);
  const judgeLater: ((doubts: ReturnType<typeof doubtsAbout>) => Point)[] = [];
  advance(standing, claims, rules, (sighting) => {
    const { values, contested } = standing;
    const run = currentRun(standing, rules);
    judgeLater.push((doubts) => ({
      time: sighting.time,
      values,
      changed: sighting.changed,
      doubt: doubtAt(run, contested, doubts),
      witness: witnessOf(sighting, rules),
    }));
  });
  const doubts = doubtsAbout(standing.runs);
  return judgeLater.map((judge) => judge(doubts));
}

/** Where several scrapers saw the item at once, the one that brought the news, and of those the one with a price. */
function witnessOf({ claims, losers, previous }: Sighting, { priceColumn }: Rules): Claim {
  const lost = new Set(losers);
  const weight = (claim: Claim) =>
    lost.has(claim)
      ? 0
      : 1 +
        (!previous || contradicts(claim.values, previous) ? 2 : 0) +
        Number(claim.values[priceColumn] !== undefined);
  return claims.reduce((best, claim) => (weight(claim) >= weight(best) ? claim : best));
}
