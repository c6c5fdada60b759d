import { expect, test } from 'vitest';
import { keyDoubt } from './key-doubt.ts';
import { daily, many, proposeFor, sample } from './testing/samples.ts';

const date = (day, month = 3) => new Date(Date.UTC(2024, month - 1, 1 + day)).toISOString().slice(0, 10);
const story = (i) =>
  `Thrown by hand in a small workshop and glazed twice, so that no two are alike. Batch ${i}.`;

function given(key, samples, settings = {}) {
  const typed = (from) => [from, { from, type: from === 'price' ? 'money' : 'text' }];
  const fields = Object.fromEntries(Object.keys(samples[0].records[0]).map(typed));
  return keyDoubt({ name: 'given', key, fields, ...settings }, samples);
}

test('a key that the second scrape shows to be unstable gives way to a steadier one', () => {
  const samples = daily(2, 30, (i, day) => ({ id: `x${day}-${i}`, name: `Mug ${i}`, price: 5 + i }));
  const recipe = proposeFor(samples.slice(0, 1));
  expect(recipe.key).toEqual(['id']);
  const doubt = keyDoubt(recipe, samples);
  expect(doubt.examples[0]).toBe('Mug 0: x0-0, then x1-0');
  expect(doubt.keptEffect).toBe('60 items');
  expect(doubt.alternatives).toMatchObject([
    { choice: 'name', effect: '30 items, seen again 30 times', recipe: { fields: { id: { track: false } } } },
  ]);
});

test('a new range of products is not blamed on the key', () => {
  const samples = daily(2, 30, (i, day) => ({ sku: `A${i}-${day}`, name: `Mug ${i}-${day}`, brand: 'Acme' }));
  expect(keyDoubt(proposeFor(samples), samples)).toBeUndefined();
});

test.each(['scraped_at', 'date', 'Datum'])(
  'a key with the scrape time in %s is doubted at once',
  (column) => {
    const samples = daily(1, 10, (i, day) => ({ sku: `A${i}`, [column]: date(day), price: 5 }));
    expect(given(['sku', column], samples).alternatives).toMatchObject([
      { choice: 'sku', recipe: { time: column } },
    ]);
  },
);

test('a key with a time that changes between scrapes is doubted', () => {
  const samples = daily(3, 10, (i, day) => ({ model: `A${i}`, bumped: date(day), price: 5 + i }));
  expect(given(['model', 'bumped'], samples).alternatives[0].choice).toBe('model');
  const once = daily(1, 10, (i) => ({ sku: `A${i}`, last_updated: date(-i), price: 5 }));
  expect(given(['sku', 'last_updated'], once).reason).toContain('can change between scrapes');
});

test.each([
  ['departure', (i, day) => ({ name: `Route ${i % 4}`, departure: date(day + (i >> 2), 6) })],
  ['check_in', (i, day) => ({ name: `Hotel ${i}`, check_in: date(day + 1) })],
  ['date', (i, day) => ({ name: `Route ${i % 4}`, date: date(day + (i >> 2), 6) })],
  ['posted', (i) => ({ name: `Flat ${i % 4}`, posted: date(-i) })],
])('a key with the date in %s is sound', (column, make) => {
  for (const days of [1, 3]) {
    const samples = daily(days, 24, (i, day) => ({ ...make(i, day), price: 50 + i }));
    expect(given(['name', column], samples)).toBeUndefined();
  }
});

test('a description is left out of a key that is nearly sound without it', () => {
  const records = many(40, (i) => ({ name: `Mug ${Math.min(i, 37)}`, description: story(i), price: 5 + i }));
  expect(proposeFor([sample(records)]).key).toEqual(['name']);
});

test('a description that a key needs is doubted', () => {
  const samples = [sample(many(40, (i) => ({ name: `Mug ${i >> 1}`, description: story(i), price: 5 + i })))];
  expect(keyDoubt(proposeFor(samples), samples)).toMatchObject({
    keptEffect: '40 items',
    alternatives: [{ choice: 'name', effect: '20 items, with 20 records merged into another' }],
  });
});

test('a date that lies ahead of the scrape joins the key', () => {
  const night = (i, day) => ({
    hotel: `Inn ${i % 3}`,
    date: date(day + 9 + Math.floor(i / 3)),
    scraped_at: date(day),
    price: 50 + i,
  });
  const samples = daily(2, 12, night);
  const recipe = proposeFor(samples);
  expect([recipe.key.toSorted(), keyDoubt(recipe, samples)]).toEqual([['date', 'name'], undefined]);
});

test('rounded codes that are all there is to key on are doubted', () => {
  const samples = [sample(many(6, (i) => ({ ean: `5.9012${i >> 1}E+12`, price: 5 + i })))];
  expect(keyDoubt(proposeFor(samples), samples)).toMatchObject({
    keptEffect: '3 items, with 3 records merged into another',
    alternatives: [],
  });
});
