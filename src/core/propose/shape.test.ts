import { expect, test } from 'vitest';
import { pathsOf, sameShape } from './shape.ts';
import { many } from './testing/samples.ts';

test('JSON and its flattened CSV have the same paths', () => {
  const paths = ['name', 'offers.price', 'tags'];
  expect(pathsOf([{ tags: ['a', 'b'], name: 'Mug', offers: [{ price: 1 }, { price: 2 }] }])).toEqual(paths);
  expect(pathsOf([{ tags: [], name: null, offers: { price: 1 } }, { offers: null }])).toEqual(paths);
  expect(pathsOf([{ 'tags/0': 'a', 'tags/1': '', name: 'Mug', 'offers/0/price': '1' }])).toEqual(paths);
  expect(pathsOf([{ 'tags[0]': 'a', name: 'Mug', 'offers[0].price': '1' }])).toEqual(paths);
});

test('a map and a Mongo wrapper are one path each', () => {
  const records = many(500, (i) => ({ _id: { $oid: 'a' }, specs: { [`spec${i}`]: 1 }, byStore: { 12: 1 } }));
  expect(pathsOf(records)).toEqual(['_id', 'byStore', 'specs']);
});

test('records with ever new keys have a bounded shape', () => {
  expect(pathsOf(many(5000, (i) => ({ [`k${i}`]: 1 }))).length).toBeLessThanOrEqual(500);
});

test('a field of a single record is found', () => {
  expect(pathsOf(many(9000, (i) => (i === 4321 ? { a: 1, b: 1 } : { a: 1 })))).toEqual(['a', 'b']);
});

test('optional fields do not change the shape, and other fields do', () => {
  const usual = ['name', 'price', 'sku', 'url'];
  expect(sameShape(usual, [...usual, 'sale.ends', 'sale.price', 'sale.starts', 'badge'])).toBe(true);
  expect(sameShape([...usual, 'coupon'], [...usual, 'badge'])).toBe(true);
  expect(sameShape(usual, ['name', 'price', 'rooms', 'area'])).toBe(false);
  expect(sameShape([], [])).toBe(false);
});
