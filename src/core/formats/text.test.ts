import { expect, test } from 'vitest';
import { read } from './testing/files.ts';

const bytes = (text) => Buffer.from(text, 'latin1');
const filler = 'Mug,1\n'.repeat(200_000);
const lastName = async (...parts) => (await read(new Blob(['name,price\n', ...parts]))).at(-1).name;

test.each([
  ['UTF-8 with a BOM', (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['UTF-16 with no BOM', (text) => Buffer.from(text, 'utf16le')],
])('reads %s', async (_, encode) => {
  expect(await read(encode('name\tprice\r\nCafé 🍵\t€3\r\n'))).toEqual([{ name: 'Café 🍵', price: '€3' }]);
  expect(await read(encode('{"name":"Café 🍵"}\r\n'))).toEqual([{ name: 'Café 🍵' }]);
});

test('reads Windows-1252, however little there is to go by', async () => {
  expect(await lastName(bytes('Men\x92s caf\xe9 \x80,1\n'))).toBe('Men’s café €');
  expect(await read(bytes('sku,name,price\n1,Mug,\xa34.99\n2,Pot,\xa35.00\n'))).toMatchObject([
    { price: '£4.99' },
    { price: '£5.00' },
  ]);
});

test('gets accents right that first appear a megabyte in', async () => {
  expect(await lastName(filler, bytes('Cr\xe8me br\xfbl\xe9e,1\n'))).toBe('Crème brûlée');
  expect(await lastName(filler, 'Crème brûlée,1\n')).toBe('Crème brûlée');
});

test.each([
  'Jalapeño',
  'Tromsø',
  'Größe',
  'Pão de açúcar',
  'Caffè',
  'Açaí',
  'Château Margaux',
  '45 m²',
  '¥300',
])('reads %s alone in Windows-1252', async (name) => expect(await lastName(bytes(`${name},1\n`))).toBe(name));

test('reads a chosen encoding, and refuses one that does not exist', async () => {
  const file = bytes('name,price\nMas\xb3o,7 z\xb3\n');
  expect(await read(file, { choices: { encoding: 'windows-1250' } })).toEqual([
    { name: 'Masło', price: '7 zł' },
  ]);
  await expect(read(file, { choices: { encoding: 'morse' } })).rejects.toThrow('not a known encoding');
});

test('keeps to Windows-1252 when one accent is all that repeats', async () => {
  const records = [1, 2, 3, 4].map((at) => ({ name: `Café ${at}`, price: at, tags: [{ a: at }] }));
  expect(await read(bytes(JSON.stringify(records)))).toEqual(records);
});
