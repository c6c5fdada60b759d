/**
 * The fixture was written by the store of commit 46c7238, from made-up data: `backup.zip` is its backup, `stored.zip`
 * its files, databases and settings as a closed tab leaves them, and `contents.json` what `contentsOf` gave there.
 * It cannot be made again by later code, so never change it.
 */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fetchCalls } from '../../fetch/calls.ts';
import { fetchingStore } from '../api/fetching.ts';
import { memoryFiles } from '../platform/memory-files.ts';
import { fileDatabases } from '../platform/node/file-databases.ts';
import { memorySettings } from '../platform/settings.ts';
import { openShop } from '../testing/harness.ts';

const fixture = (name) => readFileSync(new URL(`testing/older-larder/${name}`, import.meta.url));
const THEN = JSON.parse(fixture('contents.json'));

async function contentsOf(shop, fetching) {
  const { store } = shop;
  const id = await shop.id();
  const { items, history } = await shop.tables();
  const { queries, rules, currency } = await store.viewCollection(id);
  const links = {};
  for (const { key, itemId } of items) {
    const { offers } = await store.listOffers(id, itemId);
    if (offers.length > 1) links[key] = offers.map(({ item }) => item.key).sort();
  }
  const alerts = (await store.listAlerts(id, false, 0, 99)).rows.map(
    ({ ruleId, item, price, unread }) =>
      `${ruleId}: ${item.title} at ${price}, ${unread ? 'unread' : 'read'}`,
  );
  return {
    ...{ items, history, links, queries, rules, currency },
    alerts: alerts.sort(),
    files: (await store.listImports(id)).map(({ name }) => name).sort(),
    rates: await store.viewRates(),
    fetchers: (await fetching.list(id)).map(({ id, fetcher }) => ({ id, fetcher })),
    urls: await fetching.urlsOf(id, 'bee'),
    fetches: (await shop.rows('fetches')).map(({ fetchedAt, ...row }) => ({ at: fetchedAt, ...row })),
    storages: await storagesOf(store),
  };
}

async function storagesOf(store) {
  const call = (name, ...args) => store.callStorages(name, args);
  const read = {
    dataset: async (id) => (await call('read', id, 0, 99)).lines,
    queue: (id) => call('listRequests', id, 0, 99),
    store: async (id) =>
      Promise.all(
        (await call('listKeys', id)).map(async ({ key, contentType }) => ({
          key,
          contentType,
          hex: Buffer.from((await call('getValue', id, key)).bytes).toString('hex'),
        })),
      ),
  };
  const storages = {};
  for (const { id, kind, scope, name, count, handled } of await call('list'))
    storages[name] = {
      id,
      kind,
      scope,
      count,
      handled,
      ...(scope !== 'app' && { has: await read[kind](id) }),
    };
  return storages;
}

const contentsNow = async (shop) =>
  contentsOf(shop, await fetchCalls({ store: fetchingStore(shop.parts), accountOf: async () => ({}) }));

/** Stored pages expire, so the clock is that of the fixture's last day. */
function goBack() {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2024, 0, 7, 9), shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

async function openStored() {
  const folder = mkdtempSync(join(tmpdir(), 'larder-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [files, settings] = [memoryFiles(), memorySettings()];
  const { 'settings.json': remembered, ...stored } = unzipSync(fixture('stored.zip'));
  for (const [name, value] of Object.entries(JSON.parse(Buffer.from(remembered))))
    await settings.update(name, () => value);
  for (const [path, bytes] of Object.entries(stored)) {
    const [, place, name] = /^(\w+)\/(.+)$/.exec(path);
    if (place === 'files') await files.write(name, new Blob([bytes]));
    else writeFileSync(join(folder, name), bytes);
  }
  const shop = await openShop({ files, settings, databases: await fileDatabases(folder, () => {}) });
  await shop.store.catchUpOnAlerts();
  return shop;
}

test('what an older Larder stored opens with all that it had, and its storages migrate', async () => {
  goBack();
  const shop = await openStored();
  expect(await contentsNow(shop)).toMatchObject(THEN);
  expect(await shop.store.backupStatus()).toMatchObject({ lostEntries: 0, conflicts: 0 });
  expect((await shop.store.check()).damagedFiles).toEqual([]);

  const { catalogue } = await shop.parts.storages.open();
  catalogue.drop(THEN.storages.products.id);
  expect(catalogue.database.all('SELECT what FROM dropped ORDER BY droppedAt')).toEqual([
    { what: 'A storage' },
    { what: 'The dataset products' },
  ]);
});

test('its backup restores with all that it had', async () => {
  goBack();
  const shop = await openShop();
  await shop.store.restore(new Blob([fixture('backup.zip')]));
  await shop.store.catchUpOnAlerts();
  // That Larder backed up only the storages that a script had named.
  const storages = Object.fromEntries(
    Object.entries(THEN.storages).filter(([, one]) => one.scope === 'named'),
  );
  expect(await contentsNow(shop)).toMatchObject({ ...THEN, storages });
});
