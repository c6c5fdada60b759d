/** How a table of the SQL screen is declared. DuckDB, PostgreSQL, exports and the editor all follow from that. */
import type { Column } from '../recipe/columns.ts';
import type { FieldType } from '../recipe/field-types.ts';
import { moneyOf, type Value } from '../values.ts';

export const MONEY_TYPE = 'DECIMAL(18,4)';

export type SqlType =
  'VARCHAR' | 'BOOLEAN' | 'INTEGER' | 'BIGINT' | 'DOUBLE' | 'DATE' | 'TIMESTAMP' | typeof MONEY_TYPE;

/** A time is epoch milliseconds, a date is epoch days, and an amount of money is its count of units. */
export type CopiedCell = Value | bigint;

export interface SqlColumn {
  name: string;
  type: SqlType;
}

/** A column has a value, which is copied from each of the store's rows, or else SQL that works it out. */
export interface DeclaredColumn<Row = never> extends SqlColumn {
  value?: (row: Row) => CopiedCell;
  sql?: string;
}

export interface DeclaredTable<Row = never> {
  /** Absent for an internal table, which only other tables use. */
  about?: string;
  /** What follows FROM. The copied columns of a table `x` are in `stored.x`, which is the default. */
  from?: string;
  /** A name that starts with a space is hidden. No field's does. */
  columns: DeclaredColumn<Row>[];
  /** Its rows depend on retired sources and exchange rates, as well as on the stored rows. */
  isJudged?: true;
  /** Its rows depend on the user's decisions on matches. */
  followsMatches?: true;
}

export const isHidden = ({ name }: SqlColumn) => name.startsWith(' ');

export const copied = <Row>(
  name: string,
  type: SqlType,
  value: (row: Row) => CopiedCell,
): DeclaredColumn<Row> => ({
  name,
  type,
  value,
});

export const computed = (name: string, type: SqlType, sql: string): DeclaredColumn<unknown> => ({
  name,
  type,
  sql,
});

export const SQL_TYPES: Record<FieldType, SqlType> = {
  text: 'VARCHAR',
  url: 'VARCHAR',
  json: 'VARCHAR',
  money: MONEY_TYPE,
  number: 'DOUBLE',
  stock: 'BOOLEAN',
  boolean: 'BOOLEAN',
  time: 'TIMESTAMP',
};

export const unitsOf = (price: Value | undefined) => moneyOf(price)?.units ?? null;
export const currencyOf = (price: Value | undefined) => moneyOf(price)?.currency ?? null;

/** A money field is two columns, its amount and then its currency. Any other is one. */
export function columnsOfField({ name, type }: Pick<Column, 'name' | 'type'>, index = 0) {
  type Row = { values: readonly Value[] };
  if (type !== 'money') return [copied<Row>(name, SQL_TYPES[type], ({ values }) => values[index] ?? null)];
  return [
    copied<Row>(name, MONEY_TYPE, ({ values }) => unitsOf(values[index])),
    copied<Row>(`${name}_currency`, 'VARCHAR', ({ values }) => currencyOf(values[index])),
  ];
}
