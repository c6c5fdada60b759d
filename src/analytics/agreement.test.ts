/** The Items screen, the item, SQL, alerts and a rebuild give one answer. */

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { percentChange } from '../core/history/percent-change.ts';
import { runs } from '../core/testing/runs.ts';
import { day, jsonl, openShop, SHOP_RECIPE } from '../store/testing/harness.ts';
import { Analytics } from './analytics.ts';
import { nodeEngines } from './testing/node-engines.ts';

const engines = await nodeEngines();
const { price } = SHOP_RECIPE.fields;
const RECIPE = {
  ...SHOP_RECIPE,
  fields: {
    ...SHOP_RECIPE.fields,
    name: { from: 'name', type: 'text' },
    price: { ...price, max: 100 },
    unit_price: { ...price, from: 'each' },
    unit: { from: 'unit', type: 'text' },
  },
};

/** Each day has a price, a record, or a list of those. `sizes` are the days in each file, in turn. */
async function imported(days, sizes = [1], followed = 'price') {
  const shop = await openShop();
  await shop.store.createCollection('id', 'shop');
  await shop.store.setRecipe('id', RECIPE);
  await shop.store.followField('id', followed);
  await shop.store.deleteRule('id', 'default');
  for (const kind of ['drop', 'rise'])
    await shop.store.saveRule('id', { id: kind, trigger: { kind, percent: 0.01 }, scope: {} });
  const records = days.map((listed, index) =>
    [listed].flat().map((one) => ({
      sku: 'A',
      at: day(index + 1),
      ...(typeof one === 'object' && one ? one : { price: one }),
    })),
  );
  for (let start = 0, turn = 0; start < days.length; turn++) {
    // The first day comes alone, since a history that comes at once raises no alerts.
    const size = start === 0 ? 1 : sizes[turn % sizes.length];
    await shop.addAnyway(jsonl(records.slice(start, start + size).flat(), `part-${turn}.jsonl`), RECIPE);
    await shop.store.catchUpOnAlerts();
    start += size;
  }
  return shop;
}

async function answersOf({ store }) {
  const analytics = new Analytics(engines, store);
  const column = async (sql) => (await analytics.query('id', sql, 1000)).rows.map(([cell]) => cell);
  const [listed] = (await store.listItems('id', {}, 0, 1)).rows;
  const { item, history } = await store.detailItem('id', listed.id);
  const alerts = (await store.listAlerts('id', false, 0, 1000)).rows.toReversed();
  const moves = history.filter(({ oldPrice }) => oldPrice !== null).map(({ changePct }) => changePct);
  const suspects = history.map(({ doubt }) => doubt !== null);

  expect(item).toEqual(listed);
  expect(await column('SELECT price_change_pct FROM items')).toEqual([listed.priceChangePct]);
  expect(await column('SELECT change_pct FROM moves ORDER BY observed_at')).toEqual(moves);
  expect(await column('SELECT percent_change(old_price, price) FROM moves ORDER BY observed_at')).toEqual(
    moves,
  );
  expect(alerts.map((alert) => percentChange(alert.oldPrice, alert.price))).toEqual(moves);
  expect(await column('SELECT suspect FROM history ORDER BY observed_at')).toEqual(suspects);
  expect(listed.suspect).toBe(suspects.at(-1));
  if (listed.priceChangePct !== null) expect(listed.priceChangePct).toBe(moves.at(-1));
  return {
    change: listed.priceChangePct,
    moves,
    cents: await column('SELECT price_cents FROM price_history ORDER BY observed_at'),
  };
}

const named = (name, ...prices) => prices.map((price) => ({ name, price }));
const [[cup], [pot]] = [named('Milk 1 l', 10), named('Milk 5 l', 40)];
const atMinute = (number, minute, price) => ({ price, at: Date.parse(day(number)) + minute * 60_000 });

describe.each([
  ['day by day', [1]],
  ['at once', [30]],
])('imported %s', (_, sizes) => {
  test.each([
    ['a conflict that later days settle', [100, [90, 80], 80, 80, 80, 80], [-20], [10_000, 8000]],
    ['a change in the middle of a scrape', [90, [90, 81], 81], [-10]],
    [
      'a long stretch of suspect prices',
      [90, ...Array.from({ length: 17 }, (_, step) => 101 + step), 45],
      [-50],
    ],
    ['a half, which rounds away from zero', [80, 77.66], [-2.93]],
    ['a small rise', [14.5, 15], [3.45]],
    ['a name that is marked for a sale', [cup, { name: 'Milk 1 l SALE', price: 8 }, cup], [-20, 25]],
    ['a name that is reworded with its price', [cup, { name: 'Milk, one litre', price: 8 }], [-20]],
    ['two products that take turns by the day', [pot, cup, pot, cup], []],
    ['two products that are often listed together', [40, [10, 40], [10, 40], [40, 10], 10, 40, 10], []],
    [
      'two products that every scrape lists a minute apart',
      [1, 2, 3].map((number) => [atMinute(number, 0, 9 + number), atMinute(number, 1, 40)]),
      [],
    ],
  ])('%s', async (_, days, moves, cents) => {
    const answers = await answersOf(await imported(days, sizes));
    expect(answers).toMatchObject({ moves, change: moves.at(-1) ?? null, ...(cents && { cents }) });
  });
});

test('any history gives the same answers everywhere, however it is cut into files, and after a rebuild', async () => {
  const record = fc.record({
    price: fc.constantFrom(10, 10, 11, 12, 14.5, 15, 77.66, 80, 200, 0, null),
    name: fc.constantFrom(...Array(9).fill('Milk 1 l'), 'Milk 5 l'),
    stock: fc.boolean(),
  });
  const listed = fc.oneof(
    { arbitrary: record, weight: 5 },
    { arbitrary: fc.tuple(record, record), weight: 1 },
  );
  const days = fc.array(listed, { minLength: 1, maxLength: 31, size: 'max' });
  await fc.assert(
    fc.asyncProperty(
      days,
      fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1 }),
      async (drawn, sizes) => {
        const shop = await imported(drawn, sizes);
        const [answers, tables] = [await answersOf(shop), await shop.tables()];
        await shop.store.rebuild('id');
        expect([await answersOf(shop), await shop.tables()]).toEqual([answers, tables]);
      },
    ),
    { seed: 8, numRuns: runs(20) },
  );
});

test('so does a unit price, and following it changes no verdict on a shelf price', async () => {
  const record = fc
    .record({
      price: fc.constantFrom(10, 10, 11, 12, 14, 15, 80, 200, 0, null),
      size: fc.constantFrom(2, 2, 2, 2, 1, 20),
      unit: fc.constantFrom(...Array(9).fill('l'), 'piece'),
    })
    .map(({ price, size, unit }) => ({ price, unit, each: price && price / size }));
  await fc.assert(
    fc.asyncProperty(fc.array(record, { minLength: 20, maxLength: 40 }), async (days) => {
      const shop = await imported(days, [1, 3], 'unit_price');
      const [answers, tables] = [await answersOf(shop), await shop.tables()];
      for (const row of tables.history) if (row.shelfSuspect) expect(row.suspect).toBe(true);
      await shop.store.followField('id', 'price');
      expect((await shop.tables()).history.map(({ suspect }) => suspect)).toEqual(
        tables.history.map(({ shelfSuspect }) => shelfSuspect),
      );
      await shop.store.followField('id', 'unit_price');
      expect([await answersOf(shop), await shop.tables()]).toEqual([answers, tables]);
    }),
    { seed: 8, numRuns: 2 },
  );
});
