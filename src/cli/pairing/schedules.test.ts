import { expect, test } from 'vitest';
import { startShop } from '../../../e2e/support/providers/shop.ts';
import { PAUSED } from '../../core/pairing-protocol.ts';
import { started } from '../../fetch/providers/testing/bench.ts';
import { until } from '../../fetch/testing/fetching.ts';
import { larder } from '../testing/in-process.ts';
import { openCommand, openPaired } from '../testing/paired.ts';

const ALL = ['p1', 'p2', 'p3'];

test('the command alone keeps a schedule, until unpairing hands it back', async () => {
  const served = await openPaired();
  const { browser, fetched, passHours, settle, openBrowser } = served;
  const other = await openBrowser();
  await other.schedule({}, 'elsewhere');
  await other.fetching.run('id', 'elsewhere');
  await other.fetching.setScheduled('elsewhere', false);
  await other.pair();
  await settle();
  fetched();

  const checks = served.checks;
  passHours(5);
  await settle();
  expect(served.checks).toBe(checks);

  await served.halt();
  passHours(1);
  await Promise.all([browser.poll(), other.poll()]);
  expect(await browser.view()).toMatchObject({ isStopped: true, isInStep: false });
  expect(await browser.fetching.run('id', 'f')).toMatchObject({ state: 'stopped', done: 0 });
  expect(fetched()).toEqual([]);

  served.restart();
  await settle();
  await Promise.all([browser.poll(), other.poll()]);
  expect(fetched()).toEqual(ALL);
  expect(served.checks).toBe(checks + 1);
  const { command, isInStep } = await browser.view();
  expect(isInStep).toBe(true);
  expect(command.fetchers).toEqual({
    f: expect.objectContaining({ run: expect.objectContaining({ done: 3 }) }),
  });
  expect((command.fetchers.f.nextAt - Date.now()) / 3_600_000).toBeCloseTo(5.9, 1);
  expect((await browser.fetching.viewRun('f')).state).toBe('finished');

  await other.checkNow();
  await settle();
  expect(fetched()).toEqual(ALL);

  await other.unpair();
  await Promise.all([browser.poll(), other.poll()]);
  expect(fetched()).toEqual([]);
  passHours(6);
  await settle();
  await browser.poll();
  expect(fetched()).toEqual([]);
  expect(await browser.view()).toMatchObject({ isPaired: false });
  await other.poll();
  await until(async () => (await other.fetching.viewRun('f')).state === 'finished');
  expect(fetched()).toEqual(ALL);
});

test('a run in a tab excludes the command, another tab and a run by hand', async () => {
  const { browser, shop, folder, fetched, passHours, settle, openBrowser } = await openPaired();
  const other = await openBrowser();
  await other.pair();
  await settle();
  const release = shop.hold('p2');
  await browser.fetching.start('id', 'f', true);
  await until(() => shop.hits.includes('/products/p2'));
  passHours(1);
  const second = other.fetching.run('id', 'f');
  passHours(0.01);
  await other.client.json('POST check');
  await settle();
  expect((await larder('run', folder, '--all', '--json')).data.status).toBe('busy');
  expect(fetched()).toEqual(['p1', 'p2']);
  expect(await other.view()).toMatchObject({ fetching: 'waiting' });
  passHours(0.01);
  release();
  expect(await second).toMatchObject({ state: 'finished', pages: 0 });
  expect((await other.rows('fetches')).length).toBe(7);
  // Only the first page was fetched before the check was asked for.
  expect(fetched()).toEqual(['p3', 'p1']);
});

test('a tab waits for the command, and leaves out what that has fetched meanwhile', async () => {
  const { browser, shop, fetched, passHours, settle } = await openPaired();
  const release = shop.hold('p2');
  passHours(6);
  const checking = settle();
  await until(() => shop.hits.includes('/products/p2'));
  const running = browser.fetching.run('id', 'f', true);
  await until(() => browser.requests.some((one) => one.startsWith('POST lease')));
  await browser.store.createCollection('new', 'made meanwhile');
  await browser.poll();
  expect(await browser.view()).toMatchObject({ isInStep: true, fetching: 'waiting' });
  passHours(0.01);
  release();
  await checking;
  expect(await running).toMatchObject({ state: 'finished', pages: 1 });
  expect(fetched()).toEqual([...ALL, 'p1']);
});

test('the command fetches only what a closed tab left, and the tab does not resume with it', async () => {
  const served = await openCommand();
  const { openBrowser, shop, fetched, command } = served;
  served.losesReply = (address) => /lease-log.*offset=0/.test(address);
  const browser = await openBrowser();
  await browser.schedule();
  await browser.pair();
  expect(await browser.view()).toMatchObject({ unstarted: 1, command: { schedules: {} } });
  const release = shop.hold('p2');
  await browser.fetching.start('id', 'f', true);
  await until(() => shop.hits.includes('/products/p2'));
  expect(fetched()).toEqual(['p1', 'p2']);
  browser.close();
  release();
  await until(() => command.scheduler.status().fetchers.f?.run?.state === 'finished');
  expect(fetched()).toEqual(['p2', 'p3']);

  const again = await openBrowser(browser);
  expect(await again.fetching.run('id', 'f')).toMatchObject({ state: 'finished', everything: true });
  expect(fetched()).toEqual([]);
  expect((await again.rows('fetches')).length).toBe(3);
});

test('a pause holds a schedule back until any browser starts a run, and unticking ends it', async () => {
  const { browser, shop, fetched, passHours, settle, openBrowser } = await openPaired();
  const release = shop.hold('p1');
  await browser.fetching.start('id', 'f', true);
  await until(() => shop.hits.includes('/products/p1'));
  await browser.fetching.halt('f', 'paused');
  release();
  const other = await openBrowser();
  await other.pair();
  await other.poll();
  passHours(6);
  await settle();
  expect(fetched()).toEqual(['p1']);
  expect((await other.view()).command.schedules.f.notBefore).toBe(PAUSED);

  await other.fetching.run('id', 'f');
  await browser.poll();
  expect((await browser.fetching.viewRun('f')).state).toBe('finished');
  passHours(6);
  await settle();
  expect(fetched()).toEqual([...ALL, ...ALL]);

  await browser.fetching.setScheduled('f', false);
  expect(await browser.view()).toMatchObject({ isInStep: false });
  await browser.poll();
  passHours(6);
  await settle();
  expect(fetched()).toEqual([]);
});

test('schedules are taken back from a stopped command, which hears of it later', async () => {
  const served = await openPaired();
  const { browser, fetched, passHours, settle, home } = served;
  await served.halt();
  await browser.takeBack();
  expect(await browser.view()).toMatchObject({ isPaired: false, isStopped: false });
  passHours(6);
  await browser.poll();
  await until(async () => (await browser.fetching.viewRun('f')).state === 'finished');
  served.isStopped = false;
  await browser.poll();
  served.command.scheduler.start();
  await settle();
  expect(fetched()).toEqual(ALL);
  expect(await home.readJson('pairing.json')).toMatchObject({ isPaired: false });
  expect(await browser.fetching.list('id')).toMatchObject([{ isScheduled: true }]);
});

test('a long run, in the command or a tab, keeps no alert and no other schedule waiting', async () => {
  const { browser, shop, hook, passHours, settle, command } = await openPaired();
  const slowShop = await started(startShop());
  const fetcher = { name: 'slow', delaySeconds: 0, concurrency: 1, schedule: { mode: 'interval', hours: 6 } };
  await browser.fetching.save('id', { id: 'slow', fetcher, urls: ALL.map(slowShop.urlOf) });
  await browser.fetching.run('id', 'slow');
  await browser.setWebhook({ address: hook.origin });
  await settle();
  const asked = (page) => slowShop.hits.filter((path) => path.endsWith(page)).length;

  let release = slowShop.hold('p2');
  shop.products.p1.price = '8.00';
  passHours(6);
  const checking = command.scheduler.tick();
  await until(() => asked('p2') === 2);
  expect(hook.calls).toHaveLength(1);
  shop.products.p1.price = '6.00';
  passHours(6);
  await checking;
  release();
  await settle();
  expect(hook.calls).toHaveLength(2);

  await browser.fetching.setScheduled('slow', false);
  slowShop.hits.length = 0;
  release = slowShop.hold('p2');
  passHours(0.01);
  const running = browser.fetching.run('id', 'slow', true);
  await until(() => asked('p2') === 1);
  shop.products.p1.price = '4.00';
  passHours(6);
  await browser.poll();
  await until(() => asked('p2') === 2);
  expect(hook.calls).toHaveLength(3);
  release();
  expect(await running).toMatchObject({ state: 'finished', outcomes: { ok: 3 } });
  expect(ALL.map(asked)).toEqual([1, 2, 1]);
});

test('a list that is watched during a long run does not keep the run and the command waiting for each other', async () => {
  const { openBrowser, shop, passHours } = await openCommand();
  const listed = await started(startShop({ size: 15 }));
  const browser = await openBrowser();
  const { fetching } = browser;
  await browser.store.createCollection('id', 'shop');
  const watch = async (url) => {
    await fetching.previewLink(url, 'id');
    return fetching.watch('id', [{ url }]);
  };
  const id = await watch(shop.urlOf('p1'));
  await browser.pair();
  const release = shop.hold('p1');
  passHours(1);
  const running = fetching.run('id', id, true);
  await until(() => shop.hits.filter((path) => path.endsWith('p1')).length === 2);
  await watch(`${listed.origin}/`);
  passHours(0.2);
  await browser.poll();
  release();
  expect(await running).toMatchObject({ state: 'finished' });
  await until(async () => (await fetching.listWatched('id'))[1].products === 15);
  await until(async () => (await browser.view()).fetching === 'no');
});
