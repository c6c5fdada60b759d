import { gunzipSync, gzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { App } from './support/app.ts';
import { expect, test } from './support/fixtures.ts';
import { answerFolderPicker, Opfs } from './support/opfs.ts';
import { jsonl, RECIPE, scrape } from './support/records.ts';

test.use({ storesOnDisk: true });

const openStorage = (app) => app.page.getByRole('link', { name: 'Storage' }).click();
const downloadBackup = (app) => app.download(() => app.button('Download a backup').click());
const pathsIn = ({ bytes }) => Object.keys(unzipSync(bytes));

async function chooseBackupFolder(app, name) {
  await openStorage(app);
  await answerFolderPicker(app.page, name);
  await app.button('Choose a backup folder').click();
  await expect(app.page.getByText('is kept up to date')).toBeVisible();
}

async function deleteCollection(app, name) {
  await app.openCollection(name);
  await app.choose('Collection actions', 'Delete');
  await app.button('Delete', app.dialog).click();
}

test('a backup restores into an empty browser with identical tables', async ({ app, launch, site, save }) => {
  await app.page.evaluate(() => {
    const persist = navigator.storage.persist.bind(navigator.storage);
    navigator.storage.persist = () => {
      window.askedToPersist = true;
      return persist();
    };
  });
  await openStorage(app);
  await expect(app.button('Download a backup')).toBeDisabled();
  await app.drop(await save('eurofxref.csv', 'Date, USD, \n15 March 2024, 1.0892, \n'));
  await app.button('Done').click();
  await openStorage(app);
  expect(pathsIn(await downloadBackup(app))).toContainEqual(expect.stringMatching(/^raw\//));
  await expect(app.page.getByText('not backed up')).toBeHidden();

  await app.importRecords(
    'kettles',
    { 'first.jsonl': [...scrape(1), { name: 'No key' }], 'second.jsonl': scrape(2, 7) },
    RECIPE,
  );
  await expect(app.page.getByText('not backed up')).toBeVisible();
  await openStorage(app);
  await expect(app.page.getByText('may delete all of this data')).toBeVisible();
  await expect.poll(() => app.page.evaluate(() => window.askedToPersist)).toBe(true);
  await expect(app.rows('Space by collection')).toHaveText([/kettles\d.*B\d.*kB/]);
  await expect(app.page.getByText(/used of the .* that the browser allows/)).toBeVisible();
  const { name, bytes } = await downloadBackup(app);
  await expect(app.page.getByText('not backed up')).toBeHidden();

  const other = await App.open(await launch('other'), site.url);
  await other.page.getByRole('link', { name: 'Restore a backup' }).click();
  const picker = other.page.locator('input[accept=".zip"]');
  await picker.setInputFiles(await save('cut.zip', bytes.subarray(0, -50)));
  await expect(other.dialog).toContainText('This backup is damaged');
  await other.button('Close').click();
  await picker.setInputFiles(await save(name, bytes));
  await expect(other.dialog).toContainText('Restored');
  expect(await other.fingerprint('kettles')).toEqual(await app.fingerprint('kettles'));
});

test('two browsers share a backup folder, deletions and all', async ({ app, launch, site }) => {
  const other = await App.open(await launch('other'), site.url);
  const [here, there] = await Promise.all([app, other].map(({ page }) => Opfs.open(page.context(), site)));
  /** Stands in for a sync service: a file's longer copy is its newer one. */
  async function carry(from, to) {
    const theirs = await to.read('shared');
    const files = Object.entries(await from.read('shared')).filter(
      ([path, bytes]) => bytes.length > (theirs[path]?.length ?? 0),
    );
    await to.write('shared', Object.fromEntries(files));
  }
  const arrives = (from, to, at, expected) =>
    expect(async () => {
      await carry(from, to);
      expect(await at.collections()).toMatchObject(expected);
    }).toPass();

  await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
  for (const one of [app, other]) await chooseBackupFolder(one, 'shared');
  await arrives(here, there, other, [{ items: 5 }]);
  await other.page.reload();
  await other.importRecords('kettles', { 'second.jsonl': scrape(2, 7) }, RECIPE);
  await arrives(there, here, app, [{ items: 7 }]);
  const before = await app.fingerprint('kettles');
  expect(await other.fingerprint('kettles')).toEqual(before);

  async function deleteOverThere() {
    await deleteCollection(other, 'kettles');
    await arrives(there, here, app, []);
  }
  await deleteOverThere();
  await app.button('Bring back').click();
  await arrives(here, there, other, [{ items: 7 }]);
  expect(await app.fingerprint('kettles')).toEqual(before);

  await deleteOverThere();
  expect(Object.keys(await here.read('shared/raw'))).toHaveLength(2);
  await app.button('Empty deleted files').click();
  await app.button('Empty', app.dialog).click();
  await expect(app.button('Empty deleted files')).toBeHidden();
  expect(await here.read('shared/raw')).toEqual({});
});

test('a backup folder gives back a dropped storage and cleared site data, and counts only while it is there', async ({
  app,
  site,
}) => {
  const { page } = app;
  const disk = await Opfs.open(page.context(), site);
  const backup = page.getByRole('region', { name: 'Backup', exact: true });
  const products = () =>
    page.evaluate(async () => (await (await window.larder.Dataset.open('products')).getData()).items);

  await test.step('a storage alone can be backed up', async () => {
    await page.evaluate(
      async (records) => (await window.larder.Dataset.open('products')).pushData(records),
      scrape(1),
    );
    await openStorage(app);
    expect(pathsIn(await downloadBackup(app))).toContainEqual(expect.stringMatching(/^storages\//));
  });

  await app.importRecords('kettles', { 'first.jsonl': scrape(1), 'second.jsonl': scrape(2, 7) }, RECIPE);
  await app.openCollection('kettles');
  await expect(app.rows('Items')).toHaveCount(7);
  const [collections, items] = [await app.collections(), await app.rows('Items').allTextContents()];
  await chooseBackupFolder(app, 'safe');

  await test.step('a dropped storage is brought back', async () => {
    await page.evaluate(async () => (await window.larder.Dataset.open('products')).drop());
    const dropped = page.getByRole('listitem').filter({ hasText: 'The dataset products' });
    await app.button('Bring back', dropped).click();
    await page.getByRole('link', { name: 'Crawlee’s datasets' }).click();
    await expect(app.rows('Storages')).toHaveText([/products.*5 items/]);
    expect(await products()).toEqual(scrape(1));
    await openStorage(app);
    await expect(backup).toContainText('Everything is in the last backup');
  });

  await test.step('the site data is cleared, and recovered', async () => {
    await page.goto('about:blank');
    // A user's folder is outside the site's data. This one is within it, so it is carried over.
    const kept = await disk.read('safe');
    const session = await page.context().newCDPSession(disk.page);
    await session.send('Storage.clearDataForOrigin', {
      origin: new URL(site.url).origin,
      storageTypes: 'all',
    });
    await disk.write('safe', kept);
    await page.goto(site.url);
    expect(await app.collections()).toEqual([]);
    await chooseBackupFolder(app, 'safe');
    expect(await app.collections()).toEqual(collections);
    expect(await products()).toEqual(scrape(1));
    await app.openCollection('kettles');
    await expect(app.rows('Items')).toHaveText(items);
    await openStorage(app);
    await expect(backup).toContainText('Everything is in the last backup');
  });

  await test.step('a deleted folder is no backup', async () => {
    // A folder cannot be removed while one of its files is being written.
    await expect(() =>
      disk.page.evaluate(async () =>
        (await navigator.storage.getDirectory()).removeEntry('safe', { recursive: true }),
      ),
    ).toPass();
    await expect(page.getByText('It has been moved or deleted')).toBeVisible();
    await expect(backup).toContainText('There is no backup yet');
    await expect(page.getByText('not backed up')).toBeVisible();
  });
});

test('a watched folder brings in new files and the tails of logs, and a half-written line waits', async ({
  app,
  site,
  save,
}) => {
  const disk = await Opfs.open(app.page.context(), site);
  const log = jsonl([...scrape(1), ...scrape(2, 5, () => ({ price: '$19.50' }))]);
  await disk.write('out', { 'log.jsonl': log.slice(0, -60), 'notes.txt': 'Ask about the proxy bill.\n' });
  await app.createCollection('kettles');
  await app.goTo('Files');
  await answerFolderPicker(app.page, 'out');
  await app.button('Watch a folder').click();
  await app.button('Preview').click();
  await app.button('Import', app.dialog).click();
  const report = app.page.getByRole('dialog', { name: /^Imported / });
  expect(await app.figures(report)).toMatchObject({ 'Records read': '9', Problems: '0' });
  await app.button('Done', report).click();
  await expect(app.button('Preview')).toBeHidden();
  await expect(app.page.getByRole('region', { name: 'Watched folder' })).toContainText(
    'notes.txt was left out',
  );

  await openStorage(app);
  const backup = await downloadBackup(app);
  await app.page.goBack();
  await app.page.reload();
  await disk.write('out', { 'log.jsonl': log, 'later/third.jsonl': jsonl(scrape(3)) });
  await expect(app.rows('Files')).toHaveCount(2);
  await expect
    .poll(() => app.sql('kettles', 'SELECT count(*) AS n FROM history WHERE price = 19.5'))
    .toEqual([{ n: 5 }]);
  expect(await app.collections()).toMatchObject([{ files: 2, problems: 0 }]);
  const stored = Object.values(await disk.read('larder/raw')).map((bytes) => String(gunzipSync(bytes)));
  expect(stored.map((text) => text.split('\n').length - 1).sort()).toEqual([1, 5, 9]);

  // The backup has neither the log's tail nor the later file.
  const whole = await app.fingerprint('kettles');
  await deleteCollection(app, 'kettles');
  await expect.poll(() => app.collections()).toEqual([]);
  await openStorage(app);
  await app.page.locator('input[accept=".zip"]').setInputFiles(await save(backup.name, backup.bytes));
  await expect(app.dialog).toContainText('Restored');
  await app.button('Close').click();
  await app.openCollection('kettles');
  await app.goTo('Files');
  await expect(app.rows('Files')).toHaveCount(2);
  await expect.poll(() => app.fingerprint('kettles')).toEqual(whole);

  await disk.write('out', { 'again.jsonl': jsonl(scrape(3, 5, () => ({ price: '$18.00' }))) });
  await app.button('Preview').click();
  await expect(app.dialog.getByRole('radiogroup')).toContainText(
    'lands on the same time as later/third.jsonl',
  );
  await app.button('Cancel', app.dialog).click();
  await app.button('Leave out').click();

  // Its checksum fails only at its end, after its import has begun. Plain ASCII would be read through before that.
  const spoilt = gzipSync(
    jsonl(Array.from({ length: 4000 }, (_, index) => scrape(index + 5, 5, () => ({ name: 'Crème' }))).flat()),
  );
  spoilt[spoilt.length - 6] ^= 1;
  await disk.write('out', { 'spoilt.jsonl.gz': spoilt, 'whole.jsonl': jsonl(scrape(4)) });
  await expect(app.page.getByRole('main')).toContainText(/spoilt\.jsonl\.gz.*damaged/);
  await expect(app.rows('Files')).toHaveCount(3);
});
