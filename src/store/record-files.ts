/** The core's formats, and SQLite databases, which take a database engine to read. */
import { LarderError } from '../core/errors.ts';
import { isSqlite } from '../core/formats/content.ts';
import type { Entry } from '../core/formats/entry.ts';
import { type ReadOptions, readEntries, readSourceText, tablesOf } from '../core/formats/read.ts';
import { readSqlite, sqliteTablesOf } from './foreign/sqlite-file.ts';
import type { Databases } from './platform/databases.ts';

export async function tablesIn(databases: Databases, file: Blob): Promise<string[]> {
  return (await isSqlite(file)) ? sqliteTablesOf(databases, file) : tablesOf(file);
}

export async function* entriesOf(
  databases: Databases,
  file: Blob,
  options: ReadOptions,
): AsyncGenerator<Entry[]> {
  yield* (await isSqlite(file)) ? readSqlite(databases, file, options.table) : readEntries(file, options);
}

export async function sourceTextOf(
  databases: Databases,
  file: Blob,
  line: number,
  table: string | undefined,
): Promise<string> {
  if (!(await isSqlite(file))) return readSourceText(file, line, { table });
  for await (const entries of readSqlite(databases, file, table)) {
    const found = entries.find((entry) => entry.line === line);
    if (found) return JSON.stringify(found.record);
  }
  throw new LarderError(`It has no row ${line}.`);
}
