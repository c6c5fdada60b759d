import { expect, test } from './support/fixtures.ts';
import { startShop } from './support/providers/shop.ts';

const pageOf = (name, listed, paid, head = '') =>
  `<!doctype html><title>${name}</title>${head}<h1>${name}</h1><p class="price">$${listed}</p><button>Add to cart</button>
  <p class="trade">&lt;img src=x&gt; Members pay $${paid}</p>`;

test("a wrong price is corrected from the item's page, for fetched and saved pages alike", async ({
  app,
  serve,
  save,
}) => {
  const shop = await serve(startShop({ size: 2 }));
  shop.products.p1.html = pageOf('Kettle', '100.00', '80.00');
  shop.products.p2.html = pageOf('Toaster', '50.00', '35.50');
  await app.page.evaluate(async (urls) => {
    await window.larder.setFetcher('shop', { name: 'shop', urls, delaySeconds: 0 });
    await window.larder.runFetcher('shop', 'shop');
  }, ['p1', 'p2'].map(shop.urlOf));
  await app.openCollection('shop');
  await app.page.getByRole('link', { name: 'Kettle' }).click();
  await app.button('Wrong price?').click();
  await expect(app.dialog.getByRole('radio', { name: "$100.00 Larder's choice" })).toBeChecked();
  const typed = app.dialog.getByLabel('Type the price');
  await typed.fill('81');
  await expect(app.dialog.getByRole('status')).toContainText('81 is nowhere on the page');
  await typed.fill('');
  await app.dialog.getByRole('radio', { name: '<img src=x> Members pay $80.00' }).check();
  await app.dialog.getByLabel('Currency').selectOption('CAD');
  await app.button('Use this price').click();
  await expect(app.page.locator('.price-summary')).toContainText('CurrentCA$80.00 LowCA$80.00HighCA$80.00');

  await app.goTo('Fetch');
  const rules = app.page.getByRole('region', { name: 'Price rules' }).getByRole('listitem');
  await expect(rules).toHaveText([/members pay” in the part named “trade”/, /Prices are in CAD/]);
  await rules.first().getByRole('button').click();
  await expect(rules).toHaveCount(1);
  await app.button('Undo').click();
  await expect(rules).toHaveCount(2);
  await app.goTo('Items');
  await expect(app.rows('Items').filter({ hasText: 'Toaster' })).toContainText('CA$35.50');

  const canonical = '<link rel="canonical" href="https://other.example/p/mixer">';
  await app.hand(await save('mixer.html', pageOf('Mixer', '300.00', '249.50', canonical)));
  await app.page.evaluate(() => window.larder.importFiles('saved', [...window.handed.files]));
  await app.openCollection('saved');
  await app.page.getByRole('link', { name: 'Mixer', exact: true }).click();
  await app.button('Wrong price?').click();
  await typed.fill('249,5');
  await typed.press('Enter');
  await expect(app.page.locator('.price-summary')).toContainText('Current$249.50');
});
