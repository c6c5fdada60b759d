import { sumTallies, type Tally } from '../../core/history/report.ts';
import type { Import } from '../../core/journal/entries.ts';
import type { Database } from '../platform/databases.ts';
import type { TableContext } from './context.ts';
import { conflictsWonIn, countProblemsIn } from './problems.ts';

export const CREATE_FILES = `
  CREATE TABLE files (number INTEGER PRIMARY KEY, import TEXT NOT NULL, reading TEXT);`;

/** How far a file has been read, and what that added. */
export interface FileReading {
  /** One for each of its parts. Problems are not counted here, since later files can add conflicts. */
  tallies: Tally[];
  lastWholeLine: number;
  isCutOff: boolean;
}

/** Saves the import as not yet read. */
export function saveImport(database: Database, file: number, imported: Import): void {
  database.run('REPLACE INTO files (number, import) VALUES (?, ?)', file, JSON.stringify(imported));
}

/** In order of file number. */
export const readImports = (database: Database): Import[] =>
  database
    .all<{ import: string }>('SELECT import FROM files ORDER BY number')
    .map((row) => JSON.parse(row.import));

export function saveReading(database: Database, file: number, reading: FileReading): void {
  database.run('UPDATE files SET reading = ? WHERE number = ?', JSON.stringify(reading), file);
}

/** Undefined for a file that has not been read to its end. */
export function readingOf(tables: TableContext, importId: string): FileReading | undefined {
  const [row] = tables.database.all<{ reading: string | null }>(
    'SELECT reading FROM files WHERE number = ?',
    tables.numberOf(importId) ?? null,
  );
  return row?.reading ? JSON.parse(row.reading) : undefined;
}

/**
 * For each part of each import, what it added when it was read, and the problems that it has now. These include the
 * conflicts that it won, unless the loser is among the imports too: in their sum, each conflict counts once.
 */
export function talliesOf(tables: TableContext, importIds?: ReadonlySet<string>): Map<string, Tally[]> {
  const isAmong = (file: number) => !importIds || importIds.has(tables.importAt(file).id);
  const files = [...(importIds ?? tables.imports.map(({ id }) => id))].flatMap(
    (id) => tables.numberOf(id) ?? [],
  );
  return new Map(
    files.map((file) => {
      const { id, tails } = tables.importAt(file);
      const read = readingOf(tables, id)?.tallies ?? [];
      const tallies = [-1, ...tails.map(({ afterLine }) => afterLine)].map((after, part) => {
        const lines = { file, after, last: tails[part]?.afterLine ?? Number.MAX_SAFE_INTEGER };
        const won = conflictsWonIn(tables, lines).reduce(
          (sum, { loser, count }) => sum + (isAmong(loser) ? 0 : count),
          0,
        );
        return { ...(read[part] ?? sumTallies([])), problems: countProblemsIn(tables, lines) + won };
      });
      return [id, tallies];
    }),
  );
}

/** The report for a file that had been imported already. */
export function asRepeat({ read, rejected, problems }: Tally): Tally {
  return { ...sumTallies([]), read, rejected, problems, repeated: read - rejected };
}
