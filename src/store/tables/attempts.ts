import { DAY } from '../../core/days.ts';
import { type Attempt, type Outcome, pageOf, TRIAL } from '../../core/fetching/attempt.ts';
import type { Charges } from '../../core/fetching/spending.ts';
import type { RuleFailure } from '../../core/fetching/views.ts';
import type { Database, SqlValue } from '../platform/databases.ts';
import type { TableContext } from './context.ts';

export function addAttempt(database: Database, file: number, fetcherId: string, attempt: Attempt): void {
  const { url, at, run, outcome, cost, retryAt = null, via } = attempt;
  const page = pageOf(url);
  database.run(
    'INSERT INTO fetches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
    file,
    fetcherId,
    page,
    at,
    run,
    outcome,
    cost,
    retryAt,
    JSON.stringify(attempt),
  );
  if (!via) return;
  database.run(
    'INSERT INTO found_pages VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET depth = min(depth, excluded.depth), url = min(url, excluded.url), host = min(host, excluded.host)',
    ...[fetcherId, page, via.start, via.selector ?? '', url, via.depth, via.from],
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

/** A page's last attempt that was ok, up to a time. */
export const latestOk = (tables: TableContext, fetcherId: string, page: string, until: number) =>
  attemptsWhere(
    tables,
    `WHERE fetcher = ? AND page = ? AND time <= ? AND outcome = 'ok' AND run <> ${TRIAL} ORDER BY time DESC LIMIT 1`,
    ...[fetcherId, page, until],
  )[0];

/** The attempts, of any fetcher, that were told to wait beyond a time. */
export const attemptsHeldAt = (tables: TableContext, time: number) =>
  attemptsWhere(tables, 'WHERE retry_at > ?', time);

/** The refusals of a private host, since a time, after which their page has not been tried again. */
export const privateRefusals = (tables: TableContext, fetcherId: string, since: number) =>
  attemptsWhere(
    tables,
    `AS refusal INDEXED BY fetches_by_time
     WHERE time >= ?2 AND fetcher = ?1 AND outcome = 'blocked' AND run <> ${TRIAL} AND attempt ->> 'refusedHost' IS NOT NULL AND NOT EXISTS (
       SELECT 1 FROM fetches WHERE fetcher = ?1 AND page = refusal.page AND time > refusal.time AND run <> ${TRIAL})`,
    ...[fetcherId, since],
  );

/** The newest first. */
export const listAttempts = ({ database }: TableContext, start: number, count: number) =>
  database
    .all<{ fetcher: string; attempt: string }>(
      'SELECT fetcher, attempt FROM fetches ORDER BY time DESC, rowid DESC LIMIT ? OFFSET ?',
      count,
      start,
    )
    .map(({ fetcher, attempt }): Attempt & { fetcherId: string } => ({
      ...JSON.parse(attempt),
      fetcherId: fetcher,
    }));

/** Each source with each file that has an attempt at one of its pages. */
export const fetchedFiles = ({ database }: TableContext) =>
  database.all<{ source: string; file: number }>(
    `SELECT DISTINCT attempt ->> 'source' AS source, file FROM fetches`,
  );

export const countAttempts = ({ database }: TableContext) =>
  Number(database.value('SELECT count(*) FROM fetches'));

/** The nearest to a listed page first. */
export const foundPages = ({ database }: TableContext, fetcherId: string) =>
  database.all<{ url: string } & Required<NonNullable<Attempt['via']>>>(
    'SELECT url, start, selector, depth, host AS "from" FROM found_pages WHERE fetcher = ? ORDER BY depth, page',
    fetcherId,
  );

/** A fetcher's costs since a time, by day and by what was known of them. */
export const chargesSince = ({ database }: TableContext, fetcherId: string, time: number) =>
  database.all<Charges>(
    `SELECT time / ${DAY} AS day, attempt ->> 'provider' AS provider, attempt ->> 'listPrice' AS listPrice,
       attempt ->> 'isCostAssumed' AS isAssumed, count(*) AS count, total(cost) AS total, max(cost) AS most
     FROM fetches INDEXED BY fetches_by_time WHERE time >= ? AND fetcher = ? AND cost > 0 GROUP BY 1, 2, 3, 4`,
    ...[time, fetcherId],
  );

/** In order. */
export const attemptsOfRun = ({ database }: TableContext, fetcherId: string, run: number) =>
  database.all<{ page: string; outcome: Outcome; cost: number; note: string | null }>(
    `SELECT page, outcome, cost, attempt ->> 'note' AS note FROM fetches INDEXED BY fetches_by_run
     WHERE run = ? AND fetcher = ? ORDER BY time, rowid`,
    ...[run, fetcherId],
  );

/** The sources on most of whose pages the rules failed, of those that a fetcher fetched in its last day of work. */
export const ruleFailures = ({ database }: TableContext, fetcherId: string) =>
  database.all<RuleFailure>(
    `SELECT attempt ->> 'source' AS source, count(*) AS pages, sum(outcome = 'rules failed' OR attempt ->> 'withheld' IS NOT NULL) AS failed,
       min(attempt ->> 'note') AS note, min(attempt ->> 'url') FILTER (WHERE outcome = 'rules failed' OR attempt ->> 'withheld' IS NOT NULL) AS url
     FROM (
       SELECT outcome, attempt, max(time) FROM fetches INDEXED BY fetches_by_time
       WHERE fetcher = ?1 AND run <> ${TRIAL} AND outcome IN ('ok', 'rules failed') AND (outcome <> 'ok' OR attempt ->> 'records' > 0)
         AND time > (SELECT time FROM fetches INDEXED BY fetches_by_time WHERE fetcher = ?1 AND run <> ${TRIAL} ORDER BY time DESC LIMIT 1) - ${DAY}
       GROUP BY page
     ) GROUP BY source HAVING 2 * failed > pages OR count(attempt ->> 'withheld') > 0 ORDER BY source`,
    fetcherId,
  );
