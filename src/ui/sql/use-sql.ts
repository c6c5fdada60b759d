import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { analyse } from '../../client/analytics.ts';

const MAX_SHOWN_ROWS = 100_000;

/** Runs one query at a time. Another run, or leaving the screen, cancels the one before. */
export function useSql(collectionId: string) {
  const running = useRef<AbortController>(null);
  const cancel = () => running.current?.abort();
  useEffect(() => () => running.current?.abort(), []);

  const { mutate, data, error, isPending } = useMutation({
    gcTime: 0,
    async mutationFn(sql: string) {
      cancel();
      running.current = new AbortController();
      const startedAt = performance.now();
      const result = await analyse(
        (engine) => engine.query(collectionId, sql, MAX_SHOWN_ROWS),
        running.current.signal,
      );
      return { sql, result, milliseconds: Math.round(performance.now() - startedAt) };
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
  };
}
