import { expect, test } from './support/fixtures.ts';
import { RECIPE, scrape } from './support/records.ts';

test.beforeEach(async ({ app }) => {
  await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
  await app.openCollection('kettles');
  await app.goTo('SQL');
});

test('tables are always current, and no query can damage them', async ({ app }) => {
  await app.query('DELETE FROM items');
  await expect(app.page.getByRole('alert')).toBeVisible();
  await app.query('SELECT prize FROM items');
  await expect(app.page.getByRole('alert')).toContainText('"price"');
  await app.importRecords('kettles', { 'second.jsonl': scrape(2, 7) }, RECIPE);
  await app.query('SELECT count(*) FROM items');
  await expect(app.rows('Result')).toHaveText(['7']);

  await app.page.getByRole('textbox', { name: 'SQL query' }).pressSequentially(' LIMIT 0');
  const { bytes } = await app.download(() => app.choose('Export', 'JSONL'));
  expect(Object.values(JSON.parse(bytes))).toEqual([7]);
});

test('an endless query is cancelled, and the next one runs', async ({ app }) => {
  await app.query('SELECT sum(hash(a.range + b.range)) FROM range(100000000) a, range(100000000) b');
  await app.button('Cancel').click();
  await expect(app.page.getByText('Cancelled')).toBeVisible();
  await app.query('SELECT count(*) FROM history');
  await expect(app.rows('Result')).toHaveText(['5']);
});

test('columns and tables are completed, and a query is saved', async ({ app }) => {
  const { page } = app;
  const editor = page.getByRole('textbox', { name: 'SQL query' });
  // The editor ignores a click on a list that it is about to refresh.
  const complete = (name, expected) =>
    expect(async () => {
      await page.getByRole('option', { name }).dispatchEvent('mousedown');
      expect(await editor.innerText()).toBe(expected);
    }).toPass();
  await editor.press('ControlOrMeta+A');
  await editor.pressSequentially('SELECT price_cur');
  await complete(/^price_currency/, 'SELECT price_currency');
  await editor.pressSequentially(' FROM hist');
  await complete(/^history$/, 'SELECT price_currency FROM history');
  await editor.press('ControlOrMeta+Enter');
  await expect(app.rows('Result')).toHaveText(Array(5).fill('USD'));

  await app.button('Save').click();
  await app.dialog.getByLabel('Name').fill('Currencies');
  await app.button('Save', app.dialog).click();
  await app.query('SELECT 1');
  await page.reload();
  await app.button('Currencies').click();
  await expect(editor).toHaveText('SELECT price_currency FROM history');
});
