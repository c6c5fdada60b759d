import { expect, onTestFinished, test, vi } from 'vitest';
import { startShop } from '../../e2e/support/providers/shop.ts';
import { HOUR } from '../core/fetching/policies.ts';
import { fetchingStore } from '../store/api/fetching.ts';
import { amountOf, jsonl, openShop } from '../store/testing/harness.ts';
import { fetchCalls } from './calls.ts';
import { networkOf, started } from './providers/testing/bench.ts';
import { until } from './testing/fetching.ts';
import { linksIn } from './watch-preview.ts';

const START = Date.UTC(2024, 0, 2, 1);

/** A device with an empty collection, and a shop whose links it may paste. */
async function openDevice(shop, id = 'id') {
  vi.useFakeTimers({ toFake: ['Date'], now: START, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const larder = await openShop();
  await larder.store.createCollection(id, 'shop');
  const network = networkOf();
  const calls = await fetchCalls({
    store: fetchingStore(larder.parts),
    network,
    accountOf: async () => ({}),
  });
  const urlOf = (sku) => (sku.includes(':') ? sku : shop.urlOf(sku));
  const paste = (...skus) => Promise.all(skus.map((sku) => calls.previewLink(urlOf(sku), id)));
  return {
    ...larder,
    calls,
    network,
    paste,
    async watch(skus, targets = {}) {
      await paste(...skus);
      return calls.watch(
        id,
        skus.map((sku) => ({ url: urlOf(sku), target: targets[sku] })),
      );
    },
    async checkAt(hours) {
      vi.setSystemTime(START + hours * HOUR);
      for (const fetcher of await calls.list(id)) await calls.run(id, fetcher.id);
    },
    alerts: async () =>
      (await larder.store.listAlerts(id, false, 0, 100)).rows
        .map(({ item, trigger }) =>
          `${item?.title ?? 'A link'}: ${trigger.kind} ${trigger.percent ?? ''}`.trim(),
        )
        .sort(),
  };
}

const pagesAsked = (shop) => shop.hits.filter((path) => path !== '/robots.txt').sort();

test('links are found in running text, each once and without tracking', () => {
  const text = `Seen at ikea.com: (https://a.example.com/lamp?utm_source=mail), and shop.de/p/1?variant=2.
    https://a.example.com/lamp#reviews shop.de/p/1?variant=3
    books.com`;
  expect(linksIn(text)).toEqual([
    'https://a.example.com/lamp',
    'https://shop.de/p/1?variant=2',
    'https://shop.de/p/1?variant=3',
    'https://books.com/',
  ]);
});

test('a paste is fetched politely and once, and is stored only by Watch, which does not wait for a slow page', async () => {
  const shop = await started(startShop());
  const { calls, network, paste, parts, prices } = await openDevice(shop);
  const entries = parts.journal.entries.length;
  const release = shop.hold('p3');
  const slow = paste('p3');
  expect(await paste('p1', 'p2', 'gone', `${shop.origin}/private/1`)).toMatchObject([
    { kind: 'product', name: 'Product 1', price: '10.99', currency: 'USD', inStock: true },
    { kind: 'product', price: '11.99' },
    { kind: 'failed', outcome: 'not found' },
    { kind: 'failed', cause: 'robots.txt', note: "The site's robots.txt forbids this page." },
  ]);
  expect(network.waits.length).toBeGreaterThanOrEqual(3);
  expect(parts.journal.entries).toHaveLength(entries);

  const links = ['p3', 'p1', 'p2', 'p1'].map((sku) => ({ url: shop.urlOf(sku) }));
  await Promise.all([calls.watch('id', links), calls.watch('id', links)]);
  expect(await prices('items')).toEqual([10.99, 11.99]);
  const [{ id }] = await calls.list('id');
  // Checking now gets the pages that had arrived again, and not the one that is on its way.
  vi.setSystemTime(START + HOUR / 4);
  await calls.start('id', id, true);
  release();
  await slow;
  await calls.run('id', id);
  expect(await prices('items')).toHaveLength(3);
  expect(pagesAsked(shop)).toEqual(['gone', 'p1', 'p1', 'p2', 'p2', 'p3'].map((sku) => `/products/${sku}`));
  expect(await calls.list('id')).toMatchObject([
    {
      listed: 3,
      isScheduled: true,
      fetcher: { schedule: { mode: 'interval', hours: 6 }, privateHosts: [new URL(shop.origin).host] },
    },
  ]);
});

test('a link to a file is told from a page that has no product', async () => {
  const shop = await started(startShop({ size: 4 }));
  shop.products.p1.html = '%PDF-1.4\n1 0 obj << /Type /Catalog >> endobj';
  shop.products.p2.html = 'Warning: no cache <html><h1>About us</h1><p>We are a family firm.</p>';
  shop.products.p3.html = '\x89PNG\r\n\x1a\n\0\0\0\rIHDR';
  shop.products.p4.html = 'Error establishing\ta database connection\r\n';
  const file = { cause: 'not a page', hasPage: false };
  const page = { kind: 'failed', cause: undefined };
  expect(await (await openDevice(shop)).paste('p1', 'p2', 'p3', 'p4')).toMatchObject([
    file,
    page,
    file,
    page,
  ]);
});

test('another try reads robots.txt again, if that is what failed', async () => {
  const shop = await started(startShop());
  const { calls, paste } = await openDevice(shop);
  shop.robots = { status: 503, body: '' };
  expect(await paste('p1')).toMatchObject([{ kind: 'failed' }]);
  shop.robots = { status: 404, body: '' };
  calls.forgetLinks([shop.urlOf('p1')]);
  expect(await paste('p1')).toMatchObject([{ price: '10.99' }]);
});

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

test('a check that was stopped by being offline goes on by itself', async () => {
  const shop = await started(startShop());
  const { calls, network, watch, checkAt, alerts } = await openDevice(shop);
  const id = await watch(['p1']);
  const failing = (url, init) =>
    url.endsWith('.txt') ? network.fetch(url, init) : Promise.reject(new TypeError('offline'));
  Object.assign(network, { isOffline: () => true, fetchPage: failing });
  shop.products.p1.price = '9.99';
  await checkAt(6);
  await calls.poll();
  expect(await calls.viewRun(id)).toMatchObject({ state: 'stopped' });
  Object.assign(network, networkOf(), { isOffline: () => false });
  await until(async () => {
    await calls.poll();
    return (await alerts()).length === 1;
  });
});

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

test('links that fill fewer fields than the earlier ones make no day unhealthy', async () => {
  const shop = await started(startShop({ size: 10 }));
  const { watch, checkAt, store } = await openDevice(shop);
  await watch(['p1']);
  await checkAt(24);
  await watch([`${shop.origin}/`]);
  const [{ days }] = await store.viewHealth('id');
  expect(days.map(({ items, faults }) => [items, faults])).toEqual([
    [1, []],
    [10, []],
  ]);
});

test("in a scraper's collection, a link joins its item whatever the key, and only watched items alert on small drops", async () => {
  const shop = await started(startShop({ size: 4 }));
  const variants = ['red', 'blue'].map((colour) => `${shop.urlOf('p4')}?colour=${colour}`);
  const { add, watch, alerts, rows, calls } = await openDevice(shop);
  const recipe = {
    name: 'scraper',
    key: ['code'],
    time: 'at',
    fields: {
      code: { from: 'code', type: 'number' },
      name: { from: 'name', type: 'text' },
      url: { from: 'url', type: 'url' },
      price: { from: 'price', type: 'money', currency: 'USD' },
    },
  };
  const scrape = (hours, less) => {
    const at = new Date(START + hours * HOUR).toISOString();
    const recordOf = (code) => ({
      code,
      name: `PRODUCT ${code}`,
      url: shop.urlOf(`p${code}`),
      price: 9.99 + code - less,
      at,
    });
    return add(jsonl([1, 2, 3].map(recordOf), `${hours}.jsonl`), recipe);
  };
  await scrape(-24, 0);
  await watch(['p1', ...variants]);
  expect((await rows('items')).map(({ key, name }) => [key, name])).toEqual([
    ...[1, 2, 3].map((code) => [String(code), `PRODUCT ${code}`]),
    ...variants.map((url) => [url, 'Product 4']),
  ]);
  await scrape(24, 0.25);
  expect(await alerts()).toEqual(['PRODUCT 1: drop 0.1']);

  await calls.stopWatching('id', (await calls.listWatched('id'))[0]);
  vi.setSystemTime(START + 72 * HOUR);
  await scrape(72, 0.5);
  expect(await alerts()).toEqual(['PRODUCT 1: drop 0.1']);
});

test('two devices that each add links lose none when they merge, and show once what both added', async () => {
  const shop = await started(startShop({ size: 3 }));
  const [first, second] = [await openDevice(shop), await openDevice(shop)];
  await first.watch(['p1']);
  await second.store.restore(await first.store.backup());
  await first.watch(['p2']);
  await second.watch(['p1', 'p2', 'p3']);
  await first.store.restore(await second.store.backup());
  const links = await first.calls.listWatched('id');
  expect(links.map(({ item }) => amountOf(item.values[1])).sort()).toEqual([10.99, 11.99, 12.99]);
  expect((await first.store.viewCollection('id')).rules).toHaveLength(4);
  await first.calls.stopWatching(
    'id',
    links.find(({ url }) => url === shop.urlOf('p2')),
  );
  expect((await first.calls.listWatched('id')).map(({ url }) => url).sort()).toEqual(
    ['p1', 'p3'].map(shop.urlOf),
  );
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
