import { gunzipSync, gzipSync } from 'node:zlib';
import { App } from './support/app.ts';
import { expect, test } from './support/fixtures.ts';
import { answerFolderPicker, Opfs } from './support/opfs.ts';
import { jsonl, RECIPE, scrape } from './support/records.ts';

const openStorage = (app) => app.page.getByRole('link', { name: 'Storage' }).click();

test('a backup restores into an empty browser with identical tables', async ({ app, launch, site, save }) => {
  await app.page.evaluate(() => {
    const persist = navigator.storage.persist.bind(navigator.storage);
    navigator.storage.persist = () => {
      window.askedToPersist = true;
      return persist();
    };
  });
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
  const { name, bytes } = await app.download(() => app.button('Download a backup').click());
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
  for (const one of [app, other]) {
    await openStorage(one);
    await answerFolderPicker(one.page, 'shared');
    await one.button('Choose a backup folder').click();
    await expect(one.page.getByText('is kept up to date')).toBeVisible();
  }
  await arrives(here, there, other, [{ items: 5 }]);
  await other.page.reload();
  await other.importRecords('kettles', { 'second.jsonl': scrape(2, 7) }, RECIPE);
  await arrives(there, here, app, [{ items: 7 }]);
  const before = await app.fingerprint('kettles');
  expect(await other.fingerprint('kettles')).toEqual(before);

  async function deleteOverThere() {
    await other.openCollection('kettles');
    await other.choose('Collection actions', 'Delete');
    await other.button('Delete', other.dialog).click();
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

test('a watched folder brings in new files and the tails of logs, and a half-written line waits', async ({
  app,
  site,
}) => {
  const disk = await Opfs.open(app.page.context(), site);
  const log = jsonl([...scrape(1), ...scrape(2, 5, () => ({ price: '$19.50' }))]);
  await disk.write('out', { 'log.jsonl': log.slice(0, -60), 'notes.txt': 'Ask about the proxy bill.\n' });
  await app.createCollection('kettles');
  await app.goTo('Files');
  await answerFolderPicker(app.page, 'out');
  await app.button('Watch a folder').click();
  await app.button('Preview').click();
  expect(await app.acceptPreview()).toMatchObject({ 'Records read': 9, Problems: 0 });
  await expect(app.button('Preview')).toBeHidden();
  await expect(app.page.getByRole('region', { name: 'Watched folder' })).toContainText(
    'notes.txt was left out',
  );

  await app.page.reload();
  await disk.write('out', { 'log.jsonl': log, 'later/third.jsonl': jsonl(scrape(3)) });
  await expect(app.rows('Files')).toHaveCount(2);
  await expect
    .poll(() => app.sql('kettles', 'SELECT count(*) AS n FROM history WHERE price = 19.5'))
    .toEqual([{ n: 5 }]);
  expect(await app.collections()).toMatchObject([{ files: 2, problems: 0 }]);
  const stored = Object.values(await disk.read('larder/raw')).map((bytes) => String(gunzipSync(bytes)));
  expect(stored.map((text) => text.split('\n').length - 1).sort()).toEqual([1, 5, 9]);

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
