import type { StoredLookup } from '../lookups/schema.ts';
import { sqlColumnsOf } from '../lookups/sql-columns.ts';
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

/** These are also in the schema `larder`, since a table of the user's own may have had the name first, and keeps it. */
export const MATCH_TABLES = ['links', 'comparable'];

/** The user's own tables. */
export const ownTables = (lookups: readonly StoredLookup[], schema: readonly SqlTable[]) =>
  lookups
    .filter(({ name }) => MATCH_TABLES.includes(name) || !schema.some((table) => table.name === name))
    .map((lookup) => ({
      lookup,
      name: lookup.name,
      about: `Your own table, from ${lookup.fileName}.`,
      columns: sqlColumnsOf(lookup.columns).map(({ name, type }) => ({ name, type })),
      select: `FROM ${quoted(lookup.name)}`,
    }));

/** Larder's tables and the user's own, each under the name that a query finds it by. */
export function tablesInSql(fields: readonly Column[], lookups: readonly StoredLookup[]): SqlTable[] {
  const schema = sqlSchema(fields);
  const own = ownTables(lookups, schema);
  const isTaken = ({ name }: SqlTable) => own.some((table) => table.name === name);
  return [
    ...schema.map((table) => (isTaken(table) ? { ...table, name: `larder.${table.name}` } : table)),
    ...own,
  ];
}
