import { describe, expect, test } from 'vitest';
import { jsonl, linesOf, read } from '../testing/files.ts';

const [mug, pot, pan] = ['Mug', 'Pot "[{"', 'Pan\\'].map((name, at) => ({ name, price: at, tags: [{ at }] }));
const all = [mug, pot, pan];
const flat = JSON.stringify;
const pretty = (value) => JSON.stringify(value, null, 2);
const sharing = (shared) => all.map((record) => ({ ...shared, ...record }));

const layouts = {
  'a minified array': flat(all),
  'a pretty array': pretty(all),
  'a pretty array with CRLF': pretty(all).replaceAll('\n', '\r\n'),
  'arrays back to back': flat([mug]) + pretty([pot, pan]),
  'an array per line': jsonl([[mug, pot], [], [pan]]),
  'an array of arrays': flat([[mug], [pot, pan]]),
  'pretty objects back to back': all.map(pretty).join('\n'),
  'objects on one line': all.map((record) => flat(record)).join(''),
  'Scrapy run twice': `[\n${flat(mug)},\n${flat(pot)}\n][\n${flat(pan)}\n]`,
  'a comment and trailing commas': `// shop\n${pretty(all).replace(/\n\]$/, ',\n]').replace('"at": 0', '"at": 0,')}`,
  'a wrapper': pretty({ products: all }),
  'a wrapper with a record per line': `{"products": [\n${all.map((record) => flat(record)).join(',\n')}\n]}`,
  'a deep wrapper under unknown names': flat({ a: { b: { laptops: all } }, tags: ['x'], ads: [] }),
  'a wrapper with other lists': flat({
    facets: Array(9).fill({ k: 1, n: 2 }),
    items: all,
    links: [{ a: 1 }],
  }),
  'a page per line': jsonl([{ products: [mug, pot] }, { products: [] }, { products: [pan] }]),
  'an array of pages': flat([{ results: [mug] }, { results: [pot, pan] }]),
  'pages within a wrapper': flat({ results: [{ hits: [mug] }, { hits: [pot, pan] }] }),
};

test.each(Object.keys(layouts))('reads and numbers the records of %s', async (name) => {
  expect(await read(layouts[name])).toEqual(all);
  expect(await linesOf(layouts[name])).toEqual([1, 2, 3]);
});

test('lists that are alike give their names to their records', async () => {
  expect(await read(flat({ aldi: { items: [mug] }, lidl: { items: [pot, pan] } }))).toEqual([
    { list: 'aldi', ...mug },
    { list: 'lidl', ...pot },
    { list: 'lidl', ...pan },
  ]);
});

describe('an object that is a table', () => {
  const [cup, jug] = [
    { name: 'Cup', price: 5 },
    { name: 'Jug', price: 7 },
  ];
  const keyed = (a, b, shared = {}) => [
    { ...shared, key: a, ...cup },
    { ...shared, key: b, ...jug },
  ];

  test.each([
    [{ name: { 0: 'Cup', 1: 'Jug' }, price: { 0: 5, 1: 7 } }, keyed('0', '1')],
    [{ name: ['Cup', 'Jug'], price: [5, 7] }, [cup, jug]],
    [
      {
        columns: ['name', 'price'],
        index: [0, 1],
        data: [
          ['Cup', 5],
          ['Jug', 7],
        ],
      },
      [cup, jug],
    ],
    [{ 0: cup, 1: jug }, keyed('0', '1')],
    [{ cup, jug }, keyed('cup', 'jug')],
    [{ shop: 'acme', products: { A1: cup, A2: jug } }, keyed('A1', 'A2', { shop: 'acme' })],
  ])('is read from %j', async (table, records) => {
    expect(await read(flat(table))).toEqual(records);
    expect(await read(pretty(table))).toEqual(records);
  });

  test.each([
    [{ name: ['Cup'], price: [5] }],
    [{ name: { en: 'Cup', de: 'Tasse' }, price: { en: 5, de: 6 } }],
    [{ product: cup, seller: { name: 'Acme' } }],
  ])('is not seen in the record %j', async (record) => expect(await read(flat(record))).toEqual([record]));

  test('may have more rows than a table may have columns', async () => {
    const cells = { ...Array.from({ length: 17_000 }, (_, at) => at) };
    const records = await read(flat({ id: cells, price: cells }));
    expect(records).toHaveLength(17_000);
    expect(records.at(-1)).toEqual({ key: '16999', id: 16_999, price: 16_999 });
  });
});

test('keeps long integers and reads NaN', async () => {
  expect(await read('{"run":12345678901234567891,"items":[{"id":12345678901234567893,"p":NaN}]}')).toEqual([
    { run: '12345678901234567891', id: '12345678901234567893', p: null },
  ]);
});

describe('the values beside a list', () => {
  test('reach the records that lack them, from before and after', async () => {
    const file = { store: 'a', name: 'Dump', meta: { currency: 'EUR' }, data: { items: all, scraped_at: 5 } };
    expect(await read(pretty(file))).toEqual(sharing({ store: 'a', currency: 'EUR', scraped_at: 5 }));
  });

  test('stay with their own page', async () => {
    const pages = [
      { page: 1, store: 'a', laptops: [mug] },
      { page: 2, laptops: [pot] },
    ];
    expect(await read(jsonl(pages))).toEqual([
      { page: 1, store: 'a', ...mug },
      { page: 2, ...pot },
    ]);
  });

  test('are found megabytes later', async () => {
    const records = await read(flat({ stations: Array(60_000).fill(mug), currency: 'ISK' }));
    expect(records).toHaveLength(60_000);
    expect(records[0]).toEqual({ currency: 'ISK', ...mug });
  });
});

test.each([
  {
    title: 'Shirt',
    variants: [
      { sku: 'S', price: 1 },
      { sku: 'M', price: 2 },
    ],
  },
  { name: 'Shirt', price: 3, items: [{ a: 1 }, { a: 2 }] },
  { nombre: 'Camisa', precio: 3, imagenes: [{ src: 'a' }, { src: 'b' }] },
  { product: { id: 1, images: [{ src: 'a' }] } },
  { '@type': 'Product', isRelatedTo: [{ name: 'Tie' }] },
])('takes %j for a record, alone or among others', async (record) => {
  expect(await read(pretty(record))).toEqual([record]);
  expect(await read(jsonl([record, record]))).toEqual([record, record]);
  expect(await read(flat([record, record]))).toEqual([record, record]);
});

test('takes objects with unknown fields for records when there are several', async () => {
  const record = { 상품명: '와인', 사진: [{ url: 'a' }, { url: 'b' }] };
  expect(await read(jsonl([record, record]))).toEqual([record, record]);
});

describe('damage', () => {
  const bad = '2: Not valid JSON';

  test.each([
    '{"name": "Po',
    '{"name": "Pot", "tags": [1,',
    '{"name": Pot}',
    '{"a": {"b": 1}',
    '[INFO] a, {b',
  ])('in the line %s spoils no other record', async (line) => {
    expect(await read(`[\n${flat(mug)},\n${line}\n${flat(pot)},\n${flat(pan)}\n]`)).toEqual([
      mug,
      bad,
      pot,
      pan,
    ]);
  });

  test('in a pretty record does not turn its parts into records', async () => {
    expect(await read(pretty([mug, mug, pan]).replace(/(Mug.*)Mug/s, '$1M\nug'))).toEqual([mug, bad, pan]);
  });

  test('from an unescaped quote spoils no other record of a minified array', async () => {
    expect(await read(`[${flat(mug)},{"name":"55" TV"},${flat(pan)}]`)).toEqual([mug, bad, pan]);
  });

  test('in one page per line keeps that page to itself', async () => {
    const text = `{"page":1,"items":[${flat(mug)},{"na\n${jsonl([{ items: [pot] }, { items: [pan] }])}`;
    expect(await read(text)).toEqual([{ page: 1, ...mug }, bad, pot, pan]);
  });

  test('an element that is no object is reported', async () => {
    expect(await read(flat([mug, null, pan]))).toEqual([mug, '2: Not a JSON object', pan]);
  });

  test.each([flat(all), pretty(all), pretty({ products: all })])(
    'a cut anywhere is reported',
    async (text) => {
      for (let end = text.indexOf('Pan'); end < text.length; end++) {
        const entries = await read(text.slice(0, end));
        expect(entries.pop()).toBe(`${entries.length + 1}: The file is cut off`);
        expect([[mug, pot], all]).toContainEqual(entries);
      }
    },
  );
});
