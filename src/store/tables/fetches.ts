import { canonicalUrl } from '../../core/clean/canonical-url.ts';
import { type Attempt, type Outcome, pageOf, TRIAL } from '../../core/fetching/attempt.ts';
import type { Miss } from '../../core/health/turnover.ts';
import type { Database, SqlValue } from '../platform/databases.ts';
import type { TableContext } from './context.ts';

export const CREATE_FETCHES = `
  CREATE TABLE fetches (
    file INTEGER NOT NULL,
    fetcher TEXT NOT NULL,
    page TEXT NOT NULL,
    time INTEGER NOT NULL,
    run INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    cost REAL NOT NULL,
    attempt TEXT NOT NULL
  );
  CREATE INDEX fetches_by_page ON fetches (fetcher, page, time);
  CREATE INDEX fetches_by_time ON fetches (time);
  CREATE INDEX fetches_by_run ON fetches (run);
  CREATE INDEX misses ON fetches (time) WHERE outcome = 'not found';

  -- The pages that were reached by links, and from which listed page.
  CREATE TABLE found_pages (
    fetcher TEXT, page TEXT, start TEXT, url TEXT NOT NULL, depth INTEGER NOT NULL, host TEXT NOT NULL,
    PRIMARY KEY (fetcher, page, start)
  ) WITHOUT ROWID;`;

export function addAttempt(database: Database, file: number, fetcherId: string, attempt: Attempt): void {
  const { url, at, run, outcome, cost, via } = attempt;
  const page = pageOf(url);
  database.run(
    'INSERT INTO fetches VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
    file,
    fetcherId,
    page,
    at,
    run,
    outcome,
    cost,
    JSON.stringify(attempt),
  );
  if (!via) return;
  database.run(
    'INSERT INTO found_pages VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET depth = min(depth, excluded.depth), url = min(url, excluded.url), host = min(host, excluded.host)',
    ...[fetcherId, page, via.start, url, via.depth, via.from],
  );
}

function attemptsWhere({ database }: TableContext, condition: string, ...params: SqlValue[]): Attempt[] {
  return database
    .all<{ attempt: string }>(`SELECT attempt FROM fetches ${condition}`, ...params)
    .map(({ attempt }) => JSON.parse(attempt));
}

/** In order of time. */
export const latestAttempts = (tables: TableContext, fetcherId: string, page: string, count: number) =>
  attemptsWhere(
    tables,
    `WHERE fetcher = ? AND page = ? AND run <> ${TRIAL} ORDER BY time DESC, rowid DESC LIMIT ?`,
    fetcherId,
    page,
    count,
  ).reverse();

/** The newest first. */
export const listAttempts = (tables: TableContext, start: number, count: number) =>
  attemptsWhere(tables, 'ORDER BY time DESC, rowid DESC LIMIT ? OFFSET ?', count, start);

export const attemptsAfter = ({ database }: TableContext, rowid: number, count: number) =>
  database
    .all<{ rowid: number; attempt: string }>(
      'SELECT rowid, attempt FROM fetches WHERE rowid > ? ORDER BY rowid LIMIT ?',
      rowid,
      count,
    )
    .map(({ rowid, attempt }): Attempt & { rowid: number } => ({ ...JSON.parse(attempt), rowid }));

/** By page, the attempts that did not find it, in order. */
export function readMisses({ database }: TableContext): Map<string, Miss[]> {
  const misses = new Map<string, Miss[]>();
  const sql = `SELECT page, time, file FROM fetches WHERE outcome = 'not found' AND run <> ${TRIAL} ORDER BY time`;
  for (const { page, ...miss } of database.all<Miss & { page: string }>(sql))
    for (const address of new Set([page, canonicalUrl(page)]))
      if (!misses.get(address)?.push(miss)) misses.set(address, [miss]);
  return misses;
}

/** Each source with each file that has an attempt at one of its pages. */
export const fetchedFiles = ({ database }: TableContext) =>
  database.all<{ source: string; file: number }>(
    `SELECT DISTINCT attempt ->> 'source' AS source, file FROM fetches`,
  );

export const countAttempts = ({ database }: TableContext) =>
  Number(database.value('SELECT count(*) FROM fetches'));

/** The nearest to a listed page first. */
export const foundPages = ({ database }: TableContext, fetcherId: string) =>
  database.all<{ url: string; start: string; depth: number; from: string }>(
    'SELECT url, start, depth, host AS "from" FROM found_pages WHERE fetcher = ? ORDER BY depth, page',
    fetcherId,
  );

export function spentSince({ database }: TableContext, fetcherId: string, time: number): number {
  const sql = 'SELECT total(cost) FROM fetches INDEXED BY fetches_by_time WHERE time >= ? AND fetcher = ?';
  return Number(database.value(sql, time, fetcherId));
}

export const outcomesOfRun = ({ database }: TableContext, fetcherId: string, run: number) =>
  database.all<{ outcome: Outcome; count: number; cost: number; note: string | null }>(
    `SELECT outcome, count(*) AS count, total(cost) AS cost, max(attempt ->> 'note') AS note
     FROM fetches WHERE run = ? AND fetcher = ? GROUP BY outcome`,
    ...[run, fetcherId],
  );
