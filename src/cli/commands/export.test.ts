import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { day } from '../../store/testing/harness.ts';
import { withLarder } from '../open-larder.ts';
import { Terminal } from '../terminal.ts';
import { larder, testFolder } from '../testing/in-process.ts';

vi.mock('../built-app.ts', async () => {
  const { resolve } = (await import('node:module')).createRequire(import.meta.url);
  const paths = {
    'duckdb-eh': '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm',
    parquet_wasm: 'parquet-wasm/esm/parquet_wasm_bg.wasm',
  };
  return { wasmOf: (name) => resolve(paths[name]) };
});

test('a saved view is exported with its filter, columns and order, unless its field is gone', async () => {
  const { folder, root } = await testFolder();
  const [file, out] = [join(root, 'flats.jsonl'), join(root, 'out.jsonl')];
  const records = [1, 2, 3].map((rooms) => ({
    name: `Flat ${rooms}`,
    rooms,
    price: `${rooms}00 PLN`,
    scraped_at: day(1),
  }));
  await writeFile(file, records.map((record) => JSON.stringify(record)).join('\n'));
  await larder('import', folder, '--collection', 'flats', file);
  await withLarder(folder, new Terminal(), {}, async ({ store }) => {
    const id = await store.collectionIdOf('flats');
    const columns = ['listed_for', 'price', 'price trend', 'last_change', 'price verdict'];
    const filter = { conditions: [{ field: 'rooms', min: 2 }] };
    await store.saveView(id, { id: 'a', name: 'Large', filter, columns, sort: 'rooms', descending: true });
    await store.saveView(id, {
      id: 'b',
      name: 'Old',
      filter: { conditions: [{ field: 'city', isEmpty: true }] },
    });
  });
  const exported = (...args) => larder('export', folder, '--out', out, '--view', ...args);
  const rows = async () =>
    (await readFile(out, 'utf8'))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));

  expect(await exported('large')).toMatchObject({ status: 0, errors: '' });
  const [first, ...others] = await rows();
  expect(Object.keys(first)).toEqual([
    'name',
    'listed_for',
    'price',
    'price_currency',
    'last_change',
    'verdict',
  ]);
  expect([first, ...others]).toMatchObject([{ name: 'Flat 3', listed_for: 1 }, { name: 'Flat 2' }]);
  await exported('Large', '--all-columns');
  expect(await rows()).toMatchObject([{ rooms: 3 }, { rooms: 2 }]);
  expect(await exported('Old')).toMatchObject({
    status: 1,
    errors: expect.stringContaining('no field “city”'),
  });
  expect(await exported('New')).toMatchObject({
    status: 1,
    errors: expect.stringContaining('"Large" and "Old"'),
  });
});
