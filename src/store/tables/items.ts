import { isChange, type Point, timelineOf } from '../../core/history/timeline.ts';
import { moneyOf } from '../../core/values.ts';
import type { ItemDetail } from '../../core/views.ts';
import type { Outlook } from '../outlook.ts';
import { columnIndex } from './layout.ts';
import { claimsAfter, itemById, type StoredItem } from './stored-item.ts';
import type { Tables } from './tables.ts';

export function detailItem(outlook: Outlook, itemId: string): ItemDetail | null {
  const { tables } = outlook;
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
    item: outlook.viewOf(item),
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

export function listCurrencies({ database }: Tables) {
  return database.all<{ code: string | null; items: number }>(
    "SELECT nullif(code, '') AS code, items FROM currencies WHERE items > 0 ORDER BY items DESC, code",
  );
}
