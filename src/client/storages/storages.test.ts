import { describe, expect, test, vi } from 'vitest';
import { catalogue } from '../../store/testing/harness.ts';
import { drain, namesIn, openTab, pages, tabOf } from './testing/tab.ts';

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
