import { expect, onTestFinished, test, vi } from 'vitest';
import { startFirecrawl } from '../../../e2e/support/providers/firecrawl.ts';
import { json } from '../../../e2e/support/providers/loopback.ts';
import { PROVIDERS } from '../../core/fetching/providers.ts';
import { baseOf, SERVICES } from './services.ts';
import { bench, started } from './testing/bench.ts';

const fields = [
  { name: 'name', selector: 'h1' },
  { name: 'price', selector: '.price' },
];

test('SparkProxy is asked for the page, and renders only when asked', async () => {
  const { server, get } = await bench('sparkproxy', { fetcher: { rules: { fields } } });
  expect(await get('p1')).toMatchObject({ status: 200, html: expect.stringContaining('<h1>Product 1') });
  const asked = JSON.parse(server.calls[0].body);
  expect([asked.render_js, asked.extract_rules]).toEqual([false, undefined]);
});

test.each([false, true])('ScrapingBee bills what was estimated, with render %s', async (render) => {
  const { shop, get } = await bench('scrapingbee', { fetcher: { render } });
  const replies = await Promise.all([0, 1, 2].map((tier) => get('p1', tier)));
  expect(replies.map(({ cost }) => cost)).toEqual(PROVIDERS.scrapingbee.costs(render));
  Object.assign(shop.products.p1, { status: 503, headers: { 'Retry-After': '120' } });
  expect(await get('p1')).toMatchObject({ cost: 0, retryAfterMs: 120_000 });
});

test.each(['scrapingbee', 'firecrawl', 'direct'])('%s reports where a redirect ended', async (provider) => {
  const { shop, get } = await bench(provider);
  Object.assign(shop.products.p1, { status: 301, headers: { Location: '/products/p2' } });
  expect(await get('p1')).toMatchObject({ status: 200, finalUrl: shop.urlOf('p2') });
  delete shop.products.p2;
  expect(await get('p1')).toMatchObject({ status: 404, failure: 'not found' });
});

test("Firecrawl's failures cost nothing and delist nothing, even with status 200", async () => {
  const { shop, get } = await bench('firecrawl');
  const failed = { failure: 'provider error', status: null, cost: 0 };
  expect(await get('https://shop.invalid/')).toMatchObject({
    ...failed,
    note: expect.stringContaining('DNS'),
  });
  Object.assign(shop.products.p1, { status: 404, html: '' });
  expect(await get('p1')).toMatchObject(failed);
});

test.each([
  ['Rate limit exceeded. Upgrade your plan or please retry after 53s, resets at noon', 54_000],
  ['Rate limit exceeded', 60_000],
])('Firecrawl’s 429 "%s" means a wait of %i ms', async (error, retryAfterMs) => {
  const { server, get } = await bench('firecrawl');
  server.next.push(json(429, { success: false, error }));
  expect(await get('p1')).toMatchObject({ failure: 'rate limited', retryAfterMs });
});

test('Firecrawl bills a PDF as one page', async () => {
  const { shop, get } = await bench('firecrawl');
  shop.products['manual.pdf'] = shop.products.p1;
  expect((await get('manual.pdf')).cost).toBe(1);
});

test('ScrapingBee’s stealth proxy is given its 140 seconds', async () => {
  const { shop, get } = await bench('scrapingbee');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const release = shop.hold('p1');
  const reply = get('p1', 2);
  while (shop.hits.length === 0) await new Promise(setImmediate);
  vi.advanceTimersByTime(145_000);
  release();
  expect(await reply).toMatchObject({ status: 200, cost: 75 });
});

test('a self-hosted Firecrawl is free, needs no key, and is never relayed', async () => {
  const { shop, server, network, open } = await bench('firecrawl');
  const own = await started(startFirecrawl(shop, { selfHosted: true }));
  const get = open({ key: undefined, endpoint: own.origin, relay: true }, { ...network, app: server.origin });
  expect(await get('p1')).toMatchObject({ status: 200, cost: 0 });
  expect([own.calls[0].headers.authorization, server.calls]).toEqual([undefined, []]);
  expect(() => open({ key: undefined, endpoint: 'https://api.firecrawl.dev/v2' })).toThrow(/needs a key/);
});

test('a placeholder key does not damage a page', async () => {
  const { server, open } = await bench('firecrawl');
  server.key = '10';
  expect((await open()('p1')).html).toContain('$10.99');
});

test.each([
  ['http://localhost:3002', 'http://localhost:3002'],
  ['http://192.168.1.5:3002/v2/scrape', 'http://192.168.1.5:3002'],
  ['http://[::1]/v2', 'http://[::1]'],
  ['http://nas.local/', 'http://nas.local'],
  ['https://tools.example/fire/', 'https://tools.example/fire'],
  ['https://tools.example/v2x', 'https://tools.example/v2x'],
])('the endpoint %s is taken', (endpoint, base) => {
  expect(baseOf(endpoint, SERVICES.firecrawl)).toBe(base);
});

test.each([
  'http://tools.example',
  'http://10.0.0.1.example',
  'http://172.32.0.1',
  'localhost:3002',
  'https://me:pass@tools.example',
])('the endpoint %s is refused', (endpoint) => {
  expect(() => baseOf(endpoint, SERVICES.firecrawl)).toThrow(/The address for Firecrawl/);
});
