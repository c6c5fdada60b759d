import { expect, test } from 'vitest';
import { startShop } from '../../e2e/support/providers/shop.ts';
import { day, jsonl, openShop, SHOP_RECIPE } from '../store/testing/harness.ts';
import { started } from './providers/testing/bench.ts';
import { openDevice } from './testing/watching.ts';

test.each([
  ['with the old price struck alerts at once', '<s>$59.99</s> $8.99', 1, 1],
  ['with no sign of a sale meets a target once it has outlasted the first price', '$8.99', 1, 2],
  ['after two checks meets a target at the third', '$8.99', 2, 3],
])('a drop to a sixth %s', async (_, shown, checksBefore, alertsAt) => {
  const shop = await started(startShop());
  const pageWith = (price) =>
    `<title>Game</title><h1>Game</h1><p class="price">${price}</p><button>Add to cart</button>`;
  shop.products.p1.html = pageWith('$59.99');
  const { store, watch, checkAt } = await openDevice(shop);
  await watch(['p1'], { p1: '150000 USD' });
  if (checksBefore === 2) await checkAt(6);
  shop.products.p1.html = pageWith(shown);
  const unread = [];
  for (const hours of [12, 18, 24, 30]) {
    await checkAt(hours);
    const { total, unreadBatches } = await store.listAlerts('id', true, 0, 9);
    unread.push(total);
    await store.markAlertsRead('id', unreadBatches);
  }
  expect(unread).toEqual([1, 2, 3, 4].map((check) => Number(check === alertsAt)));
});

test('a link that gives no price for a day alerts once, is still checked on time, and keeps its target', async () => {
  const shop = await started(startShop());
  const { p1, p2, p3 } = shop.products;
  const { calls, watch, checkAt, alerts } = await openDevice(shop);
  p1.status = 403;
  p2.html =
    '<script type="application/ld+json">{"@type":"Product","name":"Product 2"}</script><h1>Product 2</h1>';
  p3.html = (await shop.visit(shop.urlOf('p3'))).body
    .replace('InStock', 'OutOfStock')
    .replace(/\$?12.99|In stock/g, '');
  const id = await watch(['p1', 'p2', 'p3'], { p1: '200000 USD' });
  await calls.setScheduled(id, false);
  await checkAt(18);
  expect(await alerts()).toEqual([]);
  for (const hours of [24, 30]) await checkAt(hours);
  expect(await alerts()).toEqual(['A link: no-price', 'Product 2: no-price']);

  p1.status = 200;
  await checkAt(36);
  p1.status = 404;
  for (const hours of [42, 66]) await checkAt(hours);
  expect(await alerts()).toEqual([
    'Product 1: below',
    'Product 1: no-price',
    'Product 1: no-price',
    'Product 2: no-price',
  ]);
  await watch(['p4']);
  expect(await calls.list('id')).toMatchObject([{ isScheduled: false }]);
});

test('each drop raises one alert, however small, and so does a return to stock', async () => {
  const shop = await started(startShop({ size: 5 }));
  const { p1, p2, p3, p4 } = shop.products;
  p4.inStock = false;
  const { watch, checkAt, alerts, store } = await openDevice(shop);
  await watch(['p1', 'p2']);
  await watch(['p3', 'p4', 'p5'], { p3: '100000 USD' });
  [p1.price, p2.price, p3.price, p4.inStock] = ['10.89', '5.99', '6.49', true];
  await checkAt(3);
  expect(await alerts()).toEqual([]);
  await checkAt(6);
  expect(await alerts()).toEqual([
    'Product 1: drop 0.1',
    'Product 2: drop 0.1',
    'Product 3: below',
    'Product 4: back-in-stock',
  ]);
  expect((await store.viewCollection('id')).rules).toHaveLength(5);
});

test.each([
  [80, 60, []],
  [60, 80, []],
  [80, 60, [[0, 80]]],
  [60, 80, [[0, 60]]],
])(
  'a deep sale is announced once, after a regular price of %d and then %d, with %j between',
  async (first, second, between) => {
    const shop = await openShop();
    const fields = { ...SHOP_RECIPE.fields, regular_price: { from: 'was', type: 'money', currency: 'USD' } };
    const held = (price, was) => Array(3).fill([price, was]);
    const terms = [...held(60, first), ...between, ...held(60, second), ...held(9, 60), [9, 60]];
    let announced = 0;
    for (const [index, [price, was]] of terms.entries()) {
      await shop.addAnyway(jsonl([{ sku: 'A', price, was, at: day(index + 1) }], `${index}.jsonl`), {
        ...SHOP_RECIPE,
        fields,
      });
      const { total, unreadBatches } = await shop.store.listAlerts(await shop.id(), true, 0, 9);
      await shop.store.markAlertsRead(await shop.id(), unreadBatches);
      announced += total;
    }
    expect(announced).toBe(1);
  },
);
