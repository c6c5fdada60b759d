/** A row for each item, with its current values. Its sightings are packed: the latest here, the rest in pages. */
import type { Claim, Stamp } from '../../core/history/claim.ts';
import { decodeClaims, encodeClaims } from '../../core/history/claim-codec.ts';
import type { ItemState } from '../../core/history/rows.ts';
import { gtinOf } from '../../core/offers/gtin.ts';
import type { Column } from '../../core/recipe/columns.ts';
import { SHELF_PRICE } from '../../core/recipe/followed.ts';
import { quoted } from '../../core/sql/quoted.ts';
import { money, type Value } from '../../core/values.ts';
import type { Database, SqlValue } from '../platform/databases.ts';
import { columnList, placeholders, type RowOf } from './columns.ts';
import { FieldColumns } from './fields.ts';

const CLAIMS_PER_PAGE = 64;
const ITEMS_PER_READ = 500;
const ID = /^[0-9a-f]{16}$/;

const COLUMNS = {
  /** From 1, with no gaps. */
  number: 'INTEGER NOT NULL PRIMARY KEY',
  id: 'INTEGER NOT NULL UNIQUE',
  revision: 'INTEGER NOT NULL',
  history_revision: 'INTEGER NOT NULL',
  source: 'TEXT NOT NULL',
  first_seen: 'INTEGER NOT NULL',
  last_seen: 'INTEGER NOT NULL',
  days_listed: 'INTEGER NOT NULL',
  changes: 'INTEGER NOT NULL',
  changed_at: 'INTEGER',
  changed_columns: 'TEXT',
  suspect: 'INTEGER NOT NULL',
  price_change_pct: 'REAL',
  settled: 'INTEGER NOT NULL',
  pages: 'INTEGER NOT NULL',
  latest_claims: 'TEXT NOT NULL',
  untracked_stamps: 'TEXT',
  /** The digits that all of its spellings share. */
  gtin: 'TEXT',
  key: 'TEXT NOT NULL',
} as const;

type Cells = RowOf<typeof COLUMNS>;

export interface StoredItem extends ItemState {
  number: number;
  id: string;
  source: string;
  key: string;
  /** The revisions at which the item, and its history, last changed. */
  revision: number;
  historyRevision: number;
  /** For each untracked column, where its value came from. */
  untracked: Record<number, Stamp>;
  /** The number of its full pages of claims. */
  pages: number;
  /** The claims that come after those pages. */
  latestClaims(): Claim[];
}

export type GtinItem = {
  id: string;
  number: number;
  source: string;
  gtin: string;
  /** The shelf price, in the units of `Money`. */
  amount: number | null;
  currency: string | null;
};

/** Each property that is given narrows the selection. */
export interface ItemScope {
  /** Only items with a greater number than this. */
  after?: number;
  changedSince?: number;
  historyChangedSince?: number;
  seenSince?: number;
  leastChanges?: number;
}

export class ItemsTable {
  readonly create: string;
  readonly #fields: FieldColumns;
  readonly #gtinColumn: number;
  readonly #insert: string;
  readonly #update: string;

  constructor(
    private readonly database: Database,
    private readonly columns: readonly Column[],
  ) {
    this.#fields = new FieldColumns(columns);
    this.#gtinColumn = columns.findIndex(({ name }) => name === 'gtin');
    const all = { ...COLUMNS, ...this.#fields.definitions };
    this.create = `CREATE TABLE items (${columnList(all)});
      CREATE INDEX items_by_gtin ON items (gtin) WHERE gtin IS NOT NULL;
      CREATE TABLE claim_pages (item INTEGER NOT NULL, page INTEGER NOT NULL, claims TEXT NOT NULL, UNIQUE (item, page));`;
    this.#insert = `INSERT INTO items VALUES (${placeholders(all)})`;
    // An upsert, or setting the id, would have SQLite copy every page that it touches, in case it has to undo that.
    const changing = Object.keys(all).map((name, index) => `${quoted(name)} = ?${index + 1}`);
    this.#update = `UPDATE items SET ${changing.slice(2).join(', ')} WHERE number = ?1`;
  }

  withId(id: string): StoredItem | undefined {
    return ID.test(id) ? this.#where('id = ?', asInteger(id))[0] : undefined;
  }

  numbered(numbers: readonly number[]): StoredItem[] {
    return numbers.flatMap((number) => this.#where('number = ?', number));
  }

  /** In order of number. Items are read a few at a time, so the caller may stop early or yield to other work. */
  *each(scope: ItemScope = {}): Generator<StoredItem> {
    const { changedSince = 0, historyChangedSince = 0, seenSince = -Infinity, leastChanges = 0 } = scope;
    for (let after: number | undefined = scope.after ?? 0; after !== undefined; ) {
      const items = this.#where(
        'number > ? AND revision > ? AND history_revision > ? AND last_seen >= ? AND changes >= ? ORDER BY number LIMIT ?',
        ...[after, changedSince, historyChangedSince, seenSince, leastChanges, ITEMS_PER_READ],
      );
      yield* items;
      after = items[ITEMS_PER_READ - 1]?.number;
    }
  }

  /** The numbers of the items that have changed since a revision, or whose history has. */
  numbersChangedSince(revision: number, part: 'revision' | 'history_revision'): number[] {
    return this.#numbers(`${part} > ?`, revision);
  }

  /** Unlike item numbers, the order of ids does not depend on the order of imports. */
  numbersInOrderOfId(): number[] {
    return this.#numbers('true ORDER BY id');
  }

  gtinOf({ values }: StoredItem): string | null {
    return this.#gtinColumn === -1 ? null : gtinOf(values[this.#gtinColumn]);
  }

  sourceOf(id: string): string | undefined {
    if (!ID.test(id)) return undefined;
    return this.database.value('SELECT source FROM items WHERE id = ?', asInteger(id))?.toString();
  }

  /** The items whose GTIN another has too, or only those with the GTIN of one item. */
  sharingGtins(id?: string): GtinItem[] {
    const isPriced = this.columns.some(({ name, type }) => name === SHELF_PRICE && type === 'money');
    const [amount, currency] = (['value', 'currency'] as const).map((part) =>
      isPriced ? this.#fields.sqlOf(SHELF_PRICE, part) : 'NULL',
    );
    const select = `SELECT printf('%016x', id) AS id, number, source, gtin, ${amount} * 1.0 AS amount, ${currency} AS currency
      FROM items WHERE gtin IN (SELECT gtin FROM items WHERE`;
    if (id === undefined)
      return this.database.all(`${select} gtin IS NOT NULL GROUP BY gtin HAVING count(*) > 1)`);
    return ID.test(id) ? this.database.all(`${select} id = ?)`, asInteger(id)) : [];
  }

  /** Every item's value of a field, in order of number. */
  valuesOf(field: string): Value[] {
    const [value, type] = [this.#fields.sqlOf(field), this.columns.find(({ name }) => name === field)?.type];
    if (!value) return [];
    const currency = type === 'money' ? this.#fields.sqlOf(field, 'currency') : 'NULL';
    return this.database
      .all<{ value: string | number | null; currency: string | null }>(
        `SELECT ${value} AS value, ${currency} AS currency FROM items ORDER BY number`,
      )
      .map(({ value, currency }) =>
        type === 'money' && value !== null ? money({ units: BigInt(value), currency }) : value,
      );
  }

  /** An item's claims in order: all of them, or those from a time on. */
  claimsOf(item: StoredItem, since = -Infinity): Claim[] {
    const pages = [item.latestClaims()];
    for (let page = item.pages - 1; page >= 0 && (pages.at(-1)?.[0]?.time ?? since) >= since; page--)
      pages.push(this.pageOf(item, page));
    const claims = ([] as Claim[]).concat(...pages.reverse());
    return since === -Infinity ? claims : claims.filter(({ time }) => time >= since);
  }

  pageOf({ number }: StoredItem, page: number): Claim[] {
    const packed = this.database.value(
      'SELECT claims FROM claim_pages WHERE item = ? AND page = ?',
      number,
      page,
    );
    return packed === null ? [] : decodeClaims(JSON.parse(String(packed)));
  }

  /**
   * `claims` are all those after the item's stored pages. Any full pages among them are stored, and never rewritten.
   */
  save(item: StoredItem, claims: readonly Claim[], isNew: boolean): void {
    let start = 0;
    for (; claims.length - start > CLAIMS_PER_PAGE; start += CLAIMS_PER_PAGE) {
      const page = JSON.stringify(encodeClaims(claims.slice(start, start + CLAIMS_PER_PAGE)));
      this.database.run('INSERT INTO claim_pages VALUES (?, ?, ?)', item.number, item.pages++, page);
    }
    const stamps = Object.entries(item.untracked).map(([column, { time, file, line }]) => [
      Number(column),
      time,
      file,
      line,
    ]);
    const cells: SqlValue[] = [
      item.number,
      asInteger(item.id),
      item.revision,
      item.historyRevision,
      item.source,
      item.firstSeen,
      item.lastSeen,
      item.daysListed,
      item.changes,
      item.lastChange?.time ?? null,
      item.lastChange?.columns.join() ?? null,
      Number(item.suspect),
      item.changePct,
      Number(item.isSettled),
      item.pages,
      JSON.stringify(encodeClaims(claims.slice(start), this.#trackedOf(item.values))),
      stamps.length > 0 ? JSON.stringify(stamps) : null,
      this.gtinOf(item),
      item.key,
    ];
    this.database.run(isNew ? this.#insert : this.#update, ...this.#fields.write(item.values, cells));
  }

  clearPages(item: StoredItem): void {
    if (item.pages > 0) this.database.run('DELETE FROM claim_pages WHERE item = ?', item.number);
    item.pages = 0;
  }

  /** SQLite checks its own structure, but not the bytes of a long value. */
  isGarbled(): boolean {
    const sql = `SELECT EXISTS (SELECT 1 FROM items WHERE NOT json_valid(latest_claims))
      OR EXISTS (SELECT 1 FROM claim_pages WHERE NOT json_valid(claims))`;
    return this.database.value(sql) === 1;
  }

  #numbers(condition: string, ...params: SqlValue[]): number[] {
    return this.database
      .all<Cells>(`SELECT number FROM items WHERE ${condition}`, ...params)
      .map(({ number }) => number);
  }

  #where(condition: string, ...params: SqlValue[]): StoredItem[] {
    return this.database.all<Cells>(`SELECT * FROM items WHERE ${condition}`, ...params).map((cells) => {
      const values = this.#fields.read(cells);
      const stamps: [number, number, number, number][] = JSON.parse(cells.untracked_stamps ?? '[]');
      return {
        number: cells.number,
        id: BigInt.asUintN(64, BigInt(cells.id)).toString(16).padStart(16, '0'),
        source: cells.source,
        key: cells.key,
        revision: cells.revision,
        historyRevision: cells.history_revision,
        values,
        firstSeen: cells.first_seen,
        lastSeen: cells.last_seen,
        daysListed: cells.days_listed,
        changes: cells.changes,
        lastChange:
          cells.changed_at === null
            ? null
            : { time: cells.changed_at, columns: cells.changed_columns?.split(',').map(Number) ?? [] },
        suspect: cells.suspect === 1,
        changePct: cells.price_change_pct,
        isSettled: cells.settled === 1,
        untracked: Object.fromEntries(
          stamps.map(([column, time, file, line]) => [column, { time, file, line }]),
        ),
        pages: cells.pages,
        latestClaims: () => decodeClaims(JSON.parse(cells.latest_claims), this.#trackedOf(values)),
      };
    });
  }

  /** The latest claims are stored as their differences from this, so most need no values of their own. */
  #trackedOf(values: readonly Value[]) {
    return values.map((value, column) => (this.columns[column]?.tracked ? value : undefined));
  }
}

const asInteger = (id: string) => BigInt.asIntN(64, BigInt(`0x${id}`));
