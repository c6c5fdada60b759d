import { overlay } from '../core/history/claim.ts';
import { decodeClaims } from '../core/history/claim-codec.ts';
import { blankStanding } from '../core/history/standing.ts';
import { type Point, timelineOf } from '../core/history/timeline.ts';
import { OBSERVATIONS_KEPT, type Observation } from '../core/planning/facts.ts';
import type { StoredItem } from './tables/stored-item.ts';
import type { Tables } from './tables/tables.ts';

/** What the planner keeps fresh: the price, or every tracked field in a collection that has none. */
export const watchedIn = ({ values }: Point, priceColumn: number) =>
  priceColumn === -1 ? JSON.stringify(values) : values[priceColumn];

/** An item's latest sightings, from at most one page of its older claims. */
export function observationsOf(tables: Tables, item: StoredItem): Observation[] {
  const rules = tables.rulesFor(item.key);
  const claims = [...lastPageOf(tables, item), ...item.latestClaims()];
  const start = blankStanding(rules.width);
  // A field that was last spoken of before these claims must not look new when it is spoken of again.
  if (item.pages > 1)
    start.values = claims.reduceRight((known, { values }) => overlay(known, values), start.values);
  const points = timelineOf(claims, rules, start);
  const watched = points.map((point) => watchedIn(point, rules.priceColumn));
  return points
    .map(({ time }, index) => ({
      time,
      changed: index > 0 && watched[index] !== watched[index - 1],
      isFirst: time === item.standing.firstSeen,
    }))
    .slice(-OBSERVATIONS_KEPT);
}

function lastPageOf({ database }: Tables, { number, pages }: StoredItem) {
  if (pages === 0) return [];
  return database
    .all<{ claims: string }>('SELECT claims FROM claim_pages WHERE item = ? AND page = ?', number, pages - 1)
    .flatMap(({ claims }) => decodeClaims(JSON.parse(claims)));
}
