import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lacksSharedData } from '../testing/shared-data.ts';
import { backtest } from './backtest.ts';
import { backwards, between, calmed, madeUpShop, realShop, truthOf } from './testing/shops.ts';

const USUAL = { budget: 0.2, warmupDays: 30 };

/** The planner's staleness over round robin's. */
async function ratioOn(shops, options = {}) {
  const { planner, roundRobin } = await backtest(truthOf(...shops), { ...USUAL, ...options });
  expect(planner.fetches).toBeLessThanOrEqual(roundRobin.fetches);
  return planner.stale / roundRobin.stale;
}

/** A letter is a day's price, and a space a day on which the item was not seen. */
const shopOf = (...items) =>
  items.map(
    (days) => new Map([...days].map((price, day) => [day, price]).filter(([, price]) => price !== ' ')),
  );

test('an item is wrong on the days that it is listed and differs from its last fetch', async () => {
  // Round robin fetches the first item on days 1 and 4, and the second on day 2.
  const result = await backtest(truthOf(shopOf('aab b', 'aba a', '    c')), { budget: 0.5, warmupDays: 1 });
  expect(result.roundRobin).toEqual({ stale: 2 / 7, fetches: 3, changes: 1 });
  expect(result.everything).toEqual({ stale: 0, fetches: 6, changes: 3 });
  expect(result.days).toEqual({ scored: 3, missing: 1 });
});

test('the planner never fetches more than round robin', async () => {
  const item = fc.string({ unit: fc.constantFrom('a', 'a', 'b', ' '), maxLength: 100, size: 'max' });
  const budgets = fc.constantFrom(0.01, 0.3, 0.9, 1);
  const property = fc.asyncProperty(fc.array(item, { maxLength: 30 }), budgets, async (items, budget) => {
    await ratioOn([shopOf('aaaaa', ...items)], { budget, warmupDays: 2 });
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  ['items that are all alike', 1.05, [{ seed: 1 }], {}],
  ['items that change every few days', 1.05, [{ seed: 1, rate: 0.3 }], {}],
  ['a budget too small for the longest wait', 1.05, [{ seed: 1 }], { budget: 0.02 }],
  ['five items and half a fetch a day', 1.1, [{ seed: 7, items: 5, days: 1000, spread: 3 }], { budget: 0.1 }],
  ['items that differ widely', 0.8, [{ seed: 2, spread: 5 }], {}],
  [
    'three shops with sales',
    0.75,
    [4, 5, 6].map((seed) => ({ seed, rate: 0.005, spread: 3, saleShare: 0.05 })),
    {},
  ],
])('on %s, staleness is at most %f of round robin', async (_, most, shops, options) => {
  expect(await ratioOn(shops.map(madeUpShop), options)).toBeLessThanOrEqual(most);
});

test('with a budget for everything, nothing is ever wrong', async () => {
  const { planner } = await backtest(truthOf(madeUpShop({ seed: 3, saleShare: 0.05 })), {
    ...USUAL,
    budget: 1,
  });
  expect(planner.stale).toBe(0);
});

describe.skipIf(lacksSharedData)('on real shops', { timeout: 30_000 }, () => {
  const wines = lacksSharedData ? [] : realShop('wines', '상품명', '가격');

  test('wines is at most half as stale as with round robin', async () => {
    const { planner, roundRobin } = await backtest(truthOf(wines), USUAL);
    expect(roundRobin.stale).toBeCloseTo(0.045, 3);
    expect(planner.stale).toBeLessThanOrEqual(0.5 * roundRobin.stale);
    expect(planner.fetches).toBeLessThanOrEqual(roundRobin.fetches);
  });

  test.each([
    ['before its largest sales', () => between(wines, 0, 103)],
    ['without its days of mass change', () => calmed(wines, 150)],
    ['without them and backwards', () => backwards(calmed(wines, 150))],
  ])('wines %s is at most three quarters as stale', async (_, shop) => {
    expect(await ratioOn([shop()])).toBeLessThanOrEqual(0.75);
  });

  test('fuel, which changes faster than the budget can follow, is about as stale', async () => {
    expect(await ratioOn([realShop('fuel', 'key', 'bensin95')])).toBeLessThanOrEqual(1.05);
  });
});
