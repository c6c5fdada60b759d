import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, expect, test } from 'vitest';
import { readSourceText } from '../read.ts';
import { blobOf, entriesOf, read } from '../testing/files.ts';

const folder = mkdtempSync(join(tmpdir(), 'larder-'));
const duckdb = await (await DuckDBInstance.create()).connect();
afterAll(() => rmSync(folder, { recursive: true }));

async function parquetOf(query, options = '') {
  const path = join(folder, 'a.parquet');
  await duckdb.run(`COPY (${query}) TO '${path}' (FORMAT parquet ${options})`);
  return readFileSync(path);
}

test.each(['snappy', 'zstd', 'gzip', 'uncompressed'])(
  'numbers records across %s row groups',
  async (codec) => {
    const query = "SELECT range AS id, 'é' || range % 7 AS name FROM range(5000)";
    const file = await parquetOf(query, `, COMPRESSION ${codec}, ROW_GROUP_SIZE 2048`);
    expect(await entriesOf(file)).toEqual(
      Array.from({ length: 5000 }, (_, id) => ({ line: id + 1, record: { id, name: `é${id % 7}` } })),
    );
    expect(await readSourceText(blobOf(file), 4001)).toBe('{"id":4000,"name":"é3"}');
  },
);

test.each([
  ['1.217::DECIMAL(9,3)', 1.217],
  ['-0.05::DECIMAL(18,4)', -0.05],
  ['-1200::DECIMAL(38,4)', -1200],
  ['99999999999999.9999::DECIMAL(18,4)', { $numberDecimal: '99999999999999.9999' }],
  ['NULL::DECIMAL(18,4)', null],
  ['19.99::FLOAT', 19.99],
  ["'NaN'::DOUBLE", null],
  ['9007199254740993::BIGINT', '9007199254740993'],
  ['true', true],
  ["DATE '2024-03-01'", '2024-03-01'],
  ["TIMESTAMP '2024-03-01 14:30:00.25'", '2024-03-01T14:30:00.250'],
  ["TIMESTAMPTZ '2024-03-01 14:30:00+02'", '2024-03-01T12:30:00.000Z'],
  ["'text'::BLOB", 'text'],
  [`'{"id":12345678901234567891}'::JSON`, { id: '12345678901234567891' }],
  ["[{'p': 1.50::DECIMAL(9,2), 'q': [0.1::FLOAT, NULL]}]", [{ p: 1.5, q: [0.1, null] }]],
  ["[{'p': 1.50::DECIMAL(9,2)}]", [{ p: 1.5 }]],
  ['[[1.5::DECIMAL(9,2)], []]', [[1.5], []]],
  ["MAP {'eur': 1.50::DECIMAL(9,2)}", { eur: 1.5 }],
])('reads %s', async (expression, value) => {
  expect(await read(await parquetOf(`SELECT ${expression} AS value`))).toEqual([{ value }]);
});

test('refuses a file that is cut off', async () => {
  const file = await parquetOf('SELECT 1 AS id');
  await expect(read(file.subarray(0, -20))).rejects.toThrow('Parquet data is damaged or cut off');
});
