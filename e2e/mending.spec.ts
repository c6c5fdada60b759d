import { expect, test } from './support/fixtures.ts';

const RECIPE = {
  name: 'kettles',
  key: ['sku'],
  fields: {
    sku: { from: 'sku', type: 'text' },
    price: { from: 'price', type: 'money', currency: 'USD' },
  },
};

const scrape = (...prices) => prices.map((price, index) => ({ sku: `K-${index}`, price }));

test('a file gets another source and time, and gets its own back', async ({ app }) => {
  await app.importRecords(
    'kettles',
    { '2024-03-01.jsonl': scrape(10), '2024-03-02.jsonl': scrape(11) },
    RECIPE,
  );
  await app.openCollection('kettles');
  await app.goTo('Files');
  const rows = app.rows('Files');
  await expect(rows).toHaveText([/defaultMar 2, 2024Its name/, /defaultMar 1, 2024Its name/]);

  await app.button('Change source or time').click();
  await app.page.getByLabel('Source', { exact: true }).fill('aldi');
  await app.page.getByLabel('Also for 1 other file of default').check();
  await app.page.getByLabel('Scrape time (UTC)').fill('2999-01-01');
  await app.button('Save and replay').click();
  await expect(app.page.getByRole('alert')).toContainText('2999-01-01 is in the future');
  await app.page.getByLabel('Scrape time (UTC)').fill('2024-03-05 14:30');
  await app.button('Save and replay').click();
  await expect(rows).toHaveText([/aldiMar 5, 2024, 2:30.PMSet by you/, /aldiMar 1, 2024Its name/]);

  await app.button('Change source or time').click();
  await app.button("Put back the file's own time").click();
  await app.button('Save and replay').click();
  await expect(rows.first()).toContainText('aldiMar 2, 2024Its name');
});

test('a suspect price is found in Items and in Problems, and cleared there', async ({ app }) => {
  const files = {
    '2024-03-01.jsonl': scrape(34, 5),
    '2024-03-02.jsonl': scrape(340, 5),
    '2024-03-03.jsonl': scrape(33, 5),
  };
  await app.importRecords('kettles', files, RECIPE);
  await app.openCollection('kettles');
  await app.page.getByLabel('Suspect prices').selectOption('ever');
  await expect(app.rows('Items')).toHaveText([/K-0/]);
  await app.goTo('Problems');
  await expect(app.rows('Suspect prices')).toHaveText([
    /K-0\$340.00\$34.00 before, \$33.00 afterMar 2, 2024.*2024-03-02.jsonl:1/,
  ]);
  await app.button('Clear suspect').click();
  await expect(app.page.getByRole('heading', { name: 'No problems' })).toBeVisible();
});

test('a recipe keeps unsaved edits across screens, and is deleted with its files', async ({ app }) => {
  await app.importRecords('kettles', { '2024-03-01.jsonl': scrape(10) }, RECIPE);
  await app.importRecords('kettles', { '2024-03-02.jsonl': scrape(11, 12) }, { ...RECIPE, name: 'more' });
  await app.openCollection('kettles');
  await app.goTo('Recipes');
  const chosen = app.page.getByLabel('Recipe', { exact: true });
  const from = app.field('price').getByLabel('From');
  await from.selectOption('sku');
  await app.goTo('Files');
  await app.goTo('Recipes');
  await chosen.selectOption({ label: 'more' });
  await expect(from).toHaveValue('price');

  await app.button('Delete recipe').click();
  await expect(app.dialog).toContainText('Its 1 file goes with it');
  await app.button('Delete', app.dialog).click();
  await expect(from).toHaveValue('sku');
  expect(await app.collections()).toMatchObject([{ files: 1, items: 1 }]);
});
