import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { strFromU8, unzipSync } from 'fflate';
import { COMMAND } from './support/command.ts';
import { expect, sharedData, test } from './support/fixtures.ts';
import { RECIPE, scrape } from './support/records.ts';

const card = (app, name) => app.page.getByRole('region', { name, exact: true }).first();
const settled = async (app) => {
  await expect(card(app, 'Over these dates').locator('dd').first()).toHaveText(/\d/);
  await expect(app.page.locator('[aria-busy=true]')).toHaveCount(0);
};

test('wines opens on its overview, which leads to rows and the three short days', async ({ app }) => {
  const { page } = app;
  await app.hand(sharedData('wines/observations.jsonl.gz'));
  await page.evaluate(() => window.larder.importFiles('wines', window.handed.files));
  await page.getByRole('navigation', { name: 'Collections' }).getByRole('link', { name: 'wines' }).click();
  await settled(app);
  await expect(app.rows('Biggest drops')).toHaveCount(6);
  const allFigures = async () => ({
    summary: await card(app, 'What changed').locator('.sentence').allInnerTexts(),
    ...(await app.figures(card(app, 'Now'))),
    ...(await app.figures(card(app, 'Over these dates'))),
  });
  const figures = await allFigures();
  const [{ live }] = await app.sql('wines', `SELECT count(*) AS live FROM items WHERE status = 'live'`);
  expect(figures['Live items']).toBe(live.toLocaleString('en'));

  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await page.reload();
  await settled(app);
  expect(await allFigures()).toEqual(figures);
  expect(requested.join()).not.toMatch(/duckdb/);
  expect(
    page
      .workers()
      .map((worker) => worker.url())
      .join(),
  ).not.toMatch(/analytics/);

  await card(app, 'Over these dates').getByRole('link', { name: figures.Delisted, exact: true }).click();
  await expect(page.getByRole('status').filter({ hasText: `${figures.Delisted} rows` })).toBeVisible();
  await app.goTo('Health');
  await expect(app.rows('Days').filter({ hasText: 'Unhealthy' })).toHaveText([
    /Dec 2, 2022.*Only/,
    /Dec 1, 2022/,
    /Nov 30, 2022/,
  ]);
});

test('the report follows the cards and the dates, and the command writes the same', async ({ app, save }) => {
  const { page } = app;
  const third = (price) => (index) => (index === 3 ? { name: '<img src=x> & co', price } : {});
  const files = {
    '1.jsonl': scrape(1, 10, third('$23.99')),
    '2.jsonl': scrape(2, 10, third('$12.00')),
    '3.jsonl': scrape(3, 11, third('$12.00')),
  };
  await app.importRecords('kettles', files, RECIPE);
  const [{ id }] = await app.collections();
  await app.visit(`/c/${id}/overview`);
  await settled(app);
  await expect(card(app, 'What changed')).toContainText('no price rose or fell. 1 item is new.');

  await page.evaluate(() => {
    const totals = [...document.querySelectorAll('.panel')].find((one) =>
      one.textContent.startsWith('Over these'),
    );
    window.states = [];
    const observer = new MutationObserver(() => window.states.push(totals.textContent));
    observer.observe(totals, { subtree: true, childList: true, characterData: true });
  });
  await page.getByLabel('To', { exact: true }).fill('2024-01-02');
  await expect(card(app, 'What changed')).toContainText(
    'The biggest drop is <img src=x> & co, from $23.99 to $12.00',
  );
  await expect(card(app, 'Over these dates')).toContainText('New0');
  expect((await page.evaluate(() => window.states)).filter((text) => /Jan 2.*New1/.test(text))).toEqual([]);

  await app.button('Arrange').click();
  await app.dialog.getByRole('checkbox', { name: 'Biggest rises' }).uncheck();
  await app.dialog.getByLabel('Place of Price trend').selectOption('4');
  await app.button('Move Price trend up').focus();
  for (const key of ['Space', 'Space']) await page.keyboard.press(key);
  await app.button('Save', app.dialog).click();
  const titles = page.locator('.panel h2');
  await expect(titles).toContainText(['What changed', 'Price trend', 'Biggest drops', 'Came and went']);
  await expect(card(app, 'Biggest rises')).toBeHidden();
  const shown = await titles.allInnerTexts();

  const html = await app.download(() => app.button('Save report').click());
  const workbook = await app.download(() => app.button('Workbook').click());
  expect(html.name).toBe('kettles report 2024-01-02.html');
  expect(String(html.bytes).match(/(?<=<h2>)[^<]+/g)).toEqual(shown);

  await app.visit('/storage');
  const backup = await app.download(() => app.button('Download a backup').click());
  for (const [path, content] of Object.entries(unzipSync(backup.bytes)))
    await save(`larder/${path}`, content);
  const cwd = dirname(await save('empty', ''));
  async function byCommand(name, ...options) {
    const args = [COMMAND, 'report', 'larder', '--to', '2024-01-02', ...options];
    await promisify(execFile)(process.execPath, args, { cwd, env: {} });
    return readFile(join(cwd, name));
  }
  // Midnight may pass between the two, engines differ in narrow spaces, and Plot shifts by half a pixel for a coarse screen.
  const textOf = (bytes) =>
    strFromU8(bytes)
      .replace(/Made by Larder on [^<]+/, '')
      .replace(/(<g\b[^>]*) transform="[^"]*"/g, '$1')
      .replaceAll('\u202f', ' ');
  const partsOf = (bytes) => Object.entries(unzipSync(bytes)).map(([path, part]) => [path, textOf(part)]);
  expect(textOf(await byCommand(html.name))).toBe(textOf(html.bytes));
  expect(partsOf(await byCommand(workbook.name, '--format', 'xlsx'))).toEqual(partsOf(workbook.bytes));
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
