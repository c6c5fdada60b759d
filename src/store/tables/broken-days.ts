/** The days whose prices the stored history takes as broken. It follows from their health. */
import type { Database } from '../platform/databases.ts';

export const CREATE_BROKEN_DAYS = `
  CREATE TABLE broken_days (source TEXT, day INTEGER, PRIMARY KEY (source, day)) WITHOUT ROWID;`;

/** By source. */
export function readBrokenDays(database: Database): Map<string, Set<number>> {
  const broken = new Map<string, Set<number>>();
  for (const { source, day } of database.all<{ source: string; day: number }>('SELECT * FROM broken_days'))
    broken.set(source, (broken.get(source) ?? new Set<number>()).add(day));
  return broken;
}

export function saveBrokenDays(database: Database, source: string, days: Iterable<number>): void {
  database.run('DELETE FROM broken_days WHERE source = ?', source);
  for (const day of days) database.run('INSERT INTO broken_days VALUES (?, ?)', source, day);
}
