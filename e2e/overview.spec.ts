import { unzipSync } from 'fflate';
import { expect, sharedData, test } from './support/fixtures.ts';
import { RECIPE, scrape } from './support/records.ts';

const card = (app, name) => app.page.getByRole('region', { name, exact: true }).first();
const settled = async (app) => {
  await expect(card(app, 'What changed').locator('dd').first()).toHaveText(/\d/);
  await expect(app.page.locator('[aria-busy=true]')).toHaveCount(0);
  await expect(app.page.locator('dd').filter({ hasText: '…' })).toHaveCount(0);
};

test('wines opens on its overview, which leads to rows, a workbook and the three short days', async ({
  app,
}) => {
  const { page } = app;
  await app.hand(sharedData('wines/observations.jsonl.gz'));
  await page.evaluate(() => window.larder.importFiles('wines', window.handed.files));
  await page.getByRole('navigation', { name: 'Collections' }).getByRole('link', { name: 'wines' }).click();
  await settled(app);
  await expect(app.rows('Biggest drops')).toHaveCount(6);
  const allFigures = async () => ({
    ...(await app.figures(card(app, 'Now'))),
    ...(await app.figures(card(app, 'What changed'))),
  });
  const figures = await allFigures();
  const [{ live }] = await app.sql('wines', `SELECT count(*) AS live FROM items WHERE status = 'live'`);
  expect(figures['Live items']).toBe(live.toLocaleString('en'));

  const { bytes } = await app.download(() => app.button('Workbook').click());
  const workbook = new TextDecoder().decode(unzipSync(bytes)['xl/workbook.xml']);
  expect(workbook.match(/(?<=name=")[\w ]+/g)).toEqual([
    'Drops',
    'Rises',
    'New',
    'Returned',
    'Delisted',
    'Out of view',
  ]);

  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await page.reload();
  await settled(app);
  expect(await allFigures()).toEqual(figures);
  expect(requested.join()).not.toMatch(/duckdb|analytics/);

  await card(app, 'What changed').getByRole('link', { name: figures.Delisted, exact: true }).click();
  await expect(page.getByRole('status').filter({ hasText: `${figures.Delisted} rows` })).toBeVisible();
  await app.goTo('Health');
  await expect(app.rows('Days').filter({ hasText: 'Unhealthy' })).toHaveText([
    /Dec 2, 2022.*Only/,
    /Dec 1, 2022/,
    /Nov 30, 2022/,
  ]);
});

test('a broken scrape is named until its level is accepted, and alerts notify once', async ({ app }) => {
  const { page } = app;
  await page.context().grantPermissions(['notifications']);
  await page.evaluate(() => {
    window.shown = [];
    window.Notification = class extends Notification {
      constructor(title, options) {
        super(title, options);
        this.addEventListener('show', () => window.shown.push(this));
      }
    };
  });
  await app.importRecords('kettles', { '1.jsonl': scrape(1, 20) }, RECIPE);
  await app.openCollection('kettles');
  await app.page.getByRole('link', { name: 'Kettle model 3', exact: true }).click();
  await app.button('Alert me').click();
  await app.dialog.getByLabel(/^Price/).fill('5.5');
  await app.button('Add rule').dblclick();
  await expect(app.dialog).toBeHidden();

  const cheap = (index) => (index === 3 ? { price: '$5.00' } : {});
  await app.importRecords(
    'kettles',
    { '2.jsonl': scrape(2, 10, cheap), '3.jsonl': scrape(3, 10, cheap), '4.jsonl': scrape(4, 10, cheap) },
    RECIPE,
  );
  await expect(page.getByRole('link', { name: 'Alerts 2' })).toBeVisible();
  await expect
    .poll(() => page.evaluate(() => window.shown.map(({ body }) => body)))
    .toEqual([expect.stringContaining('Kettle model 3: Below 5.5 USD')]);
  // No test can click on the desktop.
  await page.evaluate(() => window.shown[0].dispatchEvent(new Event('click')));
  await expect(app.rows('Alerts').filter({ hasText: 'Below $5.50' })).toContainText('Kettle model 3');
  await app.button('Mark all as read').click();
  await expect(page.getByRole('link', { name: 'Alerts', exact: true })).toBeVisible();

  const rules = page.getByRole('region', { name: 'Rules' }).getByRole('listitem');
  await app.button('New rule').click();
  await app.button('Add rule').click();
  await expect(app.dialog).toContainText('There is such a rule already.');
  await app.dialog.getByLabel(/^By at least/).fill('50');
  await app.dialog.locator('form').evaluate((form) => [form.requestSubmit(), form.requestSubmit()]);
  await expect(app.dialog).toBeHidden();
  await app.button('Delete rule: Below $5.50').click();
  await expect(app.dialog).toContainText('Its alerts are deleted');
  await app.button('Delete', app.dialog).click();
  await expect(rules).toHaveText([/10%/, /50%/]);

  await app.goTo('Overview');
  const notice = page.getByRole('status').filter({ hasText: 'Only 10 of the usual 20 items' });
  await app.button('Accept as new level', notice).click();
  await expect(notice).toBeHidden();
  await app.goTo('Items');
  await page.getByLabel('Status').selectOption('Delisted');
  await expect(app.rows('Items')).toHaveCount(10);
  await app.goTo('Health');
  await expect(page.getByRole('status').filter({ hasText: 'A scrape is missing' })).toBeVisible();
  await app.button('Retire source').click();
  await expect(page.getByRole('status').filter({ hasText: 'A scrape is missing' })).toBeHidden();
  await app.goTo('Items');
  await page.getByLabel('Status').selectOption('Out of view');
  await expect(app.rows('Items')).toHaveCount(10);
  expect(await page.evaluate(() => window.shown.map(({ title }) => title))).toEqual([
    'kettles: 2 new alerts',
  ]);
});
