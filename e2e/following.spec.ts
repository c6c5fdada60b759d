import { expect, test } from './support/fixtures.ts';
import { day, RECIPE } from './support/records.ts';

const OILS = {
  ...RECIPE,
  fields: {
    ...RECIPE.fields,
    litres: { from: 'litres', type: 'number' },
    unit: { type: 'text', formula: "'l'" },
    unit_price: { type: 'money', formula: 'price / litres' },
  },
};

test('an item and its comparison follow the unit price, or no price', async ({ app }) => {
  const { page } = app;
  const records = [1, 0.9].map((litres, index) => ({
    name: 'Olive oil',
    sku: 'oil',
    price: 8,
    litres,
    _scraped_at: day(index + 1),
  }));
  await app.importRecords('oils', { 'oils.jsonl': records }, OILS);
  await app.openCollection('oils');
  await page.getByRole('link', { name: 'Olive oil' }).click();
  const follow = (label) => page.getByLabel('Follow', { exact: true }).selectOption({ label });

  await follow('Unit price');
  await expect(page.locator('.price-summary')).toContainText('$8.89 / l +11.11%');
  const change = app.rows('Changes').filter({ hasText: 'Unit price' });
  await expect(change).toContainText('$8.00 / l → $8.89 / l');
  await app.button('Mark suspect', change).click();
  await expect(page.getByText('A suspect unit price is not judged.')).toBeVisible();

  await follow('No price');
  await expect(page.locator('.price-summary')).toBeHidden();
  await expect(page.getByText('Price check')).toBeHidden();
  await expect(app.rows('Changes').filter({ hasText: 'Litres' })).toContainText('1 → 0.9');

  await follow('Unit price');
  await page.locator('.item-screen').getByRole('link', { name: 'Compare' }).click();
  await expect(app.rows('Compared items')).toContainText('suspect $8.89 / l');
});
