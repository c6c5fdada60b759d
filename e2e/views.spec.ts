import { expect, test } from './support/fixtures.ts';

const RECIPE = {
  name: 'flats',
  key: ['name'],
  time: 'at',
  fields: {
    name: { from: 'name', type: 'text' },
    city: { from: 'city', type: 'text' },
    area: { from: 'area', type: 'number' },
    price: { from: 'price', type: 'money', currency: 'PLN' },
    per_metre: { type: 'money', formula: 'price / area' },
  },
};

const flats = (day, changes = {}) =>
  Array.from({ length: 600 }, (_, index) => ({
    name: `Flat ${index}`,
    city: index % 3 ? 'Łódź' : 'Kraków',
    area: 50,
    price: 50 * (12_600 - index),
    at: `2024-01-0${day}T08:00:00Z`,
    ...changes[index],
  }));

test('a view is filtered, saved, exported, watched and deleted', async ({ app }) => {
  const { page, dialog } = app;
  const names = app.rows('Items').getByRole('link');
  await app.importRecords('flats', { '1.jsonl': flats(1) }, RECIPE);
  await app.openCollection('flats');

  await app.button('Add filter').click();
  await dialog.getByLabel('Field').selectOption('city');
  await expect(dialog.getByRole('listitem')).toHaveText(['Łódź400', 'Kraków200']);
  await dialog.getByLabel('Kraków').check();
  await app.button('Apply').click();
  await app.button('Add filter').click();
  await dialog.getByLabel('Field').selectOption('per_metre');
  await dialog.getByLabel('At most (PLN)').fill('12006');
  await app.button('Apply').click();
  await app.button('Columns').click();
  await app.button('Tick none').click();
  await dialog.getByLabel('Per metre', { exact: true }).check();
  await app.button('Apply').click();
  await app.button('Per metre').click();
  await expect(names).toHaveText(['Flat 597', 'Flat 594']);

  await app.button('Save view').click();
  await dialog.getByLabel('Name').fill('Cheap');
  await app.button('Save').click();
  await expect(page).toHaveURL(/items\?view=[\w-]+$/);
  await page.reload();
  await expect(page.getByRole('columnheader')).toHaveText(['Name', 'Per metre']);
  await app.choose('View actions', 'Save as a new view…');
  await dialog.getByLabel('Name').fill('cheap');
  await app.button('Save').click();
  await expect(dialog.getByRole('alert')).toContainText('already a view');
  await app.button('Cancel').click();

  await app.choose('Export', 'CSV');
  const { bytes } = await app.download(() => app.button('The columns shown').click());
  expect(String(bytes).trim().split(/\r?\n/)).toEqual([
    'name,per_metre,per_metre_currency',
    'Flat 597,12003.0000,PLN',
    'Flat 594,12006.0000,PLN',
  ]);

  await app.button('Alert me').click();
  await app.button('Add rule').click();
  await app.button('Remove the filter city is Kraków').click();
  await expect(names).toHaveCount(6);
  await app.choose('View actions', 'Save the changes');
  await expect(page.getByText('keeps the filter as it was')).toBeVisible();
  await app.choose('View actions', 'Delete');
  await app.button('Undo').click();
  await expect(names).toHaveCount(6);

  const cheaper = { price: 50 * 11_900 };
  await app.importRecords('flats', { '2.jsonl': flats(2, { 3: cheaper, 4: cheaper }) }, RECIPE);
  await app.goTo('Alerts');
  await expect(app.rows('Alerts')).toHaveText([/Flat 3.*New match/]);
  await expect(page.getByRole('heading', { name: 'Jan 2, 2024 1 alert' })).toBeVisible();
  await page.getByLabel('Search alerts').fill('flat 4');
  await page.reload();
  await expect(page.getByRole('heading', { name: 'No alerts match' })).toBeVisible();
  await expect(page.getByText('The view Cheap has changed since.')).toBeVisible();
});

test('going back from an item keeps the place, and a filter on a missing field says so', async ({ app }) => {
  const { page } = app;
  await app.importRecords('flats', { '1.jsonl': flats(1) }, RECIPE);
  await app.openCollection('flats');
  const table = page.getByRole('region', { name: 'Items' });
  await table.evaluate((element) => element.scrollTo(0, 400 * 32));
  const link = page.getByRole('link', { name: 'Flat 405' });
  await link.click();
  await expect(page.getByRole('heading', { name: 'Flat 405' })).toBeVisible();
  await page.goBack();
  await expect(link).toBeFocused();
  expect(await table.evaluate((element) => element.scrollTop)).toBe(400 * 32);

  await page.goto(`${page.url()}?where=[{"field":"rooms","min":3}]`);
  await expect(page.getByRole('alert')).toContainText('There is no field “rooms”');
  await app.button('Remove the filter rooms at least 3').click();
  await expect(app.rows('Items').first()).toContainText('Flat 0');
});
