import { dayOf } from '../../core/days.ts';
import { isChange, type Point, timelineOf } from '../../core/history/timeline.ts';
import type { StoredTable, TableChunk, TableChunks } from '../../core/tables.ts';
import type { Value } from '../../core/values.ts';
import { contentHasher } from '../hashing.ts';
import { pointsOf } from './items.ts';
import type { ProblemRow } from './problems.ts';
import { claimsAfter, itemsNumbered, itemsWhere, type StoredItem } from './stored-item.ts';
import type { Tables } from './tables.ts';
import type { Touch, Touches } from './touches.ts';

/** Roughly the rows in a chunk, and so the memory that it takes and the time for which it holds up other calls. */
const CHUNK_WEIGHT = 200_000;
const ITEM_WEIGHT = 10;
const ROWS_PER_READ = 100;

/** Reads a stretch of a table: of all items, or with `since` only of what has changed after that revision. */
export function readChunk<Table extends StoredTable>(
  tables: Tables,
  table: Table,
  start: number,
  since?: string,
): TableChunk<Table> {
  const touches = since === undefined || table === 'problems' ? undefined : tables.touchLog.since(since);
  const walk = new Walk(tables, start, touches);
  const rows = READERS[table](walk);
  return { revision: tables.revision, rows, next: walk.next, replaces: touches ? walk.replaced : 'all' };
}

const READERS: { [Table in StoredTable]: (walk: Walk) => TableChunks[Table] } = {
  items(walk) {
    const { columns } = walk.tables.layout;
    const contentHashOf = contentHasher(columns);
    const items = walk.items((row) => [{ row, ...row.standing }], { replaceAll: true });
    return {
      item: items.map(({ row }) => row.number),
      itemId: items.map(({ row }) => row.id),
      source: items.map(({ row }) => row.source),
      key: items.map(({ row }) => row.key),
      fields: columns.map((_, column) => columnOf(items, column)),
      contentHash: items.map(({ values }) => contentHashOf(values)),
      firstSeen: items.map(({ firstSeen }) => firstSeen),
      lastSeen: items.map(({ lastSeen }) => lastSeen),
      daysListed: items.map(({ daysListed }) => daysListed),
      priceChangePct: items.map(({ row }) => row.changePct),
      suspect: items.map(({ row }) => row.suspect),
    };
  },

  history(walk) {
    const { tables } = walk;
    const rows = walk.items(
      (row, touch) =>
        pointsSince(tables, row, touch)
          .filter(isChange)
          .map((point, index, all) => ({
            item: row.number,
            validTo: (touch === 'whole' ? all[index + 1]?.time : null) ?? null,
            ...point,
          })),
      { skipQuiet: true },
    );
    return {
      item: rows.map(({ item }) => item),
      fields: tables.layout.columns.flatMap(({ tracked }, column) =>
        tracked ? [columnOf(rows, column)] : [],
      ),
      observedAt: rows.map(({ time }) => time),
      validTo: rows.map(({ validTo }) => validTo),
      suspect: rows.map(({ doubt }) => doubt !== null),
      rawFile: rows.map(({ witness }) => tables.importAt(witness.file).name),
      rawLine: rows.map(({ witness }) => witness.line),
    };
  },

  sightings(walk) {
    const rows = walk.items((row, touch) =>
      pointsSince(walk.tables, row, touch).map(({ time }) => ({ item: row.number, time })),
    );
    return {
      item: new Int32Array(rows.map(({ item }) => item)),
      observedAt: new Float64Array(rows.map(({ time }) => time)),
    };
  },

  daily(walk) {
    const rows = walk.items((row, touch) => {
      const lastKnownDay = touch === 'whole' ? -Infinity : dayOf(touch.before.lastSeen);
      return pointsSince(walk.tables, row, touch)
        .filter(
          ({ time }, index, all) =>
            dayOf(time) > lastKnownDay && dayOf(time) !== dayOf(all[index + 1]?.time ?? Infinity),
        )
        .map(({ time, changedAt, doubt }) => ({ item: row.number, time, changedAt, doubt }));
    });
    return {
      item: new Int32Array(rows.map(({ item }) => item)),
      day: new Int32Array(rows.map(({ time }) => dayOf(time))),
      changedAt: new Float64Array(rows.map(({ changedAt }) => changedAt)),
      suspect: new Uint8Array(rows.map(({ doubt }) => Number(doubt !== null))),
    };
  },

  problems(walk) {
    const rows = walk.problems();
    return {
      rawFile: rows.map(({ file }) => walk.tables.importAt(file).name),
      rawLine: rows.map(({ line }) => line),
      field: rows.map(({ field }) => field),
      reason: rows.map(({ reason }) => reason),
      text: rows.map(({ text }) => text),
    };
  },
};

/** One chunk's pass over the stored rows. */
class Walk {
  readonly replaced: number[] = [];

  constructor(
    readonly tables: Tables,
    public next: number | null,
    private readonly touches: Touches | undefined,
  ) {}

  items<Row>(
    rowsOf: (item: StoredItem, touch: Touch) => Row[],
    { skipQuiet = false, replaceAll = false } = {},
  ): Row[] {
    const rows: Row[] = [];
    let weight = 0;
    for (const item of this.#stored(skipQuiet)) {
      if (weight >= CHUNK_WEIGHT) return rows;
      const touch = this.touches?.get(item.number) ?? 'whole';
      if (replaceAll || touch === 'whole') this.replaced.push(item.number);
      const found = rowsOf(item, touch);
      for (const row of found) rows.push(row);
      weight += ITEM_WEIGHT + found.length * (skipQuiet ? ITEM_WEIGHT : 1);
      this.next = item.number;
    }
    this.next = null;
    return rows;
  }

  problems(): ProblemRow[] {
    const limit = CHUNK_WEIGHT / ITEM_WEIGHT;
    const sql = 'SELECT rowid, * FROM problems WHERE rowid > ? ORDER BY rowid LIMIT ?';
    const rows = this.tables.database.all<ProblemRow & { rowid: number }>(sql, this.next, limit);
    this.next = rows[limit - 1]?.rowid ?? null;
    return rows;
  }

  *#stored(skipQuiet: boolean): Generator<StoredItem> {
    let last = this.next ?? 0;
    if (this.touches) {
      const wanted = [...this.touches].filter(
        ([number, touch]) => number > last && (!skipQuiet || touch === 'whole' || touch.changed),
      );
      for (const [number] of wanted.sort(([a], [b]) => a - b)) yield* itemsNumbered(this.tables, [number]);
      return;
    }
    for (;;) {
      const rows = itemsWhere(this.tables, 'number > ? ORDER BY number LIMIT ?', last, ROWS_PER_READ);
      yield* rows;
      if (rows.length < ROWS_PER_READ) return;
      last = rows.at(-1)?.number ?? last;
    }
  }
}

/** A touch is `whole` wherever anything is in doubt, so sightings that were only added are beyond it. */
function pointsSince(tables: Tables, item: StoredItem, touch: Touch): Point[] {
  if (touch === 'whole') return pointsOf(tables, item);
  const added = timelineOf(
    claimsAfter(tables, item, touch.before.lastSeen),
    tables.rulesFor(item.key),
    touch.before,
  );
  return added.map((point) => ({ ...point, doubt: null }));
}

const columnOf = (rows: { values: readonly Value[] }[], column: number) =>
  rows.map(({ values }) => values[column] ?? null);
