import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { memoryFiles } from '../platform/memory-files.ts';
import { memoryDatabases } from '../platform/wasm-databases.ts';
import { jsonl, openShop, pricesOf, SHOP_RECIPE } from '../testing/harness.ts';

const filesIn = async (zip) => unzipSync(new Uint8Array(await zip.arrayBuffer()));
const namesOf = async ({ store }) =>
  (await store.listCollections()).map(({ name, items }) => `${name}: ${items}`);
const dump = (sku, prices = [1, 2]) => jsonl(pricesOf(prices, sku), `${sku}.jsonl`);

async function shopWith(...skus) {
  const shop = await openShop();
  for (const sku of skus) await shop.add(dump(sku));
  return shop;
}

async function copyOf(shop) {
  const copy = await openShop();
  await copy.store.restore(await shop.store.backup());
  return copy;
}

test('a backup can be read with gunzip and JSON alone', async () => {
  const files = await filesIn(await (await shopWith('A')).store.backup());
  const [journal, raw] = Object.keys(files);
  const changes = String(Buffer.from(files[journal]))
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).changes);
  const { name, sha256 } = changes.find(({ type }) => type === 'add-import').import;
  expect([name, raw]).toEqual(['A.jsonl', `raw/${sha256}.gz`]);
  expect(String(gunzipSync(files[raw]))).toBe(await dump('A').text());
});

test('an import, a backup and a restore work where streams cannot be iterated over, as in WebKit', async () => {
  const iterate = vi.spyOn(ReadableStream.prototype, Symbol.asyncIterator).mockReturnValue(undefined);
  onTestFinished(() => iterate.mockRestore());
  expect(await (await copyOf(await shopWith('A'))).prices()).toEqual([1, 2]);
});

test('a backup of format 1 opens, whole', async () => {
  const shop = await openShop();
  await shop.store.restore(new Blob([readFileSync(new URL('testing/format-1.zip', import.meta.url))]));
  const { recipes, queries, files } = await shop.store.viewCollection(await shop.id());
  expect(await namesOf(shop)).toEqual(['shop: 3']);
  expect([files, recipes[0].earlier.length, queries.map(({ name }) => name)]).toEqual([3, 2, ['Kept']]);
  expect(
    (await shop.tables()).history.map(({ key, price, suspect, rawFile, rawLine }) => [
      key,
      price,
      suspect,
      rawFile,
      rawLine,
    ]),
  ).toEqual([
    ['A', '100000 CAD', false, 'log.jsonl', 1],
    ['A', '120000 CAD', true, 'log.jsonl', 2],
    ['A', '110000 CAD', false, 'log.jsonl', 3],
    ['B', '50000 CAD', false, 'b.jsonl.gz', 1],
    ['C', '12990000 CAD', false, 'c-2024-01-09.csv', 2],
  ]);
});

describe('restoring', () => {
  test('into an empty larder gives identical tables, with nothing left to back up', async () => {
    const shop = await shopWith('A', 'B');
    expect(await shop.store.backupStatus()).toMatchObject({ hasNewerData: true, lastBackupAt: null });
    const copy = await copyOf(shop);
    expect(await copy.tables()).toEqual(await shop.tables());
    for (const { store } of [shop, copy])
      expect(await store.backupStatus()).toMatchObject({ hasNewerData: false });
    await shop.add(dump('C'));
    expect(await shop.store.backupStatus()).toMatchObject({ hasNewerData: true });
  });

  test('both ways loses nothing that either side has, even what the other deleted', async () => {
    const first = await shopWith('A', 'B');
    const second = await copyOf(first);
    const [{ id: importId }] = await first.store.listImports(await first.id());
    await first.store.removeImport(await first.id(), importId);
    await first.add(dump('C'));
    await second.add(dump('D'));
    const [fromFirst, fromSecond] = [await first.store.backup(), await second.store.backup()];
    await first.store.restore(fromSecond);
    await second.store.restore(fromFirst);
    await second.store.restore(fromFirst);
    expect(await first.tables()).toEqual(await (await shopWith('A', 'B', 'C', 'D')).tables());
    expect(await second.tables()).toEqual(await first.tables());
  });

  test('brings back a deleted collection as the backup has it', async () => {
    const shop = await shopWith('A');
    const [backup, before] = [await shop.store.backup(), await shop.tables()];
    await shop.add([dump('A', [1, 2, 3]), dump('B')]);
    await shop.store.deleteCollection(await shop.id());
    await shop.store.restore(backup);
    expect(await shop.tables()).toEqual(before);
    expect(await (await shop.reopen()).tables()).toEqual(before);
  });

  test('an older backup and then a newer one gives all of a log', async () => {
    const shop = await shopWith('A');
    const older = await shop.store.backup();
    await shop.add(dump('A', [1, 2, 3]));
    const newer = await shop.store.backup();
    await shop.store.deleteCollection(await shop.id());
    for (const backup of [older, newer]) await shop.store.restore(backup);
    expect(await shop.prices()).toEqual([1, 2, 3]);
  });

  test('keeps both fields when two sides gave one name two types', async () => {
    const first = await shopWith('A');
    const second = await copyOf(first);
    for (const [shop, type] of [
      [first, 'text'],
      [second, 'number'],
    ]) {
      await shop.add(dump(type), {
        ...SHOP_RECIPE,
        name: type,
        fields: { ...SHOP_RECIPE.fields, size: { from: 'price', type } },
      });
    }
    await first.store.restore(await second.store.backup());
    const { columns, items } = await first.store.viewCollection(await first.id());
    expect([items, columns.slice(-2).map(({ name }) => name)]).toEqual([3, ['size', 'size 2']]);
  });

  test('mends a damaged journal, which is noticed and costs no raw file', async () => {
    const shop = await shopWith('A', 'B');
    const [backup, before, { files }] = [await shop.store.backup(), await shop.tables(), shop.storage];
    const path = `journal/${(await files.list('journal'))[0]}`;
    await files.write(
      path,
      new Blob([(await (await files.read(path)).text()).replace('create-', 'crea?e-')]),
    );
    const reopened = await shop.reopen();
    expect(await reopened.store.backupStatus()).toMatchObject({ lostEntries: 1 });
    await reopened.store.check();
    expect(await files.list('raw')).toHaveLength(2);
    await reopened.store.restore(backup);
    expect([await reopened.tables(), (await reopened.store.backupStatus()).lostEntries]).toEqual([before, 0]);
  });

  test('mends a damaged raw file, which a later backup does without', async () => {
    const shop = await shopWith('A', 'B');
    const [good, before] = [await shop.store.backup(), await shop.tables()];
    const [name] = await shop.storage.files.list('raw');
    await shop.storage.files.append(`raw/${name}`, [new Uint8Array(3)]);
    expect((await shop.store.check()).damagedFiles).toEqual([{ collection: 'shop', name: 'A.jsonl' }]);
    const copy = await copyOf(shop);
    expect(await shop.store.backupStatus()).toMatchObject({ lacking: 1 });
    expect(await copy.tables()).toMatchObject({ items: [{ key: 'B' }], problems: [{ rawFile: 'A.jsonl' }] });
    await copy.store.restore(good);
    expect(await copy.tables()).toEqual(before);
  });

  test.each(['raw', 'journal', 'tables'])(
    'fails if the disk is too full for the %s, and works once there is room',
    async (fullAt) => {
      const [files, databases] = [memoryFiles(), await memoryDatabases()];
      let isFull = false;
      const refusing = (write) => async (path, content) => {
        // A raw file is written under another name first.
        if (isFull && fullAt === (path.startsWith('journal/') ? 'journal' : 'raw'))
          throw new DOMException('No room.', 'QuotaExceededError');
        return write(path, content);
      };
      const shop = await openShop({
        files: { ...files, write: refusing(files.write), append: refusing(files.append) },
        databases: {
          ...databases,
          async open(name) {
            const database = await databases.open(name);
            if (isFull && fullAt === 'tables') database.exec('PRAGMA max_page_count = 2');
            return database;
          },
        },
      });
      const original = await shopWith('A', 'B');
      const backup = await original.store.backup();
      isFull = true;
      await expect(shop.store.restore(backup)).rejects.toThrow(/storage is full/);
      isFull = false;
      await shop.store.restore(backup);
      expect(await shop.tables()).toEqual(await original.tables());
    },
  );

  const rezipped = (change) => async (zip) => {
    const files = await filesIn(zip);
    change(files, ...Object.keys(files));
    return new Blob([zipSync(files)]);
  };
  // Inverted, since the journal's ids are random, and so any fixed value may be the one that is there.
  const withChangedByte = async (zip) =>
    new Blob([new Uint8Array(await zip.arrayBuffer()).map((byte, at) => (at === 150 ? ~byte : byte))]);
  const edited = (bytes, from, to) => Buffer.from(String(Buffer.from(bytes)).replace(from, to));
  test.each([
    ['cut off', async (zip) => zip.slice(0, -40), /damaged/],
    ['with a changed byte', withChangedByte, /damaged/],
    ['without a raw file', rezipped((files, _, raw) => delete files[raw]), /missing or altered/],
    [
      'with raw files swapped',
      rezipped((files, _, raw, other) => Object.assign(files, { [raw]: files[other] })),
      /missing or altered/,
    ],
    [
      'without its last entry',
      rezipped((files, journal) => Object.assign(files, { [journal]: edited(files[journal], /\n.*$/, '') })),
      /journal/,
    ],
    [
      'with a path for an id',
      rezipped((files, journal) =>
        Object.assign(files, { [journal]: edited(files[journal], '"collectionId":"', '$&../') }),
      ),
      /journal/,
    ],
    [
      'of a newer format',
      rezipped((files) => Object.assign(files, { 'larder.json': Buffer.from('{"format":99}') })),
      /newer Larder/,
    ],
    [
      'with a newer entry',
      rezipped((files, journal) =>
        Object.assign(files, { [journal]: edited(files[journal], /"format":\d+/, '"format":99') }),
      ),
      /newer Larder/,
    ],
    [
      'that is another zip',
      async () => new Blob([zipSync({ 'a.txt': new Uint8Array(1) })]),
      /not a Larder backup/,
    ],
  ])('refuses a backup %s, before anything changes', async (_, spoil, message) => {
    const spoilt = await spoil(await (await shopWith('A', 'B')).store.backup());
    const shop = await openShop();
    await expect(shop.store.restore(spoilt)).rejects.toThrow(message);
    expect([await shop.storage.files.list('raw'), await shop.storage.files.list('journal')]).toEqual([
      [],
      [],
    ]);
  });
});

test('a backup that is dropped as data is pointed to the right screen', async () => {
  const shop = await shopWith('A');
  await expect(shop.add(new File([await shop.store.backup()], 'backup.zip'), SHOP_RECIPE)).rejects.toThrow(
    /Restore it/,
  );
});
