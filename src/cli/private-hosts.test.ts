import { expect, test } from 'vitest';
import { startShop } from '../../e2e/support/providers/shop.ts';
import { started } from '../fetch/providers/testing/bench.ts';
import { openFetching } from './fetching.ts';
import { withLarder } from './open-larder.ts';
import { Terminal } from './terminal.ts';
import { larder, testFolder } from './testing/in-process.ts';

const hostOf = (shop) => new URL(shop.origin).host;
const HOURLY = { name: 'a', delaySeconds: 0, schedule: { mode: 'interval', hours: 1 } };

test('a listed host is asked for, and one that its page links to only once it is allowed', async () => {
  const { folder } = await testFolder();
  const [shop, other] = [await started(startShop()), await started(startShop())];
  shop.pages['/'] = `<p>Two kettles</p><a href="/products/p1">One</a><a href="${other.urlOf('p2')}">Two</a>`;
  await withLarder(folder, new Terminal(), { create: true }, async (opened) => {
    await opened.store.createCollection('id', 'shop');
    const calls = await openFetching(opened);
    const draft = { id: 'f', fetcher: { ...HOURLY, follow: { strategy: 'all' } }, urls: [`${shop.origin}/`] };
    await calls.save('id', draft);
    await calls.run('id', 'f');
    expect([shop.hits.at(-1), other.hits]).toEqual(['/products/p1', []]);
    expect(await calls.refusedHosts('id', 'f')).toEqual([hostOf(other)]);

    await calls.allowHost('id', 'f', hostOf(other));
    expect((await calls.list('id'))[0].fetcher.privateHosts).toEqual([hostOf(shop), hostOf(other)]);
    await calls.run('id', 'f');
    expect([other.hits.at(-1), await calls.refusedHosts('id', 'f')]).toEqual(['/products/p2', []]);

    const dropped = { id: 'g', fetcher: { ...HOURLY, privateHosts: [] }, urls: [other.urlOf('p3')] };
    expect((await calls.test('id', dropped)).attempt.outcome).toBe('blocked');
    expect((await calls.test('id', dropped, { url: other.urlOf('p3') })).attempt.outcome).toBe('ok');
  });
});

test("the items' own URLs are asked for only under `larder run`, and only if all are on one host", async () => {
  const { folder, save } = await testFolder();
  const [shop, other] = [await started(startShop()), await started(startShop())];
  const add = async (name, url) => {
    const line = JSON.stringify({ url, name, price: '$5.00', scraped_at: '2024-01-01T00:00:00Z' });
    expect(
      (
        await larder(
          'import',
          folder,
          await save(`${name}.jsonl`, line),
          '--collection',
          'shop',
          '--source',
          name,
          '--accept',
        )
      ).errors,
    ).toBe('');
  };
  await add('first', shop.urlOf('p1'));
  await withLarder(folder, new Terminal(), {}, async (opened) => {
    const [{ id }] = await opened.collections();
    const calls = await openFetching(opened);
    await calls.save(id, { id: 'f', fetcher: { ...HOURLY, own: {} }, urls: [] });
    await calls.run(id, 'f');
  });
  expect(shop.hits).toEqual([]);
  await larder('run', folder, '--all');
  expect(shop.hits.splice(0)).toEqual(['/robots.txt', '/products/p1']);

  await add('second', other.urlOf('p2'));
  const { out, errors } = await larder('run', folder, '--all');
  expect([shop.hits, other.hits, out + errors]).toEqual([
    [],
    [],
    expect.stringContaining('is a private address'),
  ]);
});
