import { expect, test } from 'vitest';
import { DAY, daily, MARCH, many, propose, proposeFor, sample } from './testing/samples.ts';

const mug = (i) => ({ name: `Mug ${i}`, price: `$${10 + (i % 37)}.99` });
const keyOf = (records) => propose(records).key;

test('a SKU is preferred to a URL, and a URL to a name', () => {
  const url = (i) => `https://shop.com/p/${i}`;
  expect(keyOf(many(50, (i) => ({ ...mug(i), url: url(i), sku: `A${i}` })))).toEqual(['sku']);
  expect(keyOf(many(50, (i) => ({ ...mug(i), url: url(i) })))).toEqual(['url']);
  expect(keyOf(many(50, mug))).toEqual(['name']);
});

test('a SKU that is missing or shared gives way to the URL', () => {
  const withSku = (sku) => many(100, (i) => ({ ...mug(i), url: `https://shop.com/p/${i}`, sku: sku(i) }));
  expect(keyOf(withSku((i) => (i % 50 ? `A${i}` : '')))).toEqual(['url']);
  expect(keyOf(withSku((i) => (i % 50 ? `A${i}` : 'N/A')))).toEqual(['url']);
  expect(keyOf(withSku((i) => `A${i >> 1}`))).toEqual(['url']);
});

test('a product listed twice does not count against its key', () => {
  const listed = (category) =>
    many(40, (i) => ({ ...mug(i), sku: `A${i}`, category, rank: category.length + i }));
  expect(keyOf([...listed('Mugs'), ...listed('Gifts')])).toEqual(['sku']);
});

test('keys need only be unique within a shop', () => {
  expect(keyOf(many(60, (i) => ({ ...mug(i), sku: `A${i % 20}`, store: `Shop ${i % 3}` })))).toEqual(['sku']);
});

test.each([
  ['a row number', (i) => ({ id: i + 1 })],
  ['an index that pandas wrote', (i) => ({ 'Unnamed: 0': `${i}` })],
  ['a Mongo id', (i) => ({ _id: { $oid: `65f1c2aa9b1e8a0012ab${1000 + i}` } })],
  ['an image', (i) => ({ src: `https://cdn.shop.com/${i}.jpg` })],
  ['the order of a crawl', (i) => ({ 'web-scraper-order': `1709251200-${i}` })],
])('%s is neither a key nor tracked', (_, extra) => {
  const { key, fields } = propose(many(40, (i) => ({ ...extra(i), ...mug(i) })));
  expect(key).toEqual(['name']);
  expect(Object.keys(fields).filter((name) => fields[name].track !== false)).toEqual(['name', 'price']);
});

test.each([
  ['is new in every scrape', (i, day) => ({ id: `x${day}-${i}` })],
  ['drifts against the rows', (i, day) => ({ sku: `A${(i + day) % 100}` })],
  ['holds a session', (i, day) => ({ url: `https://shop.com/p/${i}?visit=${day}` })],
])('an identifier that %s loses to a name that is not quite unique', (_, extra) => {
  const samples = daily(3, 100, (i, day) => ({ ...mug(i), name: `Mug ${i % 90}`, ...extra(i, day) }));
  const { key, fields } = proposeFor(samples);
  expect(key).toEqual(['name']);
  expect(fields[Object.keys(extra(0, 0))[0]].track).toBe(false);
});

test('tracking parameters do not make a URL unstable', () => {
  const samples = daily(3, 30, (i, day) => ({ ...mug(i), url: `https://shop.com/p/${i}?utm_term=${day}` }));
  expect(proposeFor(samples).key).toEqual(['url']);
});

test('a SKU stays the key when names and prices change', () => {
  const samples = daily(4, 30, (i, day) => ({
    sku: `A${i}`,
    name: `Mug ${i} v${i % 4 ? 0 : day}`,
    price: i + day,
  }));
  expect(proposeFor(samples).key).toEqual(['sku']);
});

test.each([20, 1500, 90_000])('snapshots are told apart with %i ms between records', (pace) => {
  const record = (i, day) => ({ ...mug(i), sku: `A${i}`, price: i + day, ts: MARCH + day * DAY + i * pace });
  const records = daily(4, 40, record).flatMap((day) => day.records);
  expect(proposeFor([sample(records)])).toMatchObject({ key: ['sku'], time: 'ts' });
});

test('with no natural key, a compound one leaves out prices and noise', () => {
  const records = many(120, (i) => ({
    name: `Shirt ${i % 20}`,
    colour: ['red', 'blue'][Math.floor(i / 20) % 2],
    size: 'SML'[Math.floor(i / 40)],
    price: 10 + i,
    reviews: i * 3,
  }));
  expect(keyOf(records).toSorted()).toEqual(['colour', 'name', 'size']);
});

test('a price is no part of a key even where nothing else differs', () => {
  expect(keyOf(many(30, (i) => ({ name: `Mug ${i % 5}`, price: 10 + i })))).toEqual(['name']);
});

test('identifiers that each cover half of the records share the key', () => {
  const records = many(40, (i) => ({
    price: 5,
    ...(i % 2 ? { sku: `A${i}` } : { url: `https://shop.com/${i}` }),
  }));
  expect(keyOf(records).toSorted()).toEqual(['sku', 'url']);
});

test('the prices of one unnamed thing over time stay one item', () => {
  const records = many(20, (i) => ({ date: `2024-03-${10 + i}`, price: 10 + i, store: 'Corner shop' }));
  expect(propose(records)).toMatchObject({ key: ['store'], time: 'date' });
});

test.each(['ean', 'sku', 'id'])('a rounded %s is no key, though its values differ', (column) => {
  expect(keyOf(many(9, (i) => ({ [column]: `4.0063${i}E+12`, ...mug(i) })))).toEqual(['name']);
});

test("a product's several addresses are one key, unless the collection already spells them out", () => {
  const url = (i, day) => `https://mugs.example/collections/week-${day}/products/mug-${i}`;
  const samples = daily(2, 20, (i, day) => ({ ...mug(i), url: url(i, day) }));
  expect(proposeFor(samples)).toMatchObject({ key: ['url'], fields: { url: { canonical: true } } });
  const older = [{ name: 'url', type: 'url', tracked: true }];
  expect(proposeFor(samples, older).fields.url.canonical).toBeUndefined();
});

test.each(['city', 'Miejsce'])('a %s is not the name of a flat', (column) => {
  const recipe = propose(
    many(8, (i) => ({ id: `f${i * 13}`, [column]: ['lodz', 'radom'][i % 2], price: 9e4 + i })),
  );
  expect([recipe.key, recipe.fields.name]).toEqual([['id'], undefined]);
});
