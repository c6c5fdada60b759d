import { expect, test } from 'vitest';
import { startFirecrawl } from '../../../e2e/support/providers/firecrawl.ts';
import { fetcherSchema } from '../../core/fetching/fetcher.ts';
import { PROVIDERS } from '../../core/fetching/providers.ts';
import { extractsRemotely } from './open-provider.ts';
import { baseOf, SERVICES } from './services.ts';
import { bench, started } from './testing/bench.ts';

const fields = [
  { name: 'name', selector: 'h1' },
  { name: 'price', selector: '.price' },
];

test('SparkProxy takes plain text rules itself, and renders only when asked', async () => {
  const { server, get } = await bench('sparkproxy', { fetcher: { rules: { fields } } });
  expect(await get('p1')).toEqual({ status: 200, cost: 1, fields: { name: 'Product 1', price: '$10.99' } });
  expect(JSON.parse(server.calls[0].body).render_js).toBe(false);
  expect(await get('gone')).toMatchObject({ failure: 'not found', status: 404 });
});

test.each([
  { rules: { fields: [] } },
  { rules: { each: 'li', fields } },
  { rules: { fields: [...fields, { name: 'url', selector: 'a', attribute: 'href' }] } },
  { rules: { fields: [...fields, { name: 'tags', selector: 'li', list: true }] } },
  { rules: { fields: [{ name: 'all', selector: '' }] } },
  { rules: { fields }, follow: {} },
  { rules: { fields }, provider: 'scrapingbee' },
])('HTML is asked for with %j', (settings) => {
  expect(extractsRemotely(fetcherSchema.parse({ name: 'x', provider: 'sparkproxy', ...settings }))).toBe(
    false,
  );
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
