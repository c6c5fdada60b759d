import { expect, test } from 'vitest';
import { DAY } from '../../core/days.ts';
import { catalogue, jsonl, openShop } from '../testing/harness.ts';
import { firstAt, priceList, times } from '../testing/price-lists.ts';

const MAY = Date.UTC(2024, 4, 1);
const ADDED_BY_FORMAT_2 = ['date', 'format', 'latest', 'folder', 'source', 'answers'];

/** A larder with these files, whose journal says of them only what format 1 did. */
async function storedByFormat1(...drops) {
  const { storage, addUnaided } = await openShop();
  for (const [file, options] of drops) await addUnaided(file, options);
  const [journal] = await storage.files.list('journal');
  const text = await (await storage.files.read(`journal/${journal}`)).text();
  const without = (name, value) => (ADDED_BY_FORMAT_2.includes(name) ? undefined : value);
  const entries = text
    .trim()
    .split('\n')
    .map((line) => JSON.stringify({ ...JSON.parse(line, without), format: 1 }));
  await storage.files.write(`journal/${journal}`, new Blob([entries.join('\n')]));
  return openShop({ files: storage.files });
}

const inFolder = (file, folder) => [file, { folders: new Map([[file, folder]]) }];

test('a file keeps its date, and is a repeat when it comes again', async () => {
  const file = priceList('rent_2023_11.csv', undefined, MAY);
  const shop = await storedByFormat1([file]);
  expect(await shop.addUnaided(file)).toMatchObject({ repeated: 12 });
  expect(await shop.times()).toEqual(['2024-05-01']);
});

test.each([
  ['prices.csv', '2024/04/30/prices.csv'],
  ['lake/source=hill/2024-05-01.csv', 'lake/source=hill/2024-05-01.csv'],
])('%s is a repeat as the command now names it, %s', async (then, now) => {
  const shop = await storedByFormat1([priceList(then, undefined, MAY)]);
  expect(await shop.addUnaided(...inFolder(priceList(now, undefined, MAY), 'data'))).toMatchObject({
    repeated: 12,
  });
  expect(await shop.store.listCollections()).toMatchObject([{ files: 1 }]);
});

test('a job whose prices all move goes on, now that the command knows its folder', async () => {
  const shop = await storedByFormat1([priceList('prices_2024-05-01.csv')]);
  for (const day of [2, 3]) {
    const file = priceList(`prices_2024-05-0${day}.csv`, times(1 + day / 100));
    expect(await shop.addUnaided(...inFolder(file, 'fuel'))).toMatchObject({ changed: 12 });
  }
});

test('a file that is written afresh under a name like a month is still dated by its saving', async () => {
  const written = (days) => priceList('catalog_2023-03.csv', firstAt(days + 1), MAY + days * DAY);
  const shop = await storedByFormat1([written(0)]);
  for (const days of [1, 2]) await shop.addUnaided(written(days));
  expect(await shop.times()).toEqual(['2024-05-01', '2024-05-02', '2024-05-03']);
});

test('a log of new listings that has grown before goes on growing', async () => {
  const log = (days) =>
    jsonl(
      catalogue(10 * days, () => ({})),
      'jobs.jsonl',
      MAY + days * DAY,
    );
  const recipe = { name: 'jobs', key: ['sku'], fields: { sku: { from: 'sku', type: 'text' } } };
  const shop = await storedByFormat1(
    ...[1, 2].map((days) => [log(days), { recipe: { ...recipe, partial: true } }]),
  );
  expect(await shop.add(log(3), recipe)).toMatchObject({ new: 10, repeated: 20 });
});
