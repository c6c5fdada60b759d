import { expect, test } from './support/fixtures.ts';
import { RECIPE, scrape } from './support/records.ts';

test.beforeEach(async ({ app }) => {
  await app.importRecords('kettles', { 'log.jsonl': [...scrape(1, 3), ...scrape(2, 3)] }, RECIPE);
  await app.openCollection('kettles');
});

test('a result becomes a chart that is saved as an image, and stays pinned', async ({ app }) => {
  const { page } = app;
  await app.goTo('SQL');
  await app.query('SELECT day, sku, price FROM daily');
  await app.button('Chart').click();
  await expect(page.locator('.chart [aria-label="line"] path')).toHaveCount(3);

  const save = (format) => app.download(() => app.choose('Save image of price by day', `Save as ${format}`));
  const svg = String((await save('SVG')).bytes);
  expect(svg).toMatch(/>price by day<.*>K-2</s);
  expect(svg).not.toContain('var(');
  expect((await save('PNG')).bytes.toString('latin1', 1, 4)).toBe('PNG');

  for (const [opener, action] of [
    ['Pin to overview', 'Pin'],
    ['Save', 'Save'],
  ]) {
    await app.button(opener).click();
    await app.dialog.getByLabel('Name').fill('Prices');
    await app.button(action, app.dialog).click();
    await expect(app.dialog).toBeHidden();
  }
  await app.button('Table').click();
  await app.button('Prices').click();
  await expect(page.getByRole('img', { name: 'Prices', exact: true })).toBeVisible();

  await app.button('Unpin from overview').click();
  await app.button('Undo').click();
  const pin = page.getByRole('img', { name: 'Pinned to the overview' });
  await expect(pin).toBeVisible();
  const question = page.getByRole('dialog', { name: 'Replace "Prices"?' });
  async function saveOver(sql, consequence) {
    await app.query(sql);
    await app.button('Save').dblclick();
    await app.dialog.getByLabel('Name').fill('Prices');
    await page.keyboard.press('Enter');
    await expect(question).toContainText(consequence);
  }
  await saveOver('SELECT day, sku, price FROM daily LIMIT 2; -- fewer', 'will show this query');
  await app.button('Cancel', question).click();
  await app.button('Cancel', app.dialog).click();
  await saveOver('SELECT 1', 'leaves the overview');
  await app.button('Replace').click();
  await expect(pin).toBeHidden();
});

test('linked items show their cheapest offer, and share a chart', async ({ app }) => {
  const { page } = app;
  await app.goTo('Items');
  await page.getByRole('link', { name: 'Kettle model 1' }).click();
  await page.getByLabel('Link another item').fill('K-0');
  await page.getByRole('button', { name: 'Kettle model 0' }).click();
  await expect(app.rows('Offers')).toHaveText([/\$20\.99.*cheapest/, /\$21\.99.*This item/]);

  await page.getByRole('link', { name: 'Chart them together' }).click();
  await app.button('Remove Kettle model 1').click();
  await page.getByLabel('Add an item').fill('K-2');
  await page.getByRole('button', { name: 'Kettle model 2' }).click();
  await expect(page.locator('.chart-legend li')).toHaveText(['Kettle model 0', 'Kettle model 2']);

  await page.locator('.chart [aria-label="dot"] circle').first().click({ force: true });
  const value = page.locator('.chart-value');
  await expect(value).toContainText(/Kettle model 0.*\$20\.99/s);
  await expect(page).toHaveURL(/compare/);
  await page.keyboard.press('ArrowUp');
  await expect(value).toContainText(/Kettle model 2.*\$22\.99/s);
  await expect(app.button('Open the item')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(value).toBeHidden();
  for (const key of ['ArrowRight', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('heading', { name: 'Kettle model 0' })).toBeVisible();
  await app.button('Unlink').first().click();
  await expect(app.rows('Offers')).toHaveCount(0);
  await app.button('Undo').click();
  await expect(app.rows('Offers')).toHaveCount(2);
});
