import type { Column } from '../recipe/columns.ts';
import { isHidden, type SqlColumn } from './declaration.ts';
import { priceViews } from './price-views.ts';
import { quoted } from './quoted.ts';
import { copiedTables } from './tables.ts';

export interface SqlTable {
  name: string;
  about: string;
  columns: SqlColumn[];
  /** Its query over the copied tables. */
  select: string;
}

/** What a query can name in a collection with these fields. */
export function sqlSchema(fields: readonly Column[]): SqlTable[] {
  const declared = { ...copiedTables(fields), ...priceViews(fields) };
  return Object.entries(declared).flatMap(([table, { about, from = `stored.${table}`, columns }]) => {
    if (about === undefined) return [];
    const shown = columns.filter((column) => !isHidden(column));
    const selected = shown.map(({ name, sql = `${table}.${quoted(name)}` }) => `${sql} AS ${quoted(name)}`);
    return {
      name: table,
      about,
      columns: shown.map(({ name, type }) => ({ name, type })),
      select: `SELECT ${selected.join(', ')} FROM ${from}`,
    };
  });
}
