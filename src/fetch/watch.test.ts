import { expect, test, vi } from 'vitest';
import { startShop } from '../../e2e/support/providers/shop.ts';
import { HOUR } from '../core/fetching/policies.ts';
import { EditedValues } from '../core/journal/concurrent-edits.ts';
import { amountOf, jsonl } from '../store/testing/harness.ts';
import { networkOf, started } from './providers/testing/bench.ts';
import { until } from './testing/fetching.ts';
import { openDevice, pagesAsked, START } from './testing/watching.ts';
import { watchFetcher } from './watch-fetcher.ts';
import { linksIn } from './watch-preview.ts';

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

test('links that are stopped here, and added or stopped on their own device meanwhile, all merge', async () => {
  const shop = await started(startShop({ size: 5 }));
  const [here, there] = [await openDevice(shop), await openDevice(shop)];
  const linkOf = (sku) => ({ url: shop.urlOf(sku) });
  const watched = async ({ calls, store }) => [
    (await calls.listWatched('id')).map(({ url }) => url.slice(-2)).join(),
    (await store.listCollections())[0].watchedLinks,
  ];
  await there.watch(['p1', 'p2', 'p3', 'p4']);
  await here.store.restore(await there.store.backup());
  await there.calls.stopWatching('id', linkOf('p3'));
  await there.watch(['p5']);
  const fetcherIds = await here.calls.stopWatching('id', linkOf('p2'));
  await here.store.restore(await there.store.backup());
  await there.store.restore(await here.store.backup());
  for (const device of [here, there]) expect(await watched(device)).toEqual(['p1,p4,p5', 3]);

  await here.calls.watchAgain('id', linkOf('p2'), fetcherIds);
  expect(await watched(here)).toEqual(['p1,p2,p4,p5', 4]);
  await there.watch(['p3']);
  expect(await watched(there)).toEqual(['p1,p3,p4,p5', 4]);
});

test('a stop and an addition merge where the entry before both has no record of stopped links', () => {
  const values = new EditedValues();
  const listOf = (count) => ({ sha256: String(count).repeat(64), size: count, count });
  const base = {
    type: 'set-fetcher',
    collectionId: 'id',
    fetcherId: 'watched-a',
    fetcher: watchFetcher([]),
    list: listOf(2),
  };
  const entry = (clock, device) => ({ clock, device, at: clock });
  values.resolve(base, 'id', entry(1, 'a'), 0);
  const unlisted = { 'https://shop.example/p1': true };
  const [added, stopped] = [{ list: listOf(3), unlisted: {} }, { unlisted }].map((edit) =>
    values.stamped({ ...base, ...edit }, 'id'),
  );
  values.resolve(added, 'id', entry(2, 'a'), 0);
  expect(values.resolve(stopped, 'id', entry(3, 'b'), 0)).toMatchObject([{ list: { count: 3 }, unlisted }]);
});
