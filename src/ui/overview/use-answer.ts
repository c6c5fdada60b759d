import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { analyse } from '../../client/analytics.ts';
import { store } from '../../client/store.ts';
import type { ReadLookup } from '../../core/comparison/basket-lines.ts';
import { dayOf } from '../../core/days.ts';
import { priorityLimit } from '../../core/priority-limit.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { type Ask, MAX_ROWS } from '../../display/rows.ts';
import { useCollection } from '../shared/data.ts';

export interface Answer<Result = QueryResult> {
  /** Never that of another question. While new data is read, it is the last answer to the same one. */
  result: Result | undefined;
  error: Error | null;
  isWorking: boolean;
}

interface Options {
  /** The answer is then worked out again each day. */
  mayReadClock?: boolean;
  /** Waiting queries of a higher priority run first. */
  priority?: number;
  /** What `work` reads is not up to date yet. */
  isHeld?: boolean;
}

/** The result of a query. Null stands for a query that is not known yet. */
export const useAnswer = (sql: string | null): Answer => useAnswerTo(sql, (ask) => ask(sql ?? ''));

/**
 * What `work` makes of its queries, where `question` names all that it depends on apart from the data. Each query's
 * last result is kept with the collection, so a return visit shows it without starting DuckDB.
 */
export function useAnswerTo<Result>(
  question: string | null,
  work: (ask: Ask) => Promise<Result>,
  { mayReadClock, priority = 0, isHeld }: Options = {},
): Answer<Result> {
  const { id, cacheKey: tablesKey } = useCollection();
  const cacheKey = mayReadClock ? keyOfDay(tablesKey) : tablesKey;
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['answer', id, cacheKey, question],
    queryFn:
      question === null || isHeld
        ? skipToken
        : async ({ signal }) => ({
            id,
            question,
            result: await work((sql) => answerTo(id, sql, cacheKey, priority, signal)),
          }),
    placeholderData: keepPreviousData,
  });
  const result = data?.id === id && data.question === question ? data.result : undefined;
  return { result, error, isWorking: !error && (!data || isPlaceholderData) };
}

export const lookupsOf =
  (id: string): ReadLookup =>
  ({ name, rowCount }) =>
    store.lookupRows(id, name, 0, rowCount);

export const keyOfDay = (cacheKey: string) => `${cacheKey} ${dayOf(Date.now())}`;

/** Queries wait here rather than in DuckDB's worker, so that those of a view that has been left never start. */
const inTurn = priorityLimit(1);

export async function answerTo(
  id: string,
  sql: string,
  cacheKey: string,
  priority = 0,
  signal?: AbortSignal,
) {
  const kept = await store.recallAnswer(id, sql, cacheKey);
  if (kept) return kept;
  const result = await inTurn(() => {
    signal?.throwIfAborted();
    return analyse((engine) => engine.query(id, sql, MAX_ROWS));
  }, priority);
  // On a full disk it is only worked out again next time.
  store.keepAnswer(id, sql, cacheKey, result).catch(console.warn);
  return result;
}
