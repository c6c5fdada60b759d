import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonl, pricesOf } from '../../store/testing/harness.ts';
import { contentsOf } from '../testing/folder.ts';
import { testFolder } from '../testing/in-process.ts';
import { openCommand, openPaired } from '../testing/paired.ts';
import { openPairing } from './pairing.ts';
import { ServedFolder } from './served-folder.ts';

test('the folder is a backup that is cheap to keep, and that gives everything back', async () => {
  const { openBrowser, folder } = await openCommand();
  const browser = await openBrowser();
  await browser.add(jsonl(pricesOf([10, 11])));
  await browser.pair();
  await browser.poll();
  expect(await browser.store.backupStatus()).toMatchObject({ hasNewerData: false, isPaired: true });
  expect((await stat(folder)).mode & 0o077).toBe(0);

  browser.requests.length = 0;
  await browser.poll();
  expect(browser.requests).toEqual(['GET pairing', 'GET pairing']);
  await browser.add(jsonl(pricesOf([5], 'B')));
  expect((await browser.view()).isInStep).toBe(false);
  await browser.poll();
  expect((await browser.view()).isInStep).toBe(true);
  expect(browser.requests.filter((one) => one.startsWith('GET file'))).toEqual([]);

  const emptied = await openBrowser();
  await emptied.pair();
  const tables = await browser.tables();
  expect(await emptied.tables()).toEqual(tables);

  await emptied.store.deleteCollection(await emptied.id());
  await emptied.poll();
  const { deleted, files } = await emptied.listDeleted();
  expect(files).toBe(2);
  await emptied.bringBack(deleted[0].deletion);
  expect(await emptied.tables()).toEqual(tables);

  await rm(folder, { recursive: true });
  await emptied.poll();
  expect(await readdir(join(folder, 'raw'))).toHaveLength(2);
});

test('a folder that was chosen is remembered, and must not hold the keys', async () => {
  const { home, folder, root } = await openCommand();
  const { routes } = await openPairing(home, { usual: join(root, 'usual') }, () => {});
  expect(await routes['GET pairing'].answer()).toMatchObject({ folder });
  await expect(openPairing(home, { chosen: root, usual: '' }, () => {})).rejects.toThrow('keys');
});

test('a check that fails is shown, and tried again', async () => {
  const { browser, folder, passHours, settle, fetched } = await openPaired();
  await rm(join(folder, 'raw'), { recursive: true });
  passHours(6);
  await settle();
  await browser.poll();
  expect((await browser.view()).command.failures).toEqual([
    expect.stringContaining('The folder is incomplete'),
  ]);
  passHours(0.01);
  await settle();
  await browser.poll();
  expect((await browser.view()).command.failures).toEqual([]);
  expect(fetched()).toHaveLength(3);
});

test('only a larder folder’s own files can be reached, and each is written whole or not at all', async () => {
  const { root, folder: path, save } = await testFolder();
  const folder = new ServedFolder(path);
  async function* content(failure?) {
    yield new TextEncoder().encode(failure ? 'half' : 'whole');
    if (failure) throw new Error(failure);
  }
  await save('outside.jsonl', 'mine');
  await folder.write('journal/a.jsonl', content());
  await writeFile(join(path, '.larder/state'), 'state');
  const before = await contentsOf(root);
  const strange = ['../outside.jsonl', 'journal/../../outside.jsonl', 'journal/..\\a.jsonl', '.larder/state'];
  for (const name of [...strange, join(root, 'outside.jsonl'), 'raw', 'raw/x', 'larder.json\n', ''])
    for (const work of [
      () => folder.read(name),
      () => folder.write(name, content()),
      () => folder.remove(name),
    ])
      await expect(work()).rejects.toThrow('no file of such a name');
  await expect(folder.remove('journal/a.jsonl')).rejects.toThrow('cannot be deleted');
  await expect(folder.write('journal/a.jsonl', content('hung up'))).rejects.toThrow('hung up');
  expect(await contentsOf(root)).toEqual(before);
  expect(await folder.list()).toEqual({
    '': {},
    journal: { 'a.jsonl': [5, expect.any(Number)] },
    raw: {},
    storages: {},
  });
  await expect(new ServedFolder(root).prepare()).rejects.toThrow('holds other files');
});
