import { cleanUrl } from '../../core/clean/url.ts';
import { type Attempt, type Outcome, TRIAL } from '../../core/fetching/attempt.ts';
import type { Database, SqlValue } from '../platform/databases.ts';
import type { Tables } from './tables.ts';

/** What tells one page from another. It is the URL as an item has it. */
export const pageOf = (url: string) => cleanUrl(url) ?? url;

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

function attemptsWhere({ database }: Tables, condition: string, ...params: SqlValue[]): Attempt[] {
  return database
    .all<{ attempt: string }>(`SELECT attempt FROM fetches ${condition}`, ...params)
    .map(({ attempt }) => JSON.parse(attempt));
}

/** In order. */
export const latestAttempts = (tables: Tables, fetcherId: string, page: string, count: number) =>
  attemptsWhere(
    tables,
    `WHERE fetcher = ? AND page = ? AND run <> ${TRIAL} ORDER BY time DESC, rowid DESC LIMIT ?`,
    fetcherId,
    page,
    count,
  ).reverse();

/** The newest first. */
export const listAttempts = (tables: Tables, start: number, count: number) =>
  attemptsWhere(tables, 'ORDER BY time DESC, rowid DESC LIMIT ? OFFSET ?', count, start);

export const countAttempts = ({ database }: Tables) =>
  database.all<{ count: number }>('SELECT count(*) AS count FROM fetches')[0]?.count ?? 0;

/** The nearest to a listed page first. */
export const foundPages = ({ database }: Tables, fetcherId: string) =>
  database.all<{ url: string; start: string; depth: number; from: string }>(
    'SELECT url, start, depth, host AS "from" FROM found_pages WHERE fetcher = ? ORDER BY depth, page',
    fetcherId,
  );

export function spentSince({ database }: Tables, fetcherId: string, time: number): number {
  const sql =
    'SELECT total(cost) AS spent FROM fetches INDEXED BY fetches_by_time WHERE time >= ? AND fetcher = ?';
  return database.all<{ spent: number }>(sql, time, fetcherId)[0]?.spent ?? 0;
}

export const outcomesOfRun = ({ database }: Tables, fetcherId: string, run: number) =>
  database.all<{ outcome: Outcome; count: number; cost: number; note: string | null }>(
    `SELECT outcome, count(*) AS count, total(cost) AS cost, max(attempt ->> 'note') AS note
     FROM fetches WHERE run = ? AND fetcher = ? GROUP BY outcome`,
    ...[run, fetcherId],
  );
