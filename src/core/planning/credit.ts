import { dayOf } from '../days.ts';
import type { Budget, PageFacts } from './facts.ts';

const DAYS_SAVED_AT_MOST = 14;

/** Enough for two weeks' budget, and for one fetch however small the budget is. */
export const mostCredit = (pagesPerDay: number) =>
  Math.max(DAYS_SAVED_AT_MOST * pagesPerDay, 1 + pagesPerDay);

/** The fetches in hand. Each UTC day brings its share as it begins, and no day leaves a debt. */
export function creditOf(pages: readonly PageFacts[], budget: Budget): number {
  const most = mostCredit(budget.pagesPerDay);
  let credit = 0;
  for (const spent of spendingByDay(pages, budget)) {
    credit = Math.max(0, Math.min(most, credit + budget.pagesPerDay) - spent);
  }
  // Ten tenths must make a fetch.
  return Math.floor(credit + 1e-6);
}

function spendingByDay(pages: readonly PageFacts[], { since, now, failures }: Budget): Int32Array {
  const firstDay = dayOf(since);
  const spent = new Int32Array(Math.max(0, dayOf(now) - firstDay + 1));
  const knownFrom = new Int32Array(spent.length);
  const count = (counts: Int32Array, time: number) => {
    if (time < since) return;
    const day = Math.min(dayOf(time) - firstDay, counts.length - 1);
    counts[day] = (counts[day] ?? 0) + 1;
  };
  for (const time of failures) count(spent, time);
  for (const { observations } of pages) {
    for (const { time, isFirst } of observations) if (!isFirst) count(spent, time);
    if (observations[0]?.isFirst === false) count(knownFrom, observations[0].time);
  }
  // A page counts as fetched on every day before its oldest kept observation, so forgetting frees no credit.
  for (let day = spent.length - 1, forgotten = 0; day >= 0; day--) {
    spent[day] = (spent[day] ?? 0) + forgotten;
    forgotten += knownFrom[day] ?? 0;
  }
  return spent;
}
