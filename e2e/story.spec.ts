import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { COMMAND } from './support/command.ts';
import { expect, test } from './support/fixtures.ts';
import { answerFolderPicker, Opfs } from './support/opfs.ts';
import { hasPostgres, startPostgres } from './support/postgres.ts';
import { loopback } from './support/providers/loopback.ts';
import { startShop } from './support/providers/shop.ts';

test.use({ storesOnDisk: true });

const CLOCK = new URL('support/clock.js', import.meta.url).href;

async function larder(day, ...args) {
  const env = { ...process.env, LARDER_TEST_DAYS: String(day) };
  const line = ['--import', CLOCK, COMMAND, ...args, '--json'];
  return JSON.parse((await promisify(execFile)(process.execPath, line, { env })).stdout);
}

async function filesIn(folder) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(
    await Promise.all(paths.map(async (path) => [relative(folder, path), await readFile(path)])),
  );
}

test('a collection goes from the browser to the command, back again, and on to PostgreSQL', async ({
  app,
  site,
  folder,
  save,
  serve,
}) => {
  const { page } = app;
  const shop = await serve(startShop({ cors: false }));
  const webhook = await serve(loopback({ cors: false, preflight: false }, () => ({ status: 204 })));
  const opfs = await Opfs.open(page.context(), site);
  const shared = join(folder, 'files', 'shared');

  await test.step('set it up in the browser, and back it up to a folder', async () => {
    await page.bringToFront();
    await app.createCollection('kettles');
    await app.goTo('Fetch');
    await page.getByRole('link', { name: 'New fetcher' }).click();
    await page.getByLabel('URLs, one on each line').fill(['p1', 'p2', 'p3'].map(shop.urlOf).join('\n'));
    await page.getByLabel('Name', { exact: true }).fill('shop');
    await page.getByRole('combobox', { name: 'Fetch', exact: true }).selectOption('At a fixed interval');
    await page.getByLabel('Hours between fetches').fill('20');
    await app.button('Save fetcher').click();
    await expect(app.button('Run…')).toBeVisible();
    await page.getByRole('link', { name: 'Storage' }).click();
    await answerFolderPicker(page, 'shared');
    await app.button('Choose a backup folder').click();
    await expect(page.getByText('is kept up to date')).toBeVisible();
    await expect.poll(async () => Object.keys(await opfs.read('shared'))).toContain('larder.json');
    for (const [path, bytes] of Object.entries(await opfs.read('shared')))
      await save(`shared/${path}`, bytes);
  });

  await test.step('run it on three days, and hear of the drop once', async () => {
    const run = (day) => larder(day, 'run', shared, '--webhook', webhook.origin);
    expect(await run(1)).toMatchObject({ status: 'fetched', alertsSent: 0 });
    shop.products.p1.price = '8.49';
    expect(await run(2)).toMatchObject({ status: 'fetched', alertsSent: 1 });
    expect(await run(2)).toMatchObject({ status: 'nothing due', alertsSent: 0 });
    shop.products.p2.price = '12.49';
    expect(await run(3)).toMatchObject({ status: 'fetched', alertsSent: 0 });
    expect(webhook.calls.map(({ body }) => JSON.parse(body))).toMatchObject([
      { collection: 'kettles', alerts: [{ kind: 'drop', old_price: '10.99', price: '8.49' }] },
    ]);
  });

  const rowsOf = (milliseconds) =>
    `SELECT item_id, price::VARCHAR AS price, ${milliseconds}::BIGINT::VARCHAR AS time FROM history ORDER BY key, observed_at`;
  const history = await test.step('merge the folder in the browser', async () => {
    await opfs.write('shared', await filesIn(shared));
    await page.bringToFront();
    await page.reload();
    const inBrowser = () => app.sql('kettles', rowsOf('epoch_ms(observed_at)'));
    await expect
      .poll(async () => (await inBrowser()).map(({ price }) => Number(price)))
      .toEqual([10.99, 8.49, 11.99, 12.49, 12.99]);
    return inBrowser();
  });

  test.skip(!hasPostgres, 'PostgreSQL is not installed');
  await test.step('push it, and find the same rows', async () => {
    const postgres = await serve(startPostgres());
    await larder(3, 'push', shared, '--to', postgres.url);
    expect(await postgres.query(rowsOf('(extract(epoch FROM observed_at) * 1000)'))).toEqual(history);
  });
});
