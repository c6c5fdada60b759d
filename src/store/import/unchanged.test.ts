import { expect, test } from 'vitest';
import { day, jsonl, openShop, SHOP_RECIPE } from '../testing/harness.ts';

const scrape = (number, price = 10, modified = number) =>
  jsonl([{ sku: 'A', price, at: day(number) }], `scrape-${String(number).padStart(3, 'x')}.jsonl`, modified);
const folder = (modified) => Array.from({ length: 110 }, (_, index) => scrape(index + 1, 10, modified));

async function shopWithFolder() {
  const shop = await openShop();
  await shop.add(folder());
  return shop;
}

test('a folder that comes again gives only its new file, however it is dated or named', async () => {
  const shop = await shopWithFolder();
  const { entries } = shop.parts.journal;
  for (const again of [shop.add(folder()), shop.addUnaided(folder()), shop.addUnaided(folder(5000))])
    expect(await again).toMatchObject({ read: 110, repeated: 110, refused: [] });
  expect(shop.parts.journal.entries).toEqual(entries);
  expect(await shop.addUnaided([...folder(), scrape(111, 11)])).toMatchObject({ repeated: 110, changed: 1 });
});

test('a file with the name, size and time of an earlier one is read if its bytes differ', async () => {
  const shop = await shopWithFolder();
  const files = folder().with(90, jsonl([{ sku: 'B', price: 10, at: day(91) }], scrape(91).name, 91));
  expect(await shop.add(files)).toMatchObject({ repeated: 109, new: 1 });
});

test('the folder is read afresh under another recipe', async () => {
  const shop = await shopWithFolder();
  const other = { ...SHOP_RECIPE, name: 'other', source: { constant: 'other' } };
  expect(await shop.add(folder(), other)).toMatchObject({ new: 1, unchanged: 109 });
});

test('the folder mends a damaged copy that it would share with another collection', async () => {
  const shop = await shopWithFolder();
  await shop.storage.files.write(`raw/${(await shop.storage.files.list('raw'))[0]}`, new Blob(['garbled']));
  await shop.store.importFiles('other', folder(), { recipe: SHOP_RECIPE });
  expect((await shop.store.check()).damagedFiles).toEqual([]);
});

test('the folder mends a stored copy that is missing, and one that an earlier visit found damaged', async () => {
  const shop = await shopWithFolder();
  const [missing, damaged] = (await shop.storage.files.list('raw')).map((name) => `raw/${name}`);
  await shop.storage.files.remove(missing);
  await shop.storage.files.write(damaged, new Blob(['garbled']));
  expect((await shop.store.check()).damagedFiles).toHaveLength(2);
  const later = await shop.reopen();
  await later.add(folder());
  expect((await later.store.check()).damagedFiles).toEqual([]);
});
