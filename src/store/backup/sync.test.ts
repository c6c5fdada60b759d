import { expect, test } from 'vitest';
import { memoryFiles } from '../platform/memory-files.ts';
import { jsonl, openShop, pricesOf, SHOP_RECIPE } from '../testing/harness.ts';
import { BackupFolder } from './backup-folder.ts';
import { deletedFilesIn } from './deleted.ts';

const dump = (sku, prices = [1, 2]) => jsonl(pricesOf(prices, sku), `${sku}.jsonl`);
const keysOf = async (shop) => (await shop.tables()).items.map(({ key }) => key).join('');

async function synced(shop, folder) {
  await new BackupFolder(shop.parts).sync(folder);
  return shop.reopen();
}

async function twoMachines(folder) {
  const first = await openShop();
  await first.add(dump('A'));
  return [await synced(first, folder), await synced(await openShop(), folder)];
}

test('two machines converge, and no file in the folder has two writers', async () => {
  const folder = memoryFiles();
  const writers = new Map();
  const usedBy = (machine) => ({
    ...folder,
    write(path, content) {
      writers.set(path, [...(writers.get(path) ?? []), machine]);
      return folder.write(path, content);
    },
  });
  let first = await openShop();
  await first.add(dump('A'));
  first = await synced(first, usedBy('first'));
  let second = await synced(await openShop(), usedBy('second'));
  await first.add(dump('B'));
  await second.add(dump('C'));
  first = await synced(first, usedBy('first'));
  second = await synced(second, usedBy('second'));
  first = await synced(first, usedBy('first'));

  expect(await keysOf(first)).toBe('ABC');
  expect(await second.tables()).toEqual(await first.tables());
  for (const [path, machines] of writers)
    expect(path.startsWith('journal/') ? new Set(machines).size : machines.length, path).toBe(1);
});

test('a deletion is honoured, and its file stays in the folder', async () => {
  const folder = memoryFiles();
  let [first, second] = await twoMachines(folder);
  await first.store.deleteCollection(await first.id());
  await folder.write(
    `raw/${'0'.repeat(64)}`,
    new Blob(['from a third machine, whose journal is yet to come']),
  );
  await synced(first, folder);
  second = await synced(second, folder);
  expect([await second.store.listCollections(), await second.storage.files.list('raw')]).toEqual([[], []]);
  expect(await deletedFilesIn(second.parts, folder)).toEqual([expect.stringMatching(/\.gz$/)]);
});

test('a raw file that comes late, or half copied, is taken once it is whole', async () => {
  const folder = memoryFiles();
  const [first] = await twoMachines(folder);
  const path = `raw/${(await folder.list('raw'))[0]}`;
  const whole = await folder.read(path);
  await folder.write(path, whole.slice(0, 30));
  const third = await synced(await openShop(), folder);
  expect(await third.tables()).toMatchObject({ items: [], problems: [{ rawFile: 'A.jsonl' }] });
  await folder.write(path, whole);
  expect(await (await synced(third, folder)).tables()).toEqual(await first.tables());
});

test('a log that grew differently on two machines keeps both ends', async () => {
  const folder = memoryFiles();
  const [first, second] = await twoMachines(folder);
  await first.add(dump('A', [1, 2, 3]));
  await second.add(dump('A', [1, 2, 3, 4]));
  await synced(first, folder);
  const merged = await synced(second, folder);
  expect(await merged.prices()).toEqual([1, 2, 3, 4]);
  expect(await (await synced(first, folder)).tables()).toEqual(await merged.tables());
});

test.each([
  ['of a newer format', 'larder.json', '{"format": 99}', /newer Larder/],
  ['that holds other things', 'thesis.docx', 'text', /other files, such as thesis\.docx/],
])('a folder %s is left alone', async (_, name, content, message) => {
  const folder = memoryFiles();
  await folder.write(name, new Blob([content]));
  const shop = await openShop();
  await shop.add(dump('A'));
  await expect(synced(shop, folder)).rejects.toThrow(message);
  expect([await folder.list(''), await folder.list('raw')]).toEqual([[name], []]);
});

test('a file that was imported into a collection which another machine had deleted reaches the folder', async () => {
  const folder = memoryFiles();
  const [first, second] = await twoMachines(folder);
  await first.store.deleteCollection(await first.id());
  await synced(first, folder);
  await second.add(dump('B'));
  expect(await deletedFilesIn((await synced(second, folder)).parts, folder)).toHaveLength(2);
});

test('two machines that import one file under different fallback sources end with the same tables', async () => {
  const folder = memoryFiles();
  const [first, second] = await twoMachines(folder);
  const named = { ...SHOP_RECIPE, source: { from: 'shop' } };
  await first.add(dump('N'), named);
  await second.add(jsonl([{ ...pricesOf([1])[0], shop: 'elsewhere' }], 'other.jsonl'), named);
  await second.add(dump('N'), named);
  await synced(first, folder);
  expect(await (await synced(second, folder)).tables()).toEqual(await (await synced(first, folder)).tables());
});
