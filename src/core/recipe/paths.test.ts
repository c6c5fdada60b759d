import { expect, test } from 'vitest';
import { getterFor, variantsOf } from './paths.ts';

test.each([
  ['geo.lat', { geo: { lat: 1 } }, 1],
  ['price/value', { 'price/value': 1 }, 1],
  ['a.b', { 'a.b': 1, a: { b: 2 } }, 1],
  ['x.a.b.c', { x: { 'a.b': { c: 1 } } }, 1],
  ['images.1', { images: ['a', 'b'] }, 'b'],
  ['offers.price', { offers: [{ price: null }, {}, { price: 0 }, { price: 2 }] }, 0],
  ['price', { ' Price ': 1 }, 1],
  ['price', { Price: 1, price: 2 }, 2],
  ['_id', { _id: { $oid: '0a' } }, '0a'],
  ['n', { n: { $numberDecimal: '1.459' } }, 1.459],
  ['n', { n: { $numberLong: '9007199254740993' } }, '9007199254740993'],
  ['at.$date', { at: { $date: 5 } }, 5],
  [['sale', 'deal', 'price'], { sale: ' ', deal: 'N/A', price: 3 }, 3],
  [['brand', 'maker'], { brand: 'None' }, 'None'],
  ['constructor', {}, undefined],
  ['name.length', { name: 'abc' }, undefined],
  ['tags.length', { tags: ['a'] }, undefined],
])('%j of %j is %j', (from, record, value) => expect(getterFor(from)(record)).toBe(value));

test('each variant takes the place of its list, and the record is left as it was', () => {
  const record = { name: 'Mug', Data: [{}, { variants: [{ sku: 1 }, { sku: 2 }] }] };
  const original = structuredClone(record);
  expect(variantsOf('data.variants')(record)).toEqual([
    { name: 'Mug', Data: [{}, { variants: { sku: 1 } }] },
    { name: 'Mug', Data: [{}, { variants: { sku: 2 } }] },
  ]);
  expect(record).toEqual(original);
});

test.each([{}, { variants: [] }, { variants: { sku: 1 } }])('%j is its own only variant', (record) =>
  expect(variantsOf('variants')(record)).toEqual([record]),
);
