import { believedRuns } from '../../core/history/price-runs.ts';
import { isChange, type Point, timelineOf } from '../../core/history/timeline.ts';
import { approximate, moneyOf } from '../../core/values.ts';
import type { ItemDetail, ItemView } from '../../core/views.ts';
import { columnIndex } from './layout.ts';
import { claimsAfter, itemById, itemsNumbered, type StoredItem } from './stored-item.ts';
import type { Tables } from './tables.ts';

export const viewItems = (tables: Tables, numbers: readonly number[]) =>
  itemsNumbered(tables, numbers).map(viewOf);

export function detailItem(tables: Tables, itemId: string): ItemDetail | null {
  const item = itemById(tables, itemId);
  if (!item) return null;
  const points = pointsOf(tables, item);
  const priceColumn = columnIndex(tables.layout.columns, 'price');
  const believed = points.flatMap(({ values, doubt }) => {
    const stated = doubt === null && moneyOf(values[priceColumn]);
    return stated ? [{ ...stated, price: String(values[priceColumn]) }] : [];
  });
  const ranked = believed
    .filter(({ currency }) => currency === believed.at(-1)?.currency)
    .sort((a, b) => Number(a.units - b.units));
  return {
    item: viewOf(item),
    history: points
      .filter(isChange)
      .map(({ time, values, doubt, witness }) => ({ time, values, doubt, ...tables.pointerTo(witness) })),
    sightings: points.length,
    low: ranked[0]?.price ?? null,
    high: ranked.at(-1)?.price ?? null,
  };
}

export function pointsOf(tables: Tables, item: StoredItem): Point[] {
  return timelineOf(claimsAfter(tables, item), tables.rulesFor(item.key));
}

export function listSources({ database }: Tables) {
  return database.all<{ name: string; items: number; lastSeen: number }>(
    'SELECT name, items, last_seen AS lastSeen FROM sources ORDER BY items DESC, name',
  );
}

export const countItems = (tables: Tables) => listSources(tables).reduce((sum, { items }) => sum + items, 0);

function viewOf({ id, source, key, standing, suspect, changePct }: StoredItem): ItemView {
  const { values, firstSeen, lastSeen, daysListed, lastChange, runs } = standing;
  const believed = believedRuns(runs).map(({ since, price }) => ({ time: since, stated: moneyOf(price) }));
  return {
    id,
    source,
    key,
    values,
    firstSeen,
    lastSeen,
    daysListed,
    lastChange,
    suspect,
    priceChangePct: changePct,
    spark: believed.flatMap(({ time, stated }) =>
      stated && stated.currency === believed.at(-1)?.stated?.currency
        ? [{ time, amount: approximate(stated) }]
        : [],
    ),
  };
}
