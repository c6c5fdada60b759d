import { expect, test } from './support/fixtures.ts';

const PRODUCTS = [
  'Sony Turntable PSLX350H',
  'Bose Acoustimass Speaker AM53BK',
  'Canon Powershot Camera SD1100',
  'Garmin Nuvi Navigator GN260W',
  'Denon Stereo Receiver DRA395',
];

const RECORDS = [
  ...PRODUCTS.flatMap((name, index) => [
    { shop: 'north', sku: `N${index}`, name, price: 100 + index },
    { shop: 'south', sku: `S${index}`, name: `${name} new`, price: 104 + index },
  ]),
  { shop: 'north', sku: 'N9', name: 'Garden hose', gtin: '96385074', price: 9 },
  { shop: 'south', sku: 'S9', name: 'Wool socks', gtin: '96385074', price: 7 },
];

const text = (from) => ({ from, type: 'text' });
const RECIPE = {
  name: 'shops',
  key: ['sku'],
  source: { from: 'shop' },
  fields: {
    sku: text('sku'),
    name: text('name'),
    gtin: text('gtin'),
    price: { from: 'price', type: 'money', currency: 'USD' },
  },
};

test('suggested matches are reviewed from the keyboard, and a GTIN match is undone', async ({ app }) => {
  const { page } = app;
  const review = page.getByRole('region', { name: 'Review' });
  await app.importRecords('shops', { 'shops.jsonl': RECORDS }, RECIPE);
  expect(await page.evaluate(() => window.larder.suggestMatches('shops'))).toHaveLength(5);
  const [{ id }] = await app.collections();
  await app.visit(`/c/${id}/matches`);
  await expect(review.locator('.names mark')).toHaveText(['new']);

  await page.keyboard.down('a');
  await expect(review).toContainText('1 of 4');
  // The key is still held, so this is a repeat.
  await page.keyboard.down('a');
  await page.keyboard.up('a');
  for (const [key, place] of [
    ['s', '2 of 4'],
    ['r', '2 of 3'],
    ['u', '2 of 4'],
    ['r', '2 of 3'],
    ['s', '3 of 3'],
  ]) {
    await page.keyboard.press(key);
    await expect(review).toContainText(place);
  }
  // Undo pressed before the decision is stored takes back that one, and not the one before.
  await page.evaluate(() => {
    for (const key of 'au') document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  });
  await expect(page.locator('.said')).toContainText('Undone: Linked');
  await expect(review).toContainText('3 of 3');
  // Each key is for the pair that is drawn by then, though nothing has been stored yet.
  const pressAtOnce = (keys) =>
    page.evaluate(async (keys) => {
      for (const key of keys) {
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
        await null;
      }
    }, keys);
  await app.button('Back').click();
  await expect(app.rows('Suggested').nth(1)).toHaveClass(/selected/);
  await pressAtOnce('rr');
  await expect(review).toContainText('You skipped 1 pair');
  await pressAtOnce('uu');
  await expect(review).toContainText('2 of 3');
  await page.keyboard.press('s');
  await app.button('Accept all above this…').click();
  await expect(app.rows('Pairs to accept')).toHaveCount(2);
  await app.button('Accept 2 pairs').click();
  await expect(review).toContainText('1 of 1');
  await app.button('Undo').click();
  await expect(review).toContainText('3 of 3');

  await app.button('Linked').click();
  await expect(app.rows('Linked')).toHaveText([/Linked/, /Same GTIN/]);
  await app.button('Garden hose').click();
  await expect(review).toContainText('2 of 2');
  await app.button('Unlink').click();
  await expect(app.rows('Linked')).toHaveCount(1);
  await app.button('Rejected').click();
  await expect(app.rows('Rejected')).toHaveCount(2);
  await app.button('Link').click();
  await expect(app.rows('Rejected')).toHaveCount(1);

  await page.getByRole('button', { name: /^Suggested/ }).click();
  await expect(review).toContainText('1 of 3');
  await page.locator('.pair-table hr').first().press('ArrowRight');
  await page.keyboard.press('s');
  await expect(review).toContainText('2 of 3');

  // The pair in view stays there while an import puts a surer one above it.
  const names = await review.locator('.names').textContent();
  const late = [
    ...['north', 'south'].map((shop) => ({ shop, sku: 'K', name: 'Breville Kettle BKE820XL', price: 60 })),
    {
      shop: 'tienda.supermercado-del-este.example.com',
      sku: 'E9',
      name: 'Hose pipe',
      gtin: '96385074',
      price: 8,
    },
  ];
  await app.importRecords('shops', { 'late.jsonl': [...RECORDS, ...late] }, RECIPE);
  await expect(review).toContainText('3 of 4');
  await expect(review.locator('.names')).toHaveText(names ?? '');

  await app.visit(`/c/${id}/matches?list=linked&shop=south&against=${late[2].shop}`);
  await expect(review).toContainText('Hose pipe');
  await app.button('Unlink').click();
  await app.button('Wool socks (south)').click();
  await app.button('Show all shops').click();
  await expect(app.rows('Linked').filter({ hasText: 'Hose pipe' })).toHaveText([/Garden hose/]);
});
