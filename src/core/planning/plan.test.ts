import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DAY } from '../days.ts';
import { OBSERVATIONS_KEPT } from './facts.ts';
import { plan } from './plan.ts';

const HOUR = DAY / 24;
const range = (length, first = 0) => Array.from({ length }, (_, index) => first + index);

const pageSeen = (days, { changes = [], ...more } = {}) => ({
  source: 'shop',
  weight: 1,
  isAvailable: true,
  observations: days.map((day, index) => ({
    time: day * DAY,
    changed: changes.includes(day),
    isFirst: index === 0,
  })),
  ...more,
});

const budgetOn = (day, pagesPerDay, more = {}) => ({
  now: day * DAY,
  since: day * DAY,
  pagesPerDay,
  longestWaitDays: 30,
  failures: [],
  ...more,
});

const duePages = (pages, budget) => plan(pages, budget).due.map(({ page }) => page);

/** Fetches until nothing is due, and returns the pages of each round. */
function run(pages, budget, hasChanged = (_page) => false) {
  const rounds = [];
  for (let due = duePages(pages, budget); due.length > 0; due = duePages(pages, budget)) {
    rounds.push(due);
    for (const page of due) {
      const look = { time: budget.now, changed: hasChanged(page), isFirst: false };
      pages[page].observations = [...pages[page].observations, look].slice(-OBSERVATIONS_KEPT);
    }
  }
  return rounds;
}

describe('credit', () => {
  const creditOn = (day, pages, more = {}) =>
    plan(pages, budgetOn(day, 10, { since: 5 * DAY, ...more })).credit;

  test('carries over, up to two weeks of it', () => {
    expect([4, 5, 7, 100].map((day) => creditOn(day, []))).toEqual([0, 10, 30, 140]);
  });

  test('is used by later looks and failures, not by first sightings or by looks before the budget', () => {
    const pages = [pageSeen([1, 4, 5, 6]), pageSeen([6])];
    expect(creditOn(6, pages, { failures: [4 * DAY, 6 * DAY] })).toBe(17);
  });

  test('is emptied by a large import, which leaves no debt', () => {
    const pages = range(500).map(() => pageSeen([1, 7]));
    expect([7, 8].map((day) => creditOn(day, pages))).toEqual([0, 10]);
  });

  test('does not come back when old observations are forgotten', () => {
    const pages = range(10).map(() => pageSeen(range(100, 4)));
    for (const page of pages) page.observations = page.observations.slice(-OBSERVATIONS_KEPT);
    expect(creditOn(103, pages)).toBe(0);
  });

  test('is never overspent, whenever the app is open', () => {
    const gaps = fc.array(fc.oneof(fc.nat(30), fc.nat(400)), { minLength: 1, maxLength: 120, size: 'max' });
    const property = fc.property(gaps, fc.constantFrom(0.05, 0.7, 3, 40), (hours, pagesPerDay) => {
      const pages = range(12).map(() => pageSeen([0]));
      let [now, fetched] = [DAY, 0];
      for (const gap of hours) {
        now += gap * HOUR;
        fetched += run(pages, budgetOn(1, pagesPerDay, { now }), (page) => (page + gap) % 5 === 0).flat()
          .length;
        expect(fetched).toBeLessThanOrEqual(pagesPerDay * Math.floor(now / DAY) + 1e-6);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

describe('the order', () => {
  const seenUntil = (last, more) => pageSeen(range(last + 1), more);

  test('puts a page that changes before one that does not, and a weighty one before its like', () => {
    const changes = [5, 15, 25];
    const pages = [seenUntil(30), seenUntil(30, { changes }), seenUntil(30, { changes, weight: 5 })];
    expect(duePages(pages, budgetOn(34, 3))).toEqual([2, 1, 0]);
  });

  test('leaves out pages that are unavailable or were seen today', () => {
    const pages = [seenUntil(3, { isAvailable: false }), seenUntil(50), seenUntil(49)];
    expect(duePages(pages, budgetOn(50, 10))).toEqual([2]);
  });

  test('is oldest first where the budget cannot keep the longest wait', () => {
    const pages = [
      seenUntil(20, { changes: [5, 15], weight: 9 }),
      seenUntil(12),
      seenUntil(10, { weight: 0 }),
    ];
    expect(plan(pages, budgetOn(50, 2)).due).toEqual([
      { page: 2, reason: 'Not seen for 40 days' },
      { page: 1, reason: 'Not seen for 38 days' },
    ]);
  });

  test('learns from a history that ended years ago', () => {
    const pages = [[], [5, 15, 25]].map((changes) => pageSeen([...range(30), 1000], { changes }));
    expect(duePages(pages, budgetOn(1005, 2))).toEqual([1, 0]);
  });
});

test('five pages share a fetch every other day, and none waits too long', () => {
  const pages = range(5).map((page) => pageSeen([0], { weight: page === 0 ? 0 : 1 }));
  for (const day of range(100, 1)) run(pages, budgetOn(day, 0.5, { since: DAY, longestWaitDays: 20 }));
  const days = pages.map(({ observations }) => observations.map(({ time }) => time / DAY));
  expect(days.flat().length - 5).toBeGreaterThanOrEqual(48);
  for (const seen of days) {
    expect(Math.max(...seen.map((day, index) => (seen[index + 1] ?? 100) - day))).toBeLessThanOrEqual(21);
  }
});

describe('two shops that have had sales, with five days of budget in hand', () => {
  const shops = () =>
    range(1000).map((page) =>
      pageSeen(range(41), { source: page < 500 ? 'a' : 'b', changes: page % 5 < 3 ? [10, 25] : [] }),
    );
  const budget = budgetOn(41, 100, { pagesOn: () => 500 });

  test('a quiet day costs only the probes, however often the run is repeated', () => {
    const pages = shops();
    expect(run(pages, budget).flat().length).toBeLessThanOrEqual(25);
    expect(run(pages, { ...budget, now: budget.now + 20 * HOUR })).toEqual([]);
  });

  test('a sale in one shop draws the savings to its changing pages, in a few rounds', () => {
    const isOnSale = (page) => page < 500 && page % 5 < 3;
    const rounds = run(shops(), budget, isOnSale);
    expect(rounds.flat().filter(isOnSale)).toHaveLength(300);
    expect(rounds.flat().filter((page) => page >= 500).length).toBeLessThanOrEqual(25);
    expect(rounds.length).toBeLessThanOrEqual(3);
  });

  test('probes that fail are not replaced until the savings are gone', () => {
    const pages = shops();
    const failures = [];
    for (let due = duePages(pages, budget); due.length > 0; due = duePages(pages, { ...budget, failures })) {
      for (const page of due) pages[page].isAvailable = false;
      failures.push(...due.map(() => budget.now));
    }
    expect(failures.length).toBeGreaterThan(0);
    expect(failures.length).toBeLessThanOrEqual(25);
  });
});
