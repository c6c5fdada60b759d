import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { CAPTCHA_PAGE } from '../../e2e/support/providers/shop.ts';
import { memoryFiles } from '../store/platform/memory-files.ts';
import { memoryDatabases } from '../store/platform/wasm-databases.ts';
import { jsonl } from '../store/testing/harness.ts';
import { NEVER } from './providers/testing/bench.ts';
import { openFetcher, rules, until } from './testing/fetching.ts';

const reasonsOf = (pages) => pages.map(({ reason }) => reason);

test('a run gives items and history, skips what is fresh, and is rebuilt from the raw log', async () => {
  const { run, forecast, onDay, shop, bee, prices, store, tables, rows } = await openFetcher();
  expect(await forecast()).toMatchObject({ cost: 3, skipped: [] });
  expect(await run()).toMatchObject({ state: 'finished', pages: 3, done: 3, spent: 3, outcomes: { ok: 3 } });
  expect(reasonsOf((await forecast()).skipped)).toEqual(Array(3).fill('still fresh'));
  await run();

  onDay(2);
  shop.products.p1.price = '5.00';
  await run();
  expect((await prices()).sort()).toEqual([10.99, 11.99, 12.99, 5]);
  expect([bee.spent, (await store.listImports('id')).length]).toEqual([6, 2]);
  expect((await store.listAlerts('id', true, 0, 9)).total).toBe(1);

  const before = [await tables(), await rows('fetches')];
  await store.rebuild('id');
  expect([await tables(), await rows('fetches')]).toEqual(before);
});

test('the key is in no backup, and a restored larder has the fetcher, its list and its attempts', async () => {
  const larder = await openFetcher();
  await larder.calls.saveAccount('scrapingbee', larder.account);
  larder.bee.next.push({ status: 500, body: `Trouble with ${larder.bee.key}` });
  await larder.run();
  const zip = await larder.store.backup();
  const other = await larder.reopen({ files: memoryFiles(), databases: await memoryDatabases() });
  await other.store.restore(zip);
  expect(await other.outcomes()).toEqual(await larder.outcomes());
  expect(await other.calls.urlsOf('id', 'f-id')).toHaveLength(3);

  const originals = (await other.store.listImports('id')).map(({ id }) => other.store.originalFile('id', id));
  const everything = new Blob([
    ...Object.values(unzipSync(new Uint8Array(await zip.arrayBuffer()))),
    ...(await Promise.all(originals)),
  ]);
  expect(await everything.text()).toContain('ScrapingBee failed with 500');
  expect(await everything.text()).not.toContain(larder.bee.key);
});

describe('a failure', () => {
  test('has its outcome and its policy, and changes no price', async () => {
    const { run, onDay, shop, outcomes, prices, forecast, network } = await openFetcher(
      { schedule: { mode: 'interval', hours: 1 }, concurrency: 1 },
      { size: 6 },
    );
    await run();
    const { p1, p2, p3, p4, p5 } = shop.products;
    Object.assign(p1, { status: 403 });
    Object.assign(p2, { html: CAPTCHA_PAGE });
    Object.assign(p3, { html: '<p>Nothing here' });
    Object.assign(p4, { status: 410 });
    Object.assign(p5, { status: 503 });
    onDay(2);
    expect((await run()).state).toBe('finished');
    const failures = (await outcomes()).filter((line) => !line.endsWith(' ok'));
    expect(failures).toEqual([
      'p1 blocked',
      'p2 captcha',
      'p3 empty',
      'p4 not found',
      ...Array(3).fill('p5 provider error'),
    ]);
    expect(network.waits).toEqual([1000, 1000]);
    expect(await prices()).toHaveLength(6);

    async function dueAfter(hours) {
      onDay(2, hours);
      return (await forecast()).due.map(({ url }) => url.split('/').at(-1));
    }
    expect([await dueAfter(2), await dueAfter(7)]).toEqual([
      ['p6', 'p5'],
      ['p6', 'p1', 'p2', 'p5'],
    ]);
  });

  test('goes through a dearer proxy only if that is allowed', async () => {
    const { run, shop, save, outcomes, bee } = await openFetcher({}, { size: 1 });
    shop.products.p1.guard = 1;
    await run();
    await save({ escalate: true });
    await run();
    expect([await outcomes(), bee.spent]).toEqual([['p1 blocked', 'p1 blocked', 'p1 ok'], 10]);
  });

  test('to find a page, twice, delists its item until it is back', async () => {
    const { run, onDay, shop, store, rows } = await openFetcher();
    await store.saveRule('id', { id: 'gone', trigger: { kind: 'delisted' }, scope: {} });
    const statuses = [];
    for (const [day, status] of [
      [1, 200],
      [2, 404],
      [3, 404],
      [20, 200],
    ]) {
      onDay(day);
      shop.products.p2.status = status;
      await run();
      const { rows: items } = await store.listItems('id', { search: 'p2' }, 0, 1);
      statuses.push(`${items[0].status} ${(await rows('absences')).length}`);
    }
    expect(statuses).toEqual(['live 0', 'live 0', 'delisted 1', 'live 0']);
    expect((await rows('turnover')).map(({ event }) => event).filter((event) => event !== 'added')).toEqual([
      'delisted',
      'returned',
    ]);
    expect((await store.listAlerts('id', false, 0, 9)).total).toBe(1);
  });

  test.each([
    ['a bad key', ({ account }) => Object.assign(account, { key: 'WRONG-KEY-0123456789' }), 1],
    ['no credit', ({ bee }) => Object.assign(bee, { credits: 2 }), 3],
  ])('of %s stops the run at once, and it goes on from there', async (_, spoil, calls) => {
    const larder = await openFetcher({ concurrency: 1 }, { size: 9 });
    spoil(larder);
    expect(await larder.run()).toMatchObject({
      state: 'stopped',
      reason: expect.stringMatching(/key|credit/),
    });
    expect(larder.bee.calls).toHaveLength(calls);
    larder.account.key = larder.bee.key;
    larder.bee.credits = Infinity;
    expect(await larder.run()).toMatchObject({ state: 'finished', done: 9, spent: 9 });
  });
});

test('the cap counts pages in flight, holds across runs, and lifts the next day', async () => {
  const { run, bee, onDay, calls } = await openFetcher(
    { dailyCap: 4, concurrency: 3, schedule: { mode: 'interval', hours: 999 } },
    { size: 7 },
  );
  expect(await run()).toMatchObject({ state: 'capped', done: 4 });
  await run();
  await calls.poll();
  expect(bee.spent).toBe(4);
  onDay(2);
  await calls.poll();
  await until(async () => (await calls.list('id'))[0].run.state === 'finished');
  expect(bee.spent).toBe(7);
});

test('a killed run resumes by itself, and repeats only what was in flight', async () => {
  const killed = await openFetcher({ concurrency: 2, keepDays: 0 }, { size: 40 });
  const { shop, storage } = killed;
  for (const sku of ['p21', 'p22']) shop.products[sku].delay = NEVER;
  await killed.calls.start('id', 'f-id');
  await until(() => shop.hits.length === 22);
  const [segment] = await storage.files.list('segments');
  await storage.files.append(`segments/${segment}`, [
    new TextEncoder().encode('{"name":"Half","_url":"x"}\n{"_attempt":{"ur'),
  ]);

  for (const sku of ['p21', 'p22']) shop.products[sku].delay = undefined;
  const { calls, rows } = await killed.reopen({ databases: await memoryDatabases() });
  await calls.poll();
  await until(async () => (await calls.list('id'))[0].run.state === 'finished');
  expect(shop.hits.filter((hit, index) => shop.hits.indexOf(hit) < index).sort()).toEqual([
    '/products/p21',
    '/products/p22',
  ]);
  expect([(await rows('items')).length, (await rows('fetches')).length, await rows('problems')]).toEqual([
    40,
    42,
    [],
  ]);
  expect(await storage.files.list('segments')).toEqual([]);
});

test('a pause keeps the page that was in flight, and a cancel forgets the rest', async () => {
  const { calls, shop, rows, forecast } = await openFetcher({ concurrency: 1 }, { size: 5 });
  let release = () => {};
  shop.products.p2.delay = new Promise((resolve) => {
    release = resolve;
  });
  await calls.start('id', 'f-id');
  await until(() => shop.hits.length === 2);
  const pausing = calls.halt('f-id', 'paused');
  release();
  await pausing;
  await calls.poll();
  expect((await calls.list('id'))[0].run).toMatchObject({ state: 'paused', done: 2, pages: 5 });
  await calls.halt('f-id', 'cancelled');
  expect([(await rows('items')).length, (await forecast()).due.length]).toEqual([2, 3]);
});

test('a schedule starts after the first run, catches up on opening, and stays off on another device', async () => {
  const first = await openFetcher({ schedule: { mode: 'interval', hours: 24 } });
  await first.calls.poll();
  expect(first.bee.spent).toBe(0);
  await first.run();

  first.onDay(5);
  const { calls, bee, onDay } = await first.reopen();
  await calls.poll();
  await until(async () => (await calls.list('id'))[0].run.state === 'finished');
  expect(bee.spent).toBe(6);

  await calls.setScheduled('f-id', false);
  onDay(9);
  await calls.poll();
  expect((await calls.list('id'))[0].run.state).toBe('finished');
});

test('a schedule that has nothing due when it is saved starts by itself', async () => {
  const before = (larder, shop) =>
    larder.addUnaided(
      jsonl(
        Object.keys(shop.products).map((sku) => ({
          url: shop.urlOf(sku),
          price: '$10.99',
          at: '2024-01-01T07:00:00Z',
        })),
      ),
    );
  const schedule = { mode: 'planner', pagesPerDay: 3, longestWaitDays: 2 };
  const { calls, bee, onDay } = await openFetcher({ own: {}, urls: [], schedule }, { before });
  expect(bee.spent).toBe(0);
  onDay(4);
  await calls.poll();
  await until(async () => (await calls.list('id'))[0].run.endedAt > Date.UTC(2024, 0, 4));
  expect(bee.spent).toBe(3);
});

test('saving pauses a run only if something has changed', async () => {
  const { calls, shop, save } = await openFetcher({ concurrency: 1 });
  const release = shop.hold('p1');
  await calls.start('id', 'f-id');
  await until(() => shop.hits.length === 1);
  await save();
  expect((await calls.viewRun('f-id')).state).toBe('running');
  const saving = save({ dailyCap: 5 });
  await until(async () => (await calls.list('id'))[0].fetcher.dailyCap === 5);
  release();
  await saving;
  expect(await calls.viewRun('f-id')).toMatchObject({ state: 'paused' });
});

test('a test tries the key in the form, and leaves the saved one alone', async () => {
  const { calls, shop, bee, parts } = await openFetcher();
  await calls.saveAccount('scrapingbee', { key: bee.key });
  const draft = { id: 'f-id', urls: [shop.urlOf('p1')], fetcher: { name: 'bee', provider: 'scrapingbee' } };
  const { attempt } = await calls.test('id', draft, { account: { key: 'WRONG-KEY-0123456789' } });
  expect(attempt.note).toMatch(/refused the key/);
  expect((await parts.settings.get('accounts')).scrapingbee.key).toBe(bee.key);
});

test.each([
  [{ urls: ['ftp://shop.example/'] }, /not a web address/],
  [{ urls: [] }, /Give it some URLs/],
  [{ rules: rules({ price: 'p[' }) }, /not a CSS selector/],
  [{ rules: rules({ status: 'p' }) }, /column name "status" is taken/],
  [{ concurrency: 0 }, /concurrency/],
])('a fetcher with %o is refused', async (settings, message) => {
  await expect((await openFetcher()).save(settings)).rejects.toThrow(message);
});
