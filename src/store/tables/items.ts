import { believedRuns } from '../../core/history/price-runs.ts';
import { type Point, timelineOf } from '../../core/history/timeline.ts';
import { approximate, MONEY_DECIMALS, moneyOf } from '../../core/values.ts';
import type { ItemDetail, ItemFilter, ItemView } from '../../core/views.ts';
import type { SqlValue } from '../platform/databases.ts';
import { columnIndex } from './layout.ts';
import { foldForSearch } from './search.ts';
import { claimsOf, type ItemRow, itemRowOf, stateOf } from './stored-item.ts';
import type { Tables } from './tables.ts';

const SORTABLE = ['key', 'source', 'price', 'in_stock', 'last_seen', 'last_change', 'price_change_pct'];
const STOCK_VALUES = { in: 1, out: 0, unknown: null };

/** The row numbers of the items that pass a filter, in its order. */
export function findItems(tables: Tables, filter: ItemFilter): number[] {
  const { search = '', source, stock, minPrice, maxPrice } = filter;
  const conditions: [sql: string, param: SqlValue][] = [];
  for (const word of foldForSearch(search).match(/\S+/g) ?? []) conditions.push(['instr(search, ?)', word]);
  if (source !== undefined) conditions.push(['source = ?', source]);
  if (stock !== undefined) conditions.push(['in_stock IS ?', STOCK_VALUES[stock]]);
  if (minPrice !== undefined) conditions.push(['price >= ?', Math.round(minPrice * 10 ** MONEY_DECIMALS)]);
  if (maxPrice !== undefined) conditions.push(['price <= ?', Math.round(maxPrice * 10 ** MONEY_DECIMALS)]);
  // One JSON array crosses from SQLite far faster than a row per item.
  const [found] = tables.database.all<{ numbers: string }>(
    `SELECT json_group_array(number) AS numbers FROM (
       SELECT number FROM items WHERE ${['true', ...conditions.map(([sql]) => sql)].join(' AND ')}
       ORDER BY ${sortKey(tables, filter.sort)} ${filter.descending ? 'DESC' : 'ASC'} NULLS LAST, number)`,
    ...conditions.map(([, param]) => param),
  );
  return JSON.parse(found?.numbers ?? '[]');
}

export function viewItems({ database }: Tables, numbers: readonly number[]): ItemView[] {
  return numbers.flatMap((number) =>
    database.all<ItemRow>('SELECT * FROM items WHERE number = ?', number).map(viewOf),
  );
}

export function detailItem(tables: Tables, itemId: string): ItemDetail | null {
  const row = itemRowOf(tables.database, itemId);
  if (!row) return null;
  const points = pointsOf(tables, row);
  const priceColumn = columnIndex(tables.layout.columns, 'price');
  const believed = points.flatMap(({ values, doubt }) => {
    const stated = doubt === null && moneyOf(values[priceColumn]);
    return stated ? [{ ...stated, price: String(values[priceColumn]) }] : [];
  });
  const ranked = believed
    .filter(({ currency }) => currency === believed.at(-1)?.currency)
    .sort((a, b) => Number(a.units - b.units));
  return {
    item: viewOf(row),
    history: points
      .filter(({ changed }) => changed)
      .map(({ time, values, doubt, witness }) => ({ time, values, doubt, ...tables.pointerTo(witness) })),
    sightings: points.length,
    low: ranked[0]?.price ?? null,
    high: ranked.at(-1)?.price ?? null,
  };
}

export function pointsOf(tables: Tables, row: Pick<ItemRow, 'number' | 'key' | 'latest_claims'>): Point[] {
  return timelineOf(claimsOf(tables.database, row), tables.rulesFor(row.key));
}

export function listSources({ database }: Tables) {
  return database.all<{ name: string; items: number; lastSeen: number }>(
    'SELECT name, items, last_seen AS lastSeen FROM sources ORDER BY items DESC, name',
  );
}

function sortKey({ layout }: Tables, sort = 'number'): string {
  if (SORTABLE.includes(sort)) return sort;
  const column = columnIndex(layout.columns, sort);
  if (column === -1) return 'number';
  // Packed money starts with its count of units.
  return layout.columns[column]?.type === 'money'
    ? `CAST(fields ->> ${column} AS INTEGER)`
    : `fields ->> ${column} COLLATE NOCASE`;
}

function viewOf(row: ItemRow): ItemView {
  const { values, firstSeen, lastSeen, daysListed, lastChange, runs } = stateOf(row).standing;
  const believed = believedRuns(runs).map(({ since, price }) => ({ time: since, stated: moneyOf(price) }));
  return {
    id: row.item_id,
    source: row.source,
    key: row.key,
    values,
    firstSeen,
    lastSeen,
    daysListed,
    lastChange,
    suspect: row.suspect === 1,
    priceChangePct: row.price_change_pct,
    spark: believed.flatMap(({ time, stated }) =>
      stated && stated.currency === believed.at(-1)?.stated?.currency
        ? [{ time, amount: approximate(stated) }]
        : [],
    ),
  };
}
