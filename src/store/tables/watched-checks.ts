/** The attempts at watched links, for their alerts. */
import { type Attempt, hasEmptied, TRIAL } from '../../core/fetching/attempt.ts';
import { WATCH_ID_PREFIX } from '../../core/fetching/watched.ts';
import type { TableContext } from './context.ts';

const OF_WATCHED = `fetcher GLOB '${WATCH_ID_PREFIX}*' AND run <> ${TRIAL}`;

/** After the first page, one that has emptied is only the listing's end. */
const unlessEnd = (attempt: Attempt) => (attempt.via && hasEmptied(attempt) ? undefined : attempt);

/** By page and then by time. `failed` is the attempt, if it gave no price. */
export const watchedChecks = ({ database }: TableContext) =>
  database
    .all<{ page: string; file: number; attempt: string | null }>(
      `SELECT page, file, iif(outcome <> 'ok' OR attempt ->> 'lacksPrice', attempt, NULL) AS attempt
       FROM fetches WHERE ${OF_WATCHED} ORDER BY page, time, rowid`,
    )
    .map(({ page, file, attempt }) => ({
      page,
      file,
      failed: attempt === null ? undefined : unlessEnd(JSON.parse(attempt)),
    }));

export const wasCheckedAt = ({ database }: TableContext, page: string, time: number) =>
  database.value(
    `SELECT 1 FROM fetches INDEXED BY fetches_by_time WHERE time = ? AND page = ? AND ${OF_WATCHED}`,
    time,
    page,
  ) !== null;
