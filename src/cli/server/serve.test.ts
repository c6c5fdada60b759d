import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startApify } from '../../../e2e/support/providers/apify.ts';
import { listen } from '../../../e2e/support/providers/loopback.ts';
import { pullApifyDataset } from '../../fetch/providers/apify.ts';
import { hasRelay } from '../../fetch/providers/relayed.ts';
import { SERVICES } from '../../fetch/providers/services.ts';
import { bench, networkOf, PAID, started } from '../../fetch/providers/testing/bench.ts';
import { site } from './serve.ts';

const folder = mkdtempSync(join(tmpdir(), 'larder-site-'));
for (const name of ['index.html', 'store.js']) writeFileSync(join(folder, name), '');
afterAll(() => rmSync(folder, { recursive: true }));

const OWN = { 'Sec-Fetch-Site': 'same-origin' };

/** The command's site, with `server` in place of every provider, and the network of its page. */
async function appBefore(server) {
  const origins = Object.fromEntries(Object.keys(SERVICES).map((id) => [id, server.origin]));
  const { origin } = await started(listen(site(folder, () => {}, origins)));
  const send = (url, init) => networkOf().fetch(url, { ...init, headers: { ...init.headers, ...OWN } });
  const ask = async (path, headers = OWN, method = 'GET') => {
    const [response] = await once(request(origin, { path, headers, method }).end(), 'response');
    return response.resume();
  };
  return { origin, ask, network: networkOf({}, { fetch: send, app: `${origin}/#/fetch` }) };
}

test.each(PAID)('%s answers through the relay as it does without', async (provider) => {
  const { shop, server, open, get } = await bench(provider);
  const { network } = await appBefore(server);
  const relayed = open({ relay: true }, network);
  shop.products.p2.status = 403;
  for (const sku of ['p1', 'p2', 'gone']) expect(await relayed(sku)).toEqual(await get(sku));
  expect(server.calls.filter(({ url }) => url.href.includes(server.key))).toEqual([]);
  expect(await open({ relay: true, key: 'wrong-key' }, network)('p1')).toMatchObject({ isFatal: true });

  server.next.push({ status: 307, headers: { Location: shop.urlOf('p1') } });
  expect([(await relayed('p1')).note, shop.calls]).toEqual([expect.stringContaining('redirect'), []]);
  server.stop();
  expect((await relayed('p1')).note).toMatch(/could not be reached: the relay/);
});

test('an Apify dataset comes through the relay', async () => {
  const server = await started(startApify([{ id: 'a', modifiedAt: '2026-01-01T00:00:00Z', lines: ['{}'] }]));
  const { network } = await appBefore(server);
  const file = await pullApifyDataset('a', { relay: true }, network, new AbortController());
  expect(await file.text()).toBe('{}\n');
});

test('a static host is found to have no relay before it sees a key', async () => {
  const { shop: host, server, network, open } = await bench('scrapingbee');
  const hosted = { ...network, app: `${host.origin}/tools/larder/` };
  expect(await open({ relay: true }, hosted)('p1')).toMatchObject({
    isFatal: true,
    note: expect.stringContaining('no relay'),
  });
  expect(host.hits).toEqual(['/tools/larder/relay/']);
  expect(JSON.stringify(host.calls)).not.toContain(server.key);
  expect([await hasRelay(hosted), await hasRelay((await appBefore(server)).network)]).toEqual([false, true]);
});

test("the relay refuses all but its own page, and all but Larder's calls", async () => {
  const { server } = await bench('scrapingbee');
  const { origin, ask } = await appBefore(server);
  const statusOf = async (...call) => (await ask(...call)).statusCode;
  const rebound = `other.example:${new URL(origin).port}`;
  for (const headers of [
    {},
    { 'Sec-Fetch-Site': 'same-site' },
    { 'Sec-Fetch-Site': 'cross-site' },
    { ...OWN, Origin: 'https://other.example' },
    { ...OWN, Host: rebound, Origin: `http://${rebound}` },
    { ...OWN, 'Sec-Fetch-Dest': 'document' },
  ])
    expect(await statusOf('/relay/scrapingbee/api/v1/', headers)).toBe(403);
  for (const path of ['constructor/', 'scrapingbee/api/v1/usage', 'apify/v2/datasets/../items', 'apify@x/v2'])
    expect(await statusOf(`/relay/${path}`)).toBe(404);
  expect(await statusOf('/relay/apify/v2/datasets/a', OWN, 'DELETE')).toBe(404);
  expect(await statusOf('/relay/firecrawl/v2/scrape', { ...OWN, 'Content-Length': 2e6 }, 'POST')).toBe(413);
  expect(server.calls).toEqual([]);
});

test('the relay passes on only what is needed, and no reply that a browser would run', async () => {
  const { server } = await bench('scrapingbee');
  const { origin, ask } = await appBefore(server);
  const sent = { 'Content-Type': 'text/html', 'Set-Cookie': 'a=1', 'Spb-cost': '5' };
  server.next.push({ status: 200, headers: sent, body: '<h1>A page</h1>' });
  const { headers } = await ask('/relay/scrapingbee/api/v1/', { ...OWN, Origin: origin, Cookie: 'b=2' });
  expect(headers).toMatchObject({ 'content-type': 'application/octet-stream', 'spb-cost': '5' });
  expect(headers['content-security-policy']).toContain('sandbox');
  const { cookie, origin: forwarded } = server.calls[0].headers;
  expect([headers['set-cookie'], headers['access-control-allow-origin'], cookie, forwarded].join('')).toBe(
    '',
  );
});

test('a worker may connect anywhere, and the page may not', async () => {
  const { ask } = await appBefore((await bench('firecrawl')).server);
  const connections = async (path) =>
    /connect-src ([^;]+)/.exec((await ask(path)).headers['content-security-policy'])[1];
  expect(await connections('/store.js')).toBe("'self' https: http:");
  expect(await connections('/?x=.js')).toBe("'self' https://api.frankfurter.dev");
});
