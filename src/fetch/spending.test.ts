import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { json } from '../../e2e/support/providers/loopback.ts';
import { startShop } from '../../e2e/support/providers/shop.ts';
import { runs } from '../core/testing/runs.ts';
import { memoryDatabases } from '../store/platform/wasm-databases.ts';
import { NEVER, started } from './providers/testing/bench.ts';
import { LISTING, openFetcher, until } from './testing/fetching.ts';

/** Opens the larder again, so that it dies at its nth step: a write, the sending of a request, or its reply. */
async function mortal(larder, storage, steps) {
  let left = steps;
  let die = () => {};
  const death = new Promise((resolve) => {
    die = resolve;
  });
  const sent = [];
  async function step() {
    if (left-- > 0) return;
    die();
    await NEVER;
  }
  const stepwise = (object, names) => ({
    ...object,
    ...Object.fromEntries(names.map((name) => [name, (...args) => step().then(() => object[name](...args))])),
  });
  async function fetch(...args) {
    await step();
    const sending = larder.network.fetch(...args);
    sent.push(sending.catch(() => {}));
    return sending.finally(step);
  }
  const files = stepwise(storage.files, ['append', 'write', 'move', 'remove']);
  const opening = larder.reopen(
    { ...storage, files, databases: await memoryDatabases() },
    { ...larder.network, fetch },
  );
  await Promise.race([death, opening.then(({ run }) => run())]);
  await Promise.all(sent);
}

describe('the cap', () => {
  test('holds by the provider’s own count, through kills, failures and dearer pages', async () => {
    const scenario = fc.record({
      cap: fc.integer({ min: 10, max: 400 }),
      concurrency: fc.integer({ min: 1, max: 10 }),
      costs: fc.array(fc.constantFrom(1, 1, 2, 5, 10), { minLength: 1, maxLength: 6 }),
      statuses: fc.array(fc.constantFrom(200, 200, 200, 200, 404, 503, 403), { minLength: 1, maxLength: 9 }),
      kills: fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 4 }),
    });
    const holds = fc.asyncProperty(scenario, async ({ cap, concurrency, costs, statuses, kills }) => {
      const larder = await openFetcher(
        { provider: 'firecrawl', dailyCap: cap, concurrency, keepDays: 0 },
        { size: 40 },
      );
      const { shop, bee: firecrawl, storage } = larder;
      for (const [index, product] of Object.values(shop.products).entries())
        product.status = statuses[index % statuses.length];
      const bills = [];
      firecrawl.costOf = () => bills[bills.push(costs[bills.length % costs.length]) - 1];
      for (const steps of kills) await mortal(larder, storage, steps);
      const last = await larder.reopen({ databases: await memoryDatabases() });
      await last.run();

      // Nothing can foretell a page that is dearer than any whose bill has arrived.
      const attempts = await last.rows('fetches');
      const answered = attempts
        .filter(({ outcome }) => outcome !== 'interrupted')
        .sort((a, b) => a.fetchedAt - b.fetchedAt);
      const known = Math.max(1, ...answered.slice(0, -1).map(({ cost }) => cost));
      const unforeseen = bills.reduce((sum, bill) => sum + Math.max(0, bill - known), 0);
      expect(firecrawl.spent - unforeseen).toBeLessThanOrEqual(cap);
      expect(attempts.length).toBeGreaterThanOrEqual(bills.length);
    });
    await fc.assert(holds, { seed: 15, numRuns: runs(20), endOnFailure: true });
  });

  test('is not passed when every page costs far more than the list says', async () => {
    const { run, bee, forecast } = await openFetcher(
      { provider: 'firecrawl', dailyCap: 30, concurrency: 10 },
      { size: 20 },
    );
    bee.costOf = () => 25;
    expect(await run()).toMatchObject({ state: 'capped', reason: expect.stringContaining('25 credits') });
    await run();
    expect([bee.spent, (await forecast()).cost]).toEqual([25, 19 * 25]);
  });

  test('is shared with a test that is made during a run', async () => {
    const { calls, shop, bee } = await openFetcher({ dailyCap: 2, concurrency: 1 });
    const release = shop.hold('p2');
    const running = calls.run('id', 'f-id');
    await until(() => shop.hits.length === 2);
    const fetcher = { name: 'bee', provider: 'scrapingbee', dailyCap: 2 };
    const testing = calls.test('id', { id: 'f-id', fetcher, urls: [shop.urlOf('p3')] });
    release();
    await expect(testing).rejects.toThrow(/cap of 2/);
    await running;
    expect(bee.spent).toBe(2);
  });
});

describe('a resumed run', () => {
  test('does not pay for URLs that were removed', async () => {
    const { run, save, shop } = await openFetcher({ dailyCap: 1 }, { size: 5 });
    await run();
    await save({ dailyCap: 99, urls: ['p1', 'p4'].map(shop.urlOf) });
    expect(await run()).toMatchObject({ state: 'finished', pages: 2, done: 2 });
    expect(shop.hits).toEqual(['/products/p1', '/products/p4']);
  });

  test.each([
    [{ exclude: ['**/p2'] }, ['/', '/products/p1', '/products/p3']],
    [{ maxPages: 2 }, ['/', '/products/p1']],
    [{ selector: '[rel=next]' }, ['/']],
  ])('nor for links that %j leaves out, then or later', async (follow, hits) => {
    const { run, save, shop, onDay } = await openFetcher({ concurrency: 1 });
    const settings = { urls: [`${shop.origin}/`], rules: LISTING };
    await save({ ...settings, follow: {}, dailyCap: 1 });
    await run();
    await save({ ...settings, follow });
    await run();
    expect(shop.hits).toEqual(hits);
    onDay(2);
    await run();
    expect(shop.hits.slice(hits.length).sort()).toEqual(hits);
  });
});

describe('a site', () => {
  test('that is down is given up after five failures, and others are not', async () => {
    const { run, save, shop } = await openFetcher({}, { size: 20 });
    const other = await started(startShop());
    const urls = [...Object.keys(shop.products).map(shop.urlOf), other.urlOf('p1')];
    await save({ provider: 'direct', concurrency: 1, urls });
    for (const product of Object.values(shop.products)) product.status = 503;
    expect(await run()).toMatchObject({
      ...{ state: 'finished', pages: 21, done: 6, outcomes: { 'provider error': 5, ok: 1 } },
      reason: expect.stringMatching(/^15 pages were left, since 127.0.0.1:\d+ failed 5 times in a row/),
    });
    expect(shop.hits.filter((hit) => hit !== '/robots.txt')).toHaveLength(5);
  });

  test('with a few broken pages at the front has the rest fetched, in that run or the next', async () => {
    const { run, shop, rows } = await openFetcher({}, { size: 12 });
    for (const product of Object.values(shop.products).slice(0, 6)) product.status = 500;
    await run();
    await run();
    expect(await rows('items')).toHaveLength(6);
  });

  test('that fails once has the page tried again, and counted once', async () => {
    const { run, bee } = await openFetcher();
    bee.next.push(json(500, {}));
    expect(await run()).toMatchObject({ pages: 3, done: 3, outcomes: { ok: 3 }, lastNote: undefined });
  });

  test.each([
    [
      'the site',
      ({ shop }) => Object.assign(shop.products.p1, { status: 429, headers: { 'Retry-After': '7200' } }),
    ],
    ['the provider', ({ bee }) => bee.next.push(json(429, {}, { 'Retry-After': '7200' }))],
  ])('is left alone for as long as %s asks, in later runs too', async (_, refuse) => {
    const larder = await openFetcher();
    const { run, bee, onDay, network, shop } = larder;
    refuse(larder);
    expect((await run()).reason).toMatch(/asked to wait until 2024-01-01 10:0\d UTC/);
    shop.products.p1.status = 200;
    onDay(1, 1);
    await (await larder.reopen({ databases: await memoryDatabases() })).run(true);
    expect([bee.calls.length, network.waits]).toEqual([1, []]);
    onDay(1, 3);
    expect((await run()).outcomes).toEqual({ ok: 3 });
  });
});

test('Firecrawl’s rate limit drops no page', async () => {
  const { run, bee, network } = await openFetcher({ provider: 'firecrawl', concurrency: 5 }, { size: 30 });
  const { fetch } = network;
  let inWindow = 0;
  network.fetch = (...args) => {
    if (++inWindow > 10) bee.next.push(json(429, { error: 'Rate limit exceeded, please retry after 53s' }));
    return fetch(...args);
  };
  network.wait = async (milliseconds) => {
    if (milliseconds >= 53_000) inWindow = 0;
  };
  expect((await run()).outcomes).toEqual({ ok: 30 });
});
