import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { nativeRows } from '../../e2e/support/native-duckdb.ts';
import { Analytics } from './analytics.ts';
import { nodeEngines } from './testing/node-engines.ts';
import { shop, shopWith } from './testing/shop.ts';

const engines = await nodeEngines();
const open = (store) => new Analytics(engines, store);
const pathsOf = async (files) => files.map(({ path }) => path);

/** The app's zip, unpacked, and native DuckDB's view of it. */
async function lakeOf(collection) {
  const root = await mkdtemp(join(tmpdir(), 'larder-lake-'));
  onTestFinished(() => rm(root, { recursive: true }));
  const files = unzipSync(new Uint8Array(await (await open(collection).zipLake('shop')).arrayBuffer()));
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), content);
  }
  return (columns, table) =>
    nativeRows(
      `SELECT ${columns} FROM read_parquet('${root}/${table}/*/*/*.parquet', hive_partitioning = true) ORDER BY ALL`,
    );
}

test('each row is in the folder of its source and month', async () => {
  const read = await lakeOf(await shop({ start: '2026-02-28T23:59:59.999Z' }));
  expect(
    await read('source, month, count(*) OVER (PARTITION BY source, month)::INT AS n', 'history'),
  ).toEqual([
    { source: 'a.example', month: '2026-02', n: 1 },
    ...Array(4).fill({ source: 'a.example', month: '2026-03', n: 4 }),
    { source: 'b.example', month: '2026-03', n: 1 },
  ]);
  expect((await read('key, price', 'items'))[0]).toEqual({ key: 'kettle', price: '19.9950' });
  expect(await read('day', 'daily')).toHaveLength(6);
});

test.each([
  [['../up', "Ann's 100%20 a=b", '와인 🍷']],
  [['a\\b:c*?', 'dot.', 'dot']],
  [['NULL', 'a b', '007']],
  [['Shop', 'shop', 'SHOP']],
  [['001', '1', '20']],
  [['2024-01-01', '2024-01-02', '2024-1-2']],
])('the sources %j are read back as they are', async (sources) => {
  const read = await lakeOf(await shop({ sources }));
  expect((await read('key, source', 'items')).map(({ source }) => source)).toEqual(sources);
});

test('sources that differ only in case get folders that differ in more', async () => {
  const paths = await open(await shop({ sources: ['Shop', 'shop', 'Other'] })).exportLake(
    'shop',
    'items',
    pathsOf,
  );
  expect(paths.map((path) => path.split('/')[0])).toEqual(['source=Other', 'source=%53hop', 'source=shop']);
});

test("a field named as the lake's own columns are keeps its values", async () => {
  const fields = ['month', 'month_field', 'fetched_at'].map((name) => ({
    name,
    type: 'text',
    tracked: true,
  }));
  const read = await lakeOf(await shopWith(fields, ['May', 'June', 'noon']));
  for (const table of ['items', 'history', 'daily'])
    expect(Object.values((await read("COLUMNS('^month|fetched_at')", table))[0]).sort()).toEqual([
      '2026-03',
      'June',
      'May',
      'noon',
    ]);
});

test('a table with no source of its own takes that of its items, and one with no time is refused', async () => {
  const analytics = open(await shop());
  const paths = await analytics.exportLake('shop', 'sightings', pathsOf);
  expect(paths).toEqual(['a', 'b'].map((name) => `source=${name}.example/month=2026-03/data.parquet`));
  await expect(analytics.exportLake('shop', 'problems', pathsOf)).rejects.toThrow(
    /items, history.*"problems"/,
  );
});
