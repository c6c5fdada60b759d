import { neighboursAt, type SuspectPrice, suspectsAmong } from '../../core/history/suspects.ts';
import type { Point } from '../../core/history/timeline.ts';
import type { SuspectFilter, SuspectGroup, SuspectView } from '../../core/views.ts';
import { pointsOf } from './items.ts';
import { columnIndex } from './layout.ts';
import { itemsNumbered, type StoredItem } from './stored-item.ts';
import type { Tables } from './tables.ts';

const EXAMPLES = 5;

const PASSING = '(?1 IS NULL OR file IN (SELECT value FROM json_each(?1))) AND (?2 IS NULL OR doubt = ?2)';

const paramsOf = (tables: Tables, { importIds, doubt }: SuspectFilter) => [
  importIds ? JSON.stringify(importIds.flatMap((id) => tables.numberOf(id) ?? [])) : null,
  doubt ?? null,
];

export function clearSuspects({ database }: Tables, item: StoredItem): void {
  database.run('DELETE FROM suspects WHERE item = ?', item.number);
}

/** It reads the item's whole history. */
export function saveSuspects(tables: Tables, item: StoredItem): void {
  clearSuspects(tables, item);
  const suspects = suspectsAmong(pointsOf(tables, item), columnIndex(tables.layout.columns, 'price'));
  for (const { time, file, line, price, doubt } of suspects)
    tables.database.run(
      'INSERT INTO suspects VALUES (?, ?, ?, ?, ?, ?, ?)',
      item.number,
      time,
      item.id,
      file,
      line,
      price,
      doubt,
    );
}

export function countSuspects(tables: Tables, filter?: SuspectFilter): number {
  const sql = `SELECT count(*) AS count FROM suspects ${filter ? `WHERE ${PASSING}` : ''}`;
  return (
    tables.database.all<{ count: number }>(sql, ...(filter ? paramsOf(tables, filter) : []))[0]?.count ?? 0
  );
}

/** By file number. */
export function countSuspectsByFile({ database }: Tables): Map<number, number> {
  const sql = 'SELECT file, count(*) AS count FROM suspects GROUP BY file';
  return new Map(database.all<{ file: number; count: number }>(sql).map(({ file, count }) => [file, count]));
}

/** The numbers of the items that have a suspect price in their history. */
export const itemsWithSuspects = ({ database }: Tables) =>
  database.all<{ item: number }>('SELECT DISTINCT item FROM suspects').map(({ item }) => item);

/** The commonest doubt first, each with its latest price. */
export function groupSuspects(tables: Tables): SuspectGroup[] {
  return tables.database
    .all<Omit<SuspectGroup, 'example'>>(
      'SELECT doubt, count(*) AS count FROM suspects GROUP BY 1 ORDER BY 2 DESC, 1',
    )
    .flatMap((group) => listSuspects(tables, group, 0, 1).map((example) => ({ ...group, example })));
}

/** The latest first. */
export function listSuspects(
  tables: Tables,
  filter: SuspectFilter,
  start: number,
  count: number,
): SuspectView[] {
  const [name, price] = [
    columnIndex(tables.layout.columns, 'name'),
    columnIndex(tables.layout.columns, 'price'),
  ];
  const rows = tables.database.all<SuspectPrice & { item: number }>(
    `SELECT item, time, file, line, price, doubt FROM suspects WHERE ${PASSING}
     ORDER BY time DESC, item_id LIMIT ?3 OFFSET ?4`,
    ...paramsOf(tables, filter),
    count,
    start,
  );
  const items = new Map<number, { item: StoredItem; points: Point[] }>();
  for (const item of itemsNumbered(tables, [...new Set(rows.map((row) => row.item))]))
    items.set(item.number, { item, points: pointsOf(tables, item) });
  return rows.flatMap((row) => {
    const found = items.get(row.item);
    if (!found) return [];
    const { id, source, key, standing } = found.item;
    return {
      itemId: id,
      title: String(standing.values[name] ?? key),
      source,
      time: row.time,
      price: row.price,
      doubt: row.doubt,
      recipeId: tables.importAt(row.file).recipeId,
      ...neighboursAt(found.points, price, row),
      ...tables.pointerTo(row),
    };
  });
}

/** The suspect prices that began in these files. */
export function suspectsIn(
  tables: Tables,
  importIds: Iterable<string>,
): { count: number; examples: SuspectView[] } {
  const filter = { importIds: [...importIds] };
  return { count: countSuspects(tables, filter), examples: listSuspects(tables, filter, 0, EXAMPLES) };
}
