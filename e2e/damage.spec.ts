import { App } from './support/app.ts';
import { expect, IS_SOAK, test } from './support/fixtures.ts';
import { Opfs } from './support/opfs.ts';
import { jsonl, RECIPE, scrape } from './support/records.ts';

test.use({ storesOnDisk: true });

/** Closes the app, and opens its files once its worker has let go of them. */
async function closed(app, site) {
  const opfs = await Opfs.open(app.page.context(), site);
  await app.page.close();
  await opfs.page.evaluate(() => navigator.locks.request('larder-owner', () => {}));
  return opfs;
}

// SQLite's driver puts a header of 4,096 bytes before each database.
const overwrite = (start, end) => (bytes) => Buffer.from(bytes).fill(7, start, end);
const SPOILINGS = [
  ['overwritten in its middle', overwrite(150_000, 190_000)],
  ['overwritten at its start', overwrite(4096, 8192)],
  ['lost', () => null],
];
for (const [how, spoil] of IS_SOAK ? SPOILINGS : SPOILINGS.slice(0, 1)) {
  test(`a database that is ${how} is rebuilt, with its recipes and marks`, async ({ app, site }) => {
    await app.importRecords('kettles', { 'first.jsonl': scrape(1, 2000) }, RECIPE);
    await app.openCollection('kettles');
    await app.page.getByRole('link', { name: 'Kettle model 0' }).click();
    await app.button('Mark suspect').click();
    await expect(app.button('Clear suspect')).toBeVisible();
    const before = await app.fingerprint('kettles');

    const opfs = await closed(app, site);
    await expect(async () => {
      const [[path, bytes]] = Object.entries(await opfs.read('larder/sqlite')).sort(
        ([, a], [, b]) => b.length - a.length,
      );
      await opfs.write('larder/sqlite', { [path]: spoil(bytes) });
    }).toPass();
    const reopened = await App.open(opfs.page.context(), site.url);
    expect(await reopened.fingerprint('kettles')).toEqual(before);
    expect(await reopened.page.evaluate(() => window.larder.recipes('kettles'))).toMatchObject([RECIPE]);
  });
}

test('a damaged raw file is named, the others still load, and its original mends it', async ({
  app,
  site,
  save,
}) => {
  const first = await save('first.jsonl', jsonl(scrape(1)));
  await app.drop(first);
  await app.acceptPreview();
  const opfs = await Opfs.open(app.page.context(), site);
  const [[path, bytes]] = Object.entries(await opfs.read('larder/raw'));
  await app.importRecords('first', { 'second.jsonl': scrape(2) });
  const before = await app.fingerprint('first');
  await opfs.write('larder/raw', { [path]: overwrite(40, 50)(bytes) });

  await app.page.getByRole('link', { name: 'Storage' }).click();
  await app.button('Check for damage').click();
  await expect(app.dialog).toContainText('first.jsonl in first is damaged');
  await app.button('Close').click();
  expect(await app.page.evaluate(() => window.larder.rebuild('first'))).toMatchObject({
    read: 5,
    items: 5,
    problems: 1,
  });
  await app.openCollection('first');
  await app.goTo('Problems');
  await expect(app.rows('Problems')).toHaveText([/first\.jsonl.*damaged/]);
  await app.drop(first);
  await app.report();
  expect(await app.fingerprint('first')).toEqual(before);
});

test('data of a newer format is refused and left untouched', async ({ app, site }) => {
  await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
  const opfs = await closed(app, site);
  await opfs.write('larder', { 'larder.json': '{"format": 99}' });
  const before = await opfs.read('larder');
  const page = await opfs.page.context().newPage();
  await page.goto(site.url);
  await expect(page.getByRole('alert')).toContainText('newer Larder');
  expect(await opfs.read('larder')).toEqual(before);
});

for (const [stage, room, items] of [
  ['the raw file', 100_000, 25_000],
  ['the tables', 3_000_000, 60_000],
]) {
  test(`a disk that fills while writing ${stage} loses nothing, and the import goes on once there is room`, async ({
    app,
    site,
    save,
  }) => {
    const { page } = app;
    await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
    const before = await app.fingerprint('kettles');
    const session = await page.context().newCDPSession(page);
    const origin = new URL(site.url).origin;
    const { usage } = await session.send('Storage.getUsageAndQuota', { origin });
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: usage + room });

    await app.hand(await save('big.jsonl', jsonl(scrape(2, items))));
    await expect(
      page.evaluate((recipe) => window.larder.importFiles('kettles', window.handed.files, recipe), RECIPE),
    ).rejects.toThrow('storage is full');
    await expect(page.getByRole('alert')).toContainText('storage is full');
    expect(await app.fingerprint('kettles')).toEqual(before);
    expect((await page.evaluate(() => window.larder.check())).databases).toEqual([
      { collection: 'kettles', result: 'ok' },
    ]);

    await session.send('Storage.overrideQuotaForOrigin', { origin });
    await expect.poll(() => app.sql('kettles', 'SELECT count(*) AS n FROM items')).toEqual([{ n: items }]);
    await expect(page.getByRole('alert')).toBeHidden();
  });
}
