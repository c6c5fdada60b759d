import { expect, test, vi } from 'vitest';
import { startShop } from '../../e2e/support/providers/shop.ts';
import { HOUR } from '../core/fetching/policies.ts';
import { started } from './providers/testing/bench.ts';
import { until } from './testing/fetching.ts';
import { openDevice, pagesAsked, START } from './testing/watching.ts';

test('a listing is watched with its next pages, and one that fails is reported, is not counted, and comes due by itself', async () => {
  const shop = await started(startShop({ size: 25 }));
  const { calls, paste, watch, checkAt, alerts } = await openDevice(shop);
  const url = `${shop.origin}/`;
  expect(await paste(url)).toMatchObject([{ kind: 'listing', products: 10, hasMore: true }]);
  const id = await watch([url]);
  await until(async () => (await calls.listWatched('id'))[0].products === 25);
  await calls.run('id', id);
  expect(pagesAsked(shop)).toEqual(['/', '/?page=2', '/?page=3']);
  shop.products.p25.price = '33.99';
  await checkAt(6);
  expect(await alerts()).toEqual(['Product 25: drop 0.1']);

  shop.pages['/?page=2'] = '<title>Down for maintenance</title><h1>Down for maintenance</h1>';
  await checkAt(12);
  expect(await calls.listWatched('id')).toMatchObject([
    { products: 10, failure: { outcome: 'maintenance', page: 2 } },
  ]);
  [shop.pages, shop.hits] = [{}, []];
  await checkAt(13);
  expect(pagesAsked(shop)).toEqual(['/?page=2', '/?page=3']);
  expect(await calls.listWatched('id')).toMatchObject([{ products: 25, failure: undefined }]);
});

test("a product that is watched by its link and in a list has its own page's price, and never alerts for the card's", async () => {
  const shop = await started(startShop({ size: 6 }));
  const list = `${shop.origin}/`;
  const { calls, watch, checkAt, alerts, prices, rows } = await openDevice(shop);
  shop.pages['/products/p1'] = (await shop.visit(shop.urlOf('p1'))).body.replaceAll('10.99', '8.99');
  shop.pages['/products/p2'] = (await shop.visit(shop.urlOf('p2'))).body.replaceAll('11.99', '19.99');
  await watch([list]);
  vi.setSystemTime(START + HOUR);
  await watch(['p1', 'p2']);
  await checkAt(6);
  expect(await prices('items')).toEqual([8.99, 19.99, 12.99, 13.99, 14.99, 15.99]);
  expect((await calls.listWatched('id'))[0].products).toBe(6);

  await calls.stopWatching('id', (await calls.listWatched('id'))[2]);
  shop.pages['/products/p1'] = '<title>Down for maintenance</title><h1>Down for maintenance</h1>';
  for (const hours of [24, 48]) await checkAt(hours);
  expect(await alerts()).toEqual(['Product 1: no-price']);
  expect((await rows('items')).map(({ status }) => status)).not.toContain('delisted');
});

test.each([
  ['has emptied ends there, and delists what it had', '<ul></ul>', undefined, 1, []],
  ['is only a shell for scripts has failed', '<script src="/app.js"></script>', 2, 0, ['A link: no-price']],
])('a list whose last page %s', async (_, body, failedPage, delisted, alerted) => {
  const shop = await started(startShop({ size: 11 }));
  const { calls, store, watch, checkAt, alerts } = await openDevice(shop);
  const url = `${shop.origin}/`;
  await watch([url]);
  await until(async () => (await calls.listWatched('id'))[0].products === 11);
  await checkAt(6);
  shop.pages['/?page=2'] = `<!doctype html><title>Shop</title>${body}`;
  for (const hours of [30, 54, 78]) await checkAt(hours);
  const [{ products, failure }] = await calls.listWatched('id');
  expect([products, failure?.page]).toEqual([10, failedPage]);
  expect((await store.listItems('id', { status: 'delisted' }, 0, 99)).rows).toHaveLength(delisted);
  expect(await alerts()).toEqual(alerted);
});

test('a page in the middle of a list that shows no products delists none of those after it', async () => {
  const shop = await started(startShop({ size: 21 }));
  const { calls, store, watch, checkAt, alerts } = await openDevice(shop);
  await watch([`${shop.origin}/`]);
  await until(async () => (await calls.listWatched('id'))[0].products === 21);
  await checkAt(6);
  shop.pages['/?page=2'] =
    '<title>Shop</title>Loading <footer>© 2024</footer><script src="/app.js"></script>';
  for (const hours of [30, 54, 78, 102]) await checkAt(hours);
  expect((await store.listItems('id', { status: 'delisted' }, 0, 99)).rows).toEqual([]);
  expect(await alerts()).toEqual(['A link: no-price']);
});
