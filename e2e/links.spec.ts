import { expect, test } from './support/fixtures.ts';
import { startShop } from './support/providers/shop.ts';

test('on a static host, links are pasted, given a target and watched, and one that fails says what to do', async ({
  app,
  serve,
}) => {
  const [shop, closed] = [await serve(startShop()), await serve(startShop({ cors: false }))];
  const { page } = app;
  const box = page.getByRole('textbox', { name: 'Links to watch' });
  await expect(page.getByText('few shops allow that')).toBeVisible();

  await box.fill(
    `Look: ${shop.urlOf('p1')}?utm_source=mail, or ${closed.urlOf('p1')}\n${shop.origin}/products/ `,
  );
  await expect(app.rows('Pasted links')).toHaveText([
    /Product 1.*\$10\.99/,
    /does not let a browser/,
    /no such page/,
  ]);
  await box.press('Backspace');
  await box.pressSequentially('p2');
  await expect(page.getByText('Press Enter when the link is whole.')).toBeVisible();
  await box.press('Enter');
  await page.getByLabel('Target for Product 2').fill('12');
  await expect(app.rows('Pasted links').last()).toContainText('Already below');
  await expect(page.getByRole('link', { name: 'Save to Larder' })).toBeVisible();

  await app.button('Watch').dblclick();
  await expect(app.rows('Watched links')).toHaveText([/Product 1.*\$10\.99.*in 6 hr/, /Product 2.*\$11\.99/]);
  await expect(box).toHaveValue(`${closed.urlOf('p1')}\n`);
  expect(shop.hits).toEqual(['/robots.txt', '/products/p1', '/products/', '/products/p2']);

  await app.button('Stop watching Product 2').click();
  await expect(app.rows('Watched links')).toHaveCount(1);
  await app.button('Undo').click();
  await expect(page.getByLabel('Target for Product 2')).toHaveValue('12');
  await app.button('Stop watching Product 1').click();
  await expect(app.rows('Watched links')).toHaveCount(1);
  await app.button('Undo').click();
  await expect(app.rows('Watched links')).toHaveText([/Product 1/, /Product 2/]);
  Object.assign(shop.products.p3, { status: 301, headers: { Location: shop.urlOf('p2') } });
  await box.fill(`${shop.urlOf('p1')} ${shop.urlOf('p3')}`);
  await expect(app.rows('Pasted links')).toHaveText([/Already watched/, /Already watched/]);
});
