import { afterEach, expect, test, vi } from 'vitest';
import { unpack } from './archive.ts';
import { zipOf } from './testing/files.ts';

const zipFile = async (files, options?) => new File([await zipOf(files, options)], 'a.zip');

afterEach(() => vi.unstubAllEnvs());

test('gives the files by their paths, without folders and clutter', async () => {
  const clutter = { 'shop/': '', '__MACOSX/shop/a.csv': 'x', 'shop/.DS_Store': 'x', '.git/config': 'x' };
  const files = await unpack(await zipFile({ ...clutter, 'shop/é.csv': 'one', 'b.json': 'two' }));
  expect(await Promise.all(files.map(async (file) => [file.name, await file.text()]))).toEqual([
    ['shop/é.csv', 'one'],
    ['b.json', 'two'],
  ]);
});

test.each([true, false])('dates them alike in any time zone (UTC field: %s)', async (extendedTimestamp) => {
  const lastModDate = new Date('2024-03-10T02:30:10Z');
  vi.stubEnv('TZ', extendedTimestamp ? 'Asia/Seoul' : 'UTC');
  const zip = await zipFile({ a: 'a' }, { lastModDate, extendedTimestamp });
  vi.stubEnv('TZ', 'America/New_York');
  expect((await unpack(zip))[0].lastModified).toBe(lastModDate.getTime());
});

test('leaves workbooks and other files as they are', async () => {
  for (const file of [new File(['a,b'], 'a.zip'), await zipFile({ 'xl/workbook.xml': '' })]) {
    expect((await unpack(file))[0]).toBe(file);
  }
});

test('refuses a zip that is cut off, damaged, locked or a bomb', async () => {
  const bytes = await zipOf({ a: 'price 100' }, { level: 0 });
  const changed = Buffer.from(Buffer.from(bytes).toString('latin1').replace('100', '900'), 'latin1');
  await expect(unpack(new File([bytes.subarray(0, 60)], 'a'))).rejects.toThrow('damaged or cut off');
  await expect(unpack(new File([changed], 'a'))).rejects.toThrow('damaged or cut off');
  await expect(unpack(await zipFile({ a: 'a' }, { password: 'p' }))).rejects.toThrow('password');
  await expect(unpack(await zipFile({ a: new Uint8Array(70 << 20) }))).rejects.toThrow('500 times');
});

test('stops at a file that outgrows its stated size', async () => {
  const bytes = Buffer.from(await zipOf({ a: 'a'.repeat(1 << 20) }, { zip64: false }));
  bytes.writeUInt32LE(10, bytes.lastIndexOf('PK\x01\x02') + 24);
  await expect(unpack(new File([bytes], 'a'))).rejects.toThrow('damaged or cut off');
});
