import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { findFirefox } from './support/find-browser.js';
import { startFirefox } from './support/firefox.ts';
import { expect, test } from './support/fixtures.ts';
import { nativeRows } from './support/native-duckdb.ts';
import { jsonl, RECIPE, scrape } from './support/records.ts';
import { hostSite } from './support/site.ts';
import { startWebKit } from './support/webkit.ts';

const HISTORY = 'SELECT key, price::TEXT AS price, observed_at::TEXT AS at FROM history ORDER BY ALL';

const BROWSERS = [
  {
    name: 'Firefox',
    start: startFirefox,
    keepsData: true,
    skip: !findFirefox() && !process.env.LARDER_REQUIRE_FIREFOX && 'Firefox is absent',
  },
  // WebKitGTK cannot write to OPFS.
  {
    name: 'WebKit',
    start: startWebKit,
    keepsData: false,
    skip: !process.env.LARDER_WEBKIT && 'LARDER_WEBKIT is not set',
  },
];

// Firefox has hung in about one run in thirty, at a step that is not known. A failed attempt names its command.
test.describe.configure({ retries: 1, timeout: 120_000 });

for (const { name, start, keepsData, skip } of BROWSERS) {
  test(`${name} does the main job, a backup and a takeover`, async ({ site, serve, folder, save }) => {
    test.skip(Boolean(skip), String(skip));
    const browser = await serve(start(join(folder, 'profile')));
    const tab = await browser.open(site.url);
    const goTo = (screen) => tab.click('nav[aria-label=Screens] a', screen);

    const changes = await test.step('a dump is previewed and imported', async () => {
      const days = [scrape(1), scrape(2, 5, (index) => (index === 3 ? { price: '$19.50' } : {}))];
      await tab.pick(
        'main input[multiple]',
        await save('shop.jsonl.gz', Buffer.concat(days.map(jsonl).map((text) => gzipSync(text)))),
      );
      await tab.shows('dialog table', '$20.99');
      await tab.click('dialog button', 'Import');
      await tab.shows('dialog .figures', 'Records read 10 New 5 Changed 1');
      await tab.click('dialog button', 'Done');
      await tab.shows('nav[aria-label=Screens] [aria-current=page]', 'Overview');
      await goTo('Items');
      await tab.click('main a', 'Kettle model 3');
      await tab.shows('main table', '$23.99');
      return tab.texts('main table');
    });

    const itemPage = await tab.evaluate(() => location.hash);

    await test.step('offline, it gives SQL answers and Parquet', async () => {
      await tab.shows('body', 'Ready to work offline');
      site.stop();
      if (keepsData) await tab.driver.reload();
      else await tab.shows('[role=alert]', 'Nothing will be kept');
      await goTo('SQL');
      await tab.fill('.sql-editor', 'from history ');
      await tab.click('main button', 'Run');
      await tab.shows('table[aria-label=Result]', '19.50');
      await tab.click('summary', 'Export');
      const parquet = await save('history.parquet', await tab.download('button', 'Parquet'));
      const rows = await tab.sql('shop', HISTORY);
      expect(rows).toHaveLength(6);
      expect(await nativeRows(HISTORY.replace('history', `'${parquet}'`))).toEqual(rows);
    });

    // Another port is another origin, whose storage is empty.
    const { url } = await serve(hostSite());
    const owner = await test.step('a backup restores into an empty larder', async () => {
      await tab.click('a', 'Storage');
      const zip = await save('backup.zip', await tab.download('button', 'Download a backup'));
      await tab.shows('main', 'Everything is in the last backup');
      await tab.driver.close();
      const empty = await browser.open(`${url}#/storage`);
      await empty.shows('main', 'This browser does not let a page keep a folder');
      expect(await empty.collections()).toEqual([]);
      await empty.pick('input[accept=".zip"]', zip);
      await empty.shows('dialog', 'Restored');
      await empty.click('dialog button', 'Close');
      await empty.evaluate((hash) => location.assign(hash), itemPage);
      await expect.poll(() => empty.texts('main table')).toEqual(changes);
      return empty;
    });

    await test.step('when the owning tab closes in mid-import, another finishes it', async () => {
      const second = await browser.open(`${url}#/storage`);
      const days = Array.from({ length: 10 }, (_, index) => scrape(index + 1, 5000));
      await second.evaluate(() => {
        document.body.append(Object.assign(document.createElement('input'), { type: 'file', id: 'big' }));
        return window.larder.ready;
      });
      await second.pick('#big', await save('big.jsonl', jsonl(days.flat())));
      await second.evaluate((recipe) => {
        window.importing = window.larder.importFiles('big', document.querySelector('#big').files, recipe);
        const tray = document.querySelector('.job-tray');
        return new Promise((resolve) => {
          const look = () => tray.textContent.includes('Reading') && resolve();
          new MutationObserver(look).observe(tray, { subtree: true, characterData: true, childList: true });
        });
      }, RECIPE);
      await owner.driver.close();
      expect(await second.evaluate(() => window.importing)).toMatchObject({ read: 50_000, new: 5000 });
      expect(await second.collections()).toMatchObject([
        { name: 'big', items: 5000, files: 1 },
        ...(keepsData ? [{ name: 'shop', items: 5, files: 1 }] : []),
      ]);
    });
    expect(browser.faults).toEqual([]);
  });
}
