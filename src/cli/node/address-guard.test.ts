import { expect, test, vi } from 'vitest';
import { loopback } from '../../../e2e/support/providers/loopback.ts';
import { direct } from '../../fetch/providers/direct.ts';
import { started } from '../../fetch/providers/testing/bench.ts';
import { AddressGuard, isLinkLocalAddress, isPublicAddress } from './address-guard.ts';
import { guardedNetwork } from './network.ts';

/** Every name leads to the test's own server. It counts as private if the name also has the address in `PRIVATE`. */
const PUBLIC = ['127.0.0.1'];
const PRIVATE = [...PUBLIC, 'private'];

async function guarded(isPublic = (address) => address !== 'private') {
  const redirects = {};
  const server = await started(
    loopback({ cors: false, preflight: false }, ({ headers, url }) => {
      const Location = redirects[`http://${headers.host}${url.pathname}`];
      return {
        status: Location ? 302 : 200,
        headers: { Connection: 'close', ...(Location && { Location }) },
        body: 'Hello',
      };
    }),
  );
  const names = { 'shop.test': PUBLIC, 'cdn.test': PUBLIC, 'nas.test': PRIVATE, 'printer.test': PRIVATE };
  const guard = new AddressGuard(isPublic, async (host) => {
    if (!names[host]) throw new Error('No such name');
    return names[host].map((address) => ({ address, family: 4 }));
  });
  const network = guardedNetwork(guard);
  const hostOf = (name) => `${name}:${new URL(server.origin).port}`;
  const at = (name, path = '/') => `http://${hostOf(name)}${path}`;
  const get = (url, ...asked) =>
    direct({ delaySeconds: 0 }, network)(
      { url, tier: 0, privateHosts: asked.map(hostOf) },
      new AbortController().signal,
    );
  const reached = () => [...new Set(server.calls.map(({ headers }) => headers.host.split(':')[0]))];
  return { guard, server, names, redirects, hostOf, at, get, reached };
}

test('a name that leads to a private address is fetched only if asked for, and so is its robots.txt', async () => {
  const { at, get, hostOf, reached } = await guarded();
  expect([(await get(at('nas.test'))).refusedHost, reached()]).toEqual([hostOf('nas.test'), []]);
  expect(await get(at('nas.test'), 'nas.test')).toMatchObject({ html: 'Hello' });
  expect(await get(at('nas.test'), 'printer.test')).toMatchObject({ failure: 'blocked' });
});

test.each([
  ['shop.test', '/'],
  ['shop.test', '/robots.txt'],
  ['printer.test', '/'],
])('%s%s cannot redirect to a private host that was not asked for', async (name, path) => {
  const { at, get, redirects, hostOf, reached } = await guarded();
  redirects[at(name, path)] = at('nas.test');
  expect([(await get(at(name), name)).refusedHost, reached()]).toEqual([hostOf('nas.test'), [name]]);
  expect(await get(at(name), name, 'nas.test')).toMatchObject({ html: 'Hello' });
});

test('a private page may redirect within its host, but not to another port', async () => {
  const { at, get, redirects } = await guarded(() => false);
  const other = await guarded();
  redirects[at('127.0.0.1', '/a')] = 'b';
  redirects[at('127.0.0.1', '/c')] = other.at('127.0.0.1');
  expect(await get(at('127.0.0.1', '/a'), '127.0.0.1')).toMatchObject({ finalUrl: at('127.0.0.1', '/b') });
  expect((await get(at('127.0.0.1', '/c'), '127.0.0.1')).refusedHost).toBe(other.hostOf('127.0.0.1'));
  expect(other.reached()).toEqual([]);
});

test('redirects are followed among public hosts, and a failed lookup is not remembered', async () => {
  const { at, get, redirects, names } = await guarded();
  redirects[at('shop.test')] = at('new.test', '/a');
  expect((await get(at('shop.test'))).note).toContain('No such name');
  names['new.test'] = PUBLIC;
  expect(await get(at('shop.test'))).toMatchObject({ html: 'Hello', finalUrl: at('new.test', '/a') });
});

test('the connection itself is checked, whatever was found before', async () => {
  const { guard, at, reached } = await guarded(() => false);
  for (const name of ['shop.test', '127.0.0.1'])
    await expect(guard.fetchPage(at(name))).rejects.toThrow('is a private address');
  expect(reached()).toEqual([]);
});

test('a listed name that was public cannot turn private for two hours', async () => {
  const { at, get, names } = await guarded();
  await get(at('shop.test'), 'shop.test');
  names['shop.test'] = PRIVATE;
  expect((await get(at('shop.test'), 'shop.test')).note).toContain('was public');
  vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 7_200_000);
  expect(await get(at('shop.test'), 'shop.test')).toMatchObject({ html: 'Hello' });
});

test("a scrape's only host may be private, but not link-local, even if it turns so", async () => {
  const { at, reached } = await guarded();
  const [own, linkLocal] = [
    { address: '127.0.0.1', family: 4 },
    { address: 'link-local', family: 4 },
  ];
  let found = [own, { ...linkLocal, family: 6 }];
  const guardIf = (isLinkLocal) =>
    new AddressGuard(
      () => false,
      async () => found,
      isLinkLocal,
    ).soleHostGuard;
  const { covers, fetchPage } = guardIf((address) => address === 'link-local');
  expect([await covers(at('nas.test')), (await fetchPage(at('nas.test'))).status]).toEqual([true, 200]);
  found = [own, linkLocal];
  expect([await covers(at('new.test')), await guardIf(() => true).covers(at('127.0.0.1'))]).toEqual([
    false,
    false,
  ]);
  await expect(fetchPage(at('new.test'))).rejects.toThrow('is a private address');
  expect(reached()).toEqual(['nas.test']);
});

test('a NAT64 address is judged by the IPv4 address within it', () => {
  const addresses = [
    '64:ff9b::172.32.0.1',
    '64:ff9b::10.1.2.3',
    '64:ff9b::169.254.1.1',
    '64:ff9b:1::172.32.0.1',
  ];
  expect(addresses.map(isPublicAddress)).toEqual([true, false, false, false]);
  expect(addresses.map(isLinkLocalAddress)).toEqual([false, false, true, false]);
  expect(['169.254.1.1', '::ffff:169.254.1.1', 'fe80::1'].every(isLinkLocalAddress)).toBe(true);
});

test('only addresses that the whole internet can reach count as public', () => {
  const own = ['127.0.0.1', '0.0.0.0', '10.1.2.3', '172.16.0.1', '192.168.1.1', '100.64.0.1', '169.254.1.1'];
  expect([...own, '::1', 'fd00::1', 'fe80::1', '::ffff:10.1.2.3'].filter(isPublicAddress)).toEqual([]);
  expect(['172.32.0.1', '::ffff:172.32.0.1', '2a00::1'].every(isPublicAddress)).toBe(true);
});
