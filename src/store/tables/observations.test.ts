import { expect, test } from 'vitest';
import { day, jsonl, openShop, pricesOf, SHOP_RECIPE } from '../testing/harness.ts';
import { observationsOf } from './observations.ts';

async function observed(shop) {
  const tables = shop.parts.collectionDatabases.tablesOf(await shop.id());
  return observationsOf(tables, tables.items.numbered([1])[0]);
}

test.each([1, 60, 61, 65, 129, 200])(
  'of %i sightings, the latest 60 tell when the price changed',
  async (length) => {
    const shop = await openShop();
    const prices = Array.from({ length }, (_, index) => 10 + Math.floor(index / 7));
    await shop.add(jsonl(pricesOf(prices).map((record, index) => ({ ...record, stock: index % 2 === 0 }))));
    const all = prices.map((_, index) => ({
      time: Date.parse(day(index + 1)),
      changed: index > 0 && index % 7 === 0,
      isFirst: index === 0,
    }));
    expect(await observed(shop)).toEqual(all.slice(-60));
  },
);

test('a price that is restated after a long silence is no change', async () => {
  const shop = await openShop();
  const { price: _, ...fields } = SHOP_RECIPE.fields;
  await shop.add(jsonl([1, 200].map((number) => ({ sku: 'A', price: 10, at: day(number) }))));
  const stockChecks = Array.from({ length: 190 }, (_, index) => ({
    sku: 'A',
    stock: true,
    at: day(index + 2),
  }));
  await shop.add(jsonl(stockChecks, 'stock.jsonl'), { ...SHOP_RECIPE, name: 'stock', fields });
  expect((await observed(shop)).filter(({ changed }) => changed)).toEqual([]);
});
