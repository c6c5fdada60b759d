import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { analyse } from '../../client/analytics.ts';
import type { CollectionView } from '../../core/views.ts';

const MAX_SHOWN_ROWS = 100_000;

/** Runs one query at a time. Another run, or leaving the screen, cancels the one before. */
export function useSql({ id, cacheKey }: CollectionView) {
  const running = useRef<AbortController>(null);
  const cancel = () => running.current?.abort();
  useEffect(() => () => running.current?.abort(), []);

  const { mutate, data, error, isPending, variables } = useMutation({
    gcTime: 0,
    async mutationFn(sql: string) {
      cancel();
      running.current = new AbortController();
      const startedAt = performance.now();
      const result = await analyse((engine) => engine.query(id, sql, MAX_SHOWN_ROWS), running.current.signal);
      return { sql, cacheKey, result, milliseconds: Math.round(performance.now() - startedAt) };
    },
  });
  const cancelled = error?.name === 'AbortError';
  return {
    run: mutate,
    cancel,
    answer: data,
    error: cancelled ? null : error,
    cancelled,
    isRunning: isPending,
    /** The query whose result is on the screen, or on its way there. */
    shownSql: error ? undefined : variables,
    /** Whether the tables have changed since the answer was worked out. */
    isStale: data !== undefined && data.cacheKey !== cacheKey,
  };
}
