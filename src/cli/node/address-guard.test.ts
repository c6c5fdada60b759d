import { expect, test } from 'vitest';
import { loopback } from '../../../e2e/support/providers/loopback.ts';
import { started } from '../../fetch/providers/testing/bench.ts';
import { AddressGuard, isPublicAddress } from './address-guard.ts';

/** The test's own server stands for the public web. Nothing ever connects to the address that stands for private. */
const [PUBLIC, PRIVATE] = ['127.0.0.1', '127.0.0.2'];

async function guarded(isPublic = (address) => address === PUBLIC) {
  const server = await started(
    loopback({ cors: false, preflight: false }, () => ({ status: 200, body: 'Hello' })),
  );
  const names = {
    'shop.test': [PUBLIC],
    'cdn.test': [PUBLIC],
    'nas.test': [PRIVATE],
    'both.test': [PUBLIC, PRIVATE],
  };
  const lookups = [];
  const guard = new AddressGuard(isPublic, async (host) => {
    lookups.push(host);
    if (!names[host]) throw new Error('No such name');
    return names[host].map((address) => ({ address, family: 4 }));
  });
  const at = (host) => server.origin.replace(PUBLIC, host);
  const redirect = (Location) => server.next.push({ status: 302, headers: { Location } });
  return { guard, server, lookups, at, redirect };
}

test.each([
  ['shop.test', 'cdn.test', false],
  ['shop.test', 'nas.test', true],
  ['shop.test', 'both.test', true],
  ['both.test', 'nas.test', true],
  ['unknown.test', 'nas.test', true],
  ['nas.test', 'nas.test', false],
  ['nas.test', 'shop.test', false],
])('a link from %s to %s is refused: %s', async (from, to, isRefused) => {
  const { guard, at } = await guarded();
  expect((await guard.refusalOf(at(to), from)) !== undefined).toBe(isRefused);
});

test('redirects are followed among public hosts, each resolved once', async () => {
  const { guard, at, redirect, lookups } = await guarded();
  redirect(`${at('cdn.test')}/a`);
  redirect('b');
  const response = await guard.fetchPage(at('shop.test'));
  expect([response.url, await response.text()]).toEqual([`${at('cdn.test')}/b`, 'Hello']);
  expect(lookups).toEqual(['shop.test', 'cdn.test']);
});

test('a redirect to a private address, to no web page or without end is refused', async () => {
  const { guard, server, at, redirect } = await guarded();
  const get = () => guard.fetchPage(at('shop.test'));
  redirect(at('both.test'));
  await expect(get()).rejects.toThrow('led to the private address both.test');
  redirect('data:text/html,Hello');
  await expect(get()).rejects.toThrow('other than a web page');
  expect(server.calls).toHaveLength(2);
  for (let count = 0; count < 11; count++) redirect('/again');
  await expect(get()).rejects.toThrow('more than 10 times');
});

test('a private page that the user has named is fetched, and may redirect inside', async () => {
  const { guard, at, redirect } = await guarded(() => false);
  redirect(at('cdn.test'));
  expect(await (await guard.fetchPage(at('shop.test'))).text()).toBe('Hello');
});

test('only addresses that the whole internet can reach count as public', () => {
  const own = ['127.0.0.1', '0.0.0.0', '10.1.2.3', '172.16.0.1', '192.168.1.1', '100.64.0.1', '169.254.1.1'];
  expect([...own, '::1', 'fd00::1', 'fe80::1', '::ffff:10.1.2.3'].filter(isPublicAddress)).toEqual([]);
  expect(['172.32.0.1', '::ffff:172.32.0.1', '2a00::1'].every(isPublicAddress)).toBe(true);
});
