/** The table of attempts, and what every read of a collection needs of it. `attempts.ts` has the rest. */
import { canonicalUrl } from '../../core/clean/canonical-url.ts';
import { DAY } from '../../core/days.ts';
import { type Attempt, TRIAL } from '../../core/fetching/attempt.ts';
import type { Miss } from '../../core/health/turnover.ts';
import type { TableContext } from './context.ts';

/** The attempts around a redirect that are searched for one that worked. */
const NEIGHBOURS = 200;

export const CREATE_FETCHES = `
  CREATE TABLE fetches (
    file INTEGER NOT NULL,
    fetcher TEXT NOT NULL,
    page TEXT NOT NULL,
    time INTEGER NOT NULL,
    run INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    cost REAL NOT NULL,
    retry_at INTEGER,
    attempt TEXT NOT NULL
  );
  CREATE INDEX fetches_by_page ON fetches (fetcher, page, time);
  CREATE INDEX fetches_by_time ON fetches (time);
  CREATE INDEX fetches_by_run ON fetches (run);
  CREATE INDEX holds ON fetches (retry_at) WHERE retry_at IS NOT NULL;
  CREATE INDEX misses ON fetches (time) WHERE outcome IN ('not found', 'redirected');

  -- The pages that were reached by links, and from which listed page.
  CREATE TABLE found_pages (
    fetcher TEXT, page TEXT, start TEXT, selector TEXT, url TEXT NOT NULL, depth INTEGER NOT NULL, host TEXT NOT NULL,
    PRIMARY KEY (fetcher, page, start, selector)
  ) WITHOUT ROWID;`;

export const attemptsAfter = ({ database }: TableContext, rowid: number, count: number) =>
  database
    .all<{ rowid: number; attempt: string }>(
      'SELECT rowid, attempt FROM fetches WHERE rowid > ? ORDER BY rowid LIMIT ?',
      rowid,
      count,
    )
    .map(({ rowid, attempt }): Attempt & { rowid: number } => ({ ...JSON.parse(attempt), rowid }));

/** The items whose price at this time may be new only because a new release reads their page differently. */
export const rereadAt = ({ database }: TableContext, time: number): string[] =>
  database
    .all<{ id: string }>(
      "SELECT value AS id FROM fetches, json_each(attempt, '$.rereads') WHERE time = ?",
      time,
    )
    .map(({ id }) => id);

/**
 * By page, the attempts that did not find it, in order. A redirect counts from the second on, and only while other pages
 * work, since a shop that is down may redirect them all.
 */
export function readMisses({ database }: TableContext): Map<string, Miss[]> {
  const misses = new Map<string, Miss[]>();
  const sql = `SELECT page, time, file FROM fetches AS miss
    WHERE outcome IN ('not found', 'redirected') AND run <> ${TRIAL} AND (outcome = 'not found' OR (
      (SELECT outcome FROM fetches WHERE fetcher = miss.fetcher AND page = miss.page AND time < miss.time ORDER BY time DESC) = 'redirected'
      AND (SELECT 1 FROM (SELECT * FROM fetches INDEXED BY fetches_by_time WHERE time < miss.time + ${DAY} ORDER BY time DESC LIMIT ${NEIGHBOURS})
           WHERE outcome = 'ok' AND page <> miss.page AND time > miss.time - ${DAY} AND attempt ->> 'source' = miss.attempt ->> 'source')))
    ORDER BY time`;
  for (const { page, ...miss } of database.all<Miss & { page: string }>(sql))
    for (const address of new Set([page, canonicalUrl(page)]))
      if (!misses.get(address)?.push(miss)) misses.set(address, [miss]);
  return misses;
}
