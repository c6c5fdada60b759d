/** A collection that follows another field than the shelf price, or none. */
import { describe, expect, test } from 'vitest';
import { amountOf, day, jsonl, openShop, SHOP_RECIPE } from '../store/testing/harness.ts';
import { Analytics } from './analytics.ts';
import { nodeEngines } from './testing/node-engines.ts';

const engines = await nodeEngines();
const moneyFrom = (from) => ({ from, type: 'money', currency: 'USD' });
const RECIPE = {
  ...SHOP_RECIPE,
  fields: {
    ...SHOP_RECIPE.fields,
    price: { ...moneyFrom('price'), max: 30 },
    regular_price: moneyFrom('was'),
    effective_price: moneyFrom('deal'),
    unit_price: moneyFrom('each'),
    unit: { from: 'unit', type: 'text' },
    'the "deposit"': moneyFrom('deposit'),
    'half price': { type: 'money', formula: 'Price / 2' },
    quarter: { type: 'money', formula: '`half price` / 2' },
    returned: { type: 'money', formula: 'if(unit == \'price\', null, `the "deposit"`)' },
  },
};

/** One item's record on each day: a price, or its fields. A pack holds two litres unless it says otherwise. */
async function following(field, days) {
  const shop = await openShop();
  const records = days.map((listed, index) => {
    const { size = 2, ...record } = typeof listed === 'object' ? listed : { price: listed };
    return { sku: 'A', at: day(index + 1), each: record.price / size, unit: 'l', ...record };
  });
  await shop.addAnyway(jsonl(records), RECIPE);
  const [{ store }, id] = [shop, await shop.id()];
  await store.followField(id, field);
  const analytics = new Analytics(engines, store);
  const detail = async () => store.detailItem(id, (await store.listItems(id, {}, 0, 1)).rows[0].id);
  return {
    store,
    id,
    detail,
    column: async (sql) => (await analytics.query(id, sql, 100)).rows.map(([cell]) => cell),
    doubts: async () => (await detail()).history.map(({ doubt }) => doubt),
    async mark(row, suspect) {
      const { item, history } = await detail();
      await store.markPrice(id, item.id, history[row], suspect);
    },
  };
}

const MOVES = 'SELECT change_pct FROM moves ORDER BY observed_at';
const CENTS = 'SELECT price_cents FROM price_history ORDER BY observed_at';

describe('a unit price', () => {
  test('rises when the pack shrinks, and is on no sale for being below the regular price', async () => {
    const shop = await following('unit_price', [
      10,
      { price: 10, size: 1.6 },
      { price: 8, size: 1.6, was: 10 },
    ]);
    expect(await shop.column(MOVES)).toEqual([25, -20]);
    expect(await shop.column('SELECT DISTINCT kind FROM moves')).toEqual(['price change']);
    expect((await shop.detail()).item.spark.map(({ amount }) => amount)).toEqual([5, 6.25, 5]);
    expect(await shop.column(CENTS)).toEqual([1000, 1000, 800]);
  });

  test('does not move, or count as a spike or a low, by going to another unit', async () => {
    const pieces = (price) => ({ price, size: 20, unit: 'piece' });
    const shop = await following('unit_price', [10, 10, 10, pieces(10), pieces(12)]);
    expect(await shop.doubts()).toEqual([null, null, null]);
    expect(await shop.column(MOVES)).toEqual([20]);
    const { low, high, item } = await shop.detail();
    expect([amountOf(low), amountOf(high), item.figures.sinceFirstPct]).toEqual([0.5, 0.6, 20]);
  });

  test('is suspect with a shelf price that is out of bounds, until that is cleared', async () => {
    const shop = await following('unit_price', [20, 40, 40, 40, 22]);
    expect(await shop.doubts()).toEqual([null, 'out-of-bounds', null]);
    expect(await shop.column(MOVES)).toEqual([10]);
    await shop.mark(1, false);
    expect(await shop.column(MOVES)).toEqual([100, -45]);
    expect(await shop.column(CENTS)).toEqual([2000, 4000, 2200]);
  });

  test('shares a mark with the shelf price that it came and went with', async () => {
    const shop = await following('price', [10, 12, 14, 16]);
    await shop.mark(1, true);
    await shop.store.followField(shop.id, 'unit_price');
    await shop.mark(2, true);
    for (const field of ['unit_price', 'price']) {
      await shop.store.followField(shop.id, field);
      expect(await shop.doubts()).toEqual([null, 'marked', 'marked', null]);
    }
  });

  test('keeps a mark of its own where only the size changed', async () => {
    const shop = await following('unit_price', [10, { price: 10, size: 1 }, 10]);
    await shop.mark(1, true);
    await shop.store.followField(shop.id, 'price');
    expect(await shop.doubts()).toEqual([null, null, null]);
    await shop.store.followField(shop.id, 'unit_price');
    expect(await shop.doubts()).toEqual([null, 'marked', null]);
  });

  test('is believed with a cleared shelf price, though both are spikes', async () => {
    const shop = await following('price', [2, 2, 2, 20, 2]);
    await shop.mark(1, false);
    await shop.store.followField(shop.id, 'unit_price');
    expect(await shop.doubts()).toEqual([null, null, null]);
  });
});

test('a formula is as suspect as the shelf price only if it uses that, however indirectly', async () => {
  const shop = await following(
    'quarter',
    [20, 40, 22].map((price) => ({ price, deposit: price })),
  );
  expect(await shop.doubts()).toEqual([null, 'out-of-bounds', null]);
  await shop.store.followField(shop.id, 'returned');
  expect(await shop.column(MOVES)).toEqual([100, -45]);
});

test('an effective price below the shelf price is a sale', async () => {
  const shop = await following(
    'effective_price',
    [10, 7.5, 10].map((deal) => ({ price: 10, deal })),
  );
  expect(await shop.column('SELECT kind FROM moves ORDER BY observed_at')).toEqual([
    'sale started',
    'sale ended',
  ]);
});

test('a field of any name that has nothing to do with the shelf price is judged by itself', async () => {
  const days = [
    [10, 5],
    [10, 50],
    [10, 5],
    [40, 6],
  ].map(([price, deposit]) => ({ price, deposit }));
  const shop = await following('the "deposit"', days);
  expect(await shop.doubts()).toEqual([null, 'spike', null, null]);
  expect(await shop.column(MOVES)).toEqual([20]);
  expect(await shop.column(CENTS)).toEqual([1000, 1000, 1000, null]);
});

test('with none followed, nothing moves, and the views of the shelf price still leave out a wrong one', async () => {
  const shop = await following(null, [10, 12, 40]);
  expect(await shop.doubts()).toEqual([null, null, null]);
  expect(await shop.column(CENTS)).toEqual([1000, 1200, null]);
  expect(await shop.column('SELECT price_cents FROM products')).toEqual([null]);
  expect(await shop.column('SELECT count(*)::INT FROM listings')).toEqual([3]);
  await expect(shop.column(MOVES)).rejects.toThrow(/moves/);
});
