import { writeFile } from 'node:fs/promises';
import { App } from './support/app.ts';
import { startServe } from './support/command.ts';
import { expect, test } from './support/fixtures.ts';
import { loopback } from './support/providers/loopback.ts';
import { startShop } from './support/providers/shop.ts';

const CLOCK = new URL('support/clock.js', import.meta.url).href;

const pageWithoutMarkup = (
  name,
  price,
) => `<!doctype html><html lang="en-US"><title>${name} | The Shop</title>
<header><a href="/">The Shop</a> <p>Free delivery over $50.00</p></header>
<main><h1>${name}</h1><p><span>$${price}</span></p><button>Add to cart</button></main>`;

test('pasted links are watched with the browser closed', async ({ launch, serve, save }) => {
  const shop = await serve(startShop({ size: 5, cors: false }));
  shop.products.p4.html = pageWithoutMarkup('Steel kettle', '39.99');
  shop.products.p5.html = pageWithoutMarkup('Glass teapot', '24.50');
  const links = Object.keys(shop.products).map(shop.urlOf);
  const fetched = () =>
    shop.hits
      .splice(0)
      .flatMap((path) => path.match(/p\d$/) ?? [])
      .sort();
  const hook = await serve(loopback({ cors: false, preflight: false }, () => ({ status: 204 })));
  const clock = await save('days', '0');
  const command = await serve(
    startServe({ [hook.origin]: hook.origin }, { env: { LARDER_TEST_CLOCK: clock }, imports: [CLOCK] }),
  );

  await test.step('five links are pasted and watched, and a webhook is set', async () => {
    const browser = await launch();
    const app = await App.open(browser, command.link);
    const { page } = app;
    await page.getByRole('textbox', { name: 'Links to watch' }).focus();
    await page.keyboard.insertText(`${links.join('\n')}\n`);
    for (const price of ['$10.99', '$11.99', '$12.99', '$39.99', '$24.50'])
      await expect(page.getByRole('table')).toContainText(price);
    await app.button('Watch').click();
    await app.button('Keep watching with the tab closed').click();

    await page.getByRole('link', { name: 'Get alerts by webhook' }).click();
    await page.getByLabel('Webhook address').fill(`${hook.origin}/secret-path`);
    await app.button('Save').click();
    await expect(page.getByText('The webhook is saved.')).toBeVisible();
    await app.button('Send a test').click();
    await expect(page.getByText('The webhook took the test message.')).toBeVisible();
    expect(hook.calls.splice(0)).toHaveLength(1);
    await expect(page.getByText('Watching goes on with the tab closed')).toBeVisible();
    await browser.close();
    expect(fetched()).toEqual(['p1', 'p2', 'p3', 'p4', 'p5']);
  });

  await test.step('a price is lowered, the schedule comes due, and the alert arrives', async () => {
    shop.products.p4.html = pageWithoutMarkup('Steel kettle', '29.99');
    await writeFile(clock, '0.25');
    await expect.poll(() => hook.calls, { intervals: [100] }).toHaveLength(1);
    expect(hook.calls[0].url.pathname).toBe('/secret-path');
    expect(JSON.parse(hook.calls[0].body).alerts).toMatchObject([
      { kind: 'drop', item: { title: 'Steel kettle', url: links[3] }, old_price: '39.99', price: '29.99' },
    ]);
  });

  await test.step('the browser is opened again, and the item’s chart has the drop', async () => {
    const app = await App.open(await launch(), command.url);
    const { page } = app;
    await page
      .getByRole('navigation', { name: 'Collections' })
      .getByRole('link', { name: 'Watchlist' })
      .click();
    await expect(app.rows('Watched links').filter({ hasText: 'Steel kettle' })).toContainText('$29.99');
    await page.getByRole('link', { name: 'Steel kettle' }).click();
    const points = page.locator('.chart [aria-label="dot"] circle');
    await points.first().click({ force: true });
    await expect(page.locator('.chart-value')).toContainText('$39.99');
    await points.last().click({ force: true });
    await expect(page.locator('.chart-value')).toContainText('$29.99');
    expect(fetched()).toEqual(['p1', 'p2', 'p3', 'p4', 'p5']);
    expect(hook.calls).toHaveLength(1);

    await command.halt();
    await expect(page.getByRole('alert')).toContainText('Nothing is being checked');
  });
});
