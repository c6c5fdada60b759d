import { expect, test } from 'vitest';
import { startShop } from '../../e2e/support/providers/shop.ts';
import { fetchCalls } from '../fetch/calls.ts';
import { started } from '../fetch/providers/testing/bench.ts';
import { fetchingStore } from '../store/api/fetching.ts';
import { openShop } from '../store/testing/harness.ts';
import { openFetching } from './fetching.ts';
import { AddressGuard } from './node/address-guard.ts';
import { guardedNetwork } from './node/network.ts';
import { withLarder } from './open-larder.ts';
import { Terminal } from './terminal.ts';
import { larder, testFolder } from './testing/in-process.ts';
import { openCommand } from './testing/paired.ts';

const hostOf = (shop) => new URL(shop.origin).host;
const HOURLY = { name: 'a', delaySeconds: 0, schedule: { mode: 'interval', hours: 1 } };

/** Each name leads to the test's own shop, and is private if it also has the address `private`. */
async function withNames(names) {
  const shop = await started(startShop());
  const larder = await openShop();
  await larder.store.createCollection('id', 'shop');
  const lookup = async (name) => ['127.0.0.1', ...names[name]].map((address) => ({ address, family: 4 }));
  const at = (name, sku = 'p1') => shop.urlOf(sku).replace('127.0.0.1', name);
  return {
    shop,
    at,
    hostAt: (name) => new URL(at(name)).host,
    /** As a new process, which remembers no name. */
    openCalls: () =>
      fetchCalls({
        store: fetchingStore(larder.parts),
        network: { ...guardedNetwork(new AddressGuard((one) => one !== 'private', lookup)), async wait() {} },
        accountOf: async () => ({}),
      }),
  };
}

test('a pasted host is asked for only if it is private when it is pasted', async () => {
  const names = { 'shop.test': [] };
  const { shop, at, hostAt, openCalls } = await withNames(names);
  const calls = await openCalls();
  const urls = [at('shop.test'), at('nas.test', 'p2')];
  const paste = () => Promise.all(urls.map(async (url) => (await calls.previewLink(url, 'id')).kind));
  expect(await paste()).toEqual(['product', 'failed']);
  names['nas.test'] = ['private'];
  calls.forgetLinks([urls[1]]);
  expect(await paste()).toEqual(['product', 'product']);

  names['shop.test'] = ['private'];
  const id = await calls.watch(
    'id',
    urls.map((url) => ({ url })),
  );
  expect(await calls.allowedHosts('id', id)).toEqual([hostAt('nas.test')]);
  shop.hits.length = 0;
  await (await openCalls()).run('id', id, true);
  expect([shop.hits, await calls.refusedHosts('id', id)]).toEqual([
    ['/robots.txt', '/products/p2'],
    [hostAt('shop.test')],
  ]);
});

test('a host that cannot be looked up is not taken for private, and stays allowed if it was', async () => {
  const { at, hostAt, openCalls } = await withNames({ 'shop.test': [], 'nas.test': ['private'] });
  const calls = await openCalls();
  const urls = ['shop.test', 'nas.test', 'away.test', 'away.local'].map((name) => at(name));
  expect(await calls.privateHostsAmong({ typed: urls })).toEqual(['nas.test', 'away.local'].map(hostAt));
  await calls.save('id', { id: 'f', fetcher: { name: 'a' }, urls });
  await calls.allowHost('id', 'f', hostAt('printer.test'));
  expect(await calls.allowedHosts('id', 'f')).toEqual(
    ['nas.test', 'away.test', 'away.local', 'printer.test'].map(hostAt),
  );
});

test('a listed host is asked for, and one that its page links to only once it is allowed', async () => {
  const { folder } = await testFolder();
  const [shop, other] = [await started(startShop()), await started(startShop())];
  shop.pages['/'] = `<p>Two kettles</p><a href="/products/p1">One</a><a href="${other.urlOf('p2')}">Two</a>`;
  await withLarder(folder, new Terminal(), { create: true }, async (opened) => {
    await opened.store.createCollection('id', 'shop');
    const calls = await openFetching(opened);
    const draft = { id: 'f', fetcher: { ...HOURLY, follow: { strategy: 'all' } }, urls: [`${shop.origin}/`] };
    await calls.save('id', draft);
    await calls.run('id', 'f');
    expect([shop.hits.at(-1), other.hits]).toEqual(['/products/p1', []]);
    expect(await calls.refusedHosts('id', 'f')).toEqual([hostOf(other)]);

    await calls.allowHost('id', 'f', hostOf(other));
    expect((await calls.list('id'))[0].fetcher.privateHosts).toEqual([hostOf(shop), hostOf(other)]);
    await calls.run('id', 'f');
    expect([other.hits.at(-1), await calls.refusedHosts('id', 'f')]).toEqual(['/products/p2', []]);

    const dropped = { id: 'g', fetcher: { ...HOURLY, privateHosts: [] }, urls: [other.urlOf('p3')] };
    expect((await calls.test('id', dropped)).attempt.outcome).toBe('blocked');
    expect((await calls.test('id', dropped, { url: other.urlOf('p3') })).attempt.outcome).toBe('ok');
  });
});

test("the items' own URLs are asked for only under `larder run`, if all are on one host, and not from a saved page", async () => {
  const { folder, save } = await testFolder();
  const [shop, other] = [await started(startShop()), await started(startShop())];
  const add = async (name, url) => {
    const line = JSON.stringify({ url, name, price: '$5.00', scraped_at: '2024-01-01T00:00:00Z' });
    expect(
      (
        await larder(
          'import',
          folder,
          await save(`${name}.jsonl`, line),
          '--collection',
          'shop',
          '--source',
          name,
          '--accept',
        )
      ).errors,
    ).toBe('');
  };
  await add('first', shop.urlOf('p1'));
  await withLarder(folder, new Terminal(), {}, async (opened) => {
    const [{ id }] = await opened.collections();
    const calls = await openFetching(opened);
    await calls.save(id, { id: 'f', fetcher: { ...HOURLY, own: {} }, urls: [] });
    await calls.run(id, 'f');
  });
  expect(shop.hits).toEqual([]);
  const saved = `<link rel="canonical" href="${shop.urlOf('p3')}">${await (await fetch(shop.urlOf('p3'))).text()}`;
  expect(
    (await larder('import', folder, await save('p3.html', saved), '--collection', 'shop', '--accept')).errors,
  ).toBe('');
  shop.hits.length = 0;
  await larder('run', folder, '--all');
  expect(shop.hits.splice(0)).toEqual(['/robots.txt', '/products/p1']);

  await add('second', other.urlOf('p2'));
  const { out, errors } = await larder('run', folder, '--all');
  expect([shop.hits, other.hits, out + errors]).toEqual([
    [],
    [],
    expect.stringContaining('is a private address'),
  ]);
});

test("a backup's private hosts are shown, and not asked until its fetcher is started here", async () => {
  const { openBrowser, settle, shop, passHours, fetched } = await openCommand();
  const [elsewhere, here] = [await openBrowser(), await openBrowser()];
  await elsewhere.schedule({ privateHosts: [hostOf(shop)] });
  await elsewhere.fetching.run('id', 'f');
  fetched();
  passHours(7);
  await here.store.restore(await elsewhere.store.backup());
  await here.poll();
  await here.pair();
  await here.poll();
  await here.checkNow();
  await settle();
  expect([shop.hits, await here.fetching.allowedHosts('id', 'f')]).toEqual([[], [hostOf(shop)]]);
  await here.fetching.run('id', 'f');
  expect(fetched()).toHaveLength(3);
});
