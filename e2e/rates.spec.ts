import { expect, test } from './support/fixtures.ts';

test('a dropped ECB file becomes rates, and a typed rate overrides it', async ({ app, save }) => {
  const { page } = app;
  await app.createCollection('shop');
  await page.getByRole('link', { name: 'Storage' }).click();
  await page.getByRole('link', { name: 'exchange rates' }).click();
  await app.drop(await save('eurofxref.csv', 'Date, USD, JPY, \n15 March 2024, 1.0892, 162.03, \n'));
  await expect(app.dialog).toContainText('eurofxref.csv: 2 currencies');
  await app.button('Done').click();
  const coverage = app.rows('Rates by currency');
  await expect(coverage).toContainText(['1 EUR = 162.03 JPY', '1 EUR = 1.0892 USD']);
  expect(await app.collections()).toMatchObject([{ name: 'shop', files: 0 }]);

  await page.getByLabel('Currency code').fill('usd');
  await page.getByLabel('From').fill('2024-03-15');
  await page.getByLabel('1 EUR in USD').fill('1,170');
  await app.button('Add rate').click();
  await expect(page.getByRole('alert')).toHaveText('Choose what 1,170 means.');
  await app.button('Swap').click();
  await page.getByLabel('1 USD in EUR').fill('0,8');
  await app.button('Add rate').click();
  await expect(coverage.last()).toContainText('1 EUR = 1.25 USD');

  await page.reload();
  await app.button('Remove eurofxref.csv').click();
  await app.button('Remove', app.dialog).click();
  await expect(coverage).toHaveText([/1 EUR = 1.25 USD/]);
  await page.getByRole('button', { name: /^Remove the USD rate/ }).click();
  await expect(coverage).toHaveCount(0);
  await app.button('Undo').click();
  await expect(coverage).toHaveText([/1 EUR = 1.25 USD/]);
});
