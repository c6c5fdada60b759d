import type { Rules } from '../../core/history/claim.ts';
import { type HistoryRow, sightingsOf, timesOf } from '../../core/history/rows.ts';
import { OBSERVATIONS_KEPT, type Observation } from '../../core/planning/facts.ts';
import type { StoredItem } from './items.ts';
import type { Tables } from './tables.ts';

/**
 * The value whose changes the planner watches: the followed field, or all tracked fields if none is followed. The shelf
 * price stands in where it is empty, as a unit price is for an item with no size.
 */
export const watchedIn = ({ values }: HistoryRow, { priceColumn, shelf }: Rules) =>
  priceColumn === -1
    ? JSON.stringify(values)
    : (values[priceColumn] ?? values[shelf?.priceColumn ?? -1] ?? null);

/** An item's latest sightings, from at most one page of its older claims. */
export function observationsOf({ items, history, rulesFor }: Tables, item: StoredItem): Observation[] {
  const rules = rulesFor(item.key);
  const times = timesOf([...items.pageOf(item, item.pages - 1), ...item.latestClaims()]);
  const watched = sightingsOf(times, history.of(item.number, times[0])).map(({ row }) =>
    watchedIn(row, rules),
  );
  return times
    .map((time, index) => ({
      time,
      changed: index > 0 && watched[index] !== watched[index - 1],
      isFirst: time === item.firstSeen,
    }))
    .slice(-OBSERVATIONS_KEPT);
}
