import type { StoredTable, TableChunk, TableChunks } from '../../core/tables.ts';
import type { Value } from '../../core/values.ts';
import { pointsOf } from './items.ts';
import type { ProblemRow } from './problems.ts';
import { type ItemRow, stateOf } from './stored-item.ts';
import type { Tables } from './tables.ts';

const ROWS_PER_CHUNK = 20_000;
const POINTS_PER_CHUNK = 200_000;

type Reader<Table extends StoredTable> = (
  tables: Tables,
  start: number,
) => Omit<TableChunk<Table>, 'revision'>;

const READERS: { [Table in StoredTable]: Reader<Table> } = {
  items(tables, start) {
    const rows = rowsAfter<ItemRow>(tables, 'items', start);
    const standings = rows.map((row) => stateOf(row).standing);
    return {
      next: nextAfter(rows),
      rows: {
        item: rows.map((row) => row.number),
        itemId: rows.map((row) => row.item_id),
        source: rows.map((row) => row.source),
        key: rows.map((row) => row.key),
        fields: tables.layout.columns.map((_, column) => columnOf(standings, column)),
        contentHash: rows.map((row) => row.content_hash),
        firstSeen: standings.map(({ firstSeen }) => firstSeen),
        lastSeen: standings.map(({ lastSeen }) => lastSeen),
        daysListed: standings.map(({ daysListed }) => daysListed),
        priceChangePct: rows.map((row) => row.price_change_pct),
        suspect: rows.map((row) => row.suspect === 1),
      },
    };
  },

  history(tables, start) {
    const { timelines, next } = timelinesAfter(tables, start);
    const rows = timelines.flatMap(({ item, points }) =>
      points
        .filter(({ changed }) => changed)
        .map((point, index, changes) => ({ item, validTo: changes[index + 1]?.time ?? null, ...point })),
    );
    return {
      next,
      rows: {
        item: rows.map(({ item }) => item),
        fields: tables.layout.columns.flatMap(({ tracked }, column) =>
          tracked ? [columnOf(rows, column)] : [],
        ),
        observedAt: rows.map(({ time }) => time),
        validTo: rows.map(({ validTo }) => validTo),
        suspect: rows.map(({ doubt }) => doubt !== null),
        rawFile: rows.map(({ witness }) => tables.importAt(witness.file).name),
        rawLine: rows.map(({ witness }) => witness.line),
      },
    };
  },

  sightings(tables, start) {
    const { timelines, count, next } = timelinesAfter(tables, start);
    const rows: TableChunks['sightings'] = {
      item: new Int32Array(count),
      observedAt: new Float64Array(count),
      suspect: new Uint8Array(count),
    };
    let at = 0;
    for (const { item, points } of timelines) {
      for (const { time, doubt } of points) {
        rows.item[at] = item;
        rows.observedAt[at] = time;
        rows.suspect[at++] = Number(doubt !== null);
      }
    }
    return { rows, next };
  },

  problems(tables, start) {
    const rows = rowsAfter<ProblemRow>(tables, 'problems', start);
    return {
      next: nextAfter(rows),
      rows: {
        rawFile: rows.map(({ file }) => tables.importAt(file).name),
        rawLine: rows.map(({ line }) => line),
        field: rows.map(({ field }) => field),
        reason: rows.map(({ reason }) => reason),
        text: rows.map(({ text }) => text),
      },
    };
  },
};

export function readChunk<Table extends StoredTable>(
  tables: Tables,
  table: Table,
  start: number,
): TableChunk<Table> {
  return { revision: tables.revision, ...READERS[table](tables, start) };
}

function rowsAfter<Row>(tables: Tables, table: 'items' | 'problems', start: number, limit = ROWS_PER_CHUNK) {
  return tables.database.all<Row & { position: number }>(
    `SELECT rowid AS position, * FROM ${table} WHERE rowid > ? ORDER BY rowid LIMIT ?`,
    start,
    limit,
  );
}

const nextAfter = (rows: { position: number }[]) => rows[ROWS_PER_CHUNK - 1]?.position ?? null;

const columnOf = (rows: { values: readonly Value[] }[], column: number) =>
  rows.map(({ values }) => values[column] ?? null);

function timelinesAfter(tables: Tables, start: number) {
  const timelines = [];
  let count = 0;
  let next: number | null = start;
  while (next !== null && count < POINTS_PER_CHUNK) {
    const rows: ItemRow[] = rowsAfter<ItemRow>(tables, 'items', next, 100);
    for (const row of rows) {
      const points = pointsOf(tables, row);
      timelines.push({ item: row.number, points });
      count += points.length;
    }
    next = rows.at(-1)?.number ?? null;
  }
  return { timelines, count, next };
}
