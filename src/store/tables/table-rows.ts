/** Where the rows of each table of the SQL screen come from. */
import { DAY, dayOf } from '../../core/days.ts';
import { contentHasher } from '../../core/hashing.ts';
import { timesOf } from '../../core/history/rows.ts';
import type { Group } from '../../core/matching/products.ts';
import { countUpTo } from '../../core/sorted.ts';
import type { CopiedCell } from '../../core/sql/declaration.ts';
import type { ChunkRequest, Cursor, Outdated, TableChunk } from '../../core/sql/table-source.ts';
import { type CopiedTable, copiedColumns, copiedTables, type TableRows } from '../../core/sql/tables.ts';
import { scrapedSources } from './census.ts';
import { attemptsAfter } from './fetches.ts';
import type { ItemScope, StoredItem } from './items.ts';
import { problemsAfter } from './problems.ts';
import { allGroups } from './products.ts';
import type { ReadModel } from './read-model.ts';
import type { Changes } from './revisions.ts';

/** These bound a chunk's memory, and the time for which it holds up other calls. */
const WIDE_ROWS = 20_000;
const NARROW_ROWS = 200_000;

interface Page<Row> {
  rows: Row[];
  next: Cursor | null;
}

interface RowSource<Row> {
  /** `changes` is given only to a source that has `outdated`. */
  read(model: ReadModel, cursor: Cursor, changes?: Changes): Page<Row>;
  outdated?(model: ReadModel, changes: Changes): Outdated;
}

export function readChunk<Table extends CopiedTable>(
  model: ReadModel,
  table: Table,
  { cursor, since }: ChunkRequest,
): TableChunk {
  const { tables, statusKey, cacheKey } = model;
  const source: RowSource<TableRows[Table]> = SOURCES[table];
  const changes = since !== undefined && source.outdated ? tables.changesSince(since) : undefined;
  const { rows, next } = source.read(model, cursor ?? { row: 0 }, changes);
  return {
    version: { revision: tables.revision, statusKey, cacheKey },
    columns: copiedColumns(copiedTables(tables.layout.columns)[table]).map(({ value }): CopiedCell[] =>
      rows.map(value),
    ),
    outdated: cursor ? undefined : (changes && source.outdated?.(model, changes)) || 'all',
    next,
  };
}

const changedItems = ({ tables }: ReadModel, { revision }: Changes) => ({
  items: tables.items.numbersChangedSince(revision, 'revision'),
});

const SOURCES: { [Table in CopiedTable]: RowSource<TableRows[Table]> } = {
  items: {
    outdated: changedItems,
    read(model, cursor, changes) {
      const contentHashOf = contentHasher(model.tables.layout.columns);
      const suspects = model.tables.history.itemsSuspectOnShelf();
      return byItem(model, cursor, { changedSince: changes?.revision }, (item) => [
        {
          ...item,
          item: item.number,
          contentHash: contentHashOf(item.values),
          shelfSuspect: suspects.has(item.number),
        },
      ]);
    },
  },

  history: {
    outdated: ({ tables }, { revision }) => ({ firstChanges: tables.history.firstChanges(revision) }),
    read({ tables }, { row: item, time = 0 }, changes) {
      const rows = tables.history.changedSince(changes?.revision ?? 0, { item, time }, WIDE_ROWS);
      const last = rows[WIDE_ROWS - 1];
      return {
        rows: rows.map((row) => Object.assign(row, { fileName: tables.importAt(row.file).name })),
        next: last ? { row: last.item, time: last.time } : null,
      };
    },
  },

  sightings: {
    outdated: (_, { earliest }) => ({ column: 'observed_at', from: earliest }),
    read: (model, cursor, changes) =>
      byItem(model, cursor, { seenSince: changes?.earliest }, (item) =>
        timesOf(model.tables.items.claimsOf(item, changes?.earliest)).map((time) => ({
          item: item.number,
          time,
        })),
      ),
  },

  daily: {
    outdated: (_, { earliest }) => ({ column: 'day', from: dayOf(earliest) * DAY }),
    read(model, cursor, changes) {
      const since = changes && dayOf(changes.earliest) * DAY;
      return byItem(model, cursor, { seenSince: since }, (item) => daysOf(model, item, since));
    },
  },

  price_figures: {
    outdated: changedItems,
    read: (model, cursor, changes) =>
      byItem(model, cursor, { changedSince: changes?.revision }, (item) => [
        { item: item.number, ...model.figuresOf(item) },
      ]),
  },

  turnover: {
    read: (model, cursor) =>
      byItem(model, cursor, {}, (item) =>
        model.turnoverOf(item).map((turn) => ({ item: item.number, ...turn })),
      ),
  },

  absences: whole((model) =>
    model.statuses().flatMap((status, index) => (status === 'live' ? [] : { item: index + 1, status })),
  ),

  days: whole(sourceDays),

  coverage: whole((model) =>
    sourceDays(model).flatMap(({ source, day, coverage }) =>
      [...coverage].map(([field, filled]) => ({ source, day, field, filled })),
    ),
  ),

  rates: whole(({ rates }) =>
    [...rates.series].flatMap(([currency, { days, perEuro }]) =>
      days.map((day, index) => ({ currency, day, perEuro: perEuro[index] ?? 0 })),
    ),
  ),

  fetches: { read: ({ tables }, { row }) => numbered(attemptsAfter(tables, row, WIDE_ROWS)) },

  problems: { read: ({ tables }, { row }) => numbered(problemsAfter(tables, row, WIDE_ROWS)) },

  links: whole((model) => membersOf(allGroups(model, 'of'))),

  comparable: whole((model) => membersOf(allGroups(model, 'comparableWith'))),
};

const membersOf = (groups: Group[]) =>
  groups.flatMap(({ id, itemIds }) => itemIds.map((itemId) => ({ itemId, groupId: id })));

function byItem<Row>(
  { tables }: ReadModel,
  { row: after }: Cursor,
  scope: ItemScope,
  rowsOf: (item: StoredItem) => Row[],
): Page<Row> {
  const rows: Row[] = [];
  let items = 0;
  for (const item of tables.items.each({ ...scope, after })) {
    for (const row of rowsOf(item)) rows.push(row);
    if (++items >= WIDE_ROWS || rows.length >= NARROW_ROWS) return { rows, next: { row: item.number } };
  }
  return { rows, next: null };
}

/** For a table that is small enough to be one chunk. */
function whole<Row>(rowsOf: (model: ReadModel) => Row[]): RowSource<Row> {
  return { read: (model) => ({ rows: rowsOf(model), next: null }) };
}

function numbered<Row extends { rowid: number }>(rows: Row[]): Page<Row> {
  const last = rows[WIDE_ROWS - 1];
  return { rows, next: last ? { row: last.rowid } : null };
}

function sourceDays(model: ReadModel): TableRows['days'][] {
  return scrapedSources(model.tables).flatMap((source) =>
    model.calendarOf(source).days.map((day) => ({ source, ...day })),
  );
}

function daysOf({ tables }: ReadModel, item: StoredItem, since = -Infinity): TableRows['daily'][] {
  const lastChange = item.lastChange?.time ?? item.firstSeen;
  const changes =
    item.changes === 1 || lastChange < since ? [lastChange] : tables.history.timesOf(item.number);
  const claims = tables.items.claimsOf(item, since);
  const days: TableRows['daily'][] = [];
  claims.forEach(({ time }, index) => {
    const day = dayOf(time);
    if (day !== dayOf(claims[index + 1]?.time ?? Infinity))
      days.push({ item: item.number, day, changedAt: changes[countUpTo(changes, time) - 1] ?? time });
  });
  return days;
}
