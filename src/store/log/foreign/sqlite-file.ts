import { LarderError } from '../../../core/errors.ts';
import type { RecordEntry } from '../../../core/formats/entry.ts';
import type { FileFormat } from '../../../core/formats/format.ts';
import { quoted } from '../../../core/sql/quoted.ts';
import type { RawRecord } from '../../../core/values.ts';
import type { Database, Databases } from '../../platform/databases.ts';
import { isCorruption } from '../../platform/errors.ts';
import { catalogueOf, type ForeignTable } from './catalogue.ts';
import { format1JoinOf, guessJoinOf, selectWithHistory } from './history-join.ts';

const ENTRIES_PER_CHUNK = 1000;
const LIKELY_TABLE = /product|item|listing|offer/i;

/** A database's tables, the likeliest to hold its items first. */
export async function sqliteTablesOf(databases: Databases, file: Blob): Promise<string[]> {
  const catalogue = await catalogueIn(databases, file);
  const likelihood = (table: ForeignTable) =>
    (guessJoinOf(table, catalogue) ? 200 : 0) +
    (LIKELY_TABLE.test(table.name) ? 100 : 0) +
    table.columns.length;
  return catalogue.toSorted((a, b) => likelihood(b) - likelihood(a)).map(({ name }) => name);
}

export async function guessSqliteFormat(
  databases: Databases,
  file: Blob,
  name: string | undefined,
): Promise<FileFormat> {
  const catalogue = await catalogueIn(databases, file);
  const table = catalogue.find((candidate) => candidate.name === name);
  return { kind: 'sqlite', history: table && guessJoinOf(table, catalogue) };
}

/** A table's rows, numbered from 1, with those of its history table if it has one. */
export async function* readSqlite(
  databases: Databases,
  file: Blob,
  name: string | undefined,
  format: FileFormat | undefined,
): AsyncGenerator<RecordEntry[]> {
  const database = await openCopy(databases, file);
  try {
    const catalogue = catalogueOf(database);
    const table = catalogue.find((candidate) => candidate.name === name);
    if (!table)
      throw new LarderError(
        name === undefined ? 'None of its tables has rows.' : `It has no table "${name}" with rows.`,
      );
    const join = format?.kind === 'sqlite' ? format.history : format1JoinOf(table, catalogue);
    let entries: RecordEntry[] = [];
    let line = 0;
    for (const row of database.iterate<RawRecord>(
      join ? selectWithHistory(table.name, join) : `SELECT * FROM ${quoted(table.name)}`,
    )) {
      for (const name in row) if (row[name] instanceof Uint8Array) row[name] = null;
      entries.push({ line: ++line, record: row });
      if (entries.length < ENTRIES_PER_CHUNK) continue;
      yield entries;
      entries = [];
    }
    yield entries;
  } catch (error) {
    throw asRefusal(error);
  } finally {
    database.close();
  }
}

async function catalogueIn(databases: Databases, file: Blob): Promise<ForeignTable[]> {
  const database = await openCopy(databases, file);
  try {
    return catalogueOf(database);
  } catch (error) {
    throw asRefusal(error);
  } finally {
    database.close();
  }
}

async function openCopy(databases: Databases, file: Blob): Promise<Database> {
  return databases.openCopy(file).catch((error) => {
    throw asRefusal(error);
  });
}

function asRefusal(error: unknown): unknown {
  return isCorruption(error)
    ? new LarderError(
        'It is a damaged or incomplete SQLite database. Close the program that writes it, and copy it again.',
      )
    : error;
}
