import { readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { json, loopback } from '../../../e2e/support/providers/loopback.ts';
import { startScrapingBee } from '../../../e2e/support/providers/scrapingbee.ts';
import { startShop } from '../../../e2e/support/providers/shop.ts';
import { DAY } from '../../core/days.ts';
import { started } from '../../fetch/providers/testing/bench.ts';
import { addFetcher, contentsOf } from '../testing/folder.ts';
import { larder, testFolder } from '../testing/in-process.ts';

const START = Date.UTC(2024, 0, 1, 8);

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

async function watched(settings = {}) {
  vi.useFakeTimers({ toFake: ['Date'], now: START, shouldAdvanceTime: true });
  for (const name of ['LARDER_WEBHOOK', 'SCRAPINGBEE_API_KEY']) vi.stubEnv(name, '');
  const { folder, root } = await testFolder();
  const shop = await started(startShop());
  const hook = await started(loopback({ cors: false, preflight: false }, () => ({ status: 204 })));
  await addFetcher(folder, shop, { schedule: { mode: 'interval', hours: 24 }, ...settings });
  const run = (...more) => larder('run', folder, '--json', ...more);
  const runOn = (day, ...more) => {
    vi.setSystemTime(START + (day - 1) * DAY);
    return run('--webhook', `${hook.origin}/secret-path`, ...more);
  };
  return { folder, root, shop, hook, run, runOn };
}

async function withDrop(name = 'Product 1') {
  const watching = await watched();
  watching.shop.products.p1.name = name;
  await watching.runOn(1);
  watching.shop.products.p1.price = '5.00';
  return watching;
}

test('a run fetches what due lists, and then nothing is due', async () => {
  const { folder, shop, run } = await watched();
  expect((await larder('due', folder)).out.split('\n')).toEqual(['p1', 'p2', 'p3'].map(shop.urlOf));
  expect(await run()).toMatchObject({
    status: 0,
    data: { status: 'fetched', runs: [{ outcomes: { ok: 3 } }] },
  });
  expect((await larder('due', folder)).out).toBe('');
  expect(await run()).toMatchObject({ status: 0, data: { status: 'nothing due' } });
  expect(shop.hits).toHaveLength(4);
  expect((await run('--all')).data.runs).toMatchObject([{ outcomes: { ok: 3 } }]);
  expect(await run('--fetcher', 'weekly')).toMatchObject({
    status: 1,
    data: { error: expect.stringContaining('weekly') },
  });
});

test('the status is 1 only when every page fails', async () => {
  const { shop, runOn } = await watched();
  shop.products.p1.status = 403;
  expect((await runOn(1)).status).toBe(0);
  for (const product of Object.values(shop.products)) product.status = 403;
  expect(await runOn(9)).toMatchObject({ status: 1, errors: expect.stringContaining('Every page of daily') });
});

test('LARDER_STATE holds the working state, and a lost one costs no fetch', async () => {
  const { folder, root, shop, run } = await watched();
  await run();
  await rm(join(folder, '.larder'), { recursive: true });
  vi.stubEnv('LARDER_STATE', join(root, 'state'));
  expect((await run()).data.status).toBe('nothing due');
  expect(shop.hits).toHaveLength(4);
  expect((await readdir(join(root, 'state'))).join()).toContain('.db');
  expect(Object.keys(await contentsOf(folder)).join()).not.toContain('.db');
});

test('an alert is sent once, again only if the webhook failed, and not again by another machine', async () => {
  const { folder, shop, hook, runOn } = await withDrop();
  hook.next.push({ status: 500 });
  const failed = await runOn(2);
  expect(failed).toMatchObject({ status: 1, errors: expect.stringContaining('answered 500') });
  expect(failed.out + failed.errors).not.toContain('secret-path');

  expect(await runOn(2.1)).toMatchObject({ status: 0, data: { status: 'nothing due', alertsSent: 1 } });
  await runOn(2.2);
  await rm(join(folder, '.larder'), { recursive: true });
  await runOn(3);
  shop.products.p2.price = '6.00';
  await runOn(4);
  expect(hook.calls.map(({ body }) => JSON.parse(body))).toMatchObject(
    [5, 5, 6].map((price) => ({
      collection: 'shop',
      alerts: [{ price: expect.stringMatching(`^${price}\\b`), currency: 'USD' }],
    })),
  );
  expect(JSON.stringify(await contentsOf(folder))).not.toContain('secret-path');
});

test.each([
  ['json', (body) => JSON.parse(body).alerts[0].text, '<!here> *@everyone*'],
  ['slack', (body) => JSON.parse(body).text, '&lt;!here&gt; *@everyone*'],
  ['discord', (body) => JSON.parse(body).content, '\\<!here\\> \\*\\@everyone\\*'],
  ['ntfy', (body) => body, 'shop: 1 new alert\n'],
])('the %s shape keeps scraped text as text', async (format, textOf, expected) => {
  const { hook, runOn } = await withDrop('&lt;!here> *@everyone*');
  await runOn(2, '--webhook-format', format);
  expect(textOf(hook.calls[0].body)).toContain(expected);
});

test('a key comes from the environment, and is in no file and no error', async () => {
  const { folder, shop, run } = await watched({ provider: 'scrapingbee' });
  const bee = await started(startScrapingBee(shop));
  vi.stubEnv('SCRAPINGBEE_API_URL', bee.origin);
  expect(await run()).toMatchObject({
    status: 1,
    errors: expect.stringContaining('set SCRAPINGBEE_API_KEY'),
  });

  vi.stubEnv('SCRAPINGBEE_API_KEY', bee.key);
  const runAfter = (status) => {
    bee.next.push(json(status, { message: `Trouble with ${bee.key}` }));
    return run();
  };
  const [refused, resumed] = [await runAfter(401), await runAfter(500)];
  expect([refused.status, resumed.status, resumed.data.runs[0].done]).toEqual([1, 0, 3]);
  const files = Object.values(await contentsOf(folder)).map((content) =>
    content.startsWith('\x1f\x8b') ? gunzipSync(Buffer.from(content, 'latin1')).toString() : content,
  );
  const everything = JSON.stringify([refused, resumed, files]);
  expect([everything.includes('Trouble with'), everything.includes(bee.key)]).toEqual([true, false]);
});

async function paid(settings = {}) {
  const watching = await watched({ provider: 'scrapingbee', concurrency: 1, ...settings });
  const bee = await started(startScrapingBee(watching.shop));
  vi.stubEnv('SCRAPINGBEE_API_URL', bee.origin);
  vi.stubEnv('SCRAPINGBEE_API_KEY', bee.key);
  return { ...watching, bee };
}

test('a fetcher with no schedule spends only when it is named', async () => {
  const { folder, run, bee } = await paid({ schedule: { mode: 'manual' } });
  expect(await larder('run', folder, '--all')).toMatchObject({
    status: 0,
    out: expect.stringContaining('--fetcher'),
  });
  expect(bee.calls).toEqual([]);
  await run('--fetcher', 'daily');
  expect(bee.spent).toBe(3);
});

test('a run that has lost its lock sends and writes nothing more', async () => {
  const { folder, shop, run, bee } = await paid();
  const release = shop.hold('p2');
  const suspended = run();
  await expect.poll(() => shop.hits.length).toBe(2);
  shop.products.p2.delay = 0;
  await rm(join(folder, '.larder', 'locks'), { recursive: true });
  expect((await run()).status).toBe(0);
  const before = await contentsOf(folder);
  release();
  expect(await suspended).toMatchObject({ status: 1, errors: expect.stringContaining('took over') });
  expect([shop.hits.join().match(/p\d/g), bee.spent]).toEqual([['p1', 'p2', 'p2', 'p3'], 4]);
  expect(await contentsOf(folder)).toEqual(before);
});

test('a folder that lacks a raw file is refused until the file is there', async () => {
  const { folder, root, run, bee } = await paid();
  const [list] = await readdir(join(folder, 'raw'));
  await run();
  const log = (await readdir(join(folder, 'raw'))).find((name) => name !== list);
  await rename(join(folder, 'raw', log), join(root, log));
  await rm(join(folder, '.larder'), { recursive: true });
  expect(await run()).toMatchObject({
    status: 1,
    data: { error: expect.stringMatching(/incomplete.*daily 2024/) },
  });
  await rename(join(root, log), join(folder, 'raw', log));
  expect([(await run()).data.status, bee.spent]).toEqual(['nothing due', 3]);
});

test('a resumed run that fetches nothing more fails, and so does one whose rules have stopped working', async () => {
  const { shop, runOn } = await paid({ dailyCap: 2, schedule: { mode: 'interval', hours: 100 } });
  expect((await runOn(1)).status).toBe(0);
  shop.products.p3.status = 503;
  expect((await runOn(2)).status).toBe(1);
  for (const sku of ['p1', 'p2'])
    shop.products[sku].html = `<h1>${shop.products[sku].name}</h1>A fine product.`;
  expect(await runOn(9)).toMatchObject({
    status: 1,
    errors: expect.stringContaining('rules have stopped working'),
  });
});
