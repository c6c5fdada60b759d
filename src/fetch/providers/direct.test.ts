import { expect, test, vi } from 'vitest';
import { startShop } from '../../../e2e/support/providers/shop.ts';
import { LarderError } from '../../core/errors.ts';
import { RecentHosts } from './hosts.ts';
import { wait } from './network.ts';
import { APP, bench, started } from './testing/bench.ts';

const FORBIDDEN = { failure: 'blocked', isFinal: true, note: expect.stringContaining('robots.txt forbids') };

test('robots.txt is read once, and the group that names Larder counts', async () => {
  const { shop, get } = await bench('direct');
  shop.robots.body = 'User-agent: *\nDisallow: /\n\nUser-agent: larder\nDisallow: /*2$';
  const replies = await Promise.all(['p1', 'p2', 'p3'].map((sku) => get(sku)));
  expect(replies).toMatchObject([{ status: 200 }, FORBIDDEN, { status: 200 }]);
  expect(shop.hits.toSorted()).toEqual(['/products/p1', '/products/p3', '/robots.txt']);
});

test.each([
  ['/*?filter[size]=', '/?filter[size]=m'],
  ['/*?filter[size]=', '/?filter%5bsize%5d=m'],
  ['/*?filter%5Bsize%5D=', '/?filter[size]=m'],
  ['/a|b', '/a|b'],
  ['/*?q=a|b', '/?q=a%7Cb'],
  ['/%7Eann/', '/~ann/1'],
  ['/~ann/', '/%7eann/1'],
  ['/café', '/caf%C3%A9'],
  ["/*?q=o'clock", "/?q=o'clock"],
  ['/a%2Ab', '/a*b'],
])('the rule %s forbids %s', async (rule, path) => {
  const { shop, get } = await bench('direct');
  shop.robots.body = `User-agent: *\nDisallow: ${rule}`;
  expect(await get(shop.origin + path)).toMatchObject(FORBIDDEN);
  expect(await get('p1')).toMatchObject({ status: 200 });
});

test('no robots.txt allows every page, and a failing one none', async () => {
  const { shop, open } = await bench('direct');
  shop.robots = { status: 503 };
  expect(await open()('p1')).toMatchObject({ failure: 'provider error', isFinal: true, status: null });
  expect(shop.hits).toEqual(['/robots.txt']);
  for (const status of [403, 404]) {
    shop.robots = { status, body: 'User-agent: *\nDisallow: /' };
    expect(await open()('p1')).toMatchObject({ status: 200 });
  }
});

test("a redirect is followed only if its target's robots.txt allows it", async () => {
  const { shop, get, open, network } = await bench('direct');
  const other = await started(startShop());
  other.robots.body = 'User-agent: *\nDisallow: /';
  Object.assign(shop.products.p1, { status: 302, headers: { Location: other.urlOf('p1') } });
  expect([await get('p1'), other.hits]).toMatchObject([FORBIDDEN, ['/robots.txt']]);
  // A browser has followed it by then.
  expect(await open({}, { ...network, app: APP })('p1')).toMatchObject(FORBIDDEN);
});

test('a redirect to no web page, or without end, is refused', async () => {
  const { shop, get } = await bench('direct');
  Object.assign(shop.products.p1, { status: 302, headers: { Location: 'data:text/html,Hello' } });
  Object.assign(shop.products.p2, { status: 307, headers: { Location: 'p2' } });
  expect((await get('p1')).note).toContain('other than a web page');
  expect((await get('p2')).note).toContain('more than 10 times');
});

/** A clock that only the test moves. */
function stoppedClock() {
  const clock = { now: 0 };
  vi.spyOn(performance, 'now').mockImplementation(() => clock.now);
  return clock;
}

test('requests to one host go one to a delay, from however many runs at once', async () => {
  const clock = stoppedClock();
  const waiting = [];
  const wait = (milliseconds) => new Promise((end) => waiting.push({ until: clock.now + milliseconds, end }));
  const network = { wait, hosts: new RecentHosts() };
  const { shop, open } = await bench('direct', { fetcher: { delaySeconds: 2 }, network });
  const replies = ['p1', 'p2', 'p3'].map((sku) => open()(sku));
  for (const turn of [1, 2]) {
    await replies[turn - 1];
    clock.now = 2000 * turn;
    expect([shop.hits.length, waiting.map(({ until }) => until)]).toEqual([
      turn + 1,
      Array(3 - turn).fill(clock.now),
    ]);
    for (const { end } of waiting.splice(0)) end();
  }
  await replies[2];
  clock.now += 2000;
  expect([(await open()('p1')).status, waiting]).toEqual([200, []]);
});

test('runs share a robots.txt for a minute, and never a failure to read it', async () => {
  const clock = stoppedClock();
  const { shop, open } = await bench('direct', { network: { hosts: new RecentHosts() } });
  const after = async (milliseconds, get?) => {
    clock.now += milliseconds;
    return (await (get ?? open())('p1')).failure;
  };
  shop.robots = { status: 503 };
  const failed = open();
  expect(await after(0, failed)).toBe('provider error');
  shop.robots = { status: 404 };
  expect([await after(1, failed), await after(1)]).toEqual(['provider error', undefined]);
  shop.robots = { status: 200, body: 'User-agent: *\nDisallow: /' };
  expect([await after(59_000), await after(2000)]).toEqual([undefined, 'blocked']);
  shop.robots = { status: 404 };
  const long = open();
  expect([await after(120_000, long), await after(3_600_000, long)]).toEqual(['blocked', undefined]);
});

test('a longer Crawl-delay wins, up to an hour', async () => {
  stoppedClock();
  const { shop, network, open, get } = await bench('direct');
  shop.robots.body = 'User-agent: *\nCrawl-delay: 5';
  await Promise.all([get('p1'), get('p2')]);
  expect(network.waits).toEqual([5000]);
  shop.robots.body = 'User-agent: *\nCrawl-delay: 9999999';
  expect(await open()('p1')).toMatchObject({ failure: 'blocked', isFinal: true });
});

test('cancelling ends a wait, and does not spoil robots.txt for other pages', async () => {
  const { get } = await bench('direct', { fetcher: { delaySeconds: 3600 }, network: { wait } });
  const [first, later] = [new AbortController(), new AbortController()];
  const replies = Promise.allSettled([get('p1', 0, first.signal), get('p3', 0, later.signal)]);
  first.abort();
  expect(await replies).toMatchObject([{ status: 'rejected' }, { value: { status: 200 } }]);
  const waiting = get('p2', 0, later.signal);
  await new Promise(setImmediate);
  later.abort(new Error('Cancelled'));
  await expect(waiting).rejects.toThrow('Cancelled');
});

test.each([
  ['text/html; charset=ISO-8859-1', '\x80 caf\xe9', '€ café'],
  ['text/html', '<meta charset="euc-kr">\xbf\xf8', '원'],
  ['text/html; charset="utf-8"', '<meta charset="euc-kr">\xe2\x82\xac', '€'],
  ['text/html', `<style>${' '.repeat(9000)}</style><meta charset="euc-kr">\xbf\xf8`, '원'],
  ['text/html; charset=nonsense', '\xe2\x82\xac', '€'],
])('a page served as %s is read in the charset it declares', async (type, bytes, text) => {
  const { shop, get } = await bench('direct');
  Object.assign(shop.products.p1, { html: Buffer.from(bytes, 'latin1'), headers: { 'Content-Type': type } });
  expect((await get('p1')).html).toContain(text);
});

test("a Retry-After date is read by the site's clock", async () => {
  const { shop, get } = await bench('direct');
  const headers = { Date: 'Sat, 01 Jan 2000 00:00:00 GMT', 'Retry-After': 'Sat, 01 Jan 2000 00:01:00 GMT' };
  Object.assign(shop.products.p1, { status: 429, headers });
  expect(await get('p1')).toMatchObject({ retryAfterMs: 60_000 });
});

test('a site that refuses the browser, or that the network forbids, is final but not fatal', async () => {
  const { network, open } = await bench('direct');
  const failing = (error) => open({}, { ...network, app: APP, fetchPage: () => Promise.reject(error) })('p1');
  const blocked = { failure: 'blocked', isFinal: true, status: null, cost: 0 };
  expect(await failing(new LarderError('A private address.'))).toEqual({
    ...blocked,
    note: 'A private address.',
  });
  expect(await failing(new TypeError('Failed to fetch'))).toEqual({
    ...blocked,
    cause: 'cors',
    note: expect.stringMatching(/browser was refused robots.txt.*CORS.*larder run/),
  });
});
