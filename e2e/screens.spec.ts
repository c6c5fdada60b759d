import { expect, test } from './support/fixtures.ts';
import { jsonl, RECIPE, scrape } from './support/records.ts';

test('the sample is four shops over 90 days, ending today, and every example query runs on it', async ({
  app,
}) => {
  await app.button('Try with sample data').click();
  await expect(app.rows('Biggest drops').first()).toBeVisible();
  await app.goTo('Items');
  await expect(
    app
      .rows('Items')
      .first()
      .getByRole('img', { name: /Recent prices/ }),
  ).toBeVisible();
  const [{ name }] = await app.collections();
  const summary = `SELECT count(DISTINCT source) AS shops, count(DISTINCT day) AS days,
    (FROM items SELECT max(last_seen)) BETWEEN now() - INTERVAL 1 HOUR AND now() AS fresh FROM daily`;
  expect(await app.sql(name, summary)).toEqual([{ shops: 4, days: 90, fresh: true }]);

  await app.goTo('SQL');
  const examples = app.page.getByRole('region', { name: 'Examples' }).getByRole('button');
  await expect(examples).toHaveCount(6);
  for (const example of await examples.all()) {
    await example.click();
    await expect(app.page.getByRole('status').filter({ hasText: /rows? · / })).toBeVisible();
  }
});

test('collections are created, renamed and deleted', async ({ app }) => {
  await app.createCollection('Flats');
  await app.createCollection('Jobs');
  await app.choose('Collection actions', 'Rename');
  await app.dialog.getByLabel('Name').fill('Flats');
  await app.page.keyboard.press('Enter');
  await expect(app.dialog.getByRole('alert')).toContainText('already a collection');
  await app.dialog.getByLabel('Name').fill('Adverts');
  await app.page.keyboard.press('Enter');
  await expect(app.page.getByRole('heading', { name: 'Adverts' })).toBeVisible();

  await app.choose('Collection actions', 'Delete');
  await app.dialog.press('Escape');
  await expect(app.dialog).toBeHidden();
  await app.openCollection('Flats');
  await app.choose('Collection actions', 'Delete');
  await app.button('Delete', app.dialog).click();
  const listed = app.page.getByRole('navigation', { name: 'Collections' }).getByRole('link');
  await expect(listed).toHaveText([/Adverts/]);
  await app.page.reload();
  await expect(listed).toHaveText([/Adverts/]);
});

test('items are scrolled, searched, filtered, sorted and exported as shown', async ({ app }) => {
  const { page } = app;
  const records = scrape(1, 5000, (index) => ({
    shop: index % 2 ? 'odd' : 'even',
    stock: index % 3 ? 'In stock' : 'Sold out',
  }));
  await app.importRecords('kettles', { 'day.jsonl': records }, { ...RECIPE, source: { from: 'shop' } });
  await app.openCollection('kettles');
  await expect(app.rows('Items').first()).toContainText('Kettle model 0');
  await page
    .getByRole('region', { name: 'Items' })
    .evaluate((table) => table.scrollTo(0, table.scrollHeight));
  await expect(app.rows('Items').last()).toContainText('Kettle model 4999');
  expect(await app.rows('Items').count()).toBeLessThan(60);

  await page.getByLabel('Search items').pressSequentially('kettle 3');
  await page.getByLabel('Source').selectOption('odd');
  await page.getByLabel('Stock', { exact: true }).selectOption('out');
  await page.getByLabel('Min price').fill('30');
  await page.getByLabel('Max price').fill('90');
  await app.button('Price').click();
  await app.button('Price').click();
  const expected = ['Kettle model 63', 'Kettle model 39', 'Kettle model 33'];
  await expect(app.rows('Items').getByRole('link')).toHaveText(expected);
  await page.reload();
  await expect(app.rows('Items').getByRole('link')).toHaveText(expected);

  const { bytes } = await app.download(() => app.choose('Export', 'JSONL'));
  expect(
    String(bytes)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).name),
  ).toEqual(expected);
});

test('an item shows its chart, its changes and their raw lines, and a price can be marked', async ({
  app,
}) => {
  const days = [
    ['$20', 'In stock'],
    ['$20', 'Sold out'],
    ['$15', 'In stock'],
    ['$150', 'In stock'],
    ['$18', 'In stock'],
  ];
  const records = days.flatMap(([price, stock], index) => scrape(index + 1, 1, () => ({ price, stock })));
  await app.importRecords('kettles', { 'log.jsonl': records }, RECIPE);
  await app.openCollection('kettles');
  await app.page.getByRole('link', { name: 'Kettle model 0' }).click();

  const chart = app.page.getByRole('img', { name: 'Price over time' });
  await expect(chart.locator('.out-of-stock rect')).toHaveCount(1);
  await expect(chart.locator('.suspect path')).toHaveCount(1);
  expect(await app.figures(app.page)).toMatchObject({
    Current: expect.stringContaining('$18.00'),
    Low: '$15.00',
    High: '$20.00',
  });
  const drop = app.rows('Changes').filter({ hasText: '$20.00 → $15.00 -25%' });
  await drop.getByRole('button', { name: /log.jsonl\s*:3/ }).click();
  await expect(app.dialog.locator('pre')).toHaveText(jsonl([records[2]]));
  await app.button('Close').click();

  await app.button('Clear suspect').click();
  await expect.poll(async () => (await app.figures(app.page)).High).toBe('$150.00');
  await app.button('Mark suspect', drop).click();
  await expect.poll(async () => (await app.figures(app.page)).Low).toBe('$18.00');
});

test('scraped text stays text', async ({ app }) => {
  const hostile = {
    name: '=1+1<img src=x onerror="document.title=1">',
    url: 'javascript:document.title=1',
    price: -5,
  };
  const recipe = { ...RECIPE, fields: { ...RECIPE.fields, url: { from: 'url', type: 'url' } } };
  await app.importRecords('kettles', { 'log.jsonl': scrape(1, 1, () => hostile) }, recipe);
  await app.openCollection('kettles');
  await expect(app.rows('Items').getByRole('link')).toHaveText([hostile.name]);
  const { bytes } = await app.download(() => app.choose('Export', 'CSV'));
  expect(String(bytes)).toMatch(/,"'=1\+1<img.*,-5\.0000,/);
});
