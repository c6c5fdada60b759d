/** The core's formats, and SQLite databases, which take a database engine to read. */

import { LarderError } from '../../core/errors.ts';
import { isSqlite } from '../../core/formats/content.ts';
import type { Entry } from '../../core/formats/entry.ts';
import { type FormatGuess, type GuessOptions, guessFormat } from '../../core/formats/guess-format.ts';
import { readEntries, readSourceText, tablesOf } from '../../core/formats/read.ts';
import { reshape } from '../../core/formats/shapes/reshape.ts';
import type { Import } from '../../core/journal/entries.ts';
import type { SiteRules } from '../../core/web/site-rules/rule.ts';
import type { Databases } from '../platform/databases.ts';
import { guessSqliteFormat, readSqlite, sqliteTablesOf } from './foreign/sqlite-file.ts';

/** The settings, decided at import, by which a file's bytes become records. */
export type FileLayout = Pick<Import, 'table' | 'format' | 'shape'> & { siteRules?: SiteRules };

export async function tablesIn(databases: Databases, file: Blob): Promise<string[]> {
  return (await isSqlite(file)) ? sqliteTablesOf(databases, file) : tablesOf(file);
}

export async function formatOf(
  databases: Databases,
  file: Blob,
  options: GuessOptions,
): Promise<Partial<FormatGuess>> {
  return (await isSqlite(file))
    ? { format: await guessSqliteFormat(databases, file, options.table) }
    : guessFormat(file, options);
}

export async function* entriesOf(
  databases: Databases,
  file: Blob,
  { table, format, shape, siteRules }: FileLayout,
  onProgress?: (bytesRead: number) => void,
): AsyncGenerator<Entry[]> {
  const entries = (await isSqlite(file))
    ? readSqlite(databases, file, table, format)
    : readEntries(file, { table, format, siteRules, onProgress });
  yield* shape ? reshape(entries, shape) : entries;
}

export async function sourceTextOf(
  databases: Databases,
  file: Blob,
  line: number,
  { table, format, siteRules }: FileLayout,
): Promise<string> {
  if (!(await isSqlite(file))) return readSourceText(file, line, { table, format, siteRules });
  for await (const entries of readSqlite(databases, file, table, format)) {
    const found = entries.find((entry) => entry.line === line);
    if (found) return JSON.stringify(found.record);
  }
  throw new LarderError(`It has no row ${line}.`);
}
