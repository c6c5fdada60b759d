import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { describeAlert } from '../../../core/alerts/alert.ts';
import { plainText } from '../../../core/values.ts';
import { day, jsonl, openShop, SHOP_RECIPE } from '../../testing/harness.ts';
import { AlertContext } from './context.ts';
import { AlertEvaluator } from './evaluator.ts';

afterEach(() => vi.restoreAllMocks());

const RECIPE = {
  ...SHOP_RECIPE,
  source: { from: 'shop' },
  fields: { ...SHOP_RECIPE.fields, gtin: { from: 'gtin', type: 'text' } },
};

/** A shop's one item on a day. `said` is its price, or more of its record. */
const scrape = (shop, number, said) =>
  jsonl(
    [
      {
        shop,
        sku: shop,
        gtin: '96385074',
        at: day(number),
        ...(typeof said === 'object' ? said : { price: said }),
      },
    ],
    `${shop}-${number}.jsonl`,
  );

/** Imports each batch of `[shop, day, price]`, with the rule made after the first. */
async function watching([first, ...batches]) {
  const notified = [];
  const shop = await openShop({
    onEvent: (event) => event.type === 'alerts' && notified.push(...event.first),
  });
  async function add(batch) {
    await shop.addAnyway(
      batch.map((one) => scrape(...one)),
      RECIPE,
    );
    await shop.store.catchUpOnAlerts();
  }
  await add(first);
  const id = await shop.id();
  await shop.store.deleteRule(id, 'default');
  await shop.store.setOwnSource(id, 'me');
  await shop.store.saveRule(id, { id: 'undercut', trigger: { kind: 'undercut' }, scope: {} });
  for (const batch of batches) await add(batch);
  const alerts = async () =>
    (await shop.store.listAlerts(id, false, 0, 99)).rows
      .map(({ time, rival }) => `${new Date(time).getUTCDate()} ${rival.source}`)
      .sort();
  return { ...shop, id, notified, alerts };
}

const daysOf = (prices) =>
  prices.me.map((_, index) => Object.entries(prices).map(([shop, all]) => [shop, index + 1, all[index]]));

test('each crossing alerts once, whether the rival dropped or mine rose, in any order of the shops', async () => {
  const [first, ...later] = daysOf({
    me: [10, 10, 10, 8, 9, 9, 12],
    b: [11, 9, 8.5, 8.5, 8.5, 9, 12],
    c: [11, 11, 11, 11, 11, 11, 11],
  });
  const oneByOne = (order) => later.flatMap((ofDay) => order(ofDay).map((one) => [one]));
  for (const batches of [
    later,
    [later.flat()],
    oneByOne((all) => all),
    oneByOne((all) => all.toReversed()),
  ]) {
    const { alerts } = await watching([first, ...batches]);
    expect(await alerts()).toEqual(['2 b', '5 b', '7 c']);
  }
});

test('it names the rival and both prices, and my own scrape of that day does not announce it again', async () => {
  const { notified } = await watching([...daysOf({ me: [10], b: [11] }), [['b', 2, 9.5]], [['me', 2, 10]]]);
  expect(notified.map((alert) => describeAlert(alert, (price) => plainText(price, 'money')))).toEqual([
    'me: Undercut (b asks 9.50 USD, and you 10 USD)',
  ]);
});

test.each([
  ['one that was below when the rule was made', [9, 9, 8], []],
  ['one that is sold out, until it is back', [11, { price: 9, stock: false }, 9], ['3 b']],
  ['a suspect price', [11, 0.11, 11], []],
  ['a lost price, which ends nothing', [11, 9, { price: null }, 9], ['2 b']],
])('%s', async (_, b, expected) => {
  const { alerts } = await watching(daysOf({ me: b.map(() => 10), b }));
  expect(await alerts()).toEqual(expected);
});

test('a stale rival undercuts only once it is scraped again', async () => {
  const { alerts, notified } = await watching([
    ...daysOf({ me: Array(6).fill(10), b: Array(6).fill(11) }),
    [['me', 20, 12]],
    [['b', 21, 11]],
  ]);
  expect([await alerts(), notified.length]).toEqual([['21 b'], 1]);
});

test('a cut that both made on one day is no undercut, though the rival was scraped first', async () => {
  const mine = { price: 8, at: day(2).replace('T00', 'T05') };
  const { alerts } = await watching([
    ...daysOf({ me: [10], b: [11] }),
    [
      ['b', 2, 9],
      ['me', 2, mine],
    ],
  ]);
  expect(await alerts()).toEqual([]);
});

test('the alerts follow the links and the choice of my shop', async () => {
  const unlinked = (price) => ({ price, gtin: null });
  const { store, parts, id, alerts } = await watching(
    daysOf({ me: [10, 10], b: [unlinked(11), unlinked(9)] }),
  );
  expect(await alerts()).toEqual([]);
  const itemIds = (await store.listItems(id, {}, 0, 9)).rows.map((item) => item.id);
  await parts.journal.note({ type: 'link-items', collectionId: id, itemIds });
  expect(await alerts()).toEqual(['2 b']);
  await store.setOwnSource(id, 'b');
  expect(await alerts()).toEqual([]);
});

test('a change of my shop while the alerts are worked out leaves none of the old one', async () => {
  const { store, parts, id, alerts } = await watching(daysOf({ me: [10, 10], b: [11, 9] }));
  await store.saveRule(id, { id: 'health', trigger: { kind: 'unhealthy' }, scope: {} });
  await store.setOwnSource(id, 'b');
  await store.catchUpOnAlerts();
  // The rule on health runs just before the undercuts. Any call that reads the collection then updates the read model.
  const model = await parts.readModels.of(id);
  vi.spyOn(AlertEvaluator.prototype, 'unhealthyDays').mockImplementationOnce(() => {
    model.collection = { ...model.collection, ownSource: 'b' };
    return [];
  });
  await store.setOwnSource(id, 'me');
  await store.catchUpOnAlerts();
  await store.setOwnSource(id, 'b');
  expect(await alerts()).toEqual([]);
});

test('a new day reads the history only of a product that changed', async () => {
  const { addAnyway, store, alerts } = await watching(daysOf({ me: [10, 10, 10, 10], b: [11, 9, 9, 9] }));
  const read = vi.spyOn(AlertContext.prototype, 'sightingsOf');
  for (const [shop, number, price, isRead] of [
    ['me', 5, 10, false],
    ['b', 5, 9, false],
    ['b', 6, 8, true],
  ]) {
    await addAnyway(scrape(shop, number, price), RECIPE);
    await store.catchUpOnAlerts();
    expect(read.mock.calls.length > 0).toBe(isRead);
  }
  expect(await alerts()).toEqual(['2 b']);
});

test('a monthly rival undercuts between its scrapes', async () => {
  const { alerts } = await watching([
    [
      ['b', 1, 11],
      ['b', 31, 11],
      ['me', 16, 10],
    ],
    [['me', 46, 12]],
  ]);
  expect(await alerts()).toEqual(['15 b']);
});

test('the alerts are the same when kept up to date as when worked out afresh', async () => {
  const step = fc.tuple(
    fc.constantFrom('me', 'b', 'c'),
    fc.constantFrom(0, 1, 1, 2, 9, 15, -3),
    fc.constantFrom(0, 0, 0, 1, -1),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 14 }), async (steps) => {
      const prices = { me: 20, b: 20, c: 20 };
      let today = 50;
      const batches = steps.map(([shop, days, change]) => {
        today += days;
        prices[shop] += change;
        return [[shop, today, prices[shop]]];
      });
      const { store, id, alerts } = await watching([
        Object.keys(prices).map((shop) => [shop, 49, 20]),
        ...batches,
      ]);
      const kept = await alerts();
      await store.rebuild(id);
      expect(await alerts()).toEqual(kept);
    }),
    { seed: 3, numRuns: 8 },
  );
});
