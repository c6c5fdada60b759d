import { describe, expect, test } from 'vitest';
import { REASONS } from './flaws.ts';
import { parseRecipe } from './parse.ts';
import { recordReader } from './reader.ts';

const FIELDS = {
  sku: { from: 'sku', type: 'text' },
  url: { from: 'url', type: 'url' },
  price: { from: 'price', type: 'money' },
};

function readAll(record, settings = {}, name = 'shop.jsonl') {
  const recipe = parseRecipe({ name: 'shop', key: ['sku'], fields: FIELDS, ...settings });
  return recordReader(recipe)({ name, modified: 7, fallbackSource: 'fallback' })(record);
}

const read = (record, settings, name) => readAll({ sku: 'A', ...record }, settings, name)[0];

test('an unreadable value is null in a reading that still counts', () => {
  expect(read({ sku: ' 007', url: 'https://www.shop.example/a?utm_id=1', price: 'Call for price' })).toEqual({
    source: 'shop.example',
    key: '007',
    time: 7,
    values: ['007', 'https://www.shop.example/a', null],
    flaws: [{ field: 'price', reason: REASONS.money, text: 'Call for price' }],
  });
});

test('a record with no key or an empty required field is rejected', () => {
  const required = { fields: { ...FIELDS, price: { ...FIELDS.price, required: true } } };
  expect(read({ sku: ' ' }).rejected).toEqual({ field: null, reason: REASONS.noKey, text: '{"sku":" "}' });
  expect(read({}, required).rejected).toMatchObject({ field: 'price', reason: REASONS.required });
  expect(read({ price: 'Ask' }, required).rejected).toMatchObject({ field: 'price', reason: REASONS.money });
});

test('a compound key keeps its parts apart, and is missing only if they all are', () => {
  const fields = { a: { from: 'a', type: 'text' }, b: { from: 'b', type: 'text' } };
  const keyOf = ([a, b]) => read({ a, b }, { key: ['a', 'b'], fields }).key;
  const pairs = [
    ['Mug', 'blue'],
    ['x | y', 'z'],
    ['x', 'y | z'],
    ['x', null],
    [null, 'x'],
    [null, null],
  ];
  expect(pairs.map(keyOf)).toEqual(['Mug | blue', 'x \\| y | z', 'x | y \\| z', 'x | ', ' | x', undefined]);
});

test('each variant is read, or rejected, alone', () => {
  const fields = { sku: { from: 'sizes.sku', type: 'text' }, name: { from: 'name', type: 'text' } };
  expect(readAll({ name: 'Mug', sizes: [{ sku: 1 }, {}] }, { variants: 'sizes', fields })).toMatchObject([
    { key: '1', values: ['1', 'Mug'] },
    { rejected: { reason: REASONS.noKey } },
  ]);
});

test.each([
  [{ source: { constant: 'Acme' } }, {}, 'Acme'],
  [{ source: { from: 'store' } }, { store: ' Acme ' }, 'Acme'],
  [{ source: { from: 'store' } }, { store: 'https://www.acme.example/' }, 'acme.example'],
  [{ source: { from: 'store' } }, {}, 'shop.example'],
  [{ source: { fileName: '^(\\w+)\\.' } }, {}, 'shop'],
  [{ source: { fileName: '^other' } }, {}, 'shop.example'],
  [{ key: ['link'], fields: { link: FIELDS.url } }, {}, 'shop.example'],
  [{ fields: { sku: FIELDS.sku, image: FIELDS.url } }, {}, 'fallback'],
  [{}, { url: '/a' }, 'fallback'],
])('the source by %j of %j is %s', (settings, record, source) => {
  expect(read({ url: 'https://shop.example/a', ...record }, settings).source).toBe(source);
});

describe('time', () => {
  const timed = { time: 'at', zone: 'Asia/Tokyo' };

  test("comes from the record, else the file's name, else its modification", () => {
    expect(read({ at: '2024-05-02 09:00' }, timed, '2024-05-01.jl').time).toBe(Date.UTC(2024, 4, 2));
    expect(read({ at: '' }, timed, '2024-05-01.jl').time).toBe(Date.UTC(2024, 3, 30, 15));
    expect(read({}, timed).time).toBe(7);
  });

  test('that cannot be read rejects the record', () => {
    expect(read({ at: '01/02/2024' }, timed).rejected).toEqual({
      field: null,
      reason: REASONS.time,
      text: '01/02/2024',
    });
  });

  test('in an ambiguous name stops the import only if it is needed', () => {
    expect(() => read({}, timed, '01-05-2024.jl')).toThrow(/"01-05-2024.jl".*dateOrder/);
    expect(read({ at: 1714573815 }, timed, '01-05-2024.jl').time).toBe(1714573815000);
    expect(read({}, { dateOrder: 'mdy' }, '01-05-2024.jl').time).toBe(Date.UTC(2024, 0, 5));
  });
});
