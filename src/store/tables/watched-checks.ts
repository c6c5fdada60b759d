/** The attempts at watched links, for their alerts. */
import { type Attempt, TRIAL } from '../../core/fetching/attempt.ts';
import { WATCH_ID_PREFIX } from '../../core/fetching/watched.ts';
import type { TableContext } from './context.ts';

const OF_WATCHED = `fetcher GLOB '${WATCH_ID_PREFIX}*' AND run <> ${TRIAL}`;

/** A failure with `links` is a listing's page that has emptied. After the first page, that is only the listing's end. */
const HAS_FAILED = `iif(outcome = 'ok', attempt ->> 'lacksPrice', attempt -> 'links' IS NULL OR attempt -> 'via' IS NULL)`;

/** By page and then by time. `failed` is the attempt, if it gave no price. */
export const watchedChecks = ({ database }: TableContext) =>
  database
    .all<{ page: string; file: number; attempt: string | null }>(
      `SELECT page, file, iif(${HAS_FAILED}, attempt, NULL) AS attempt
       FROM fetches WHERE ${OF_WATCHED} ORDER BY page, time, rowid`,
    )
    .map(({ page, file, attempt }) => ({
      page,
      file,
      failed: attempt === null ? undefined : (JSON.parse(attempt) as Attempt),
    }));

export const wasCheckedAt = ({ database }: TableContext, page: string, time: number) =>
  database.value(
    `SELECT 1 FROM fetches INDEXED BY fetches_by_time WHERE time = ? AND page = ? AND ${OF_WATCHED}`,
    time,
    page,
  ) !== null;
