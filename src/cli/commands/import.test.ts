import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { OPEN_DATABASE } from '../../store/log/foreign/testing/open-database.ts';
import { priceList, scattered, times } from '../../store/testing/price-lists.ts';
import { withLarder } from '../open-larder.ts';
import { Terminal } from '../terminal.ts';
import { larder, testFolder } from '../testing/in-process.ts';

async function groceries() {
  const { folder, root } = await testFolder();
  async function save(file) {
    const path = join(root, file.name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, await file.text());
    return path;
  }
  const imports = () =>
    withLarder(folder, new Terminal(), {}, async ({ store }) =>
      store.listImports(await store.collectionIdOf('food')),
    );
  const add = (...args) => larder('import', folder, '--collection', 'food', '--json', ...args);
  return { root, save, add, imports };
}

test('a doubtful file is left out and named with its option, and the same command with it takes the file', async () => {
  const { save, add } = await groceries();
  const days = [times(1), times(100), times(1)];
  const paths = await Promise.all(
    days.map((change, at) => save(priceList(`list_2024-05-0${at + 1}.csv`, change))),
  );
  expect(await add(...paths)).toMatchObject({
    status: 1,
    data: { new: 12, unchanged: 12 },
    errors: expect.stringMatching(/list_2024-05-02\.csv was left out.*--scale 2 /),
  });
  expect(await add(...paths, '--scale', '2')).toMatchObject({
    status: 0,
    data: { repeated: 24, unchanged: 12 },
  });
  expect((await add(...paths, '--scale', 'two')).status).toBe(2);
});

test("a file's folders tell its shop and its date", async () => {
  const { save, add, imports } = await groceries();
  const paths = [priceList('harbour/2024_05/list.csv'), priceList('hill/2024/05/02/list.csv', scattered)];
  expect((await add(...(await Promise.all(paths.map(save))))).status).toBe(0);
  expect((await add(await save(priceList('hill/2024/May/03/list.csv', scattered)))).data.unchanged).toBe(12);
  expect((await imports()).map(({ heldSources, date }) => `${heldSources} ${date.text}`).sort()).toEqual([
    'harbour 2024-05-01',
    'hill 2024-05-02',
    'hill 2024-05-03',
  ]);
});

test("a year's folder completes the month in a file's name", async () => {
  const { save, add, imports } = await groceries();
  await add(await save(priceList('2023/03.csv')), await save(priceList('2023/april.csv')));
  expect((await imports()).map(({ date }) => date.text).sort()).toEqual(['2023-03-01', '2023-04-01']);
});

test("a file of Crawlee's queue is passed over, even when it is named alone", async () => {
  const { save, add } = await groceries();
  const request = new File(
    ['{"url":"https://a.example/","method":"GET"}'],
    'storage/request_queues/default/a.json',
  );
  expect(await add(await save(request))).toMatchObject({ status: 0, data: { read: 0 } });
});

test('a database is read with the log that lies beside it', async () => {
  const { root, add } = await groceries();
  await writeFile(join(root, 'shop.db'), OPEN_DATABASE.database);
  await writeFile(join(root, 'shop.db-wal'), OPEN_DATABASE.log);
  expect(await add(join(root, 'shop.db'))).toMatchObject({ status: 0, data: { read: 60 } });
});

test('the original of a raw file that the folder has lost puts it back', async () => {
  const { folder, save } = await testFolder();
  const file = await save('shop-2024-01-01.jsonl', '{"sku":"A1","price":"$5.00"}\n');
  const add = () => larder('import', folder, file, '--collection', 'shop');
  await add();
  await rm(join(folder, 'raw'), { recursive: true });
  expect([
    (await larder('due', folder)).status,
    (await add()).status,
    (await larder('due', folder)).status,
  ]).toEqual([1, 0, 0]);
});
