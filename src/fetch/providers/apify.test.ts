import { expect, test } from 'vitest';
import { startApify } from '../../../e2e/support/providers/apify.ts';
import { json } from '../../../e2e/support/providers/loopback.ts';
import { pullApifyDataset } from './apify.ts';
import { networkOf, started } from './testing/bench.ts';

async function apifyWith(count, more = {}) {
  const lines = Array.from(
    { length: count },
    (_, n) => `{"id": 9007199254740993${n}, "price":1.50,"é":"\\u00e9"}`,
  );
  const dataset = { id: 'AbC123', name: 'ann~wines', modifiedAt: '2026-03-04T05:06:07.089Z', lines, ...more };
  const server = await started(startApify([dataset]));
  const network = networkOf({ 'https://api.apify.com': server.origin });
  const progress = [];
  const options = { signal: new AbortController().signal, onProgress: (...counts) => progress.push(counts) };
  const pull = (id = 'AbC123', key = undefined) => pullApifyDataset(id, { key }, network, options);
  return { lines, server, network, progress, pull };
}

test.each([1, 1000, 2001])('%i items arrive byte for byte', async (count) => {
  const { lines, progress, pull } = await apifyWith(count);
  expect(await (await pull()).text()).toBe(`${lines.join('\n')}\n`);
  expect([progress.length, progress.at(-1)]).toEqual([Math.ceil(count / 1000), [count, count]]);
});

test.each([
  ' AbC123\n',
  'ann/wines',
  'https://console.apify.com/storage/datasets/AbC123',
  'https://api.apify.com/v2/datasets/ann~wines/items?token=other&format=csv',
])("%j gives the dataset's own name and time", async (id) => {
  const { name, lastModified } = await (await apifyWith(1)).pull(id);
  expect([name, lastModified]).toEqual(['apify-AbC123.jsonl', Date.UTC(2026, 2, 4, 5, 6, 7, 89)]);
});

test('it backs off from 500 ms, and gives up in the end', async () => {
  const { server, network, pull } = await apifyWith(1);
  const busy = json(429, { error: { type: 'rate-limit-exceeded', message: 'Slow down' } });
  server.next.push(busy, busy);
  await pull();
  expect(network.waits).toEqual([500, 1000]);
  server.next.push(...Array(7).fill(busy));
  await expect(pull()).rejects.toThrow('Slow down');
});

test('each failure names its cause, and none the token', async () => {
  const { server, network, pull } = await apifyWith(0, { isPrivate: true });
  await expect(pull()).rejects.toThrow('refused access');
  await expect(pull('AbC123', 'SECRET-token')).rejects.toThrow(/^(?!.*SECRET).*refused access/);
  await expect(pull('other')).rejects.toThrow('no such dataset');
  await expect(pull('AbC123', server.key)).rejects.toThrow('is empty');
  for (const id of ['..', '', 'https://api.apify.com/v2/acts?token=SECRET'])
    await expect(pull(id)).rejects.toThrow(/^(?!.*SECRET).*not an Apify dataset/);
  expect(network.waits).toEqual([]);
});

test('a token that an Actor wrote into an item is not kept', async () => {
  const { lines, server, pull } = await apifyWith(0);
  lines.push(`{"link":"/items?token=${server.key}"}`);
  expect(await (await pull('AbC123', server.key)).text()).toBe('{"link":"/items?token=•••"}\n');
});
