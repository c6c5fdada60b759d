import { LarderError } from '../core/errors.ts';
import { isSqlite } from '../core/formats/content.ts';
import type { Entry } from '../core/formats/entry.ts';
import { type ReadOptions, readEntries, readSourceText, tablesOf } from '../core/formats/read.ts';
import { readSqlite, sqliteTablesOf } from './foreign/sqlite-file.ts';
import type { Databases } from './platform/databases.ts';

/** The core's formats, and SQLite databases, which take a database engine to read. */
export class RecordFiles {
  constructor(private readonly databases: Databases) {}

  async tables(file: Blob): Promise<string[]> {
    return (await isSqlite(file)) ? sqliteTablesOf(this.databases, file) : tablesOf(file);
  }

  async *entries(file: Blob, options: ReadOptions): AsyncGenerator<Entry[]> {
    yield* (await isSqlite(file))
      ? readSqlite(this.databases, file, options.table)
      : readEntries(file, options);
  }

  async sourceText(file: Blob, line: number, table: string | undefined): Promise<string> {
    if (!(await isSqlite(file))) return readSourceText(file, line, { table });
    for await (const entries of readSqlite(this.databases, file, table)) {
      const found = entries.find((entry) => entry.line === line);
      if (found) return JSON.stringify(found.record);
    }
    throw new LarderError(`It has no row ${line}.`);
  }
}
