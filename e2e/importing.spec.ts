import { utimes } from 'node:fs/promises';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import initSqlite from '@sqlite.org/sqlite-wasm';
import { expect, test } from './support/fixtures.ts';
import { day, jsonl, RECIPE, scrape } from './support/records.ts';

test('an appended gzip log is previewed once, and the next one goes straight in', async ({ app, save }) => {
  const log = (records) => Buffer.concat(records.map((record) => gzipSync(jsonl([record]))));
  await app.page
    .locator('input[type=file]')
    .first()
    .setInputFiles(await save('kettles.jsonl.gz', log(scrape(1))));
  await expect(app.field('sku').getByLabel('Key')).toBeChecked();
  await expect(app.field('price').getByLabel('Currency')).toHaveValue('USD');
  await expect(app.dialog.getByLabel('Time', { exact: true })).toHaveValue('_scraped_at');
  // The click on Import is also what ends this edit.
  await app.field('price').getByLabel('Currency').fill('CAD');
  expect(await app.acceptPreview()).toMatchObject({ 'Records read': 5, New: 5 });

  const later = [
    ...scrape(1),
    ...scrape(2, 6, (index) => index === 0 && { price: '$9.50' }),
    '{"name": "cut',
  ];
  await app.drop(await save('kettles-again.jsonl.gz', log(later)));
  expect(await app.report()).toEqual({
    'Records read': 12,
    New: 1,
    Changed: 1,
    Unchanged: 4,
    Repeated: 5,
    Rejected: 1,
    Problems: 1,
  });
  await expect(app.rows('Items').first()).toContainText('CA$9.50');

  await app.goTo('Files');
  await app
    .rows('Problems')
    .getByRole('button', { name: /kettles-again.jsonl.gz\s*:12/ })
    .click();
  await expect(app.dialog).toContainText('{"name": "cut');
});

test('a file with mostly unseen keys can be made a shop of its own', async ({ app, save }) => {
  await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
  await app.drop(await save('zenith.jsonl', jsonl(scrape(1, 5, (index) => ({ sku: `Z-${index}` })))));
  await app.button('kettles', app.dialog).click();
  await app.dialog.getByLabel('Another shop').check();
  await app.acceptPreview();
  expect(await app.sql('kettles', 'SELECT source, count(*) AS n FROM items GROUP BY 1 ORDER BY 1')).toEqual([
    { source: 'default', n: 5 },
    { source: 'zenith', n: 5 },
  ]);
});

test('a file that is not data is refused, and changes nothing', async ({ app, save }) => {
  await app.drop(await save('page.jsonl', '<!doctype html><html><body><p>Access denied</p></body></html>'));
  await expect(app.dialog.getByRole('alert')).toContainText(/page\.jsonl: .*(HTML|web page)/);
  expect(await app.collections()).toEqual([]);
});

test('cancelling withdraws an import', async ({ app, save }) => {
  await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
  await app.openCollection('kettles');
  // The page presses Cancel the moment that records are being read, so the test does not race the import.
  await app.page.evaluate(() => {
    const tray = document.querySelector('.job-tray');
    const cancelOnceReading = () =>
      tray.textContent.includes('Reading') && tray.querySelector('button').click();
    new MutationObserver(cancelOnceReading).observe(tray, {
      subtree: true,
      characterData: true,
      childList: true,
    });
  });
  await app.hand(await save('big.jsonl', jsonl(scrape(2, 300_000))));
  await expect(
    app.page.evaluate(() => window.larder.importFiles('kettles', window.handed.files)),
  ).rejects.toThrow('cancelled');
  await app.page.reload();
  expect(await app.collections()).toMatchObject([{ items: 5, files: 1 }]);
});

test('a folder of dated CSV files is dated by its names, and an unclear price is asked about', async ({
  app,
  save,
}) => {
  const csv = (price) => `Fuel prices\r\n\r\nstation;price\r\nNorth;${price}\r\nSouth;1.519\r\n`;
  await save('fuel/README.md', 'These files come from the nightly job.\n');
  await save('fuel/2024-01-02/prices.csv', csv('1.479'));
  // Hidden files are left out. A browser lists a folder a hundred entries at a time.
  for (let copy = 0; copy < 300; copy++) await save(`fuel/.2024-01-03.${copy}.csv`, csv('1.499'));
  await app.drop(dirname(dirname(await save('fuel/2024-01-01/prices.csv', csv('1.459')))));
  await expect(app.dialog.getByRole('radiogroup', { name: /"1\.459"/ })).toBeVisible();
  await expect(app.button('Import', app.dialog)).toBeDisabled();
  await app.dialog.getByLabel('Decimal point').click();
  await app.button('Import', app.dialog).click();
  await expect(app.dialog.getByRole('alert')).toContainText('fuel/README.md');
  expect(
    await app.sql('fuel', "SELECT price, observed_at FROM history WHERE key = 'North' ORDER BY 2"),
  ).toEqual([
    { price: '1.4590', observed_at: day(1) },
    { price: '1.4790', observed_at: day(2) },
  ]);
});

test('a file that only has a new modification time is asked about', async ({ app, save }) => {
  const path = await save('kettles.jsonl', jsonl(scrape(1).map(({ _scraped_at, ...record }) => record)));
  await utimes(path, new Date(day(1)), new Date(day(1)));
  await app.drop(path);
  await app.acceptPreview();
  await utimes(path, new Date(day(2)), new Date(day(2)));
  await app.drop(path);
  await app.dialog.getByLabel('A later scrape').check();
  expect(await app.acceptPreview()).toMatchObject({ Unchanged: 5 });
  expect(await app.sql('kettles', 'SELECT max(last_seen) AS last FROM items')).toEqual([{ last: day(2) }]);
});

test('a table is picked from a SQLite database, and brings its price history', async ({ app, save }) => {
  const sqlite = await initSqlite();
  const database = new sqlite.oo1.DB(':memory:');
  database.exec(`
    CREATE TABLE shops (code TEXT, town TEXT); INSERT INTO shops VALUES ('N1', 'Leeds');
    CREATE TABLE products (url TEXT PRIMARY KEY, name TEXT, price_cents INTEGER, last_seen TEXT);
    CREATE TABLE price_history (url TEXT, price_cents INTEGER, observed_at TEXT);
    INSERT INTO products VALUES ('https://shop.example/a', 'Kettle', 1999, '${day(9)}');
    INSERT INTO price_history VALUES ('https://shop.example/a', 2499, '${day(1)}'), ('https://shop.example/a', 1999, '${day(5)}');`);
  // These two bytes mark a database as being in WAL mode, as most scrapers' are.
  await app.drop(await save('old.db', sqlite.capi.sqlite3_js_db_export(database).fill(2, 18, 20)));
  await app.dialog.getByLabel('Table or sheet').selectOption('shops');
  await expect(app.rows('Cleaned rows')).toContainText(['Leeds']);
  await app.dialog.getByLabel('Table or sheet').selectOption('products');
  await expect(app.rows('Cleaned rows')).toHaveCount(3);
  await app.acceptPreview();
  expect(await app.sql('old', 'SELECT price_cents, observed_at FROM price_history ORDER BY 2')).toEqual([
    { price_cents: 2499, observed_at: day(1) },
    { price_cents: 1999, observed_at: day(5) },
  ]);
});

test('what Larder exports, it reads back', async ({ app }) => {
  await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
  const query = 'SELECT sku, name, price, price_currency, in_stock, last_seen FROM items ORDER BY sku';
  for (const format of ['parquet', 'csv', 'xlsx', 'jsonl']) {
    await app.page.evaluate(
      async ([sql, name]) => {
        const exported = await window.larder.exportQuery('kettles', sql, name);
        await window.larder.importFiles(name, [new File([exported], 'export')]);
      },
      [query, format],
    );
    expect(await app.sql(format, query), format).toEqual(await app.sql('kettles', query));
  }
});

test('an import ends on the overview, or on its problems if it has nothing else, and Items opens on the live', async ({
  app,
  save,
}) => {
  const { page } = app;
  const finish = () => app.button('Done', page.getByRole('dialog', { name: /^Imported / })).click();
  await app.importRecords(
    'kettles',
    { 'log.jsonl': [...scrape(1, 20), ...scrape(2, 19), ...scrape(3, 19)] },
    RECIPE,
  );
  await app.openCollection('kettles');
  await expect(page.getByRole('status').filter({ hasText: '19 of 20 items' })).toBeVisible();
  await page.getByLabel('Search items').fill('model 19');
  await expect(page.getByText('1 item does, but is delisted or out of view.')).toBeVisible();
  await app.button('Show all').click();
  await page.reload();
  await expect(app.rows('Items')).toHaveText([/Kettle model 19/]);

  await app.drop(await save('4.jsonl', jsonl([...scrape(3, 19), '{"name": broken}'])));
  await finish();
  await expect(page).toHaveURL(/\/problems$/);
  await app.drop(await save('5.jsonl', jsonl(scrape(5, 19))));
  await finish();
  await expect(page).toHaveURL(/\/overview$/);
});
