import { dayOf } from '../../core/days.ts';
import { type Backtest, type BacktestOptions, backtest, checkOptions } from '../../core/planning/backtest.ts';
import { Truth } from '../../core/planning/truth.ts';
import type { Job } from '../platform/jobs.ts';
import { watchedIn } from './observations.ts';
import type { Tables } from './tables.ts';

export async function backtestCollection(
  tables: Tables,
  options: BacktestOptions,
  job: Job,
): Promise<Backtest> {
  checkOptions(options);
  return backtest(await truthOf(tables, job), options, (done, total) => {
    job.progress('Replaying the days', done, total);
    return job.yieldToEventLoop();
  });
}

async function truthOf(tables: Tables, job: Job): Promise<Truth> {
  const truth = new Truth();
  // Ties are broken by this order.
  const listed = tables.items.numbersInOrderOfId();
  for (const [done, number] of listed.entries()) {
    for (const item of tables.items.numbered([number])) {
      const rules = tables.rulesFor(item.key);
      const seen = tables
        .sightingsOf(item)
        .map(({ time, row }) => [dayOf(time), watchedIn(row, rules)] as const);
      truth.add(item.source, new Map(seen));
    }
    job.progress('Reading the history', done, listed.length);
    await job.yieldToEventLoop();
  }
  return truth;
}
