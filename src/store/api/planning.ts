import type { Backtest, BacktestOptions } from '../../core/planning/backtest.ts';
import type { StoreParts } from './parts.ts';

type Deps = Pick<StoreParts, 'jobs' | 'collectionDatabases'>;

export function planningCalls(deps: Deps) {
  return {
    /** Replays a collection's history with the planner and with round robin, on the same budget. */
    backtest: (collectionId: string, options: BacktestOptions): Promise<Backtest> =>
      deps.jobs.run({ title: 'Testing the planner', cancellable: true }, async (job) =>
        (await import('../tables/backtest.ts')).backtestCollection(
          deps.collectionDatabases.tablesOf(collectionId),
          options,
          job,
        ),
      ),
  };
}
