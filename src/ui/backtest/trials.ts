import { useQuery } from '@tanstack/react-query';
import { store } from '../../client/store.ts';
import type { Backtest } from '../../core/planning/backtest.ts';

const BUDGETS = [0.05, 0.1, 0.2, 0.4];

export interface Trial extends Backtest {
  budget: number;
}

/** Runs only on `refetch`, since a backtest blocks imports and takes minutes on a large collection. */
export function useTrials(collectionId: string, warmupDays: number) {
  return useQuery({
    queryKey: ['backtest', collectionId, warmupDays],
    enabled: false,
    gcTime: 10 * 60_000,
    async queryFn({ signal }) {
      const trials: Trial[] = [];
      for (const budget of BUDGETS) {
        signal.throwIfAborted();
        trials.push({ budget, ...(await store.backtest(collectionId, { budget, warmupDays })) });
      }
      return trials;
    },
  });
}
