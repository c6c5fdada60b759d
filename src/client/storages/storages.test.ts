import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { lacksSharedData, sharedData } from '../../core/testing/shared-data.ts';
import { syncStorages } from '../../store/backup/storage-copies.ts';
import { memoryFiles } from '../../store/platform/memory-files.ts';
import { amountOf, catalogue } from '../../store/testing/harness.ts';
import { gathered } from './link.ts';
import { openTab, tabOf } from './testing/tab.ts';

const pages = (...numbers) => numbers.map((number) => `https://shop.example/${number}`);
const drain = async (queue) => (await gathered(queue)).map(({ url }) => Number(url.split('/').at(-1)));
const namesIn = async (tab) =>
  (await tab.calls.list()).map(({ kind, name, count }) => `${kind} ${name} ${count}`).sort();

describe('opening', () => {
  test('by id, name, alias or nothing', async () => {
    const tab = await openTab();
    const named = await tab.dataset({ name: 'Shoes' });
    for (const choice of ['shoes', named.id, { id: named.id }]) expect(await tab.dataset(choice)).toBe(named);
    expect(await tab.dataset('default')).toBe(await tab.dataset());
    expect((await tab.dataset({ alias: 'scratch' })).name).toBeUndefined();
    expect((await tab.queue('shoes')).id).not.toBe(named.id);
  });

  test.each([
    [{ id: 'unknown' }, /no dataset with the id/],
    [{ name: 'a', alias: 'b' }, /one of id, name and alias/],
    [{ alias: 'shoes' }, /already the name/],
    ['../up', /cannot name a storage/],
    [{ name: '' }, /cannot name a storage/],
  ])('refuses %o', async (choice, message) => {
    const tab = await openTab();
    await tab.dataset('shoes');
    await expect(tab.dataset(choice)).rejects.toThrow(message);
  });
});

test('only startRun purges, only the default and aliased storages, and never INPUT', async () => {
  let tab = await openTab();
  for (const choice of [undefined, { alias: 'scratch' }, 'kept']) {
    await (await tab.dataset(choice)).pushData({ a: 1 });
    await (await tab.queue(choice)).addRequests(pages(1));
  }
  await Promise.all(['INPUT', 'other'].map(async (key) => (await tab.store()).setValue(key, 1)));
  const before = await namesIn(tab);
  tab = tabOf(await tab.shop.reopen());
  expect(await namesIn(tab)).toEqual(before);

  const queue = await tab.queue();
  await tab.startRun();
  expect((await namesIn(tab)).filter((line) => !line.endsWith(' 0'))).toEqual([
    'dataset kept 1',
    'queue kept 1',
    'store default 1',
  ]);
  expect(queue.getTotalCount()).toBe(0);
  expect((await queue.addRequest(pages(1)[0])).wasAlreadyPresent).toBe(false);
});

test('a purge keeps the id, and a dropped storage refuses use', async () => {
  const tab = await openTab();
  const dataset = await tab.dataset('a');
  await dataset.pushData({ a: 1 });
  await dataset.purge();
  expect(await dataset.getInfo()).toMatchObject({ id: dataset.id, itemCount: 0 });
  await dataset.drop();
  await expect(dataset.pushData({})).rejects.toThrow(/may have been dropped/);
  expect((await tab.dataset('a')).id).not.toBe(dataset.id);
});

describe('a dataset', () => {
  test('pages from its end, and is not thrown by pushes while it is read', async () => {
    const dataset = await (await openTab()).dataset();
    await dataset.pushData(Array.from({ length: 1500 }, (_, n) => ({ n })));
    expect((await dataset.getData({ offset: 1498, limit: 5, desc: true })).items).toEqual([
      { n: 1 },
      { n: 0 },
    ]);
    const seen = await dataset.map(
      async ({ n }, index) => (index === 0 && (await dataset.pushData({ n: -1 }))) || n,
      { desc: true },
    );
    expect(seen).toEqual(Array.from({ length: 1500 }, (_, n) => 1499 - n));
  });

  test('exports the union of its columns, with formulas as text', async () => {
    const tab = await openTab();
    const dataset = await tab.dataset();
    await dataset.pushData([{ a: -1 }, { b: '=1+1', constructor: { c: [1] } }]);
    await dataset.exportToCSV('out');
    const csv = `a,b,constructor\r\n-1,,\r\n,'=1+1,"{""c"":[1]}"\r\n`;
    expect(await (await tab.store()).getValue('out')).toBe(csv);
    expect(await (await tab.calls.exportDataset(dataset.id, 'csv')).text()).toBe(csv);
  });

  test('takes a repeated push once', async () => {
    const { calls, dataset } = await openTab();
    const { id } = await dataset();
    for (const ticket of ['first', 'first', 'second']) await calls.push(id, ['{}'], ticket);
    expect((await calls.info(id)).count).toBe(2);
  });

  test('feeds a collection at the times of its pushes, which a purge and a replay leave whole', async () => {
    const tab = await openTab();
    const dataset = await tab.dataset();
    async function pushAndFeed(day, more) {
      vi.setSystemTime(Date.UTC(2024, 0, day));
      await dataset.pushData(catalogue(5, more));
      vi.useRealTimers();
      return tab.shop.addUnaided(await dataset.toFile());
    }
    await pushAndFeed(1, () => ({}));
    expect(await pushAndFeed(2, (index) => (index ? {} : { price: '$9.99' }))).toMatchObject({
      changed: 1,
      unchanged: 4,
    });
    await tab.startRun();
    expect(await pushAndFeed(3, () => ({}))).toMatchObject({ changed: 1, unchanged: 4 });
    await dataset.drop();
    await tab.shop.store.rebuild(await tab.shop.id());
    expect((await tab.shop.rows('items')).map(({ daysListed }) => daysListed)).toEqual([3, 3, 3, 3, 3]);
  });

  test('leaves records their own times, and its own out of the fields', async () => {
    const tab = await openTab();
    const dataset = await tab.dataset();
    await dataset.pushData(['2024-01-01', '2024-01-02'].flatMap((date) => catalogue(5, () => ({ date }))));
    await tab.shop.addUnaided(await dataset.toFile());
    const [{ recipe }] = (await tab.shop.store.viewCollection(await tab.shop.id())).recipes;
    expect([recipe.time, Object.keys(recipe.fields).sort()]).toEqual(['date', ['name', 'price', 'sku']]);
  });
});

describe('a key-value store', () => {
  test('keeps bytes, and lets a value expire', async () => {
    const store = await (await openTab()).store();
    await store.setValue('bytes', Uint8Array.of(0, 255));
    await store.setValue('nothing', new Blob([], { type: 'image/png' }));
    await store.setValue('soon', 1, { ttlSecs: 60 });
    expect(await store.values()).toEqual([Uint8Array.of(0, 255), new Uint8Array(), 1]);
    vi.setSystemTime(Date.now() + 61_000);
    const later = [await store.recordExists('soon'), await store.keys(), (await store.getInfo()).keyCount];
    vi.useRealTimers();
    expect(later).toEqual([false, ['bytes', 'nothing'], 2]);
    await expect(store.setValue('big', new Uint8Array(21 << 20))).rejects.toThrow(/over the limit of 20 MB/);
  });

  test('saves an auto-saved value by itself, and forgets it on a purge', async () => {
    const tab = await openTab();
    const store = await tab.store();
    const state = await store.getAutoSavedValue('state', { pages: 0 });
    expect(await (await tab.store()).getAutoSavedValue('state')).toBe(state);
    state.pages++;
    const elsewhere = await tabOf(tab.shop).store();
    await expect.poll(() => elsewhere.getValue('state'), { timeout: 60_000 }).toEqual({ pages: 1 });
    await tab.startRun();
    state.pages++;
    expect(await store.getValue('state')).toBeNull();
  });
});

describe('a queue', () => {
  test('goes first in, first out, with the newest forefront request first and a reclaimed one last', async () => {
    const queue = await (await openTab()).queue();
    await queue.addRequests(pages(1, 2, 3));
    await queue.reclaimRequest(await queue.fetchNextRequest());
    await queue.addRequests(pages(4, 5, 3), { forefront: true });
    expect(await drain(queue)).toEqual([5, 4, 2, 3, 1]);
    expect([await queue.isEmpty(), await queue.isFinished()]).toEqual([true, false]);
  });

  test('knows a handled request, and counts it once', async () => {
    const queue = await (await openTab()).queue();
    await queue.addRequests(pages(1));
    const request = await queue.fetchNextRequest();
    for (const settle of ['markRequestHandled', 'markRequestHandled', 'reclaimRequest'])
      await queue[settle](request);
    expect(await queue.addRequest({ url: `${request.url}#again` })).toMatchObject({
      wasAlreadyHandled: true,
    });
    expect([await queue.handledCount(), await queue.isFinished()]).toEqual([1, true]);
  });

  test('takes back, in their places, the requests of a holder that has gone, and no others', async () => {
    const ends = new Map();
    const holders = {
      isAlive: async (name) => name !== 'crashed',
      whenGone: (name) => new Promise((end) => ends.set(name, end)),
    };
    const first = await openTab({ holders });
    await (await first.queue()).addRequests(pages(1, 2, 3));
    for (const holder of ['crashed', 'busy'])
      await (await tabOf(first.shop, holder).queue()).fetchNextRequest();

    const queue = await tabOf(await first.shop.reopen()).queue();
    expect(await drain(queue)).toEqual([1, 3]);
    ends.get('busy')();
    await expect.poll(() => drain(queue)).toEqual([2]);
  });

  test('gives a repeated call the request that it gave before', async () => {
    const { calls, queue } = await openTab();
    const { id } = await queue();
    await calls.addRequests(id, pages(1, 2));
    const taken = [];
    for (const ticket of ['a', 'a', 'b']) taken.push((await calls.takeRequest(id, 'tab', ticket)).result.url);
    expect(taken).toEqual(pages(1, 1, 2));
  });

  test('takes links by a selector and the page’s base, and only web addresses', async () => {
    const queue = await (await openTab()).queue();
    const html = `<base href="/shop/"><a href="0">x</a><a class=n href="1?a=1&amp;b">x</a><a class=n href="javascript:2">x</a>
      <a class=n href="1?b&a=1#top">x</a><a class=n href="//shop.example:8080/3">x</a><a class=n>x</a>`;
    const { processedRequests } = await queue.enqueueLinks({
      html,
      url: 'https://shop.example/list',
      selector: 'a.n',
    });
    expect(processedRequests.map(({ uniqueKey }) => uniqueKey)).toEqual([
      'https://shop.example/shop/1?a=1&b=',
    ]);
    await expect(queue.enqueueLinks({ html, url: 'https://shop.example/', selector: 'a[' })).rejects.toThrow(
      /not a CSS selector/,
    );
  });
});

describe('importing', () => {
  const file = (path, content) =>
    new File([typeof content === 'string' ? content : JSON.stringify(content)], path, { lastModified: 0 });

  test('reads Python’s keys, types and order, and names a broken file', async () => {
    const request = (number, more) =>
      file(`storage/request_queues/default/${number}.json`, {
        url: pages(number)[0],
        unique_key: `k${number}`,
        method: 'GET',
        payload: null,
        user_data: { label: 'P' },
        retry_count: 0,
        handled_at: null,
        ...more,
      });
    const value = (name, content, key, content_type) => [
      file(`storage/key_value_stores/default/${name}`, content),
      file(`storage/key_value_stores/default/${name}.__metadata__.json`, { key, content_type }),
    ];
    const order = {
      forefront_requests: { k2: 0, k4: 1 },
      regular_requests: { k3: 0, k1: 1, k5: 2 },
      in_progress_requests: ['k3'],
    };
    const files = [
      ...[1, 2, 3, 4].map((number) => request(number)),
      request(5, { handled_at: '2025-01-01 10:00:00+00:00' }),
      file('storage/request_queues/default/__metadata__.json', { id: 'abc' }),
      ...value('__RQ_STATE_abc', order, '__RQ_STATE_abc', 'application/json'),
      ...value('a%2Fb.c', '{"x": 1}', 'a/b.c', 'application/json; charset=utf-8'),
      ...value('nothing', '', 'nothing', 'application/x-none'),
      file('storage/datasets/shoes/000000001.json', '{"id": 12345678901234567890}'),
      file('storage/datasets/shoes/000000002.json', '{"cut'),
    ];
    const tab = await openTab();
    const { refused } = await tab.calls.importCrawlee(files);
    expect(refused).toEqual([
      { name: 'storage/datasets/shoes/000000002.json', reason: 'It is not a JSON object.' },
    ]);
    expect(await drain(await tab.queue('crawlee'))).toEqual([4, 2, 3, 1]);
    expect(await (await tab.store('crawlee')).entries()).toEqual([
      ['a/b.c', { x: 1 }],
      ['nothing', null],
    ]);
    const shoes = await tab.calls.exportDataset((await tab.dataset('shoes')).id, 'jsonl');
    expect(await shoes.text()).toBe('{"id": 12345678901234567890}\n');
  });

  describe.skipIf(lacksSharedData)('the real folder', () => {
    const realFiles = () =>
      readdirSync(sharedData('crawlee-js'), { recursive: true })
        .filter((path) => path.endsWith('.json'))
        .map(
          (path) =>
            new File([readFileSync(join(sharedData('crawlee-js'), path))], `jumia/${path}`, {
              lastModified: 0,
            }),
        );

    test('gives 11 items, 60 requests and 2 values, once', async () => {
      const tab = await openTab();
      await tab.calls.importCrawlee(realFiles());
      const { storages } = await tab.calls.importCrawlee(realFiles());
      expect(storages.map(({ isNew }) => isNew)).toEqual([false, false, false]);
      expect(await namesIn(tab)).toEqual(['dataset jumia 11', 'queue jumia 60', 'store jumia 2']);
      await tab.shop.addUnaided(await (await tab.dataset('jumia')).toFile());
      expect((await tab.shop.rows('items')).slice(0, 3).map(({ price }) => price)).toEqual([
        '64750000 NGN',
        '58000000 NGN',
        '74990000 NGN',
      ]);
    });

    test.each([
      ['with', (name) => name],
      ['without', (name) => name.split('/').at(-1)],
    ])('gives a collection only its products, %s its paths', async (_, nameOf) => {
      const { shop } = await openTab();
      const report = await shop.addUnaided(realFiles().map((one) => new File([one], nameOf(one.name))));
      expect([report.read, report.refused.length]).toEqual([11, 62]);
      expect(amountOf((await shop.rows('items'))[0].price)).toBe(6475);
    });
  });
});

describe('backups', () => {
  async function filled() {
    const tab = await openTab();
    await (await tab.dataset('items')).pushData([
      { kind: 'a', end: true },
      { kind: 'a', end: true },
    ]);
    await (await tab.store('state')).setValue('bytes', Uint8Array.of(1, 2), { expiresAt: '2999-01-01' });
    await (await tab.queue('todo')).addRequests(pages(2, 1, 3));
    await (await tab.dataset()).pushData({ passing: true });
    return tab;
  }

  test('hold the named storages, and a restore only adds what is lacking', async () => {
    const tab = await filled();
    const queue = await tab.queue('todo');
    await queue.markRequestHandled(await queue.fetchNextRequest());
    expect((await tab.shop.store.backupStatus()).hasNewerData).toBe(true);
    const zip = await tab.shop.store.backup();
    expect((await tab.shop.store.backupStatus()).hasNewerData).toBe(false);

    const other = await openTab();
    await other.dataset('items');
    await other.shop.store.restore(zip);
    await (await other.dataset('items-2')).pushData({ later: true });
    await other.shop.store.restore(zip);
    expect(await namesIn(other)).toEqual([
      'dataset items 0',
      'dataset items-2 3',
      'queue todo 3',
      'store state 1',
    ]);
    expect(await drain(await other.queue('todo'))).toEqual([1, 3]);
    const [store] = (await other.calls.list()).filter(({ kind }) => kind === 'store');
    expect(await other.calls.getValue(store.id, 'bytes')).toMatchObject({
      bytes: Uint8Array.of(1, 2),
      expiresAt: Date.parse('2999-01-01'),
    });
  });

  test.each([
    ['lacks', () => undefined],
    ['has cut off', (bytes) => bytes.slice(0, -40)],
  ])('are refused if one %s a storage', async (_, spoil) => {
    const files = unzipSync(new Uint8Array(await (await (await filled()).shop.store.backup()).arrayBuffer()));
    const path = Object.keys(files).findLast((name) => name.startsWith('storages/'));
    const spoilt = Object.entries({ ...files, [path]: spoil(files[path]) }).filter(([, bytes]) => bytes);
    const other = await openTab();
    await expect(other.shop.store.restore(new Blob([zipSync(Object.fromEntries(spoilt))]))).rejects.toThrow(
      /damaged: a storage/,
    );
    expect(await namesIn(other)).toEqual([]);
  });

  test('in a folder keep one copy of each, and do not bring back what was dropped', async () => {
    const folder = memoryFiles();
    const sync = ({ shop }) => syncStorages(shop.keeper, folder);
    const [first, second] = [await filled(), await openTab()];
    await sync(first);
    await (await first.dataset('items')).pushData({ later: true });
    await sync(first);
    expect(await folder.list('storages')).toHaveLength(3);

    await sync(second);
    await (await second.queue('todo')).drop();
    await sync(second);
    expect(await namesIn(second)).toEqual(['dataset items 3', 'store state 1']);
  });
});
