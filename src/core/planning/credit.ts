import { dayOf } from '../days.ts';
import type { Budget, PageFacts } from './facts.ts';

const DAYS_SAVED_AT_MOST = 14;

export interface Credit {
  available: number;
  spentToday: number;
}

/** Each UTC day's budget is added when the day begins, and overspending is not carried over. */
export function creditOf(pages: readonly PageFacts[], budget: Budget): Credit {
  const { since, pagesPerDay, pagesOn = () => pagesPerDay } = budget;
  // However small the budget is, it must be able to add up to a fetch.
  const most = Math.max(DAYS_SAVED_AT_MOST * pagesPerDay, 1 + pagesPerDay);
  const spending = spendingByDay(pages, budget);
  const credit = spending.reduce(
    (saved, spent, day) => Math.max(0, Math.min(most, saved + pagesOn(dayOf(since) + day)) - spent),
    0,
  );
  // The epsilon makes ten tenths add up to one fetch.
  return { available: Math.floor(credit + 1e-6), spentToday: spending.at(-1) ?? 0 };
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
  // A page counts as fetched on every day before its oldest kept observation, so dropping old ones frees no credit.
  for (let day = spent.length - 1, forgotten = 0; day >= 0; day--) {
    spent[day] = (spent[day] ?? 0) + forgotten;
    forgotten += knownFrom[day] ?? 0;
  }
  return spent;
}
