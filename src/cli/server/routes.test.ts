import { once } from 'node:events';
import { chmod, mkdir, open, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { connect } from 'node:net';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../../e2e/support/providers/loopback.ts';
import { startShop } from '../../../e2e/support/providers/shop.ts';
import { fetcherSchema } from '../../core/fetching/fetcher.ts';
import { CommandClient } from '../../fetch/command/client.ts';
import { connectionCalls } from '../../fetch/command/connection.ts';
import { openProvider } from '../../fetch/providers/open-provider.ts';
import { networkOf, started } from '../../fetch/providers/testing/bench.ts';
import { guardedNetwork } from '../node/network.ts';
import { testFolder } from '../testing/in-process.ts';
import { linkFor } from './link.ts';
import { pageRoutes } from './pages.ts';
import { PrivateFolder } from './private-folder.ts';
import { commandRoutes } from './routes.ts';
import { Secret } from './secret.ts';
import { listenOnLoopback, site } from './serve.ts';

/** The command, and a browser that has not yet opened its link. */
async function serving(settingsName = 'settings') {
  const { root } = await testFolder();
  const folder = new PrivateFolder(join(root, settingsName));
  const secret = new Secret(folder);
  const routes = {
    ...pageRoutes(guardedNetwork()),
    'PUT echo': { mostBytes: 4, answer: ({ body }) => text(body) },
  };
  const server = await started(listen(site(join(root, 'app'), commandRoutes(secret, routes))));
  const port = Number(new URL(server.origin).port);
  const app = `${server.origin}/`;
  const remembered = {};
  const settings = {
    get: async (name) => remembered[name],
    update: async (name, change) => void Object.assign(remembered, { [name]: change() }),
  };
  const browser = connectionCalls({ settings, announceChange() {} }, app);
  const ask = async (route, headers = {}, body?) => {
    const [method, name] = route.split(' ');
    const [response] = await once(
      request(`${app}command/${name}`, { method, headers }).end(body),
      'response',
    );
    return Object.assign(response, { body: await text(response) });
  };
  const state = async () => (await browser.status()).state;
  const command = new CommandClient(settings, app);
  return { root, folder, secret, server, port, app, remembered, browser, command, ask, state };
}

async function connected(settings = {}) {
  const served = await serving();
  await served.browser.connect(await served.secret.newCode(served.port));
  const shop = await started(startShop());
  const refusing = () => Promise.reject(new TypeError('Failed to fetch'));
  const network = networkOf({}, { app: served.app, command: served.command, fetchPage: refusing });
  const privateHosts = [new URL(shop.origin).host];
  const get = (sku, changes = {}, through = network) => {
    const fetcher = fetcherSchema.parse({
      name: 'a',
      delaySeconds: 0,
      privateHosts,
      ...settings,
      ...changes,
    });
    return openProvider(
      fetcher,
      { key: 'key' },
      through,
    )({ url: shop.urlOf(sku), tier: 0 }, new AbortController().signal);
  };
  return {
    ...served,
    shop,
    network,
    get,
    privateHosts,
    own: { Authorization: `Bearer ${served.remembered.commandSecret}` },
  };
}

test('a code connects once, on its own port and within an hour, even across a restart', async () => {
  const { secret, folder, port, browser, state, remembered } = await serving();
  const code = await secret.newCode(port);
  const forged = code.replace(/^\w+/, 'zzzzzzzz');
  for (const wrong of [forged, await secret.newCode(port + 1), 'a', 'ą b'])
    await expect(browser.connect(wrong)).rejects.toThrow('This link');
  expect(await state()).toBe('not connected');
  await browser.connect(code);
  await browser.connect(code);
  expect([await state(), code.includes(remembered.commandSecret)]).toEqual(['connected', false]);
  expect(await new Secret(new PrivateFolder(folder.path)).trade(code, port)).toBeUndefined();

  const [raced, late] = [await secret.newCode(port), await secret.newCode(port)];
  expect((await Promise.all([1, 2].map(() => secret.trade(raced, port)))).filter(Boolean)).toHaveLength(1);
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_001);
  expect(await secret.trade(late, port)).toBeUndefined();
});

test("the secret is its owner's alone, and is replaced once it is deleted or others could read it", async () => {
  const { folder, secret, port, browser, state } = await connected();
  const file = join(folder.path, 'secret');
  const modes = () => Promise.all([folder.path, file].map(async (path) => (await stat(path)).mode & 0o777));
  expect([await modes(), await readdir(folder.path)]).toEqual([
    [0o700, 0o600],
    ['secret', 'used-links.json'],
  ]);
  for (const spoil of [() => rm(file), () => chmod(file, 0o644), () => writeFile(file, '')]) {
    await Promise.all([spoil(), chmod(folder.path, 0o755)]);
    expect([await state(), await modes()]).toEqual(['not connected', [0o700, 0o600]]);
    await browser.connect(await secret.newCode(port));
  }
  vi.spyOn(process, 'getuid').mockReturnValue(process.getuid() + 1);
  expect((await browser.status()).problem).toContain('belongs to another user');
});

test('two commands that start at once make one secret', async () => {
  const { folder } = await serving();
  const secrets = [1, 2, 3].map(() => new Secret(new PrivateFolder(folder.path)));
  for (const code of await Promise.all(secrets.map((secret) => secret.newCode(1))))
    expect(await secrets[0].trade(code, 1)).toBe(await readFile(join(folder.path, 'secret'), 'utf8'));
});

test.each([
  ['larder.json/settings', 'ENOTDIR'],
  ['home/settings', 'inside a larder folder'],
])('with its settings in %s, the command says why nobody can connect', async (name, reason) => {
  const { root, browser, secret, port } = await serving(name);
  await Promise.all([
    writeFile(join(root, 'larder.json'), '{}'),
    reason !== 'ENOTDIR' && mkdir(join(root, 'journal')),
  ]);
  expect(await browser.status()).toEqual({
    state: 'not connected',
    problem: expect.stringContaining(reason),
  });
  expect(await linkFor(secret, port)).toEqual({ reason: expect.stringContaining(reason) });
});

test('no link is written to a file that others can read', async () => {
  const { root, secret } = await serving();
  const log = await open(join(root, 'log'), 'w', 0o600);
  onTestFinished(() => log.close());
  expect((await linkFor(secret, 80, log.fd)).link).toMatch(/^http:\/\/localhost:80\/#\/connect\/[\w-]+$/);
  await log.chmod(0o640);
  expect(await linkFor(secret, 80, log.fd)).toEqual({ reason: expect.stringContaining('Others can read') });
});

test("no link is written to systemd's journal", async () => {
  const { secret } = await serving();
  const stream = await open(devNull, 'w');
  onTestFinished(() => stream.close());
  expect((await linkFor(secret, 80, stream.fd)).link).toBeDefined();
  const { dev, ino } = await stream.stat();
  vi.stubEnv('JOURNAL_STREAM', `${dev}:${ino}`);
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await linkFor(secret, 80, stream.fd)).link).toBeUndefined();
});

test('another user, another site and a rebound name are each refused, on every route', async () => {
  const { ask, own, shop, port, secret, privateHosts } = await connected();
  const call = JSON.stringify({ url: shop.urlOf('p1'), delaySeconds: 0, privateHosts, elapsedMs: 0 });
  const code = { Authorization: `Bearer ${await secret.newCode(port)}` };
  for (const headers of [{}, { Authorization: 'Bearer ' }, { Authorization: `${own.Authorization}x` }, code])
    for (const route of ['POST page', 'PUT echo', 'POST unknown'])
      expect((await ask(route, { ...headers, 'Sec-Fetch-Site': 'same-origin' }, call)).statusCode).toBe(401);
  for (const foreign of [
    { Origin: 'https://other.example' },
    { Origin: `http://127.0.0.1:${port + 1}` },
    { Origin: 'null' },
    { 'Sec-Fetch-Site': 'cross-site' },
    { 'Sec-Fetch-Site': 'same-site' },
    { 'Sec-Fetch-Dest': 'iframe' },
    { Host: `other.example:${port}`, Origin: `http://other.example:${port}` },
    { Host: `localhost.other.example:${port}` },
  ]) {
    const replies = [
      await ask('POST page', { ...own, ...foreign }, call),
      await ask('POST connect', { ...code, ...foreign }),
      await ask('OPTIONS page', foreign),
    ];
    expect(replies.map(({ statusCode }) => statusCode)).toEqual([403, 403, 403]);
    expect(replies.flatMap(({ rawHeaders }) => rawHeaders).join()).not.toMatch(/access-control/i);
  }
  expect(shop.hits).toEqual([]);
  const { body, headers } = await ask('POST page', own, call);
  expect([body, headers['content-type'], headers['content-security-policy']]).toEqual([
    expect.stringContaining('Product 1'),
    'application/octet-stream',
    expect.stringContaining('sandbox'),
  ]);
});

test('a request that is too long or malformed is refused, and the command goes on', async () => {
  const { ask, own, port, state } = await connected();
  const statusOf = async (route, body, more = {}) => (await ask(route, { ...own, ...more }, body)).statusCode;
  expect([
    await statusOf('PUT echo', '1234'),
    await statusOf('PUT echo', '12345'),
    await statusOf('PUT echo', '1', { 'Transfer-Encoding': 'chunked' }),
    await statusOf('POST page', '{'),
    await statusOf('POST page', '{"url": 1}'),
    await statusOf('POST constructor', ''),
  ]).toEqual([200, 413, 413, 400, 400, 404]);
  const head = `HTTP/1.1\r\nHost: localhost:${port}\r\nAuthorization: ${own.Authorization}\r\n`;
  for (const sent of [
    'nonsense',
    `GET /%E0%A4%A ${head}\r\n`,
    `GET /%00 ${head}\r\n`,
    `GET //[ ${head}\r\n`,
    `PUT /command/echo ${head}Content-Length: 4\r\n\r\n1`,
  ])
    await once(connect(port, '127.0.0.1').end(sent).resume(), 'close');
  expect(await state()).toBe('connected');
});

test('the command takes both loopback addresses, or neither', async () => {
  const { server, port } = await serving();
  await expect(listenOnLoopback(() => {}, port)).rejects.toThrow('EADDRINUSE');
  server.stop();
  const [first, second] = await listenOnLoopback(() => {}, port);
  expect([first.address().address, second?.address().address ?? '::1']).toEqual(['127.0.0.1', '::1']);
  first.close();
  if (!second) return;
  await expect(listenOnLoopback(() => {}, port)).rejects.toThrow('EADDRINUSE');
  second.close();
  for (const freed of await listenOnLoopback(() => {}, port)) freed.close();
});

test('a page comes through the command with its address, status, charset and Retry-After', async () => {
  const { shop, get } = await connected();
  Object.assign(shop.products.p1, { status: 301, headers: { Location: 'p2' } });
  Object.assign(shop.products.p2, {
    html: Buffer.from('\x80 5', 'latin1'),
    headers: { 'Content-Type': 'text/html; charset=windows-1252' },
  });
  Object.assign(shop.products.p3, { status: 429, headers: { 'Retry-After': '120' } });
  expect(await Promise.all(['p1', 'p3', '../private/a'].map((sku) => get(sku)))).toMatchObject([
    { status: 200, html: '€ 5', finalUrl: shop.urlOf('p2') },
    { status: 429, failure: 'rate limited', retryAfterMs: 120_000 },
    { note: expect.stringContaining('robots.txt forbids') },
  ]);
  expect(shop.hits.toSorted()).toEqual(['/products/p1', '/products/p2', '/products/p3', '/robots.txt']);
});

test("a host's long delay holds across fetchers and redirects, and is sat out in the browser", async () => {
  const { shop, get, network } = await connected();
  shop.robots.body = 'User-agent: *\nCrawl-delay: 30';
  let now = performance.now();
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const waits = [];
  const wait = async (milliseconds) => {
    waits.push([Math.round(milliseconds / 1000), shop.hits.length]);
    now += milliseconds + 1;
  };
  for (const sku of ['p1', 'p2'])
    expect(await get(sku, {}, { ...network, wait })).toMatchObject({ status: 200 });
  expect(waits).toEqual([[30, 2]]);

  const redirect = (sku, Location) =>
    Object.assign(shop.products[sku], { status: 302, headers: { Location } });
  redirect('p3', 'p1');
  expect(await get('p3', {}, { ...network, wait })).toMatchObject({ finalUrl: shop.urlOf('p1') });
  expect(waits.slice(1)).toEqual([
    [30, 3],
    [30, 4],
  ]);
  redirect('p1', 'p3');
  expect((await get('p3', {}, { ...network, wait })).note).toContain('redirects more than 10 times');
});

test('a private host that was not asked for is refused, through a provider and with the command stopped too', async () => {
  const { shop, get, server, privateHosts } = await connected({ privateHosts: [] });
  const refusals = async () =>
    [await get('p1'), await get('p1', { provider: 'firecrawl' })].map(({ refusedHost }) => refusedHost);
  expect(await refusals()).toEqual([...privateHosts, ...privateHosts]);
  server.stop();
  expect([await refusals(), shop.hits]).toEqual([[...privateHosts, ...privateHosts], []]);
});

test('with the command stopped the browser fetches, and a failure is not held against the page', async () => {
  const { get, server, network, state } = await connected();
  server.stop();
  expect(await state()).toBe('not running');
  expect(await get('p1')).toMatchObject({
    failure: 'interrupted',
    note: expect.stringContaining('command is stopped'),
  });
  expect(await get('p1', {}, { ...network, fetchPage: network.fetch })).toMatchObject({ status: 200 });
});
