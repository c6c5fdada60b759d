import { expect, test } from 'vitest';
import { zipOf } from '../../../core/formats/zip-writer.ts';
import { deletedIn } from '../../../core/journal/deletions.ts';
import { dayAt, ratesFile } from '../../../core/rates/testing/tables.ts';
import { BackupFolder } from '../../backup/backup-folder.ts';
import { deletedFilesIn } from '../../backup/deleted.ts';
import { memoryFiles } from '../../platform/memory-files.ts';
import { jsonl, openShop, pricesOf } from '../../testing/harness.ts';

const DATE = '2024-01-02';
const day = dayAt(DATE);
const dollarAt = (USD, name) => ratesFile({ [DATE]: { USD } }, name);
const revisionOf = async (shop) => shop.parts.rates.revision;
const dollarOf = async ({ store }) =>
  (await store.viewRates()).coverage.find(({ currency }) => currency === 'USD')?.latest;
const removeLatest = async ({ store }) => store.removeRates((await store.viewRates()).files[0].sha256);

async function withRates(rate) {
  const shop = await openShop();
  await shop.store.importRates([dollarAt(rate)]);
  return shop;
}

async function synced(shop, folder) {
  await new BackupFolder(shop.parts).sync(folder);
  return shop.reopen();
}

test('an ECB file, zipped or not, becomes rates and creates no collection', async () => {
  const shop = await openShop();
  const zip = new File([await zipOf([{ path: 'eurofxref.csv', content: dollarAt(1.1) }])], 'eurofxref.zip');
  expect(await shop.store.holdsOnlyRates([new File([''], 'empty'), zip])).toBe(true);
  expect(await shop.addUnaided(zip)).toMatchObject({
    read: 0,
    rates: [{ name: 'eurofxref.csv', lastDay: day, isNew: true }],
  });
  expect((await shop.add(dollarAt(1.1))).rates).toMatchObject([{ isNew: false }]);
  expect(await shop.store.listCollections()).toEqual([]);
  expect(await dollarOf(shop)).toBe(1.1);
});

test('rates that come with items stay out of the collection, and outlive it', async () => {
  const shop = await openShop();
  const files = [dollarAt(1.1), jsonl(pricesOf([5]))];
  expect(await shop.store.holdsOnlyRates(files)).toBe(false);
  expect(await shop.add(files)).toMatchObject({ read: 1, files: [{ name: 'dump.jsonl' }] });
  await shop.store.deleteCollection(await shop.id());
  expect(await dollarOf(await shop.reopen())).toBe(1.1);
  expect((await shop.store.backupStatus()).hasNewerData).toBe(true);
  expect((await shop.store.storageUse()).rates).toBeGreaterThan(0);
});

test.each([
  ['gold by currency', ratesFile({ [DATE]: { USD: 2060.5, DKK: 14020.25 } })],
  ['rates per dollar', ratesFile({ [DATE]: { USD: 1, DKK: 6.81 } })],
  ['a few currencies', new File([`Date,USD,GBP,DKK\n${DATE},1.09,0.86,7.46\n`], 'prices.csv')],
  ['items under the bank’s file name', new File([`Date,name,USD\n${DATE},Mug,1.09\n`], 'eurofxref.csv')],
])('a scrape of %s is not taken for rates', async (_, file) => {
  const { store } = await openShop();
  expect(await store.planImport({ name: 'shop' }, [file])).toMatchObject({ rateFiles: [], fileSets: [{}] });
});

test('each change shows in the rates and their revision, which a later visit shares', async () => {
  const shop = await openShop();
  const revisions = [await revisionOf(shop)];
  for (const [change, dollar] of [
    [() => shop.store.importRates([dollarAt(1.1)]), 1.1],
    [() => shop.store.setRate({ currency: 'usd', day, perEuro: 1.5 }), 1.5],
    [() => shop.store.importRates([dollarAt(1.2)]), 1.5],
    [() => shop.store.setRate({ currency: 'USD', day, perEuro: 1.6 }), 1.6],
    [() => shop.store.unsetRate('USD', day), 1.2],
  ]) {
    await change();
    expect(await dollarOf(shop)).toBe(dollar);
    revisions.push(await revisionOf(shop));
  }
  expect(new Set(revisions).size).toBe(6);
  await removeLatest(shop);
  expect(await revisionOf(shop)).toBe(revisions[1]);
  expect(await shop.storage.files.list('raw')).toHaveLength(1);

  const parts = shop.parts;
  const inJob = await parts.jobs.between(() => parts.rates.load());
  expect(inJob.rates.factor('EUR', 'USD', day)).toBe(1.1);
  expect(await parts.rates.load()).toBe(inJob);
});

test('what the journal could not read back is refused', async () => {
  const shop = await openShop();
  await shop.add(jsonl(pricesOf([5])));
  for (const [fault, cause] of [
    [{ currency: 'XYZ' }, 'not a currency code'],
    [{ currency: 'EUR' }, 'name the other currency'],
    [{ day: Number.NaN }, 'needs the day'],
    [{ perEuro: Infinity }, 'above zero'],
  ]) {
    await expect(shop.store.setRate({ currency: 'USD', day, perEuro: 1, ...fault })).rejects.toThrow(cause);
  }
  await expect(shop.store.setCurrency(await shop.id(), '$')).rejects.toThrow('not a currency code');
  await shop.store.setCurrency(await shop.id(), 'gbp');
  expect(shop.parts.journal.collection(await shop.id()).currency).toBe('GBP');
});

test.each([
  ['its original', (shop) => shop.store.importRates([dollarAt(1.2)]).then(() => shop)],
  ['a backup', (shop, { backup }) => shop.store.restore(backup).then(() => shop)],
  ['the backup folder', (shop, { folder }) => synced(shop, folder)],
])('a damaged file is left out and named, and %s mends it', async (_, mend) => {
  const sound = await withRates(1.1);
  await sound.store.importRates([dollarAt(1.2, 'later.csv')]);
  const copies = { backup: await sound.store.backup(), folder: memoryFiles() };
  await synced(sound, copies.folder);
  const [{ sha256 }] = (await sound.store.viewRates()).files;
  await sound.storage.files.write(`raw/${sha256}.gz`, dollarAt(9));

  expect((await sound.store.check()).damagedFiles).toEqual([{ collection: 'Rates', name: 'later.csv' }]);
  expect((await sound.store.viewRates()).files[0].span).toBeNull();
  expect(await dollarOf(sound)).toBe(1.1);
  const whileDamaged = await revisionOf(sound);
  const mended = await mend(sound, copies);
  expect(await dollarOf(mended)).toBe(1.2);
  expect(await revisionOf(mended)).not.toBe(whileDamaged);
});

test('a restore brings back the rates that were removed', async () => {
  const shop = await withRates(1.1);
  await shop.store.setRate({ currency: 'NGN', day, perEuro: 990 });
  const [before, backup] = [await shop.store.viewRates(), await shop.store.backup()];
  await removeLatest(shop);
  await shop.store.unsetRate('NGN', day);
  expect(await shop.store.viewRates()).toEqual({ coverage: [], files: [], typed: [] });
  await shop.store.restore(backup);
  expect(await shop.store.viewRates()).toEqual(before);
});

test('two larders agree on the rates whichever merges which', async () => {
  const shops = [await withRates(1.1), await withRates(1.2)];
  for (const [index, { store }] of shops.entries())
    await store.setRate({ currency: 'NGN', day, perEuro: 990 + index });
  const backups = await Promise.all(shops.map(({ store }) => store.backup()));
  for (const { store } of shops) await store.restore(backups.pop());
  const [one, other] = await Promise.all(shops.map(({ store }) => store.viewRates()));
  expect(one.files).toHaveLength(2);
  expect(one).toEqual(other);
});

test('a backup folder carries rates and their removal, and keeps the file to bring back', async () => {
  const folder = memoryFiles();
  const first = await synced(await withRates(1.1), folder);
  const second = await synced(await openShop(), folder);
  expect(await dollarOf(second)).toBe(1.1);
  expect(await deletedFilesIn(second.parts, folder)).toEqual([]);
  await removeLatest(second);
  await synced(second, folder);
  const parts = (await synced(first, folder)).parts;
  expect((await parts.rates.load()).rates.series.size).toBe(0);
  expect(await deletedFilesIn(parts, folder)).toHaveLength(1);
  expect(deletedIn(parts.journal.entries)).toMatchObject([{ what: 'The rates in download.csv' }]);
});
