import type { Outlook } from '../outlook.ts';
import { itemsNumbered, itemsWhere, type StoredItem } from './stored-item.ts';
import type { Touch, Touches } from './touches.ts';

/** Roughly the rows in a chunk, and so the memory that it takes and the time for which it holds up other calls. */
const CHUNK_WEIGHT = 200_000;
const ITEM_WEIGHT = 10;
const ROWS_PER_READ = 100;

/** One chunk's pass over the stored rows. */
export class Walk {
  readonly replaced: number[] = [];

  constructor(
    readonly outlook: Outlook,
    public next: number | null,
    private readonly touches: Touches | undefined,
    readonly tables = outlook.tables,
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

  /** For a table that is small enough to be one chunk. */
  whole<Row>(rows: Row[]): Row[] {
    this.next = null;
    return rows;
  }

  /** For a table whose rows belong to no item. */
  rows<Row>(table: 'problems' | 'fetches'): Row[] {
    const limit = CHUNK_WEIGHT / ITEM_WEIGHT;
    const sql = `SELECT rowid, * FROM ${table} WHERE rowid > ? ORDER BY rowid LIMIT ?`;
    const rows = this.tables.database.all<Row & { rowid: number }>(sql, this.next, limit);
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
