import { expect, test } from 'vitest';
import { entriesOf, linesOf, read } from '../testing/files.ts';

test.each(['\n', '\r\n', '\r'])('numbers records by their physical lines, ended by %j', async (end) => {
  expect(await entriesOf(['\ufeff{"a":1}', '', '  ', '{"a":2}', '{"a":3}'].join(end))).toEqual([
    { line: 1, record: { a: 1 } },
    { line: 4, record: { a: 2 } },
    { line: 5, record: { a: 3 } },
  ]);
});

test('keeps long integers and reads what Python writes, leaving strings alone', async () => {
  const line = '{"id":12345678901234567891,"p":NaN,"q":[-Infinity,1e300],"s":"NaN, 12345678901234567891,]"}';
  expect(await read(line)).toEqual([
    { id: '12345678901234567891', p: null, q: [null, 1e300], s: 'NaN, 12345678901234567891,]' },
  ]);
});

test.each([
  ['ce": 3}', 'Not valid JSON'],
  ['{"name": "Mug", "pri', 'Not valid JSON'],
  ['{"name": "Mug",', 'Not valid JSON'],
  ['[1,2]', 'Not a JSON object'],
  ['null', 'Not a JSON object'],
])('loads the rest after a first line of %s', async (first, reason) => {
  expect(await read(`${first}\n{"a":1}\n\n{"a":2}\n`)).toEqual([`1: ${reason}`, { a: 1 }, { a: 2 }]);
});

test('finds the records among many log lines', async () => {
  const log = '2024-03-01 10:00:00,123 [scrapy.core] INFO: Crawled, 200\n'.repeat(30);
  const entries = await entriesOf(`${log}{"a":1}\n[INFO] done\n{"a":2}\n`);
  expect(entries.filter((entry) => entry.record).map(({ line }) => line)).toEqual([31, 33]);
  expect(entries).toHaveLength(33);
});

test('says so when the last line is cut off', async () => {
  expect(await read('{"a":1}\n{"a":2}\n{"a":3')).toEqual([{ a: 1 }, { a: 2 }, '3: The file is cut off']);
});

test('rejects only the record that is nested too deeply', async () => {
  const deep = `{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`;
  expect(await read(`{"a":1}\n${deep}\n`)).toEqual([{ a: 1 }, '2: Nested over 200 levels deep']);
});

test('numbers physical lines when records are long', async () => {
  const long = JSON.stringify({ html: 'é'.repeat(200_000) });
  expect(await linesOf(`${long}\n\n${long}\n`)).toEqual([1, 3]);
  expect(await read(long)).toEqual([JSON.parse(long)]);
});
