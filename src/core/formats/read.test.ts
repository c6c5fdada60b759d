import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LarderError } from '../errors.ts';
import { runs } from '../testing/runs.ts';
import { isPlainText, isSqlite } from './content.ts';
import { guessFormat } from './guess-format.ts';
import { readEntries, readSourceText } from './read.ts';
import { blobOf, entriesOf, jsonl, piecesOf, read, stored, zipOf } from './testing/files.ts';

const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const writers = {
  jsonl,
  array: (records) => JSON.stringify(records, null, 1),
  wrapper: (records) => JSON.stringify({ products: records }),
  csv: (records) =>
    `name,price\r\n${records.map(({ name, price }) => `${quoted(name)},${price}\r\n`).join('')}`,
};
const numbered = (length) => Array.from({ length }, (_, at) => ({ name: `Café ${at}`, price: `${at}` }));

test('neither chunking nor the stored form changes the entries', async () => {
  const name = fc.string({ unit: fc.constantFrom(...'aé€🍵"\\,;\n\r {}[]:') });
  const records = fc.array(fc.record({ name, price: fc.nat().map(String) }), {
    minLength: 3,
    size: 'medium',
  });
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.values(writers)),
    records,
    fc.nat(300),
    fc.integer({ min: 5000, max: 200_000 }),
    async (write, rest, shift, size) => {
      // The long record moves the end of the first block of text through the others.
      const all = [
        ...numbered(30),
        { name: 'x'.repeat(2 ** 17 - write(numbered(31)).length - shift), price: '1' },
        ...rest,
      ];
      const text = write(all);
      const entries = await entriesOf(text);
      expect(entries.map(({ record }) => record)).toEqual(all);
      expect(await entriesOf(await stored(text, size))).toEqual(entries);
      expect(await entriesOf(new Blob(piecesOf(text, size).map((piece) => gzipSync(piece))))).toEqual(
        entries,
      );
    },
  );
  await fc.assert(property, { seed: 3, numRuns: runs(120) });
});

test('any damage gives rising lines or a refusal, never a crash', async () => {
  const edit = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom('', ...'"\\,\n{}[]:/'));
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.values(writers)),
    fc.array(edit),
    async (write, edits) => {
      let text = write(numbered(6));
      for (const [at, cut, insert] of edits) {
        text = text.slice(0, at % text.length) + insert + text.slice((at % text.length) + cut);
      }
      const entries = await entriesOf(text).catch((error) =>
        error instanceof LarderError ? [] : Promise.reject(error),
      );
      expect(entries.every(({ line }, at) => line > (entries[at - 1]?.line ?? 0))).toBe(true);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 1000 });
});

test.each(Object.keys(writers))('%s comes in small batches, with progress up to its size', async (format) => {
  const file = blobOf(writers[format](numbered(120_000)));
  const progress = [];
  const guess = await guessFormat(file);
  for await (const batch of readEntries(file, { ...guess, onProgress: (bytes) => progress.push(bytes) })) {
    expect(batch.length).toBeLessThanOrEqual(2000);
    if (batch[0].line <= 2) expect(progress.at(-1) ?? 0).toBeLessThan(file.size / 2);
  }
  expect(progress.at(-1)).toBe(file.size);
});

describe('gzip', () => {
  test('appended one member per record is read to the end', async () => {
    const records = numbered(3000);
    expect(await read(new Blob(records.map((record) => gzipSync(jsonl([record])))))).toEqual(records);
  });

  test.each(Object.keys(writers))('of %s that is cut off keeps its whole records', async (format) => {
    const records = numbered(2000);
    const zipped = gzipSync(writers[format](records));
    for (const end of [zipped.length >> 1, (zipped.length >> 1) + 7, zipped.length - 2]) {
      const entries = await read(zipped.subarray(0, end));
      expect(entries.pop()).toMatch(/The file is cut off/);
      expect(entries).toEqual(records.slice(0, Math.max(entries.length, 500)));
    }
  });

  test('with a wrong checksum is refused', async () => {
    const zipped = gzipSync(jsonl(numbered(3)));
    zipped[zipped.length - 6] ^= 1;
    await expect(read(zipped)).rejects.toThrow('gzip data is damaged');
  });
});

describe('the source text', () => {
  test.each([
    ['{"a":1}\r\n\r\n{"a": 2.50}\r\n', 3, '{"a": 2.50}'],
    ['{"a":1}\noops\n{"a":2}', 2, 'oops'],
    ['{"a":1}\r{"a":2}\r', 2, '{"a":2}'],
    ['{"items":[{"a":1},\n{\n "a": 2.50\n}]}', 2, '{\n "a": 2.50\n}'],
    ['name,price\n"a\nb",1\nc,2\n', 2, '"a\nb",1'],
    [Buffer.from('{"a":1}\n{"a":"caf\xe9"}\n', 'latin1'), 2, '{"a":"café"}'],
    [Buffer.from('\ufeff{"a":1}\n{"a":2}\n', 'utf16le'), 2, '{"a":2}'],
  ])('of %j is as the file has it', async (content, line, text) => {
    expect(await readSourceText(blobOf(content), line)).toBe(text);
    const file = await stored(content, 3);
    expect(await readSourceText(file, line)).toBe(text);
    expect(await readSourceText(file, line, await guessFormat(file))).toBe(text);
  });

  test('of a late line is found without unpacking what lies between', async () => {
    const records = numbered(100_000);
    const bytes = new Uint8Array(await (await stored(jsonl(records))).arrayBuffer());
    bytes[bytes.length >> 1] ^= 1;
    expect(await readSourceText(blobOf(bytes), 100_000)).toBe(JSON.stringify(records.at(-1)));
    await expect(read(bytes)).rejects.toThrow('stored copy is damaged');
  });

  test('of a line that is not there is an error', async () => {
    await expect(readSourceText(await stored('{"a":1}\n'), 9)).rejects.toThrow('no record at line 9');
  });
});

const noise = Buffer.concat(numbered(200).map(({ name }) => createHash('sha256').update(name).digest()));
const binary = (start) => Buffer.concat([Buffer.from(start, 'latin1'), noise]);
const prose = `Permission is given, free of charge, to anyone who asks
for it, to use this text
in any way. It comes as it is, with no promise, stated
or implied, and its writers
are not to blame for it.`;

test.each([
  ['nothing', '', 'It is empty.'],
  ['white space', '\ufeff \r\n', 'It is empty.'],
  ['an empty list', '{"products": []}', 'It holds no records.'],
  ['a header alone', 'name,price\n', 'It holds no records.'],
  ['a list of numbers', '[1,2,3]', 'Not a JSON object'],
  ['Python dictionaries', "{'a': 1, 'b': 2}\n{'a': 2, 'b': 3}\n", 'Not valid JSON'],
  ['a PNG', binary('\x89PNG\r\n'), 'an image'],
  ['a PDF', binary('%PDF-1.7\n'), 'a PDF'],
  ['an .xls', binary('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'), 'old Excel file'],
  ['random bytes', noise, 'binary file'],
  ['zeros', new Uint8Array(5000), 'binary file'],
  ['HTML', '\n<!DOCTYPE html>\n<script>\n{"a":1}\n</script>', 'web page'],
  ['XML', '<?xml version="1.0"?><a>1,2</a>', 'XML'],
  ['a licence', `Licence\n\nCopyright 2024, Someone\n\n${prose}`, 'neither JSON nor a table'],
  ['prose', prose, 'neither JSON nor a table'],
  ['a README', '# Shop\n\nIt writes:\n\n```\n{"a":1}\n```\n', 'neither JSON nor a table'],
  ['a README with a table', '# Shop\n|a|b|\n|---|---|\n|1|2|\n', 'neither JSON nor a table'],
  ['a log', '2024-03-01 10:00:00,123 INFO started\n'.repeat(9), 'a log'],
  ['a long line', `{"a":"${'x'.repeat(33 << 20)}"}`, 'over 32 MB'],
  ['deep lists', '['.repeat(100_000), 'over 200 levels'],
  ['a wide table', 'a,'.repeat(20_000), 'over 16384 columns'],
  ['a gzip bomb', gzipSync(`[{"a":1},${' '.repeat(70 << 20)}`), 'over 500 times its size'],
])('refuses %s', async (_, content, message) => {
  const error = await entriesOf(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(LarderError);
  expect(error.message).toContain(message);
});

test('tells text from the files that the raw log keeps as they came', async () => {
  const files = ['PAR1,b\n', gzipSync('a'), await zipOf({ a: 'a' }), 'PAR1\x15', 'SQLite format 3\0'].map(
    blobOf,
  );
  expect(await Promise.all(files.map(isPlainText))).toEqual([true, false, false, false, false]);
  expect(await Promise.all(files.map(isSqlite))).toEqual([false, false, false, false, true]);
});
