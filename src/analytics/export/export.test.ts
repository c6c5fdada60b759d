import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { strFromU8, unzipSync } from 'fflate';
import { readSheet } from 'read-excel-file/node';
import { afterAll, describe, expect, test } from 'vitest';
import { EXPORT_FORMATS } from '../../core/sql/results.ts';
import { sqlSchema } from '../../core/sql/schema.ts';
import { Analytics } from '../analytics.ts';
import { nodeEngines } from '../testing/node-engines.ts';
import { shop } from '../testing/shop.ts';

const store = await shop();
const analytics = new Analytics(await nodeEngines(), store);
const { columns: fields } = await store.describeTables('shop');
const native = await (await DuckDBInstance.create()).connect();
const folder = mkdtempSync(join(tmpdir(), 'larder-export-'));
afterAll(() => rmSync(folder, { recursive: true }));

const bytesOf = async (sql, format) =>
  Buffer.from(await (await analytics.exportQuery('shop', sql, format)).arrayBuffer());
const textOf = async (sql, format) => (await bytesOf(sql, format)).toString();
const nativeRows = async (sql) => (await native.runAndReadAll(sql)).getRowsJson();
const ourRows = async (sql) => (await analytics.query('shop', sql, 1000)).rows;

let files = 0;
async function fileOf(sql, format) {
  const path = join(folder, `${files++}.${format}`);
  writeFileSync(path, await bytesOf(sql, format));
  return `'${path}'`;
}

describe('Parquet', () => {
  const typesOf = (described) => described.map(([name, type]) => `${name} ${type}`);
  const TYPES = `SELECT 1::TINYINT a, 2::UBIGINT b, 1.5::FLOAT c, -1.25::DECIMAL(38,2) d, [1, NULL] e,
    {x: [DATE '2026-01-02']} f, MAP {'k': 1.5} g, TIME '01:02:03.5' h, '\\xFF'::BLOB i, NULL::VARCHAR j`;

  test.each([...sqlSchema(fields).map(({ name }) => `FROM ${name}`), TYPES, 'FROM items WHERE false'])(
    'of %s reads back the same in native DuckDB',
    async (sql) => {
      const file = await fileOf(sql, 'parquet');
      expect(typesOf(await nativeRows(`DESCRIBE FROM ${file}`))).toEqual(
        typesOf(await ourRows(`DESCRIBE ${sql}`)),
      );
      expect(await nativeRows(`SELECT COLUMNS(*)::VARCHAR FROM ${file}`)).toEqual(
        await ourRows(`SELECT COLUMNS(*)::VARCHAR FROM (${sql})`),
      );
    },
  );

  test('is zstd, in row groups, in order', async () => {
    const file = await fileOf('SELECT range AS n FROM range(200000)', 'parquet');
    expect(await nativeRows(`SELECT compression FROM parquet_metadata(${file})`)).toEqual([
      ['ZSTD'],
      ['ZSTD'],
    ]);
    const inPlace = `SELECT count(*) FROM read_parquet(${file}, file_row_number = true) WHERE n = file_row_number`;
    expect(await nativeRows(inPlace)).toEqual([['200000']]);
  });

  test('takes every type that DuckDB has', async () => {
    const file = await fileOf('FROM test_all_types()', 'parquet');
    expect(
      await nativeRows(`SELECT small_enum, "interval"::INTERVAL::VARCHAR, hugeint FROM ${file}`),
    ).toEqual(await ourRows('SELECT small_enum, "interval", hugeint FROM test_all_types()'));
  });
});

describe('CSV', () => {
  test('is what Excel expects', async () => {
    const sql = `SELECT name, -price AS "-price", rank, in_stock, first_seen, first_seen::DATE AS day FROM items`;
    expect((await textOf(sql, 'csv')).split('\r\n')).toEqual([
      `\uFEFFname,'-price,rank,in_stock,first_seen,day`,
      'Kettle II,-19.9950,1.5,false,2026-03-01 08:00:00,2026-03-01',
      '머그 ☕,-999.0000,,true,2026-03-01 08:00:00,2026-03-01',
      `'=1+1,0.0000,-3,,2026-03-02 09:00:00,2026-03-02`,
      '',
    ]);
  });

  test.each(['=A1', '+1+1', '-1+1', '@SUM(1)', ' =A1', '\tA', '\r=A1', '＝A1'])(
    'keeps %j as text',
    async (text) => {
      const file = await fileOf(`SELECT '${text}' AS a, 1 AS b`, 'csv');
      expect(await nativeRows(`SELECT a FROM ${file}`)).toEqual([[`'${text}`]]);
    },
  );

  test('reads back in native DuckDB', async () => {
    const sql = `SELECT e'a,"b"\\nc;d' AS text, '' AS "x,y", NULL AS missing, ['a'] AS list,
      TIMESTAMP '2026-01-02 03:04:05.678' AS time`;
    expect(
      await nativeRows(`FROM read_csv(${await fileOf(sql, 'csv')}, allow_quoted_nulls = false)`),
    ).toEqual([['a,"b"\nc;d', '', null, '["a"]', '2026-01-02 03:04:05.678']]);
  });
});

test('JSONL keeps every digit', async () => {
  const sql = `SELECT 9007199254740993 AS id, 99999999999999.9999 AS price, [1 / 3, 1 / 0] AS ratios FROM range(2)`;
  const line =
    '{"id":"9007199254740993","price":"99999999999999.9999","ratios":[0.3333333333333333,"Infinity"]}\n';
  expect(await textOf(sql, 'jsonl')).toBe(line + line);
});

describe('XLSX', () => {
  const sheetOf = async (sql) => readSheet(await bytesOf(sql, 'xlsx'), { trim: false });
  const xmlOf = async (sql) => strFromU8(unzipSync(await bytesOf(sql, 'xlsx'))['xl/worksheets/sheet1.xml']);

  test('has real numbers, booleans and dates, and no formula', async () => {
    const sql = `SELECT name AS "=name", price, in_stock, first_seen, first_seen::DATE AS day FROM items`;
    expect(await sheetOf(sql)).toEqual([
      ['=name', 'price', 'in_stock', 'first_seen', 'day'],
      ['Kettle II', 19.995, false, new Date('2026-03-01T08:00Z'), new Date('2026-03-01')],
      ['머그 ☕', 999, true, new Date('2026-03-01T08:00Z'), new Date('2026-03-01')],
      ['=1+1', 0, null, new Date('2026-03-02T09:00Z'), new Date('2026-03-02')],
    ]);
  });

  test.each([
    ['999999999999999', 999999999999999],
    ['1234567890123456', '1234567890123456'],
    ['99999999999999.0000', 99999999999999],
    ['99999999999999.9900', '99999999999999.9900'],
    ['1 / 3', 1 / 3],
    ['1 / 0', 'Infinity'],
    [`'007'`, '007'],
    [`DATE '1900-02-28'`, '1900-02-28'],
    [`' <a> & 😀 '`, ' <a> & 😀 '],
  ])('writes %s as %j', async (expression, cell) => {
    expect((await sheetOf(`SELECT ${expression} AS a`))[1]).toEqual([cell]);
  });

  test("writes what XML forbids in Excel's own escape", async () => {
    expect(await xmlOf(`SELECT chr(0) || chr(27) || chr(65535) || '_x0041_' AS a`)).toContain(
      '>_x0000__x001B__xFFFF__x005F_x0041_<',
    );
  });

  test('says where it cut an over-long cell', async () => {
    const [, [whole, cut]] = await sheetOf(`SELECT repeat('a', 32767) AS a, repeat('😀', 20000) AS b`);
    expect(whole).toHaveLength(32767);
    expect(cut).toBe(`${'😀'.repeat(16373)}… [cut to fit Excel]`);
  });

  test('places cells past column Z and the first chunk', async () => {
    const columns = Array.from({ length: 30 }, (_, index) => index);
    const rows = await sheetOf(`SELECT ${columns}, range FROM range(2100)`);
    expect(rows[2100]).toEqual([...columns, 2099]);
  });

  test('refuses more rows than a sheet holds', async () => {
    await expect(bytesOf('SELECT NULL FROM range(1048576)', 'xlsx')).rejects.toThrow(
      'at most 1,048,575 rows',
    );
  });
});

describe('an export', () => {
  test.each(EXPORT_FORMATS)('as %s fails when its query does, part-way too', async (format) => {
    const sql = `SELECT CASE WHEN range = 290000 THEN error('late') END FROM range(300000)`;
    await expect(bytesOf(sql, format)).rejects.toThrow('Invalid Input Error: late');
  });

  test('names the formats that exist', async () => {
    await expect(bytesOf('FROM items', 'pdf')).rejects.toThrow('Use parquet, csv, jsonl, xlsx.');
  });

  test('of items has the chosen ones in their order', async () => {
    const [kettle, , sticker] = await analytics.rows('shop', 'FROM items');
    const blob = await analytics.exportItems('shop', [3, 1], 'jsonl');
    expect(blob.type).toBe('application/x-ndjson');
    expect((await blob.text()).trim().split('\n').map(JSON.parse)).toEqual([sticker, kettle]);
    expect((await analytics.exportItems('shop', [], 'jsonl')).size).toBe(0);
  });
});
