import { appendFileSync, openAsBlob } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { catalogue, day, jsonl, openShop } from '../testing/harness.ts';

const scrapeOf = (number, count = 10, more = {}) =>
  jsonl(
    catalogue(count, () => ({ at: day(number), ...more })),
    `shop-${number}.jsonl`,
  );

async function damagedAtItsEnd(number) {
  const bytes = gzipSync(await scrapeOf(number, 5000, { notes: 'x'.repeat(1800) }).text());
  bytes[bytes.length - 6] ^= 1;
  return new File([bytes], `shop-${number}.jsonl.gz`);
}

test('files that are damaged past their heads are left out, as if they had not come', async () => {
  const [shop, expected] = [await openShop(), await openShop()];
  const good = [scrapeOf(1), scrapeOf(3)];
  await expected.add(good);
  const report = await shop.add([...good, await damagedAtItsEnd(2), await damagedAtItsEnd(4)]);
  expect(report).toMatchObject({
    read: 20,
    refused: [2, 4].map((number) => ({
      name: `shop-${number}.jsonl.gz`,
      reason: expect.stringContaining('damaged'),
    })),
  });
  expect(await shop.tables()).toEqual(await expected.tables());
  expect(await shop.storage.files.list('raw')).toHaveLength(2);
  expect(await (await shop.reopen()).store.listCollections()).toMatchObject([{ files: 2 }]);
});

async function onDisk(file) {
  const root = await mkdtemp(join(tmpdir(), 'larder-'));
  onTestFinished(() => rm(root, { recursive: true }));
  const path = join(root, file.name);
  await writeFile(path, await file.text());
  return {
    file: new File([await openAsBlob(path)], file.name),
    writeMore: () => appendFileSync(path, '{}\n'),
  };
}

test('a file that is still being written is left out, with a recipe or without', async () => {
  for (const add of ['add', 'addUnaided']) {
    const { file, writeMore } = await onDisk(scrapeOf(2));
    writeMore();
    expect(await (await openShop())[add]([scrapeOf(1), file])).toMatchObject({
      read: 10,
      refused: [{ name: file.name, reason: expect.stringContaining('changed') }],
    });
  }
});

test('a file that changes while the preview is open is left out', async () => {
  const { store } = await openShop();
  const { file, writeMore } = await onDisk(scrapeOf(2));
  const target = { name: 'shop' };
  const { fileSets } = await store.planImport(target, [scrapeOf(1), file]);
  writeMore();
  // The draft comes back from another thread, with a File that is not in memory.
  fileSets[0].incomingFiles[1].file = new File([file], file.name);
  expect(await store.commitImport({ target, fileSets, replies: {} })).toMatchObject({
    read: 10,
    refused: [{ name: file.name }],
  });
});
