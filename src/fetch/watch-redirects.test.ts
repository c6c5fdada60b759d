import { expect, test } from 'vitest';
import { startShop } from '../../e2e/support/providers/shop.ts';
import { started } from './providers/testing/bench.ts';
import { openDevice } from './testing/watching.ts';

test('a link that redirects to a private host is fetched once that is allowed, now and in later checks', async () => {
  const [shop, inner] = [await started(startShop()), await started(startShop())];
  Object.assign(shop.products.p1, { status: 302, headers: { Location: inner.urlOf('p1') } });
  const { calls, network, paste, watch, checkAt, alerts } = await openDevice(shop);
  network.isPrivate = async (url) => new URL(url).origin === inner.origin;
  const [{ refusedHost }] = await paste('p1');
  expect([refusedHost, inner.hits]).toEqual([new URL(inner.origin).host, []]);
  calls.allowHostForLinks([shop.urlOf('p1')], refusedHost);
  calls.forgetLinks([shop.urlOf('p1')]);
  await watch(['p1']);
  inner.products.p1.price = '10.49';
  await checkAt(6);
  expect(await alerts()).toEqual(['Product 1: drop 0.1']);
});

test('the page that a watched link redirects to counts as watched, unless the link has parameters', async () => {
  const shop = await started(startShop());
  Object.assign(shop.products.p1, { status: 302, headers: { Location: shop.urlOf('p2') } });
  Object.assign(shop.products.p3, { status: 302, headers: { Location: shop.urlOf('p4') } });
  const { calls, watch } = await openDevice(shop);
  await watch(['p1', `${shop.urlOf('p3')}?variant=2`]);
  const pages = ['p2', 'p4'].map((sku) => shop.urlOf(sku));
  expect(Object.values(await calls.watchersOf(pages))).toEqual([['id'], []]);
  const [link] = await calls.listWatched('id');
  await calls.stopWatching('id', link);
  expect(Object.values(await calls.watchersOf(pages))).toEqual([[], []]);
});

test('a link that is found after Watch to redirect to a watched page is not watched twice', async () => {
  const shop = await started(startShop());
  Object.assign(shop.products.p1, { status: 302, headers: { Location: shop.urlOf('p2') } });
  const { calls, watch, checkAt, alerts } = await openDevice(shop);
  await watch(['p2']);
  const release = shop.hold('p1');
  await calls.watch('id', [{ url: shop.urlOf('p1') }]);
  release();
  await checkAt(0.1);
  shop.products.p2.price = '9.99';
  await checkAt(6.5);
  expect([(await calls.listWatched('id')).length, await alerts()]).toEqual([1, ['Product 2: drop 0.1']]);
});

test('a link that redirects is no repeat of itself when it is watched again', async () => {
  const shop = await started(startShop());
  Object.assign(shop.products.p1, { status: 302, headers: { Location: shop.urlOf('p2') } });
  const { calls, watch, checkAt } = await openDevice(shop);
  await watch(['p1']);
  await calls.stopWatching('id', (await calls.listWatched('id'))[0]);
  calls.forgetLinks([shop.urlOf('p1')]);
  const release = shop.hold('p1');
  await calls.watch('id', [{ url: shop.urlOf('p1') }]);
  release();
  await checkAt(0.1);
  expect(await calls.listWatched('id')).toMatchObject([{ url: shop.urlOf('p1') }]);
});
