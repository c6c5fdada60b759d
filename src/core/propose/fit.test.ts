import { describe, expect, test } from 'vitest';
import { columnsOf } from '../recipe/columns.ts';
import { adaptRecipe, fitOf, localiseRecipe } from './fit.ts';
import { pathsOf } from './shape.ts';
import { many, propose, readAll, sample } from './testing/samples.ts';

const usual = many(10, (i) => ({
  name: `Mug ${i}`,
  sku: `A${i}`,
  price: `$1${i}.99`,
  old_price: '$30.00',
  brand: 'Acme',
  scraped_at: '2024-03-01T10:00:00Z',
}));
const recipe = propose(usual);
const known = pathsOf(usual);

const without = (...names) =>
  usual.map((record) => Object.fromEntries(Object.entries(record).filter(([key]) => !names.includes(key))));
const renamed = (from, to, change = (value) => value) =>
  without(from).map((record, i) => ({ ...record, [to]: change(usual[i][from]) }));
const adding = (extra) => usual.map((record, i) => ({ ...record, ...extra(i) }));
const fit = (records, paths = known) => fitOf(recipe, paths, sample(records));
const adapt = (records, paths = known) => adaptRecipe(recipe, paths, [sample(records)], columnsOf([recipe]));
const messagesOf = ({ cautions }) => cautions.map(({ message }) => message);

describe('fitOf', () => {
  test.each([[known], [[]]])('ranks the same shape over a changed one, knowing %j', (paths) => {
    expect(fit(usual, paths)).toBe(1);
    for (const changed of [
      without('brand'),
      renamed('sku', 'product_id'),
      adding(() => ({ colour: 'red' })),
    ]) {
      expect(fit(changed, paths)).toBeGreaterThan(0.5);
      expect(fit(changed, paths)).toBeLessThan(1);
    }
  });

  test.each([[known], [[]]])("is 0 for another scraper's file, knowing %j", (paths) => {
    expect(fit(without('sku'), paths)).toBe(0);
    expect(fit([{ title: 'Mug', sku: 'A1', cost: '$5', link: 'https://a.com/1' }], paths)).toBe(0);
    expect(fit([], paths)).toBe(0);
  });

  test('is 0 where columns without headers have moved', () => {
    const row = (i) => [`Mug ${i}`, `$1${i}.99`, `Acme ${i}`];
    const file = (order) =>
      many(9, (i) => Object.fromEntries(order.map((cell, place) => [`column_${place + 1}`, row(i)[cell]])));
    const stored = propose(file([0, 1, 2]));
    expect(fitOf(stored, [], sample(file([0, 1, 2])))).toBe(1);
    expect(fitOf(stored, [], sample(file([0, 2, 1])))).toBe(0);
  });

  test('is whole for a schema.org recipe on any shape of offers', () => {
    const offer = { '@type': 'Offer', price: 5, priceCurrency: 'EUR' };
    const before = [{ '@type': 'Product', name: 'Mug', offers: offer }];
    expect(fitOf(propose(before), pathsOf(before), sample([{ ...before[0], offers: [offer] }]))).toBe(1);
  });
});

describe('adaptRecipe', () => {
  test('leaves the recipe alone while optional fields come and go', () => {
    for (const result of [
      adapt(usual),
      adapt(without('old_price')),
      adapt(usual, pathsOf(without('brand'))),
    ]) {
      expect(result.recipe).toBe(recipe);
      expect(result.cautions).toEqual([]);
    }
  });

  test('does not bring back a field that the user removed', () => {
    const records = adding(() => ({ colour: 'red' }));
    expect(adapt(records, pathsOf(records)).recipe).toBe(recipe);
  });

  test.each([
    ['price', 'current_price'],
    ['sku', 'id'],
    ['name', 'title'],
    ['brand', 'brand_name'],
  ])('reads both %s and its new name %s', (from, to) => {
    const result = adapt(renamed(from, to));
    expect(messagesOf(result)).toEqual([expect.stringContaining(`renamed "${from}" to "${to}"`)]);
    expect(readAll(result.recipe, renamed(from, to))).toEqual(readAll(recipe, usual));
    expect(readAll(result.recipe, usual)).toEqual(readAll(recipe, usual));
  });

  test('follows a renamed time', () => {
    expect(adapt(renamed('scraped_at', 'fetched')).recipe.time).toEqual(['scraped_at', 'fetched']);
  });

  test.each([
    ['price_cents', () => 1099],
    ['shipping', () => '$4.00'],
  ])('does not read %s as the price', (to, change) => {
    const result = adapt(renamed('price', to, change));
    expect(result.recipe.fields.price).toEqual(recipe.fields.price);
    expect(messagesOf(result)).toEqual([
      expect.stringContaining(`added "${to}"`),
      'The scraper no longer writes "price".',
    ]);
  });

  test('appends new fields, and mentions those that most records have', () => {
    const result = adapt(
      adding((i) => ({ rating: 4.5, shipping_cost: 4, ...(i === 3 && { note: 'Last one' }) })),
    );
    expect(Object.entries(result.recipe.fields).slice(-3)).toEqual([
      ['rating', { from: 'rating', type: 'number', track: false }],
      ['shipping_cost', { from: 'shipping_cost', type: 'money', currency: 'USD' }],
      ['note', { from: 'note', type: 'text' }],
    ]);
    expect(messagesOf(result)).toEqual([expect.stringContaining('added "rating" and "shipping_cost"')]);
  });

  test('fills in a decimal mark once a file decides it', () => {
    const [before, after] = ['5', '5,50'].map((price) => [{ name: 'Mug', price }]);
    const result = adaptRecipe(propose(before), pathsOf(before), [sample(after)], []);
    expect(result).toMatchObject({ recipe: { fields: { price: { decimal: ',' } } }, cautions: [] });
  });
});

describe('localiseRecipe', () => {
  test('proposes currency and notation afresh, and keeps the rest', () => {
    const edited = {
      ...recipe,
      key: ['name'],
      fields: { ...recipe.fields, price: { ...recipe.fields.price, min: 1 } },
    };
    const german = adding(() => ({ price: '1.299,00 €', old_price: '1.499 €', scraped_at: '25/03/2024' }));
    const local = localiseRecipe(edited, [sample(german)]);
    expect(local).toMatchObject({ key: ['name'], dateOrder: 'dmy', fields: { price: { min: 1 } } });
    expect(readAll(local, german)[0]).toMatchObject({ price: '1299 EUR', regular_price: '1499 EUR' });
  });

  test('is the same object for the same shop, even on a day with no sale', () => {
    expect(localiseRecipe(recipe, [sample(usual)])).toBe(recipe);
    expect(localiseRecipe(recipe, [sample(without('old_price'))])).toBe(recipe);
  });
});
