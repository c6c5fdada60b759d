import { expect, test } from './support/fixtures.ts';

const ITEMS = [
  { sku: '007', name: 'Extra virgin olive oil', price: '9.50 EUR' },
  { sku: '008', name: 'Whole milk', price: '1.20 EUR' },
];

test.beforeEach(async ({ app }) => {
  await app.importRecords('shop', { 'shop-2024-03-04.jsonl': ITEMS });
  await app.openCollection('shop');
});

test('a dropped list of keywords gives items a category, and a newer one replaces it', async ({
  app,
  save,
}) => {
  const { page } = app;
  await app.drop(await save('categories.csv', 'keyword,category\noil,Pantry\nmilk,Dairy\n'));
  await app.button('Keep as a table').click();
  await expect(app.rows('Rows of categories')).toHaveCount(2);
  await app.button('Use in a field').click();
  await app.button('Open the recipe').click();
  await app.button('Review changes').click();
  await app.button('Save and replay').click();
  await expect(page.getByText('unsaved', { exact: true })).toBeHidden();

  await app.drop(await save('categories (1).csv', 'keyword,category\noil,Pantry\nolive oil,Olive oil\n'));
  await app.button('Replace', app.dialog).click();
  await expect(page.getByText('Pantry → Olive oil')).toBeVisible();
  await app.button('Replace and replay').click();
  await expect(app.rows('Tables of my own')).toContainText([/categories \(1\)\.csv.*category/]);
  await app.choose('Table actions', 'Delete table');
  await expect(page.getByRole('alert')).toContainText('used by the formula of "category"');
  await app.button('Close').click();

  await app.goTo('Overview');
  await expect(page.getByLabel('Category').locator('option')).toContainText(['Olive oil']);
  expect(await app.sql('shop', 'SELECT keyword FROM items JOIN categories USING (category)')).toEqual([
    { keyword: 'olive oil' },
  ]);
});

test('a file that was taken for a scrape becomes a table, whose names the editor completes', async ({
  app,
  save,
}) => {
  const { page } = app;
  await app.drop(await save('supplier.csv', 'article;price\n007;7,25\n008;0,90\n'));
  await app.button('Keep it as a table of my own').click();
  await app.button('Keep as a table').click();
  await expect(app.rows('Rows of supplier')).toContainText([/007.*7\.25/, /008/]);

  await app.goTo('Recipes');
  await app.button('Add a computed field').click();
  const formula = page.getByRole('textbox', { name: 'Formula' });
  await formula.pressSequentially("price - lookup('sup");
  await page.getByRole('option', { name: /^supplier/ }).click();
  await formula.pressSequentially("', sku, 'pri");
  await expect(page.getByRole('alert')).toContainText(/character 33, supplier has no column "pri"/);
  await page.getByRole('option', { name: /^price\s*column/ }).click();
  await expect(page.getByRole('group', { name: 'Computed field' })).toContainText('2.25');
});
