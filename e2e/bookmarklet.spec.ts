import { text } from 'node:stream/consumers';
import { expect, test } from './support/fixtures.ts';
import { listen } from './support/providers/loopback.ts';

/** Only its script and its style sheet tell which price is the kettle's. */
const PAGE = `<!doctype html><meta charset="windows-1252"><title>Kettle</title><meta name="csrf-token" content="SECRET">
<style>.a { text-decoration: line-through } .b { display: none }</style>
<script type="application/ld+json">{"@type": "Person", "description": "Write to\\nSECRET@mail.example"}</script>
<header>Hello, SECRET</header>
<main><h1>Théière kettle</h1><p class="b">€5.00 SECRET</p><p class="price"><span class="a">€49.00</span> <span id="now"></span></p>
<form><input type="hidden" name="token" value="SECRET"><input type="password" value="SECRET"><textarea>SECRET</textarea>
<button>Add to basket</button></form><a href="/out?token=SECRET">Log out</a><p>Gift box for €3.50</p></main>
<script>const session = 'SECRET'; now.textContent = '€' + 39 + '.00';</script>`;

test('the bookmarklet hands over the page as it is seen, and nothing is stored until it is saved', async ({
  app,
  serve,
}) => {
  const shop = await serve(
    listen((request, response) => {
      const policy = request.url === '/guarded' ? { 'Cross-Origin-Opener-Policy': 'same-origin' } : {};
      response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8', ...policy }).end(PAGE);
    }),
  );
  await app.visit('/save');
  const bookmark = await app.page.getByRole('link', { name: 'Save to Larder' }).getAttribute('href');
  const context = app.page.context();
  const tab = await context.newPage();
  const pressBookmark = () => tab.evaluate((address) => void location.assign(address), bookmark);
  const opened = async (press) => (await Promise.all([context.waitForEvent('page'), press()]))[0];

  await tab.goto(`${shop.origin}/kettle`);
  await tab.evaluate(() => {
    const { open } = window;
    // The first pop-up is blocked.
    window.open = () => {
      window.open = (address) => (window.larderTab = open(address));
      return null;
    };
  });
  await pressBookmark();
  const larder = await opened(() => tab.getByRole('button', { name: 'Open Larder' }).click());
  const arrived = larder.getByRole('region', { name: 'The page that arrived' });
  await expect(arrived.getByRole('heading')).toHaveText(`From ${shop.origin}`);
  expect(await app.figures(arrived)).toMatchObject({
    Product: 'Théière kettle',
    Price: '€39.00',
    'Regular price': '€49.00',
  });
  await tab.evaluate(() =>
    window.larderTab.postMessage(
      { type: 'larder:page', url: location.href, html: '<h1>Swapped</h1>€1.00' },
      '*',
    ),
  );

  await app.button('Correct the price', larder).click();
  await larder
    .getByRole('dialog')
    .getByRole('radio', { name: /^Gift box for €3\.50/ })
    .check();
  await app.button('Use this price', larder).click();
  await expect(arrived).toContainText('€3.50');
  expect(await app.collections()).toEqual([]);
  await app.button('Save', larder).click();
  await expect(larder.getByRole('heading', { name: 'Théière kettle' })).toBeVisible();
  await expect(larder.getByRole('main')).toContainText('€3.50');
  await larder.close();

  await tab.goto(`${shop.origin}/guarded`);
  const cutOff = await opened(pressBookmark);
  await expect(cutOff.getByRole('heading', { name: 'If a page does not arrive' })).toBeVisible();
  await cutOff.close();
  const [download] = await Promise.all([
    tab.waitForEvent('download'),
    tab.getByRole('button', { name: 'Download the page' }).click(),
  ]);
  const html = await text(await download.createReadStream());
  expect(html).toContain(`url: ${shop.origin}/guarded`);
  expect(html).toContain('€39.00');
  expect(html).not.toContain('SECRET');
  expect(html).toContain('"Write to\\n"');
});
