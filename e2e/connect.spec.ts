import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { App } from './support/app.ts';
import { COMMAND, startServe } from './support/command.ts';
import { expect, test } from './support/fixtures.ts';
import { startShop } from './support/providers/shop.ts';

test("the command's link connects a browser, which then fetches shops that refuse it", async ({
  launch,
  serve,
  save,
}) => {
  const [typed, dropped] = [await serve(startShop({ cors: false })), await serve(startShop({ cors: false }))];
  const command = await serve(startServe());
  const app = await App.open(await launch(), command.url);
  const { page } = app;
  await expect(page.getByText('not connected to the larder command')).toBeVisible();

  await page.goto(`${command.url}#/connect/stale`);
  await expect(app.dialog).toContainText('This link has been used');
  await app.button('Close', app.dialog).last().click();
  const link = execFileSync(process.execPath, [COMMAND, 'link', '--port', new URL(command.url).port], {
    env: { LARDER_HOME: command.home },
  });
  await page.goto(String(link).trim());
  await expect(page).toHaveURL(`${command.url}#/`);
  await page.goBack();
  expect(page.url()).not.toContain('connect');

  await page.evaluate(
    (urls) => window.larder.setFetcher('shop', { name: 'daily', urls, delaySeconds: 0 }),
    [typed.urlOf('p1')],
  );
  await app.openCollection('shop');
  await app.goTo('Fetch');
  const card = page.getByRole('region', { name: 'daily', exact: true });
  await card.getByRole('link', { name: 'Edit' }).click();
  await expect(page.getByText('fetches the pages for this browser')).toBeVisible();
  await app.drop(await save('list.txt', dropped.urlOf('p2')));
  await expect(page.getByText('2 URLs')).toBeVisible();
  await app.button('Save fetcher').click();
  await expect(card).toBeVisible();
  const run = () => page.evaluate(() => window.larder.runFetcher('shop', 'daily', { everything: true }));
  expect([(await run()).outcomes, dropped.hits]).toEqual([{ ok: 1, blocked: 1 }, []]);

  await command.halt();
  expect((await run()).reason).toContain('1 page was left, since the `larder` command is stopped');
  await command.start();
  await app.button(`Allow ${new URL(dropped.origin).host}`).click();
  await expect(card.getByRole('status')).toContainText(/Finished.*1 of 1 page · 1 ok/);

  const backup = await page.evaluate(async () => [
    ...new Uint8Array(await (await window.larder.backup()).arrayBuffer()),
  ]);
  const contents = Object.values(unzipSync(Uint8Array.from(backup))).map((bytes) => strFromU8(bytes));
  expect(contents.join()).not.toContain(await readFile(join(command.home, 'settings/secret'), 'utf8'));
});
