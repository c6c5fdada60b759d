import { expect, test } from './support/fixtures.ts';

const text = (from) => ({ from, type: 'text' });
const RECIPE = {
  name: 'shops',
  key: ['sku'],
  time: 'at',
  source: { from: 'shop' },
  fields: {
    sku: text('sku'),
    name: text('name'),
    gtin: text('gtin'),
    category: text('category'),
    price: { from: 'price', type: 'money', currency: 'USD' },
  },
};

/** The prices of a kettle, a mug and some tea at each shop. */
const scrape = (day, shops) => ({
  [`shops-${day}.jsonl`]: Object.entries(shops).flatMap(([shop, prices]) =>
    ['Kettle', 'Mug', 'Tea'].map((name, index) => ({
      shop,
      sku: `${shop} ${name}`,
      name,
      gtin: String(40063810 + index),
      category: name === 'Tea' ? 'Food' : 'Kitchen',
      price: prices[index],
      at: `2024-03-0${day}T08:00:00Z`,
    })),
  ),
});

test('a shopkeeper sees who is cheaper, hears of an undercut, and prices a basket', async ({ app }) => {
  const { page } = app;
  const prices = { north: [40, 9, 5], south: [50, 10, 4] };
  await app.importRecords('shops', { ...scrape(1, prices), ...scrape(2, prices) }, RECIPE);
  const [{ id }] = await app.collections();
  await app.visit(`/c/${id}/shops`);
  const verdicts = page.getByRole('region', { name: 'Who is cheaper' });
  await expect(verdicts).toContainText(
    'north beats south: cheaper on 2 of 3 shared products, by 10% at the median',
  );
  await expect(verdicts.locator('strong')).toHaveText('north');
  const cheapest = app.rows('Products').getByRole('link', { name: 'cheapest' });
  await expect(cheapest).toHaveText(['$40.00', '$9.00', '$4.00']);

  await page.getByLabel('My shop').selectOption('north');
  const wide = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 800 });
  const edges = (links) => new Set(links.map((link) => Math.round(link.getBoundingClientRect().right))).size;
  await expect.poll(() => app.rows('Products').getByRole('link').evaluateAll(edges)).toBe(1);
  await page.setViewportSize(wide);
  await page.getByLabel('Show', { exact: true }).selectOption('undercut');
  await expect(app.rows('Products')).toHaveText([/Tea.*\+25%/]);
  const { bytes } = await app.download(() => app.choose('Export', 'CSV'));
  expect(String(bytes)).toMatch(/Tea,Food,USD,5[.0]*,,4[.0]*,cheapest/);
  await app.button('Alert me when undercut').click();
  await expect(page.getByRole('link', { name: 'Undercuts alert you' })).toBeVisible();
  await app.importRecords('shops', scrape(3, { north: [40, 11, 5], south: [50, 10, 4] }), RECIPE);
  await expect(app.rows('Products')).toHaveText([/Tea/, /Mug/]);

  await verdicts.getByRole('link', { name: 'south beats north: cheaper on 2 of 3' }).click();
  await expect(app.rows('By category')).toHaveText([/Kitchen.*north by 5.5%/, /Food.*south by 20%/]);
  await expect(page.getByRole('img', { name: 'north against south' })).toBeVisible();

  await page.getByRole('link', { name: 'Baskets' }).click();
  await app.button('New basket').click();
  await app.dialog.getByLabel('Name').fill('Breakfast');
  await app.button('Save').click();
  await page.getByLabel('Add an item').fill('tea');
  await page.getByRole('button', { name: 'Tea north' }).click();
  await app.enter(page.getByLabel('Quantity of Tea'), '3');
  await expect(page.getByText('south is cheapest at $12.00, against $15.00 at north')).toBeVisible();

  await expect(page.getByRole('status').filter({ hasText: 'A scrape is missing' })).toHaveCount(2);

  await app.goTo('Overview');
  await expect(page.getByRole('region', { name: 'Basket: Breakfast' })).toContainText(
    'south is cheapest at $12.00',
  );
  await app.visit(`/c/${id}/overview?from=2024-05-01`);
  await expect(page.getByText('after the last scrape')).toBeVisible();
  await expect(page.getByLabel('From', { exact: true })).toHaveValue('2024-05-01');

  await app.goTo('Alerts');
  await expect(page.getByText(/south asks .?10/)).toHaveCount(1);
});
