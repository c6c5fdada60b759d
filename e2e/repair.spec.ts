import { expect, test } from './support/fixtures.ts';
import { RECIPE, scrape } from './support/records.ts';

const PRICES = 'SELECT price FROM history ORDER BY key, observed_at';

test('a problem leads to its recipe, whose change is forecast, replayed and undone', async ({ app }) => {
  const records = scrape(1, 3, (index) => ({
    price: `1.22${index} €`,
    stock: 'Ask at the till',
    available: true,
  }));
  const misreading = {
    ...RECIPE,
    fields: { ...RECIPE.fields, price: { from: 'price', type: 'money', decimal: '.' } },
  };
  await app.importRecords('kettles', { 'first.jsonl': records }, misreading);
  const before = await app.sql('kettles', PRICES);
  await app.openCollection('kettles');
  await app.goTo('Problems');
  await expect(app.rows('Causes')).toHaveText([/Not a stock status3in_stock/]);
  await app.page.getByRole('link', { name: 'Edit the recipe' }).click();

  await app.field('in_stock').getByLabel('From').selectOption('available');
  await app.button('More options', app.field('price')).click();
  await app.page.getByLabel('Written like').selectOption(',');
  await expect(app.rows('Cleaned rows').first()).toContainText('€1,220.00');
  await app.button('Review changes').click();
  await expect(app.dialog.getByRole('heading')).toHaveText('3 prices change, 3 problems go away');
  await expect(app.dialog).toContainText('1.22 EUR → 1220 EUR K-0');
  await app.button('Save and replay').click();
  await app.page.getByLabel('Restore an earlier version').selectOption({ index: 1 });
  expect(await app.sql('kettles', PRICES)).toEqual([
    { price: '1220.0000' },
    { price: '1221.0000' },
    { price: '1222.0000' },
  ]);

  await app.button('Review changes').click();
  await app.button('Save and replay').click();
  await expect.poll(() => app.sql('kettles', PRICES)).toEqual(before);
});

test('removing a file takes it out of history, and a rebuild changes nothing', async ({ app }) => {
  await app.importRecords('kettles', { 'first.jsonl': scrape(1), 'third.jsonl': scrape(3) }, RECIPE);
  const history = () => app.sql('kettles', 'SELECT * FROM history ORDER BY ALL');
  const before = await history();
  await app.importRecords('kettles', { 'broken.jsonl': scrape(2, 5, () => ({ price: '$9' })) }, RECIPE);
  expect(await history()).toHaveLength(15);

  await app.openCollection('kettles');
  await app.goTo('Files');
  await app.page.getByRole('link', { name: 'broken.jsonl' }).click();
  await app.button('Remove').click();
  await app.button('Remove', app.dialog).click();
  await expect(app.rows('Files')).toHaveCount(2);
  expect(await history()).toEqual(before);
  await app.button('Rebuild').last().click();
  await expect(app.dialog).toContainText('10 records in the raw files gave 5 items');
  expect(await history()).toEqual(before);
});

test('the scripting API reads prices as imports do', async ({ app }) => {
  const parse = (text, hints) =>
    app.page.evaluate((args) => window.larder.parseMoney(...args), [text, hints]);
  expect(await parse('12,12€')).toEqual({ amount: '12.12', currency: 'EUR' });
  expect(await parse('1.226', { currency: 'zł', decimal: ',' })).toEqual({ amount: '1226', currency: 'PLN' });
});
