import { isOfChosenPages } from '../../core/fetching/watched.ts';
import { Calendar } from '../../core/health/calendar.ts';
import type { Census } from '../../core/health/census.ts';
import type { DayCounts, FileCensus, Step } from '../../core/health/day-facts.ts';
import { followedIn, SHELF_PRICE } from '../../core/recipe/followed.ts';
import type { Database } from '../platform/databases.ts';
import type { TableContext } from './context.ts';
import { isPartial } from './layout.ts';

export const CREATE_CENSUS = `
  -- What scrape health is judged from: core/health/day-facts.ts says what they count.
  CREATE TABLE census (
    source TEXT, day INTEGER, file INTEGER, part INTEGER, counts TEXT NOT NULL,
    PRIMARY KEY (source, day, file, part)
  ) WITHOUT ROWID;
  CREATE TABLE steps (
    source TEXT, day INTEGER, gap INTEGER, items INTEGER NOT NULL,
    PRIMARY KEY (source, day, gap)
  ) WITHOUT ROWID;
  CREATE TABLE day_counts (
    source TEXT, day INTEGER, stock_flips INTEGER NOT NULL, duplicates INTEGER NOT NULL,
    PRIMARY KEY (source, day)
  ) WITHOUT ROWID;`;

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

export function addToStep(database: Database, source: string, { day, gap, items }: Step): void {
  database.run(
    'INSERT INTO steps VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET items = items + ?4',
    source,
    day,
    gap,
    items,
  );
}

export function addToDay(
  database: Database,
  source: string,
  { day, stockFlips, duplicates }: DayCounts,
): void {
  database.run(
    `INSERT INTO day_counts VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET stock_flips = stock_flips + ?3, duplicates = duplicates + ?4`,
    ...[source, day, stockFlips, duplicates],
  );
}

/** Each source with each file that has records of it. */
export const scrapedFiles = ({ database }: TableContext) =>
  database.all<{ source: string; file: number }>('SELECT DISTINCT source, file FROM census');

export const scrapeTimesOf = ({ database }: TableContext, source: string) =>
  database
    .all<{ time: number }>("SELECT counts ->> 'firstTime' AS time FROM census WHERE source = ?", source)
    .map(({ time }) => time);

/** What one part of a file holds of one source. The times mean nothing where there are no days. */
export interface FileSpan {
  source: string;
  part: number;
  /** The days on which it has a record that was not rejected. */
  days: number[];
  first: number;
  last: number;
}

/** By import, the largest source first. */
export function readSpans(tables: TableContext): Map<string, FileSpan[]> {
  const rows = tables.database.all<Omit<FileSpan, 'days'> & { file: number; days: string }>(
    `SELECT file, source, part, json_group_array(day) FILTER (WHERE records > 0) AS days,
       min(counts ->> 'firstTime') FILTER (WHERE records > 0) AS first,
       max(counts ->> 'lastTime') FILTER (WHERE records > 0) AS last
     FROM (SELECT *, counts ->> 'records' AS records FROM census)
     GROUP BY file, source, part ORDER BY sum(records) DESC, source`,
  );
  const spans = new Map(tables.imports.map(({ id }): [string, FileSpan[]] => [id, []]));
  for (const { file, days, ...span } of rows)
    spans.get(tables.importAt(file).id)?.push({ ...span, days: JSON.parse(days) });
  return spans;
}

/** Null if nothing has been scraped. */
export const firstDayOf = ({ database }: TableContext) =>
  database.value('SELECT min(day) FROM census') as number | null;

/** The sources that have items, and those whose records were all rejected. */
export const scrapedSources = ({ database }: TableContext) =>
  database.all<{ source: string }>('SELECT DISTINCT source FROM census').map(({ source }) => source);

export function readCalendar(tables: TableContext, source: string): Calendar {
  const { database, layout } = tables;
  const censuses = database
    .all<{ file: number; part: number; counts: string }>(
      'SELECT file, part, counts FROM census WHERE source = ?',
      source,
    )
    .map(({ file, part, counts }): FileCensus => {
      const { name, recipeId, format, fetcherId } = tables.importAt(file);
      const fields = Object.keys(layout.recipes[recipeId]?.fields ?? {});
      const partial = isPartial(layout, tables.importAt(file));
      return {
        ...JSON.parse(counts),
        file,
        part,
        fileName: name,
        fields,
        partial,
        isOfChosenPages: isOfChosenPages({ format, fetcherId }),
      };
    });
  const steps = database.all<Step>('SELECT day, gap, items FROM steps WHERE source = ?', source);
  const counts = database.all<DayCounts>(
    'SELECT day, stock_flips AS stockFlips, duplicates FROM day_counts WHERE source = ?',
    source,
  );
  const accepted = Object.hasOwn(layout.levels, source) ? layout.levels[source] : [];
  const followed = followedIn(layout.columns)?.name;
  return new Calendar(censuses, steps, counts, {
    accepted: new Set(accepted),
    duePages: layout.duePages,
    followed: followed === SHELF_PRICE ? undefined : followed,
  });
}
