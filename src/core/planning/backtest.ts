import { DAY } from '../days.ts';
import { LarderError } from '../errors.ts';
import type { Budget } from './facts.ts';
import { plan } from './plan.ts';
import { Scraper } from './scraper.ts';
import type { DaySeen, Truth } from './truth.ts';

const LONGEST_WAIT_DAYS = 30;

export interface BacktestOptions {
  /** Fetches a day, as a share of the live items. */
  budget: number;
  warmupDays: number;
}

export interface Score {
  /** The share of live item-days that ended with a wrong price. */
  stale: number;
  fetches: number;
  /** The fetches that found a change. */
  changes: number;
}

export interface Backtest extends Record<'planner' | 'roundRobin', Score> {
  /** Fetching every live item daily. */
  everything: Score;
  /** The days after the warm-up on which anything was seen, and those on which nothing was. */
  days: { scored: number; missing: number };
}

export function checkOptions(options: Partial<BacktestOptions> | undefined): void {
  const { budget, warmupDays } = options ?? {};
  if (typeof budget !== 'number' || !(budget > 0 && budget <= 1))
    throw new LarderError('"budget" must be a share of the live items, above 0 and at most 1, such as 0.2.');
  if (typeof warmupDays !== 'number' || !Number.isInteger(warmupDays) || warmupDays < 0)
    throw new LarderError('"warmupDays" must be a whole number of days, 0 or more, such as 30.');
}

/** Replays the days that were seen. The planner is given, each day, as many fetches as round robin made. */
export async function backtest(
  truth: Truth,
  { budget, warmupDays }: BacktestOptions,
  onDay?: (done: number, total: number) => Promise<void>,
): Promise<Backtest> {
  const days = truth.days();
  const start = (days[0]?.day ?? 0) + Math.max(1, warmupDays);
  const scored = days.filter(({ day }) => day >= start);
  const last = scored.at(-1);
  if (!last) throw tooShort(days, warmupDays);

  const newScraper = () => new Scraper(truth.sources);
  const [planner, roundRobin, everything] = [newScraper(), newScraper(), newScraper()];
  const allowances = new Map<number, number>();
  let liveDays = 0;
  for (const [done, today] of days.entries()) {
    await onDay?.(done, days.length);
    for (const scraper of [planner, roundRobin, everything]) scraper.begin(today, today.day < start);
    if (today.day < start) continue;
    liveDays += today.items.length;
    everything.fetch(everything.oldestFirst());
    const turn = roundRobin.oldestFirst().slice(0, Math.floor(budget * liveDays + 1e-6) - roundRobin.fetches);
    roundRobin.fetch(turn);
    allowances.set(today.day, turn.length);
    followPlan(planner, {
      now: today.day * DAY,
      since: start * DAY,
      pagesPerDay: budget * today.items.length,
      pagesOn: (day) => allowances.get(day) ?? 0,
      longestWaitDays: LONGEST_WAIT_DAYS,
      failures: [],
    });
    for (const scraper of [planner, roundRobin]) scraper.end();
  }
  const scoreOf = ({ wrongDays, fetches, changes }: Scraper) => ({
    stale: wrongDays / liveDays,
    fetches,
    changes,
  });
  return {
    planner: scoreOf(planner),
    roundRobin: scoreOf(roundRobin),
    everything: scoreOf(everything),
    days: { scored: scored.length, missing: last.day - start + 1 - scored.length },
  };
}

function followPlan(scraper: Scraper, budget: Budget): void {
  const { pages } = scraper;
  for (let { due } = plan(pages, budget); due.length > 0; { due } = plan(pages, budget)) {
    scraper.fetch(due.flatMap(({ page }) => pages[page] ?? []));
  }
}

function tooShort(days: DaySeen[], warmupDays: number): LarderError {
  const span = (days.at(-1)?.day ?? -1) - (days[0]?.day ?? 0) + 1;
  const needed = Math.max(1, warmupDays) + 1;
  return new LarderError(
    `The history is too short: this test needs ${needed} days, and it spans ${span}. Import more scrapes, or shorten the warm-up.`,
  );
}
