import type { Backtest, BacktestOptions } from '../../core/planning/backtest.ts';
import type { Keeper } from '../keeper.ts';

export function planningCalls(keeper: Keeper) {
  return {
    /** Replays a collection's history with the planner and with round robin, on the same budget. */
    backtest: (collectionId: string, options: BacktestOptions): Promise<Backtest> =>
      keeper.jobs.run({ title: 'Testing the planner', cancellable: true }, async (job) =>
        (await import('../backtest.ts')).backtestCollection(keeper.tablesOf(collectionId), options, job),
      ),
  };
}
