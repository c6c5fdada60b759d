import { expect, test } from './support/fixtures.ts';

const WEEK = `name,price,promotion
Baked beans,R29.99,2 For R54.00
Chickpeas,R24.99,3 For R60.00
Dry white wine,R270.00,"Buy Any 6, Pay For 5 (Card Price)"
Salted crisps,R22.99,Combo For R489.99
Long life milk,R17.99,
`;

test('deals are listed by pattern, unread first, and an item says what its deal needs', async ({
  app,
  save,
}) => {
  const { page } = app;
  await app.createCollection('shop');
  await app.drop(await save('groceries-2024-03-04.csv', WEEK));
  await app.acceptPreview();
  expect(
    await app.sql('shop', 'SELECT list(effective_price::DOUBLE ORDER BY name) AS prices FROM items'),
  ).toEqual([{ prices: [27, 20, 225, 17.99, 22.99] }]);
  await app.goTo('Deals');
  await expect(page.getByText('4 items have a deal, and 3 cost less with it.')).toBeVisible();
  await expect(app.rows('Patterns')).toContainText([
    /Combo For R#.*Unread: it needs other products/,
    /# For R#2.*Buy 2 for .*54\.00/,
    /Buy 6, pay for 5, with the shop’s card/,
  ]);

  await app.button('Buy Any #, Pay For # (Card Price)').click();
  await page.reload();
  await app
    .rows('Deals of this pattern')
    .getByRole('link', { name: /^Buy Any 6/ })
    .click();
  await expect(app.rows('Items')).toHaveCount(1);
  await page.getByRole('link', { name: 'Dry white wine' }).click();
  await expect(page.getByRole('note', { name: 'Deal' })).toHaveText(
    /225\.00 each when you buy 6, with the shop’s card/,
  );
});

test('a collection whose promotion field is not text says what deals need', async ({ app }) => {
  const records = [{ name: 'Tea', price: 3, promotion: true }];
  await app.importRecords('shop', { 'shop-2024-03-04.jsonl': records });
  await app.openCollection('shop');
  await app.visit(new URL(app.page.url()).hash.replace(/items$/, 'deals'));
  await expect(
    app.page.getByText('need a text field named promotion. Here it has another type.'),
  ).toBeVisible();
});
