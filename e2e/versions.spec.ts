import { appendFile, cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { App } from './support/app.ts';
import { test as base, expect } from './support/fixtures.ts';
import { jsonl, RECIPE, scrape } from './support/records.ts';
import { DIST, hostSite } from './support/site.ts';

/** These tests change the built files, so they host a copy. */
const test = base.extend({
  async site({ folder }, use) {
    const files = join(folder, 'site');
    await cp(DIST, files, { recursive: true });
    const site = await hostSite(files);
    await use({ ...site, files });
    site.stop();
  },
});

test.use({ savesOfflineCopy: true, storesOnDisk: true });

test('a new version waits for a click, and for running work', async ({ app, site, save }) => {
  const { page } = app;
  await app.readyForOffline();
  await page.evaluate(() => {
    window.isOldPage = true;
  });
  await appendFile(join(site.files, 'sw.js'), '\n// The next version.');
  await page.evaluate(async () => void (await (await navigator.serviceWorker.getRegistration()).update()));
  await expect(app.button('Update Larder')).toBeEnabled();

  await app.hand(await save('big.jsonl', jsonl(scrape(1, 50_000))));
  const whileImporting = await page.evaluate(async (recipe) => {
    const button = [...document.querySelectorAll('.sidebar button')].at(-1);
    let wasDisabled = false;
    new MutationObserver(() => {
      wasDisabled ||= button.disabled;
    }).observe(button, { attributes: true });
    await window.larder.importFiles('kettles', window.handed.files, recipe);
    return { wasDisabled, isOldPage: window.isOldPage };
  }, RECIPE);
  expect(whileImporting).toEqual({ wasDisabled: true, isOldPage: true });

  await Promise.all([page.waitForEvent('load'), app.button('Update Larder').click()]);
  expect(await app.collections()).toMatchObject([{ items: 50_000 }]);
  await expect(app.button('Update Larder')).toBeHidden();
});

for (const [lack, method, error] of [
  ['no OPFS', 'StorageManager.prototype.getDirectory', 'SecurityError'],
  [
    'an OPFS that cannot be written',
    'FileSystemFileHandle.prototype.createSyncAccessHandle',
    'NotSupportedError',
  ],
]) {
  test(`with ${lack} the app runs in memory, and says that nothing will be kept`, async ({
    site,
    launch,
  }) => {
    const assets = join(site.files, 'assets');
    const named = (await readdir(assets)).filter((name) => /^store-.*\.js$/.test(name));
    const refusal = `${method} = () => Promise.reject(new DOMException("Denied", "${error}"));`;
    for (const path of named.map((name) => join(assets, name)))
      await writeFile(path, refusal + (await readFile(path)));

    const app = await App.open(await launch(), site.url);
    await expect(app.page.getByRole('alert')).toContainText('Nothing will be kept');
    await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
    expect(await app.sql('kettles', 'SELECT count(*) AS n FROM items')).toEqual([{ n: 5 }]);
    await app.page.reload();
    expect(await app.collections()).toEqual([]);
  });
}

test('an import outlives a dropped request for the code that it loads', async ({ site, launch }) => {
  const context = await launch('profile', { serviceWorkers: 'block' });
  const app = await App.open(context, site.url);
  let requests = 0;
  await context.route(/\/unattended-[^/]*\.js$/, (route) =>
    requests++ === 0 ? route.abort() : route.continue(),
  );
  await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
  expect(await app.collections()).toMatchObject([{ items: 5 }]);
  expect(requests).toBe(2);
});
