import { type HistoryRow, sightingsOf, timesOf } from '../../core/history/rows.ts';
import { OBSERVATIONS_KEPT, type Observation } from '../../core/planning/facts.ts';
import type { StoredItem } from './items.ts';
import type { Tables } from './tables.ts';

/** The value whose changes the planner watches: the price, or all tracked fields if the collection has no price. */
export const watchedIn = ({ values }: HistoryRow, priceColumn: number) =>
  priceColumn === -1 ? JSON.stringify(values) : values[priceColumn];

/** An item's latest sightings, from at most one page of its older claims. */
export function observationsOf({ items, history, rulesFor }: Tables, item: StoredItem): Observation[] {
  const { priceColumn } = rulesFor(item.key);
  const times = timesOf([...items.pageOf(item, item.pages - 1), ...item.latestClaims()]);
  const watched = sightingsOf(times, history.of(item.number, times[0])).map(({ row }) =>
    watchedIn(row, priceColumn),
  );
  return times
    .map((time, index) => ({
      time,
      changed: index > 0 && watched[index] !== watched[index - 1],
      isFirst: time === item.firstSeen,
    }))
    .slice(-OBSERVATIONS_KEPT);
}
