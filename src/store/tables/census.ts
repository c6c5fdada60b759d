import { Calendar, type FileCensus, type Step } from '../../core/health/calendar.ts';
import type { Census } from '../../core/health/census.ts';
import type { Database } from '../platform/databases.ts';
import type { Tables } from './tables.ts';

export function saveCensus(
  database: Database,
  file: number,
  part: number,
  censuses: readonly Census[],
): void {
  for (const census of censuses)
    database.run(
      'INSERT INTO census VALUES (?, ?, ?, ?, ?)',
      census.source,
      census.day,
      file,
      part,
      JSON.stringify(census),
    );
}

/** Those with items, and those of which every record was rejected. */
export const scrapedSources = ({ database }: Tables) =>
  database.all<{ source: string }>('SELECT DISTINCT source FROM census').map(({ source }) => source);

export function readCalendar(tables: Tables, source: string, acceptedDays?: ReadonlySet<number>): Calendar {
  const { database, layout } = tables;
  const censuses = database
    .all<{ file: number; part: number; counts: string }>(
      'SELECT file, part, counts FROM census WHERE source = ?',
      source,
    )
    .map(({ file, part, counts }): FileCensus => {
      const { name, recipeId } = tables.importAt(file);
      const { fields = {}, partial = false } = layout.recipes[recipeId] ?? {};
      return { ...JSON.parse(counts), file, part, fileName: name, fields: Object.keys(fields), partial };
    });
  const steps = database.all<Step>('SELECT day, gap, items FROM steps WHERE source = ?', source);
  return new Calendar(censuses, steps, acceptedDays);
}
