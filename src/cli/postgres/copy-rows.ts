/** A collection's items and history in the text form of COPY, in the order of `columnsOf`. */
import type { Column } from '../../core/recipe/columns.ts';
import { type CopiedCell, type DeclaredTable, MONEY_TYPE, type SqlType } from '../../core/sql/declaration.ts';
import type { Cursor, TableSource } from '../../core/sql/table-source.ts';
import { type CopiedTable, copiedColumns, copiedTables, ITEM_COLUMN } from '../../core/sql/tables.ts';
import { decimalOf } from '../../core/values.ts';
import { sourceColumnsOf, storable, type Table } from './columns.ts';

const NULL = '\\N';
const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

/** Few enough to be sent at once, so that the server reads some rows while the next are made. */
const ROWS_PER_WRITE = 250;

/** By column name, the text of that column in a row. */
type Spellers = Record<string, (row: number) => string>;

function text(value: CopiedCell | undefined): string {
  if (typeof value !== 'string') return String(value ?? NULL);
  if (!/[\\\p{Cc}]/u.test(value)) return value;
  return storable(value).replace(/[\\\t\n\r]/g, (sign) => ESCAPES[sign] ?? sign);
}

/** The rows of one scrape share their time, and formatting it is slow. */
const spelled = new Map<number, string>();

function time(value: number): string {
  if (spelled.size > 10_000) spelled.clear();
  const spelling = spelled.get(value) ?? new Date(value).toISOString();
  spelled.set(value, spelling);
  return spelling;
}

function spell(value: CopiedCell | undefined, type: SqlType): string {
  if (type === 'TIMESTAMP' && typeof value === 'number') return time(value);
  return type === MONEY_TYPE && typeof value === 'bigint' ? decimalOf(value) : text(value);
}

export class CopyRows {
  /** By column and then by item number, what history rows take from their item. */
  readonly #identities = new Map(
    ['item_id', 'source', 'key'].map((name) => [name, new Map<string, string>()]),
  );

  constructor(
    private readonly source: TableSource,
    private readonly collectionId: string,
    private readonly fields: Column[],
  ) {}

  async *items(): AsyncGenerator<string> {
    const statuses = new Map<string, string | undefined>();
    for await (const { length, itemAt, spellers } of this.#chunks('absences'))
      for (let row = 0; row < length; row++) statuses.set(itemAt(row), spellers.status?.(row));
    for await (const { length, itemAt, spellers } of this.#chunks('items')) {
      for (const [name, byItem] of this.#identities)
        for (let row = 0; row < length; row++) byItem.set(itemAt(row), spellers[name]?.(row) ?? NULL);
      yield* this.#lines('items', length, {
        ...spellers,
        status: (row) => statuses.get(itemAt(row)) ?? 'live',
      });
    }
  }

  /** Must be called after the items have been read. */
  async *history(): AsyncGenerator<string> {
    for await (const { length, itemAt, spellers } of this.#chunks('history')) {
      for (const [name, byItem] of this.#identities)
        spellers[name] = (row) => byItem.get(itemAt(row)) ?? NULL;
      yield* this.#lines('history', length, spellers);
    }
  }

  *#lines(table: Table, length: number, spellers: Spellers): Generator<string> {
    const inOrder = sourceColumnsOf(table, this.fields).map(({ name }) => spellers[name]);
    for (let start = 0; start < length; start += ROWS_PER_WRITE) {
      let lines = '';
      for (let row = start; row < Math.min(length, start + ROWS_PER_WRITE); row++)
        lines += `${inOrder.map((speller) => speller?.(row)).join('\t')}\n`;
      yield lines;
    }
  }

  async *#chunks(table: CopiedTable) {
    const columns = copiedColumns(copiedTables(this.fields)[table] as DeclaredTable);
    for (let cursor: Cursor | null | undefined; cursor !== null; ) {
      const chunk = await this.source.readTable(this.collectionId, table, { cursor });
      const spellers: Spellers = Object.fromEntries(
        columns.map(({ name, type }, index) => [
          name,
          (row: number) => spell(chunk.columns[index]?.[row], type),
        ]),
      );
      const itemAt = (row: number) => spellers[ITEM_COLUMN]?.(row) ?? '';
      yield { length: chunk.columns[0]?.length ?? 0, itemAt, spellers };
      cursor = chunk.next;
    }
  }
}
