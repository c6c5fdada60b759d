import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeAlert } from '../../../core/alerts/alert.ts';
import { dayOf } from '../../../core/days.ts';
import { runs } from '../../../core/testing/runs.ts';
import { plainText } from '../../../core/values.ts';
import { openShop, SHOP_RECIPE } from '../../testing/harness.ts';
import { dayNumber, scrapeOf, scrapesOf, skus } from '../../testing/scrapes.ts';

/** A collection with these rules, or with the default one. */
async function watching(...rules) {
  const notifications = [];
  const shop = await openShop({ onEvent: (event) => event.type === 'alerts' && notifications.push(event) });
  await shop.store.createCollection('id', 'shop');
  const addRule = ({ scope = {}, ...trigger }) =>
    shop.store.saveRule('id', { id: crypto.randomUUID(), trigger, scope });
  if (rules.length > 0) await shop.store.deleteRule('id', 'default');
  for (const rule of rules) await addRule(rule);
  const inbox = (onlyUnread = false) => shop.store.listAlerts('id', onlyUnread, 0, 1000);
  let today = 0;
  return {
    ...shop,
    notifications,
    addRule,
    inbox,
    days: async () => (await inbox()).rows.map(({ time }) => dayNumber(dayOf(time))).reverse(),
    texts: async () =>
      (await inbox()).rows.map((alert) => describeAlert(alert, (price) => plainText(price, 'money'))).sort(),
    markRead: async () => shop.store.markAlertsRead('id', (await inbox()).unreadBatches),
    /** Imports one reading of one item a day. */
    async see(...readings) {
      for (const one of readings) {
        await shop.add(
          scrapeOf(++today, [{ sku: 'A', ...(typeof one === 'object' && one ? one : { price: one }) }]),
        );
        await inbox();
      }
    },
  };
}

test('the inbox groups by day and rule, and a search finds alerts on any page of a group', async () => {
  const { store, add, inbox, markRead } = await watching(
    { kind: 'drop', percent: 10 },
    { kind: 'below', price: '100000 USD' },
  );
  const scrape = (day, price) =>
    scrapeOf(
      day,
      ['Tea', 'Milk', 'Crème'].map((sku) => ({ sku, price })),
    );
  const groups = async (search, onlyUnread = false) =>
    (await store.groupAlerts('id', { search, onlyUnread })).groups;
  const counts = async (...filter) =>
    (await groups(...filter)).map(({ day, count, unread }) => [dayNumber(day), count, unread]);
  await add(scrape(1, 30));
  await inbox();
  await add(scrape(2, 20));
  expect(await counts('creme')).toEqual([[2, 1, 1]]);
  await markRead();
  await add(scrape(3, 9));
  expect(await counts('')).toEqual([
    [3, 3, 3],
    [3, 3, 3],
    [2, 3, 0],
  ]);
  expect(await counts('drop CREME')).toEqual([
    [3, 1, 1],
    [2, 1, 0],
  ]);
  expect(await counts('drop', true)).toEqual([[3, 3, 3]]);
  expect(await counts('tea milk')).toEqual([]);

  const oldest = (await groups('')).at(-1);
  const titles = async (search, start) =>
    (await store.listAlertsOfGroup('id', { ...oldest, search, onlyUnread: false }, start, 2)).map(
      ({ item }) => item.title,
    );
  expect([...(await titles('', 0)), ...(await titles('', 2))].sort()).toEqual(['Crème', 'Milk', 'Tea']);
  expect(await titles('crè', 0)).toEqual(['Crème']);
});

const BELOW_30 = { kind: 'below', price: '300000 USD' };
const stock = (inStock) => ({ stock: inStock });

test.each([
  ['a drop of 10% alerts by default, and a smaller one does not', [], [30, 27, 24.31], [2]],
  ['25, 34, 25 alerts again', [], [34, 25, 34, 25], [2, 4]],
  ['an unchanged price is no drop', [], [30, 20, 20, '$20.00', 20], [2]],
  ['a missing price is no drop, and does not hide one', [], [30, null, 30, 'Call us', 20], [5]],
  [
    'a suspect price is no drop, and nor is the return from one',
    [],
    [30, 30, 0, 30, 30, 300, 30, 30, 3, 30],
    [],
  ],
  ['a deep drop alerts once it has held', [], [30, 30, 30, 3, 3, 3], [4]],
  ['a change of currency is no drop', [], ['$30', '€20', '€20', '€15'], [4]],
  ['a rise', [{ kind: 'rise', percent: 20 }], [10, 12, 13, 10, 20], [2, 5]],
  ['a first reading below the target alerts', [BELOW_30], [25, 25], [1]],
  ['each return to below the target alerts', [BELOW_30], [25, 34, 25], [1, 3]],
  [
    'a second drop under the target alerts, and a rise under it does not',
    [BELOW_30],
    [34, 30, 28, 26, 27],
    [3, 4],
  ],
  ['a price in another currency is not below without a rate', [BELOW_30], [34, '€5', null, 0], []],
  [
    'a filter on stock holds a target back until it passes',
    [{ ...BELOW_30, scope: { stock: 'in' } }],
    [40, { price: 25, stock: false }, 25],
    [3],
  ],
  [
    'a change that takes an item out of a filter',
    [{ kind: 'back-in-stock', scope: { stock: 'out' } }],
    [false, true].map(stock),
    [2],
  ],
  ['an all-time low', [{ kind: 'all-time-low' }], [30, 25, 34, 25, 24], [2, 5]],
  ['back in stock', [{ kind: 'back-in-stock' }], [true, null, true, false, null, true, true].map(stock), [6]],
  [
    'any tracked field',
    [{ kind: 'changed' }],
    [10, { rank: 5 }, stock(false), { price: 0, stock: false }, 11],
    [3, 5],
  ],
])('%s', async (_, rules, readings, days) => {
  const shop = await watching(...rules);
  await shop.see(...readings);
  expect(await shop.days()).toEqual(days);
  expect(shop.notifications).toHaveLength(days.length);
  expect(await shop.store.countUnread()).toEqual({ id: days.length });
});

test('a target in another currency is met by a converted price', async () => {
  const shop = await watching(BELOW_30);
  await shop.store.setRate({ currency: 'USD', day: 0, perEuro: 1.2 });
  await shop.see('€26', '€24');
  expect(await shop.days()).toEqual([2]);
});

test('a rule says which rates it lacks', async () => {
  const shop = await watching();
  await shop.add(
    scrapeOf(1, [
      { sku: 'A', price: '€26' },
      { sku: 'B', price: '$26' },
    ]),
  );
  const lacking = (scope) => shop.store.currenciesLackingRates('id', { id: '', trigger: BELOW_30, scope });
  expect([await lacking({}), await lacking({ search: 'B' })]).toEqual([['EUR'], []]);
  await shop.store.setRate({ currency: 'USD', day: 0, perEuro: 1.2 });
  expect(await lacking({})).toEqual([]);
});

test('a new rule leaves the past alone, but a price that is below already alerts at once', async () => {
  const shop = await watching({ kind: 'new' });
  await shop.see(40, 25, 20, 20);
  await shop.addRule({ kind: 'drop', percent: 5 });
  await shop.addRule(BELOW_30);
  expect(await shop.texts()).toEqual(['A: Below 30 USD (20 USD)']);
  await shop.see(20);
  expect(shop.notifications).toHaveLength(1);
  expect(await shop.days()).toEqual([4]);
});

test('new items, delistings and unhealthy scrapes', async () => {
  const shop = await watching({ kind: 'new' }, { kind: 'delisted' }, { kind: 'unhealthy' });
  for (const file of scrapesOf([skus(8), skus(8, 1), ['K1'], skus(8, 1)])) await shop.add(file);
  expect(await shop.texts()).toEqual([
    'K0: Delisted',
    'K8: New item (10 USD)',
    'default: Unhealthy scrape (Only 1 of the usual 8 items)',
  ]);
});

test('a rule on a filter or an item watches only that', async () => {
  const shop = await watching({ kind: 'drop', percent: 1, scope: { search: 'k1', stock: 'in' } });
  await shop.add(scrapeOf(1, ['K1', 'K10', 'K2', 'K3']));
  const { rows } = await shop.store.listItems('id', { search: 'K3' }, 0, 1);
  await shop.addRule({ kind: 'drop', percent: 2, scope: { itemId: rows[0].id } });
  await shop.add(
    scrapeOf(
      2,
      ['K1', 'K10', 'K2', 'K3'].map((sku) => ({ sku, price: 9, stock: sku !== 'K10' })),
    ),
  );
  expect(await shop.texts()).toEqual([
    'K1: Drop of 1% or more (10 USD → 9 USD)',
    'K3: Drop of 2% or more (10 USD → 9 USD)',
  ]);
});

describe('with other fields', () => {
  const RECIPE = {
    ...SHOP_RECIPE,
    fields: {
      ...SHOP_RECIPE.fields,
      size: { from: 'size', type: 'number' },
      unit: { from: 'unit', type: 'text' },
      unit_price: { type: 'money', formula: 'price / size' },
    },
  };
  async function shopWith(followed, rules, ...readings) {
    const shop = await watching(...rules);
    await shop.store.setRecipe('id', RECIPE);
    await shop.store.followField('id', followed);
    for (const [index, one] of readings.entries()) {
      const others = skus(8).map((sku) => ({ sku, price: 50, size: 1, unit: 'kg' }));
      const own = one ? [{ sku: 'A', price: 6, size: 2, unit: 'l', ...one }] : [];
      await shop.addAnyway(scrapeOf(index + 1, [...others, ...own]), RECIPE);
      await shop.inbox();
    }
    return shop;
  }
  const CHEAP = {
    conditions: [
      { field: 'unit', oneOf: ['l'] },
      { field: 'unit_price', max: 3 },
    ],
  };

  test('a pack that shrinks is a rise of the unit price, and another unit is neither a move nor a low', async () => {
    const rules = [{ kind: 'rise', percent: 10 }, { kind: 'all-time-low' }];
    const shop = await shopWith('unit_price', rules, {}, { size: 1.5 }, { size: 3, unit: 'piece' });
    expect(await shop.texts()).toEqual(['A: Rise of 10% or more in unit price (3 USD / l → 4 USD / l)']);
  });

  test('an amount stays with the field that it was meant for', async () => {
    const below5 = { kind: 'below', price: '50000 USD' };
    const rules = [below5, { ...below5, field: 'unit_price' }, { kind: 'changed', scope: { maxPrice: 3.5 } }];
    const shop = await shopWith('unit_price', rules, {}, { price: 4 });
    const texts = [
      'A: Below 5 USD (6 USD → 4 USD)',
      'A: Below 5 USD in unit price (3 USD / l → 2 USD / l)',
      'A: Below 5 USD in unit price (3 USD / l)',
    ];
    expect(await shop.texts()).toEqual(texts);
    for (const followed of ['price', null]) {
      await shop.store.followField('id', followed);
      expect(await shop.texts()).toEqual(texts);
    }
  });

  test('an item enters a filter when it is new or changes, and not when a value was only missing', async () => {
    const readings = [
      null,
      {},
      { price: 5 },
      { price: null },
      {},
      { price: 7 },
      { price: 0 },
      { price: 7 },
      {},
    ];
    const shop = await shopWith('price', [{ kind: 'enters', scope: CHEAP }], ...readings);
    expect(await shop.days()).toEqual([2, 9]);
    await shop.store.rebuild('id');
    expect(await shop.days()).toEqual([2, 9]);
  });

  test('a rule on a field that is gone raises nothing, and one on a passing fact is refused', async () => {
    const scope = { conditions: [{ field: 'colour', isEmpty: true }] };
    const shop = await shopWith('price', [{ kind: 'changed', scope }], {}, { price: 5 });
    expect(await shop.texts()).toEqual([]);
    await expect(
      shop.addRule({ kind: 'new', scope: { conditions: [{ field: 'days_listed', min: 2 }] } }),
    ).rejects.toThrow('by their days seen');
  });
});

test('a delisting is news when its day comes a page at a time', async () => {
  const shop = await watching({ kind: 'delisted' });
  for (const [number, first] of [
    [1, 0],
    [2, 1],
    [3, 1],
  ]) {
    for (const page of [0, 1, 2]) {
      await shop.add(
        scrapeOf(number, skus(10, 10 * page).slice(page ? 0 : first), `${number}-${page}.jsonl`),
      );
      await shop.inbox();
    }
  }
  expect(shop.notifications).toMatchObject([{ count: 1 }]);
});

test('a scrape that lost most of its prices raises no drop, until a sound one confirms it', async () => {
  const shop = await watching();
  const priced = (price, others) =>
    skus(10).map((sku, index) => ({ sku, price: index < 2 ? price : others }));
  for (const file of scrapesOf([priced(10, 10), priced(5, null), priced(5, 10)]))
    await shop.add(file).then(() => shop.inbox());
  expect(await shop.days()).toEqual([3, 3]);
});

describe('the inbox', () => {
  const all = (number, price, name) =>
    scrapeOf(
      number,
      skus(5).map((sku) => ({ sku, price })),
      name,
    );

  const seesaw = (first, count) =>
    Array.from({ length: count }, (_, index) => all(first + index, (first + index) % 2 ? 30 : 20));

  test('starts empty after a long history, and gets each of ten new days with one notification', async () => {
    const shop = await watching();
    await shop.add(seesaw(1, 30).reverse());
    expect(await shop.days()).toEqual([]);
    await shop.add(seesaw(31, 10));
    expect([...new Set(await shop.days())]).toEqual([32, 34, 36, 38, 40]);
    expect(shop.notifications).toMatchObject([{ name: 'shop', count: 25 }]);
  });

  test('hears of a target that a long history ends under', async () => {
    const shop = await watching(BELOW_30);
    await shop.add(seesaw(1, 30));
    expect([...new Set(await shop.days())]).toEqual([30]);
  });

  test('gains nothing from a re-import, a replay, a reopening or a back-fill', async () => {
    const shop = await watching({ kind: 'drop', percent: 10 }, { kind: 'new' }, { kind: 'delisted' });
    for (const file of [all(10, 30), all(11, 20), all(13, 20)]) await shop.add(file);
    const before = await shop.texts();
    await shop.markRead();

    await shop.add([all(11, 20), all(11, 20, 'copy.jsonl')]);
    await shop.store.rebuild('id');
    await shop.store.setRecipe('id', { ...SHOP_RECIPE, source: { constant: 'renamed' } });
    const recipe = { ...SHOP_RECIPE, source: { constant: 'renamed' } };
    await shop.add(
      [
        all(7, 90),
        all(8, 60),
        scrapeOf(
          9,
          ['Old', 'K0', 'K1', 'K2', 'K3'].map((sku) => ({ sku, price: 45 })),
        ),
        all(12, 40),
      ],
      recipe,
    );

    expect(await shop.texts()).toEqual(before);
    expect((await (await shop.reopen()).store.listAlerts('id', true, 0, 10)).total).toBe(0);
    expect(shop.notifications).toHaveLength(1);
  });

  test('is corrected by a replay, which makes nothing unread', async () => {
    const shop = await watching();
    const misread = {
      ...SHOP_RECIPE,
      fields: { ...SHOP_RECIPE.fields, price: { from: 'cost', type: 'money' } },
    };
    for (const file of [all(1, 30), all(2, 20)]) await shop.add(file, misread);
    expect(await shop.days()).toEqual([]);
    await shop.store.setRecipe('id', SHOP_RECIPE);
    expect([(await shop.inbox()).total, (await shop.inbox(true)).total]).toEqual([5, 0]);
    expect(shop.notifications).toEqual([]);
  });

  test('is not silenced by a scrape with a date far ahead', async () => {
    const shop = await watching();
    await shop.add([all(1, 30), all(90_000, 30)]);
    await shop.add(all(2, 20));
    expect((await shop.days()).filter((number) => number === 2)).toHaveLength(5);
  });

  test('holds the same when kept up to date as when worked out afresh', async () => {
    const listing = fc.record({
      sku: fc.constantFrom(...skus(3)),
      price: fc.constantFrom(10, 10, 10, 8, 31, 100, null),
      stock: fc.boolean(),
    });
    const scrape = fc.record({
      step: fc.constantFrom(1, 1, 1, 1, 0, -2),
      listings: fc.array(listing, { minLength: 2, maxLength: 4 }),
    });
    const rules = [
      { kind: 'drop', percent: 10 },
      BELOW_30,
      ...['all-time-low', 'back-in-stock', 'new', 'delisted', 'changed', 'unhealthy'].map((kind) => ({
        kind,
      })),
    ];
    await fc.assert(
      fc.asyncProperty(fc.array(scrape, { minLength: 6, maxLength: 12 }), async (scrapes) => {
        const shop = await watching(...rules);
        let today = 10;
        for (const [index, { step, listings }] of scrapes.entries()) {
          today += step;
          await shop.addAnyway(scrapeOf(today, listings, `${index}.jsonl`));
          await shop.inbox();
        }
        const kept = [await shop.texts(), await shop.days()];
        await shop.store.rebuild('id');
        expect([await shop.texts(), await shop.days()]).toEqual(kept);
      }),
      { seed: 7, numRuns: runs(40) },
    );
  });
});
