import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { analyse } from '../../client/analytics.ts';
import { store } from '../../client/store.ts';
import { dayOf } from '../../core/days.ts';
import type { QueryResult, Row } from '../../core/sql/results.ts';
import { useCollection } from '../shared/data.ts';

const MAX_ROWS = 20_000;

/**
 * The result of a query. The last one is kept with the collection, so a return visit shows it without starting
 * DuckDB. One that may read the clock is worked out again each day. Null stands for a query that is not known yet.
 */
export function useAnswer(sql: string | null, mayReadClock = false) {
  const { id, cacheKey: tablesKey } = useCollection();
  const cacheKey = mayReadClock ? `${tablesKey} ${dayOf(Date.now())}` : tablesKey;
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['answer', id, cacheKey, sql],
    queryFn: sql === null ? skipToken : ({ signal }) => answerTo(id, sql, cacheKey, signal),
    placeholderData: keepPreviousData,
  });
  return { result: data, error, isWorking: !error && (!data || isPlaceholderData) };
}

export type Answer = ReturnType<typeof useAnswer>;

async function answerTo(id: string, sql: string, cacheKey: string, signal: AbortSignal) {
  const kept = await store.recallAnswer(id, sql, cacheKey);
  if (kept) return kept;
  const result = await inTurn(() => {
    signal.throwIfAborted();
    return analyse((engine) => engine.query(id, sql, MAX_ROWS));
  });
  // On a full disk it is only worked out again next time.
  store.keepAnswer(id, sql, cacheKey, result).catch(console.warn);
  return result;
}

let last: Promise<unknown> = Promise.resolve();

/** Queries wait here rather than in DuckDB's worker, so that those of a view that has been left never start. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = last.then(work);
  last = result.catch(() => {});
  return result;
}

export const rowsOf = ({ columns, rows }: QueryResult): Row[] =>
  rows.map((cells) => Object.fromEntries(columns.map(({ name }, index) => [name, cells[index] ?? null])));

export const sumOf = (rows: readonly Row[], column: string) =>
  rows.reduce((sum, row) => sum + Number(row[column] ?? 0), 0);
