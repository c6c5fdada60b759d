import { expect, test } from 'vitest';
import { day, jsonl, openShop, pricesOf, SHOP_RECIPE } from '../testing/harness.ts';

const OPTIONS = { budget: 0.5, warmupDays: 1 };

async function shopWith(records, recipe = SHOP_RECIPE, options = {}) {
  const shop = await openShop(options);
  await shop.add(jsonl(records), recipe);
  return { ...shop, backtest: async (options = OPTIONS) => shop.store.backtest(await shop.id(), options) };
}

const RESTOCKED = [true, false, true].map((stock, index) => ({
  sku: 'A',
  price: 5,
  stock,
  at: day(index + 1),
}));

test("the truth is each day's last price", async () => {
  const noon = { sku: 'A', price: 10, at: '2024-01-02T12:00:00Z' };
  const shop = await shopWith([...pricesOf([10, 11, 10, 12]), noon]);
  expect((await shop.backtest()).roundRobin).toEqual({ stale: 1 / 3, fetches: 1, changes: 0 });
});

test('other fields count only where there is no price', async () => {
  const { price: _, ...fields } = SHOP_RECIPE.fields;
  const [priced, priceless] = [
    await shopWith(RESTOCKED),
    await shopWith(RESTOCKED, { ...SHOP_RECIPE, fields }),
  ];
  expect((await priced.backtest()).roundRobin.stale).toBe(0);
  expect((await priceless.backtest()).roundRobin.stale).toBe(0.5);
});

test.each([
  [null, /"budget" must be/],
  [{ budget: 20, warmupDays: 1 }, /"budget" must be/],
  [{ budget: Number.NaN, warmupDays: 1 }, /"budget" must be/],
  [{ budget: 0.2, warmupDays: -1 }, /"warmupDays" must be/],
  [{ budget: 0.2, warmupDays: 3 }, /needs 4 days, and it spans 3/],
])('%j is refused', async (options, message) => {
  await expect((await shopWith(RESTOCKED)).backtest(options)).rejects.toThrow(message);
});

test('it can be cancelled while it replays', async () => {
  const onEvent = ({ jobs = [] }) => {
    for (const { id, step } of jobs) if (step === 'Replaying the days') shop.store.cancelJob(id);
  };
  const shop = await shopWith(RESTOCKED, SHOP_RECIPE, { onEvent });
  await expect(shop.backtest()).rejects.toThrow(/cancelled/);
});
