import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { csvLine } from './csv-writer.ts';
import { fileFormatSchema } from './format.ts';
import { guessFormat } from './guess-format.ts';
import { readSourceText } from './read.ts';
import { blobOf, jsonl, read, stored } from './testing/files.ts';

const guess = (content, choices?) => guessFormat(blobOf(content), { choices });
const feed = (count) => `<items>${'<item><name>Cup</name><price>5</price></item>'.repeat(count)}</items>`;
const flat = JSON.stringify;
const [cup, jug] = [
  { name: 'Cup', price: 5 },
  { name: 'Jug', price: 7 },
];

test.each([
  ['name;price\nCup;5\n', { kind: 'csv', encoding: 'utf-8', separator: ';', headerLine: 1 }],
  [feed(2), { kind: 'xml', encoding: 'utf-8', recordsPath: 'items.item' }],
  [jsonl([cup, jug]), { kind: 'jsonl', lineEnd: '\n' }],
  [flat([cup, jug]), { kind: 'json', recordsPath: '' }],
  [flat({ data: { items: [cup] } }), { kind: 'json', recordsPath: 'data.items' }],
  [
    flat({ 'a.example': [cup], 'b.example': [jug], links: [{ a: 1 }] }),
    { recordsPath: '*', skippedPaths: ['links'] },
  ],
  [flat({ 'v1.2': { '': { '*': [cup] } } }), { recordsPath: 'v1\\.2.\\0.\\*' }],
  [flat({ products: { A1: cup, A2: jug } }), { recordsPath: 'products', jsonTable: 'map' }],
])('the format of %j is plain data that reads it', async (text, expected) => {
  const { format } = await guess(text);
  expect(format).toMatchObject(expected);
  const kept = fileFormatSchema.parse(JSON.parse(flat(format)));
  expect(kept).toEqual(format);
  expect((await read(text, { format: kept }))[0].name).toBe('Cup');
});

describe('a file that grows', () => {
  test('keeps its first rows as they were when short rows become usual', async () => {
    const start = `name,price,note\n${'Cup,5,blue\n'.repeat(19)}Jug,7\n`;
    const { format } = await guess(start);
    const first = await read(start, { format });
    expect(first.at(-1)).toBe('21: Fewer cells than the table has columns');
    expect((await read(start + 'Pan,9\n'.repeat(20), { format })).slice(0, 20)).toEqual(first);
  });

  test.each([
    { title: 'Welder', firm: 'Acme', locations: [{ city: 'Ulm' }, { city: 'Aue' }] },
    {
      title: 'Welder',
      locations: [
        { name: 'Ulm', lat: 48, lng: 9 },
        { name: 'Aue', lat: 50, lng: 12 },
      ],
    },
    { name: 'Tea', stockists: [{ town: 'Ulm' }, { town: 'Aue' }] },
  ])('has one record in the line %j', async (record) => {
    const { format } = await guess(jsonl([record]));
    expect(format.kind).toBe('jsonl');
    expect(await read(jsonl([record, record]), { format })).toEqual([record, record]);
  });

  test('by pages keeps their path, and shows a page that failed', async () => {
    const page = { name: 'Acme', laptops: [cup] };
    const { format } = await guess(jsonl([page]));
    expect(await read(jsonl([page, { error: 'busy' }, page]), { format })).toEqual([
      cup,
      { error: 'busy' },
      cup,
    ]);
  });
});

test('pages that name their lists differently are all read', async () => {
  expect(await read(jsonl([{ cups: [cup] }, { jugs: [jug] }]))).toEqual([
    { list: 'cups', ...cup },
    { list: 'jugs', ...jug },
  ]);
});

describe('choices', () => {
  const shop = { products: [cup, jug], extra: { stores: [{ city: 'Ulm' }] } };

  test('of a path are offered, best first, and followed', async () => {
    expect((await guess(flat(shop))).recordsPaths).toEqual(['products', 'extra.stores', '']);
    expect(await read(flat(shop), { choices: { recordsPath: 'extra.stores' } })).toEqual([{ city: 'Ulm' }]);
    expect(await read(flat(shop), { choices: { recordsPath: '' } })).toEqual([shop]);
    await expect(guess(flat(shop), { recordsPath: 'nothing' })).rejects.toThrow(
      'no list of records at "nothing"',
    );
  });

  test('of a path open the lists in each line', async () => {
    const shirt = { title: 'Shirt', variants: [{ sku: 'S' }, { sku: 'M' }] };
    expect(await read(jsonl([shirt, shirt]), { choices: { recordsPath: 'variants' } })).toEqual(
      ['S', 'M', 'S', 'M'].map((sku) => ({ title: 'Shirt', sku })),
    );
  });

  test('of a separator and a header line are followed', async () => {
    const text = 'a:b\nc:d\ne:f\n';
    expect(await read(text, { choices: { separator: ':', headerLine: 2 } })).toEqual([{ c: 'e', d: 'f' }]);
    expect(await read(text, { choices: { separator: ':', headerLine: 0 } })).toHaveLength(3);
    await expect(guess(text, { separator: ':', headerLine: 9 })).rejects.toThrow('no row on line 9');
  });
});

test.each([
  ['Prices, as of 5 May 2023\n\nWare;Preis\nTasse;3,00\nTopf;4,00\n', 'Prices, as of 5 May 2023'],
  ['Acme, Ulm\nPrices, 05.05.2023\nWare;Preis\nTasse;3,00\nTopf;4,00\n', 'Acme, Ulm\nPrices, 05.05.2023'],
  ['Shop,Acme\nExported,2023-05-05\nname,price\nCup,5\n', 'Shop Acme\nExported 2023-05-05'],
  ['name,price\nCup,5\n', ''],
])('the title of %j', async (text, title) => expect((await guess(text)).title).toBe(title));

describe('the header line', () => {
  const amounts = 'Cup;1,50;1,60\nJug;2,50;2,60\nPan;3;4\n';

  test.each([
    'Ware;2023-05-01;2023-05-02',
    'Ware;01.05.2023;02.05.2023',
    ';5/1/23;5/2/23',
    'Ware;May 2023;June 2023',
    'Ware;1 May;8 May',
    'Ware;05/2023;06/2023',
    'Ware;2022;2023',
    'Ware;2023-05-01 08:00;2023-05-01 20:00',
    'Ware;Menge;2023-05-01',
  ])('may be %s', async (header) => {
    expect((await guess(`${header}\n${amounts}`)).format.headerLine).toBe(1);
    expect((await guess(`Prices;Acme\n${header}\nLid;-;-\n${amounts}`)).format.headerLine).toBe(2);
  });

  test.each([
    ['Cup,2023-05-01,2023-05-02\nJug,2023-05-03,2023-05-04\n', 0],
    ['Cup,1999,2049\nJug,1500,1600\n', 0],
    ['Exported,2023-05-01\nWare,Wert\nCup,5\nJug,7\n', 2],
    ['Period,2023-05-01,2023-05-31\nWare,Alt,Neu\nCup,5,6\nJug,7,8\n', 2],
    ['Ware,Ende,Wert\nCup,2023-05-01,\nJug,,5\nPan,,6\n', 1],
    ['flat,rent,,\nLoft,ask,Ulm,new\nAttic,700,Aue,old\nStudio,500,Hof,used\n', 1],
    ['Sorte,Wert,,\nRot,offen,Ulm,neu\nBlau,7,Aue,neu\nGelb,5,Ulm,alt\n', 1],
    ['Sorte,Wert,,,\nRot,POA,a,b,c\nBlau,7,d,e,f\nGelb,5,g,h,i\n', 1],
    ['Shop,Acme,,\nSorte,Wert,Ort,Art\nBlau,7,Aue,neu\nGelb,5,Ulm,alt\n', 2],
    ['Product,Price,,\nname,net,gross,unit\nCup,5,6,kg\nJug,7,8,kg\n', 2],
  ])('of %j is %d', async (text, line) => expect((await guess(text)).format.headerLine).toBe(line));
});

test('the source text follows the format', async () => {
  const text = Buffer.from('{"a":"\xc3\xa9"}\n{"a":"\xc3\xa8"}\n', 'latin1');
  for (const [encoding, line] of [
    ['utf-8', '{"a":"è"}'],
    ['windows-1252', '{"a":"Ã¨"}'],
  ]) {
    const { format } = await guess(text, { encoding });
    expect(await readSourceText(await stored(text), 2, { format })).toBe(line);
  }
});

test('a gzipped feed that is cut off keeps its whole records', async () => {
  const zipped = gzipSync(feed(20_000));
  const entries = await read(zipped.subarray(0, zipped.length >> 1));
  expect(entries.pop()).toMatch('The file is cut off');
  expect(entries.at(-1)).toEqual({ name: 'Cup', price: '5' });
});

test('a damaged first page does not hide the path of the others', async () => {
  const text = `{""page":1,"items":[${flat(cup)}]}\n${jsonl([{ items: [cup] }, { items: [jug] }])}`;
  expect((await read(text)).slice(-2)).toEqual([cup, jug]);
});

test.each([
  [
    { name: 'Teas', url: 'https://shop.example/teas', intro: 'Fine' },
    'books',
    { title: 'Oolong', cost: 5 },
    2,
  ],
  [{ name: 'Inn', phone: '555' }, 'menu', { dish: 'Soup', amount: 5 }, 3],
  [{ name: 'Inn', delivery_fee: 2.5, city: 'Ulm' }, 'menu', { name: 'Soup', price: 5 }, 6],
  [{ company: 'Acme', city: 'Ulm' }, 'positions', { title: 'Welder', salary: 900 }, 2],
  [{ brand: 'Acme', region: 'South' }, 'locations', { name: 'Ulm', diesel: 1.7 }, 5],
  [{ name: 'Acme', url: 'https://shop.example' }, 'books', { title: 'Emma', author: 'Austen' }, 5],
])('a file that says %j of its list of %s holds many records', async (about, key, record, count) => {
  const records = Array(count).fill(record);
  expect(await read(flat({ ...about, [key]: records }))).toMatchObject(records);
});

test('a page that lost its closing bracket does not swallow the pages after it', async () => {
  const later = [2, 3].map((page) => flat({ page, results: [jug] }));
  const text = `[{"page":1,"results":[${flat(cup)}},${later}]`;
  expect((await read(text)).filter((entry) => entry.name)).toEqual([
    { page: 1, ...cup },
    { page: 2, ...jug },
    { page: 3, ...jug },
  ]);
});

test('a record after a damaged one keeps a list that is named like the path', async () => {
  const set = { name: 'Set', price: 9, items: [cup] };
  expect((await read(`{"items":[${flat(jug)},{"name":oops},${flat(set)}]}`)).at(-1)).toEqual(set);
});

describe('the apostrophe before what looks like a formula', () => {
  const names = ['-20% mug', '@home', '=1+1', "'t Hoekje", '-5'];
  const keysUnder = async (header) => {
    const lines = [header, ...names.map((name) => ['a1', name, '2024-02-03', 'false'])].map(csvLine);
    return (await read(lines.join(''))).map(({ key }) => key);
  };

  test("is dropped from Larder's own export", async () => {
    expect(await keysUnder(['item_id', 'key', 'day', 'suspect'])).toEqual(names);
  });

  test('stays in any other file', async () => {
    expect((await keysUnder(['id', 'key', 'day', 'sold']))[0]).toBe("'-20% mug");
  });
});
