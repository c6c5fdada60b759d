import { MONEY_TYPE, type SqlType } from '../sql/declaration.ts';
import type { LookupColumn } from './schema.ts';

const SQL_TYPES: Record<LookupColumn['type'], SqlType> = {
  text: 'VARCHAR',
  integer: 'BIGINT',
  decimal: MONEY_TYPE,
  float: 'DOUBLE',
  money: MONEY_TYPE,
  boolean: 'BOOLEAN',
  time: 'TIMESTAMP',
};

/** As in `items`, a column of money is followed by its currency, unless the table has a column for that. */
export function sqlColumnsOf(columns: readonly LookupColumn[]) {
  const taken = new Set(columns.map(({ name }) => name.toLowerCase()));
  return columns.flatMap((column, index) => {
    const own = { name: column.name, type: SQL_TYPES[column.type], column, index, isCurrency: false };
    const name = `${column.name}_currency`;
    const hasCurrency =
      column.type === 'money' && column.currencyFrom === undefined && !taken.has(name.toLowerCase());
    return hasCurrency ? [own, { ...own, name, type: SQL_TYPES.text, isCurrency: true }] : [own];
  });
}
