import { readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { startFirecrawl } from '../../../e2e/support/providers/firecrawl.ts';
import { started } from '../../fetch/providers/testing/bench.ts';
import { until } from '../../fetch/testing/fetching.ts';
import { day, jsonl } from '../../store/testing/harness.ts';
import { contentsOf } from '../testing/folder.ts';
import { larder } from '../testing/in-process.ts';
import { openCommand, openPaired } from '../testing/paired.ts';

const TOKEN = 'token-of-the-webhook';

test('each alert after the webhook was set is sent once, whoever raised it', async () => {
  const { browser, hook, shop, folder, settle, passHours } = await openPaired();
  const posted = () =>
    hook.calls.splice(0).map(({ body }) => JSON.parse(body).alerts.map(({ price }) => price));
  const scrape = async (number, price) => {
    const recipe = {
      name: 's',
      key: ['sku'],
      time: 'at',
      fields: {
        sku: { from: 'sku', type: 'text' },
        price: { from: 'price', type: 'money', currency: 'USD' },
      },
    };
    await browser.store.importFiles('other', [jsonl([{ sku: 'A', price, at: day(number) }])], {
      recipe,
      accept: true,
    });
    await browser.poll();
    await settle();
  };
  await scrape(-3, 100);
  await scrape(-2, 80);
  await expect(browser.setWebhook({ address: 'ntfy.sh/topic' })).rejects.toThrow('not an http or https');
  await browser.setWebhook({ address: hook.origin });
  await settle();
  expect(posted()).toEqual([]);

  await scrape(-1, 60);
  expect(posted()).toEqual([['60']]);

  shop.products.p1.price = '8.00';
  await larder('run', folder, '--all');
  await settle();
  expect(posted()).toEqual([['8']]);

  shop.products.p2.price = '9.00';
  hook.next.push({ status: 500 });
  passHours(6);
  await settle();
  await browser.poll();
  expect((await browser.view()).command).toMatchObject({
    failures: [],
    webhookFailures: [expect.stringContaining('answered 500')],
  });
  passHours(0.1);
  await settle();
  await browser.checkNow();
  await settle();
  expect(posted()).toEqual([['9'], ['9']]);
});

test('settings that are damaged or gone are told to the webhook and to every browser', async () => {
  const { browser, openBrowser, hook, home, settle, passHours, fetched, warnings } = await openPaired();
  const [other, file] = [await openBrowser(), join(home.path, 'pairing.json')];
  await browser.setWebhook({ address: hook.origin });
  await other.pair();
  await settle();
  const damaged = `${await readFile(file, 'utf8')},`;
  await writeFile(file, damaged);
  await settle();
  await settle();
  await until(() => hook.calls.length > 0);
  await browser.poll();
  await expect(browser.pair()).rejects.toThrow('is damaged');
  expect(await browser.view()).toMatchObject({
    isInStep: false,
    failure: expect.stringContaining('is damaged'),
  });
  expect(await readFile(file, 'utf8')).toBe(damaged);

  await rm(file);
  await settle();
  expect(warnings).toEqual([expect.stringContaining('is damaged'), expect.stringContaining('are gone')]);
  for (const one of [browser, other]) {
    await one.poll();
    expect(await one.view()).toMatchObject({ isInStep: true, lostWebhook: new URL(hook.origin).host });
  }
  await browser.setWebhook({ address: hook.origin });
  await other.poll();
  expect((await other.view()).lostWebhook).toBeUndefined();
  passHours(6);
  await settle();
  expect(fetched()).toHaveLength(3);
  expect(hook.calls.map(({ body }) => JSON.parse(body))).toMatchObject([{ warning: expect.any(String) }]);
});

test('keys and the webhook’s address stay in the owner’s file, and leave it on unpairing', async () => {
  const { openBrowser, shop, hook, home, folder, settle, passHours, fetched, warnings } = await openCommand();
  const provider = await started(startFirecrawl(shop));
  const browser = await openBrowser();
  const file = join(home.path, 'pairing.json');
  await browser.fetching.saveAccount('firecrawl', { key: provider.key, endpoint: provider.origin });
  await browser.fetching.saveAccount('scrapingbee', { key: 'a-key-that-no-schedule-needs' });
  await browser.schedule({ provider: 'firecrawl' });
  await browser.fetching.run('id', 'f');
  await browser.pair();
  await browser.setWebhook({ address: `${hook.origin}/${TOKEN}`, format: 'ntfy' });
  await browser.testWebhook({ format: 'ntfy' });
  expect(hook.calls).toMatchObject([
    { url: { pathname: `/${TOKEN}` }, body: expect.stringMatching(/^This is a test/) },
  ]);
  hook.next.push({ status: 404 }, { status: 500 });
  await expect(browser.testWebhook({})).rejects.toThrow(/^The webhook at [\d.:]+ answered 404\.$/);
  fetched();

  shop.products.p1.price = '8.00';
  passHours(6);
  await settle();
  expect(fetched()).toHaveLength(3);
  await browser.testWebhook({});
  await settle();
  expect(hook.calls.at(-1).body).toContain('1 new alert');
  expect(hook.calls.at(-2).body).toContain('This is a test');
  const wrongKey = 'a-key-that-was-mistyped';
  await browser.fetching.saveAccount('firecrawl', { key: wrongKey, endpoint: provider.origin });
  await browser.poll();
  await settle();
  passHours(6);
  await settle();
  await browser.poll();
  expect((await browser.view()).command).toMatchObject({
    accounts: ['firecrawl'],
    fetchers: { f: { failure: expect.stringContaining('was stopped') } },
  });

  expect((await stat(file)).mode & 0o077).toBe(0);
  expect(JSON.parse(await readFile(file, 'utf8'))).toMatchObject({
    webhook: { address: `${hook.origin}/${TOKEN}` },
  });
  const stored = Object.entries(await contentsOf(folder)).map(([path, text]) =>
    path.endsWith('.gz') ? gunzipSync(Buffer.from(text, 'latin1')) : text,
  );
  const elsewhere = [stored, warnings, browser.replies, JSON.stringify(browser.parts.journal.entries)].join();
  expect(warnings).toHaveLength(2);
  for (const secret of [TOKEN, provider.key, wrongKey]) expect(elsewhere).not.toContain(secret);
  expect(await readFile(file, 'utf8')).not.toContain('no-schedule');

  await browser.unpair();
  for (const secret of [TOKEN, wrongKey])
    expect(Object.values(await contentsOf(home.path)).join()).not.toContain(secret);
});
