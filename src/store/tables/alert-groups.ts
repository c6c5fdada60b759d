/** The inbox: alerts by day and rule, and the search among them. */
import { type Alert, describeAlert } from '../../core/alerts/alert.ts';
import { dayOf } from '../../core/days.ts';
import { foldForSearch, wordsOf } from '../../core/items/search.ts';
import type { AlertFilter, AlertGroup, AlertView } from '../../core/views.ts';
import { alertInputsOf } from './alerts.ts';
import type { Tables } from './tables.ts';

export type GroupFilter = AlertFilter & Pick<AlertGroup, 'day' | 'ruleId'>;

interface Entry {
  row: number;
  batch: string;
}

interface Index {
  cacheKey: string;
  /** The newest first. */
  groups: Map<string, { day: number; ruleId: string; entries: Entry[] }>;
  /** By row. They are read for the first search. */
  texts?: Map<number, string>;
}

const indexes = new WeakMap<Tables, Index>();

const keyOf = (day: number, ruleId: string) => `${day} ${ruleId}`;

/** Kept in memory, since each group's page and each letter of a search would otherwise read the whole table. */
function indexOf(tables: Tables): Index {
  const cacheKey = JSON.stringify(alertInputsOf(tables) ?? null);
  const known = indexes.get(tables);
  if (known?.cacheKey === cacheKey) return known;
  const index: Index = { cacheKey, groups: new Map() };
  // One JSON text crosses from SQLite far sooner than as many rows.
  const rows: [number, number, number, string, string][] = JSON.parse(
    String(
      tables.database.value(
        'SELECT json_group_array(json_array(rowid, time, coalesce(item, 0), rule, batch)) FROM alerts',
      ),
    ),
  );
  rows.sort(([, time, item], [, otherTime, otherItem]) => otherTime - time || item - otherItem);
  for (const [row, time, , ruleId, batch] of rows) {
    const [day, entry] = [dayOf(time), { row, batch }];
    const key = keyOf(day, ruleId);
    if (!index.groups.get(key)?.entries.push(entry)) index.groups.set(key, { day, ruleId, entries: [entry] });
  }
  indexes.set(tables, index);
  return index;
}

const ROWS_AT_ONCE = 10_000;

function textsOf({ database }: Tables, index: Index): Map<number, string> {
  if (index.texts) return index.texts;
  const texts = new Map<number, string>();
  for (let after = 0, isDone = false; !isDone; ) {
    const rows: [number, Alert][] = JSON.parse(
      String(
        database.value(
          `SELECT '[' || coalesce(group_concat('[' || id || ',' || alert || ']'), '') || ']'
           FROM (SELECT rowid AS id, alert FROM alerts WHERE rowid > ? ORDER BY rowid LIMIT ?)`,
          after,
          ROWS_AT_ONCE,
        ),
      ),
    );
    for (const [row, alert] of rows) {
      texts.set(row, foldForSearch(`${describeAlert(alert, () => '')} ${alert.source}`));
      after = Math.max(after, row);
    }
    isDone = rows.length < ROWS_AT_ONCE;
  }
  index.texts = texts;
  return texts;
}

function testOf(tables: Tables, { search, onlyUnread }: AlertFilter, unread: ReadonlyMap<string, number>) {
  const words = wordsOf(search);
  const texts = words.length > 0 ? textsOf(tables, indexOf(tables)) : undefined;
  return ({ row, batch }: Entry) =>
    (!onlyUnread || unread.has(batch)) && words.every((word) => texts?.get(row)?.includes(word));
}

/** `unread` has the batches that are unread as its keys. */
export function groupAlerts(
  tables: Tables,
  filter: AlertFilter,
  unread: ReadonlyMap<string, number>,
): AlertGroup[] {
  const passes = testOf(tables, filter, unread);
  return [...indexOf(tables).groups.values()].flatMap(({ day, ruleId, entries }) => {
    const found = entries.filter(passes);
    if (found.length === 0) return [];
    return {
      day,
      ruleId,
      count: found.length,
      unread: found.filter(({ batch }) => unread.has(batch)).length,
    };
  });
}

export function alertsOfGroup(
  tables: Tables,
  { day, ruleId, ...filter }: GroupFilter,
  unread: ReadonlyMap<string, number>,
  start: number,
  count: number,
): AlertView[] {
  const entries = indexOf(tables).groups.get(keyOf(day, ruleId))?.entries ?? [];
  const page = entries.filter(testOf(tables, filter, unread)).slice(start, start + count);
  return tables.database
    .all<{ alert: string; batch: string }>(
      'SELECT alert, batch FROM json_each(?) AS page CROSS JOIN alerts ON alerts.rowid = page.value ORDER BY page.key',
      JSON.stringify(page.map(({ row }) => row)),
    )
    .map(({ alert, batch }) => ({ ...JSON.parse(alert), unread: unread.has(batch) }));
}
