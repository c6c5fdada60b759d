/** A row for each change of an item, with the verdict on its price. `core/history/rows.ts` says what each part means. */

import type { Doubt, HistoryRow } from '../../core/history/rows.ts';
import type { Column } from '../../core/recipe/columns.ts';
import { followedIndex, SHELF_PRICE, unfollowedShelfIndex } from '../../core/recipe/followed.ts';
import { money, moneyOf } from '../../core/values.ts';
import type { Database, SqlValue } from '../platform/databases.ts';
import { columnList, placeholders, type RowOf } from './columns.ts';
import { FieldColumns } from './fields.ts';

const COLUMNS = {
  item: 'INTEGER NOT NULL',
  observed_at: 'INTEGER NOT NULL',
  valid_to: 'INTEGER',
  file: 'INTEGER NOT NULL',
  line: 'INTEGER NOT NULL',
  held: 'INTEGER NOT NULL',
  confirmed: 'INTEGER NOT NULL',
  rival: 'TEXT',
  contests: 'INTEGER NOT NULL',
  out_of_bounds: 'INTEGER NOT NULL',
  mark: 'INTEGER',
  doubt: 'TEXT',
  new_price: 'INTEGER NOT NULL',
  old_price: 'INTEGER',
  change_pct: 'REAL',
  /** As JSON. */
  shelf: 'TEXT',
  revision: 'INTEGER NOT NULL',
} as const;

type Cells = RowOf<typeof COLUMNS>;

/** The first row of each suspect price. */
const SUSPECT = 'doubt IS NOT NULL AND new_price';
/** An item's last row, if its shelf price is judged apart and is suspect. */
const SUSPECT_ON_SHELF = `shelf ->> 'doubt' IS NOT NULL AND valid_to IS NULL`;
const IN_SUSPECTS = `${SUSPECT} AND (?1 IS NULL OR file IN (SELECT value FROM json_each(?1))) AND (?2 IS NULL OR doubt = ?2)`;

/** For each item, the first of its rows that were written after the revision ?1. */
const FIRST_CHANGES = `SELECT item AS changed_item, min(observed_at) AS changed_from FROM history
  WHERE item IN (SELECT number FROM items WHERE history_revision > ?1) AND revision > ?1 GROUP BY item`;

export interface StoredRow extends HistoryRow {
  item: number;
}

export interface SuspectScope {
  files?: number[];
  doubt?: Doubt;
}

export class HistoryTable {
  readonly create: string;
  readonly #fields: FieldColumns;
  readonly #priceColumn: number;
  readonly #replace: string;
  readonly #sinceMoves: string;

  constructor(
    private readonly database: Database,
    columns: readonly Column[],
  ) {
    this.#fields = new FieldColumns(columns, ({ tracked }) => tracked);
    this.#priceColumn = followedIndex(columns);
    const all = { ...COLUMNS, ...this.#fields.definitions };
    this.create = `CREATE TABLE history (${columnList(all)}, PRIMARY KEY (item, observed_at)) WITHOUT ROWID;
      CREATE INDEX suspect_prices ON history (observed_at, file, doubt, new_price) WHERE ${SUSPECT};
      CREATE INDEX suspect_shelf_prices ON history (item) WHERE ${SUSPECT_ON_SHELF};`;
    this.#replace = `REPLACE INTO history VALUES (${placeholders(all)})`;
    const movesBefore = (end: string, { name }: Column, oldPrice: string) => `coalesce((
      SELECT observed_at FROM history WHERE item = ?1 AND observed_at <= ${end}
      AND ${oldPrice} IS NOT NULL AND ${this.#fields.sqlOf(name) ?? 0} > 0
      ORDER BY observed_at DESC LIMIT 1 OFFSET ?2 - 1), -1e18)`;
    const [followed, shelf] = [columns[this.#priceColumn], columns[unfollowedShelfIndex(columns)]];
    const shelfStart = shelf && movesBefore('1e18', shelf, `shelf ->> 'oldPrice'`);
    const start = followed
      ? movesBefore(shelfStart ?? '1e18', followed, 'old_price')
      : (shelfStart ?? '-1e18');
    this.#sinceMoves = `item = ?1 AND observed_at >= ${start} ORDER BY observed_at`;
  }

  /** In order. With `since`, from the row that was in force then. */
  of(item: number, since = -Infinity): StoredRow[] {
    return this.#where('item = ? AND (valid_to IS NULL OR valid_to > ?) ORDER BY observed_at', item, since);
  }

  /** The latest rows, starting this many moves to a positive price before the end, as `judgePrices` asks. */
  sinceMoves(item: number, moves: number): StoredRow[] {
    return this.#where(this.#sinceMoves, item, moves);
  }

  /** Where each item's history starts to differ from what it was at a revision. */
  firstChanges(revision: number): { item: number; time: number }[] {
    return this.database.all(
      `SELECT changed_item AS item, changed_from AS time FROM (${FIRST_CHANGES})`,
      revision,
    );
  }

  /** The rows from those first changes on, in order, starting after one row. */
  changedSince(revision: number, after: Pick<StoredRow, 'item' | 'time'>, count: number): StoredRow[] {
    const from =
      revision === 0
        ? 'history'
        : `(${FIRST_CHANGES}) CROSS JOIN history ON item = changed_item AND observed_at >= changed_from`;
    return this.#select(
      `SELECT history.* FROM ${from} WHERE (item, observed_at) > (?2, ?3) ORDER BY item, observed_at LIMIT ?4`,
      ...[revision, after.item, after.time, count],
    );
  }

  /** One positive shelf price that an item has had, if any, in the units of `Money`. */
  someShelfPrice(item: number): { amount: number; currency: string | null }[] {
    const [amount, currency] = [this.#fields.sqlOf(SHELF_PRICE), this.#fields.sqlOf(SHELF_PRICE, 'currency')];
    const sql = `SELECT ${amount} * 1.0 AS amount, ${currency} AS currency FROM history WHERE item = ? AND ${amount} > 0 LIMIT 1`;
    return amount ? this.database.all(sql, item) : [];
  }

  /** When each of an item's rows starts, in order. */
  timesOf(item: number): number[] {
    return this.database
      .all<Cells>('SELECT observed_at FROM history WHERE item = ? ORDER BY observed_at', item)
      .map((cells) => cells.observed_at);
  }

  save(item: number, row: HistoryRow, revision: number): void {
    const cells: SqlValue[] = [
      item,
      row.time,
      row.validTo,
      row.file,
      row.line,
      row.held,
      Number(row.confirmed),
      row.rival,
      row.contests,
      Number(row.outOfBounds),
      row.mark === null ? null : Number(row.mark),
      row.doubt,
      Number(row.isNewPrice),
      moneyOf(row.oldPrice)?.units ?? null,
      row.changePct,
      row.shelf && JSON.stringify(row.shelf),
      revision,
    ];
    this.database.run(this.#replace, ...this.#fields.write(row.values, cells));
  }

  clear(item: number): void {
    this.database.run('DELETE FROM history WHERE item = ?', item);
  }

  count(): number {
    return Number(this.database.value('SELECT count(*) FROM history'));
  }

  /** The latest first. An item's id, unlike its number, orders them alike after any order of imports. */
  suspects(scope: SuspectScope, start: number, count: number): StoredRow[] {
    const order = 'ORDER BY observed_at DESC, (SELECT id FROM items WHERE number = item)';
    return this.#where(`${IN_SUSPECTS} ${order} LIMIT ?3 OFFSET ?4`, ...paramsOf(scope), count, start);
  }

  countSuspects(scope: SuspectScope = {}): number {
    return Number(
      this.database.value(`SELECT count(*) FROM history WHERE ${IN_SUSPECTS}`, ...paramsOf(scope)),
    );
  }

  /** The numbers of the items whose current shelf price is suspect, where that is not the followed field. */
  itemsSuspectOnShelf(): Set<number> {
    const sql = `SELECT item FROM history INDEXED BY suspect_shelf_prices WHERE ${SUSPECT_ON_SHELF}`;
    return new Set(this.database.all<Cells>(sql).map(({ item }) => item));
  }

  /** The largest group first. */
  countSuspectsBy<Key extends 'file' | 'doubt' | 'item'>(key: Key): Map<NonNullable<StoredRow[Key]>, number> {
    const groups = this.database.all<{ value: NonNullable<StoredRow[Key]>; count: number }>(
      `SELECT ${key} AS value, count(*) AS count FROM history INDEXED BY suspect_prices
       WHERE ${SUSPECT} GROUP BY 1 ORDER BY 2 DESC, 1`,
    );
    return new Map(groups.map(({ value, count }) => [value, count]));
  }

  #where(condition: string, ...params: SqlValue[]): StoredRow[] {
    return this.#select(`SELECT * FROM history WHERE ${condition}`, ...params);
  }

  #select(sql: string, ...params: SqlValue[]): StoredRow[] {
    return this.database.all<Cells>(sql, ...params).map((cells) => {
      const values = this.#fields.read(cells);
      const currency = () => moneyOf(values[this.#priceColumn])?.currency ?? null;
      return {
        item: cells.item,
        time: cells.observed_at,
        file: cells.file,
        line: cells.line,
        values,
        validTo: cells.valid_to,
        held: cells.held,
        confirmed: cells.confirmed === 1,
        rival: cells.rival,
        contests: cells.contests,
        outOfBounds: cells.out_of_bounds === 1,
        mark: cells.mark === null ? null : cells.mark === 1,
        doubt: cells.doubt as Doubt | null,
        isNewPrice: cells.new_price === 1,
        oldPrice:
          cells.old_price === null ? null : money({ units: BigInt(cells.old_price), currency: currency() }),
        changePct: cells.change_pct,
        shelf: cells.shelf === null ? null : JSON.parse(cells.shelf),
      };
    });
  }
}

const paramsOf = ({ files, doubt }: SuspectScope) => [files ? JSON.stringify(files) : null, doubt ?? null];
