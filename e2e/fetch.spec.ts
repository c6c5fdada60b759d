import { App } from './support/app.ts';
import { startServe } from './support/command.ts';
import { expect, test } from './support/fixtures.ts';
import { startApify } from './support/providers/apify.ts';
import { startFirecrawl } from './support/providers/firecrawl.ts';
import { startScrapingBee } from './support/providers/scrapingbee.ts';
import { startShop } from './support/providers/shop.ts';
import { startSparkProxy } from './support/providers/sparkproxy.ts';
import { scrape } from './support/records.ts';

const card = (app, name) => app.page.getByRole('region', { name, exact: true });

async function runFrom(app, name, pages) {
  await app.button('Run…', card(app, name)).click();
  await app.button(`Fetch ${pages}`).click();
}

test('a newcomer fetches the demo shop with no key', async ({ app }) => {
  await app.button('Fetch from the demo shop').click();
  await runFrom(app, 'Demo shop', '1 page');
  await expect(card(app, 'Demo shop').getByRole('status')).toContainText('Finished');
  await app.button('Run…').click();
  await expect(app.dialog).toContainText(/Skipped: \d+ still fresh/);
  await app.button('Cancel', app.dialog).click();
  await app.page.evaluate(() =>
    window.larder.setFetcher('Demo shop', {
      name: 'Demo shop',
      urls: [document.baseURI],
      schedule: { mode: 'interval', hours: 99 },
    }),
  );
  await app.createCollection('other');
  await app.goTo('Fetch');
  await app.button('Fetch from the demo shop').click();
  await expect(card(app, 'Demo shop')).toContainText('every 99 hours');
  await app.goTo('Items');
  await expect(app.rows('Items')).toHaveCount(8);
  await app.goTo('Overview');
  await expect(app.page.getByRole('img', { name: 'Fetch success rate' }).locator('svg')).toBeVisible();
});

test('a listing is fetched to its last page with no rules, and a script gets the same records', async ({
  app,
  serve,
}) => {
  const { page } = app;
  const shop = await serve(startShop({ size: 12 }));
  await app.createCollection('kettles');
  await app.goTo('Fetch');
  await page.getByRole('link', { name: 'New fetcher' }).click();
  await page.getByLabel('URLs, one on each line').fill(`${shop.origin}/`);
  await page.getByLabel('Name', { exact: true }).fill('all');
  await page.getByLabel("Fetch a listing's next pages").check();
  await page.getByLabel('Seconds between pages of a host').fill('0');
  await app.button('Save fetcher').click();
  await runFrom(app, 'all', '1 page');
  await expect(card(app, 'all').getByRole('status')).toContainText(/Finished.*2 ok/);
  await app.goTo('Items');
  await expect(app.rows('Items')).toHaveCount(12);

  const url = `${shop.origin}/?page=2`;
  const html = await (await fetch(url)).text();
  const records = await page.evaluate((given) => window.larder.extract(given.html, given.url), { html, url });
  expect(records.map(({ name, price }) => `${name} ${price}`)).toEqual([
    'Product 11 20.99',
    'Product 12 21.99',
  ]);
});

test('SparkProxy is set up, tested and run from the screens, and its refusal of a browser is named', async ({
  app,
  serve,
  save,
}) => {
  const { page } = app;
  const shop = await serve(startShop());
  const spark = await serve(startSparkProxy(shop, { cors: false }));
  await app.createCollection('kettles');
  await app.goTo('Fetch');
  await page.getByRole('link', { name: 'New fetcher' }).click();
  await page.getByLabel('URLs, one on each line').fill(shop.urlOf('p1'));
  await app.drop(
    await save(
      'sitemap.xml',
      `<urlset>${['p2', 'p3'].map((sku) => `<url><loc>${shop.urlOf(sku)}</loc></url>`).join('')}</urlset>`,
    ),
  );
  await expect(page.getByText('3 URLs: you already have 0')).toBeVisible();
  await page.getByLabel('Name', { exact: true }).fill('spark');
  await page.getByLabel('Fetch through').selectOption('SparkProxy');
  await page.getByLabel('API key').fill(spark.key);
  await page.getByLabel('Address, if self-hosted').fill(spark.origin);
  await page.getByLabel('Read them from').selectOption('CSS rules');
  await page.getByLabel('Field 2 selector').fill('.price');

  await app.button('Test').click();
  await expect(page.getByRole('status').filter({ hasText: /browser was refused/i })).toContainText('CORS');
  Object.assign(spark, { cors: true, preflight: true });
  await page.getByLabel('Page to test').press('Enter');
  await expect(page.locator('pre')).toContainText('"price": "$10.99"');
  await expect(app.rows('Cleaned rows')).toContainText('$10.99');

  await page.getByLabel('Hours that a page stays fresh').fill('9999');
  await app.button('Save fetcher').click();
  await expect(page.getByRole('alert')).toHaveText('"Hours that a page stays fresh" can be 720 at most.');
  await page.getByLabel('Hours that a page stays fresh').fill('12');
  await app.button('Save fetcher').click();
  await card(app, 'spark').getByRole('link', { name: 'Edit' }).click();
  await page.getByLabel('API key').fill('sk-mistyped-0123456789');
  await page.getByLabel('Page to test').fill(shop.urlOf('p2'));
  await app.button('Test').click();
  await expect(page.getByText('refused the key')).toBeVisible();
  await page.getByRole('link', { name: 'Cancel' }).click();

  await app.button('Run…').click();
  expect(await app.figures(app.dialog)).toMatchObject({ Due: '3', 'Estimated cost': '2 credits' });
  const { bytes } = await app.download(() => app.choose('Export due list', 'Text'));
  expect(String(bytes).trim().split('\n')).toEqual(['p1', 'p2', 'p3'].map(shop.urlOf));
  await app.button('Fetch 3 pages').click();
  await expect(card(app, 'spark').getByRole('status')).toContainText('3 of 3 pages · 3 ok · 2 credits');
  expect(await app.sql('kettles', 'SELECT sum(price) AS sum FROM items')).toEqual([{ sum: '35.9700' }]);
});

test('the other providers work from a browser, and a reload resumes a run', async ({ app, serve }) => {
  const shop = await serve(startShop({ size: 12 }));
  const urls = Object.keys(shop.products).map(shop.urlOf);
  const start = (provider, { key, origin: endpoint } = {}) =>
    app.page.evaluate(
      async ([name, account, pages]) => {
        if (account.key) await window.larder.setAccount(name, account);
        await window.larder.setFetcher(name, {
          name,
          provider: name,
          urls: pages,
          delaySeconds: 0,
          keepDays: 0,
        });
        window.running = window.larder.runFetcher(name, name);
      },
      [provider, { key, endpoint }, urls],
    );
  for (const [provider, server] of [['direct'], ['firecrawl', await serve(startFirecrawl(shop))]]) {
    await start(provider, server);
    expect(await app.page.evaluate(() => window.running), provider).toMatchObject({ outcomes: { ok: 12 } });
  }

  const bee = await serve(startScrapingBee(shop));
  for (const sku of ['p7', 'p8']) shop.products[sku].delay = new Promise(() => {});
  await start('scrapingbee', bee);
  await expect.poll(() => bee.calls.length).toBe(8);
  for (const sku of ['p7', 'p8']) shop.products[sku].delay = undefined;
  await app.page.reload();
  await expect
    .poll(async () => (await app.collections()).find(({ name }) => name === 'scrapingbee').items)
    .toBe(12);
  expect(bee.calls).toHaveLength(14);
});

test('the relay carries a run for a provider that refuses browsers, up to the cap as it is billed', async ({
  launch,
  serve,
}) => {
  const shop = await serve(startShop({ size: 9 }));
  const firecrawl = await serve(startFirecrawl(shop, { cors: false }));
  firecrawl.costOf = () => 4;
  const { url } = await serve(startServe({ 'https://api.firecrawl.dev': firecrawl.origin }));
  const app = await App.open(await launch(), url);
  await app.page.evaluate(
    async ([key, urls]) => {
      await window.larder.setAccount('firecrawl', { key, relay: true });
      await window.larder.setFetcher('shop', {
        name: 'fire',
        provider: 'firecrawl',
        urls,
        dailyCap: 14,
        concurrency: 5,
      });
    },
    [firecrawl.key, Object.keys(shop.products).map(shop.urlOf)],
  );
  await app.openCollection('shop');
  await app.goTo('Fetch');
  await runFrom(app, 'fire', '9 pages');
  await expect(card(app, 'fire').getByRole('status')).toContainText(
    /At its spending cap.*3 of 9 pages · 3 ok · 12 credits/,
  );
  expect(firecrawl.spent).toBe(12);
});

test('rules that stop working are reported, and the broken run is mended and put back from the screens', async ({
  app,
  serve,
}) => {
  const { page } = app;
  const shop = await serve(startShop({ size: 1 }));
  const fields = [
    { name: 'name', selector: 'h1' },
    { name: 'price', selector: '.price' },
  ];
  await page.evaluate((fetcher) => window.larder.setFetcher('shop', fetcher), {
    name: 'css',
    urls: [shop.urlOf('p1')],
    rules: { fields },
  });
  const run = () => page.evaluate(() => window.larder.runFetcher('shop', 'css', { everything: true }));
  const prices = async () =>
    (await app.sql('shop', 'SELECT price FROM history ORDER BY observed_at')).map(({ price }) =>
      Number(price),
    );
  await run();
  shop.products.p1.html = '<h1>Product 1</h1><p class="amount">$9.50</p>';
  await run();

  await app.openCollection('shop');
  await app.goTo('Overview');
  await expect(page.getByText('The rules have stopped working on 127.0.0.1')).toBeVisible();
  await page.getByRole('link', { name: 'Mend the rules' }).click();
  await page.getByLabel('Field 2 selector').fill('.amount');
  await app.button('Save fetcher').click();
  await app.button('Extract again…').click();
  await expect(app.dialog).toContainText('1 now reads differently. 1 keeps its records');
  await app.button('Extract again', app.dialog).click();
  await expect.poll(prices).toEqual([10.99, 9.5]);
  await app.choose('Actions for css', 'Undo the last extraction');
  await expect.poll(prices).toEqual([10.99]);
});

test('an Apify dataset is pulled in as an import', async ({ app, serve }) => {
  const lines = scrape(1, 7).map((record) => JSON.stringify(record));
  const apify = await serve(
    startApify([{ id: 'kettles0123456789', modifiedAt: '2024-01-01T00:00:00Z', lines }]),
  );
  await app.createCollection('kettles');
  await app.goTo('Fetch');
  await app.button('Pull from Apify').click();
  await app.dialog.getByLabel("The dataset's id").fill('kettles0123456789');
  await app.dialog.getByLabel('API key').fill(apify.key);
  await app.dialog.getByLabel('Address, if self-hosted').fill(apify.origin);
  await app.button('Pull', app.dialog).click();
  expect(await app.acceptPreview()).toMatchObject({ New: 7 });
});
