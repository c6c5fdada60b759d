import { expect, test } from 'vitest';
import { recordReader } from '../recipe/reader.ts';
import { adaptRecipe, fitOf } from './fit.ts';
import { keyDoubt } from './key-doubt.ts';
import { priceDoubt } from './price-doubt.ts';
import { reviewRecipe } from './review.ts';
import { pathsOf } from './shape.ts';
import { many, propose, sample } from './testing/samples.ts';

const url = (i) => `https://jugs.example/${i % 5}`;
const jug = (i) => ({ url: url(i), title: `Jug ${i}`, price: i === 4 ? null : `$${i + 3}.50` });
const outcomes = (recipe, records) =>
  records.flatMap(recordReader(recipe)(sample([]).file)).map((one) => one.key ?? one.rejected.reason);

test.each([
  ['with fields of their own', jug, (i) => ({ url: url(i), author: `Ann ${i}`, rating: 4 })],
  [
    "under their product's title",
    jug,
    (i) => ({ url: url(i), title: `Jug ${i % 5}`, stars: 4, text: 'Fine' }),
  ],
  [
    'in one table',
    (i) => ({ ...jug(i), review: '' }),
    (i) => ({ url: url(i), title: '', price: '', review: `Pours well ${i}` }),
  ],
  [
    'that have titles too',
    (i) => ({ type: 'product', ...jug(i) }),
    (i) => ({ type: 'review', url: url(i), title: `Lovely ${i}`, body: 'Fine' }),
  ],
])('reviews %s are rejected, and a product with no price is not', (_, product, review) => {
  const records = [...many(5, product), ...many(40, review)];
  const recipe = propose(records);
  expect(outcomes(recipe, records)).toEqual([...many(5, url), ...many(40, () => 'another kind of record')]);
  const samples = [sample(records)];
  expect(reviewRecipe(recipe, samples)).toEqual({ questions: [], cautions: [] });
  expect([priceDoubt(recipe, samples), keyDoubt(recipe, samples)]).toEqual([undefined, undefined]);
  expect(fitOf(recipe, pathsOf(records), samples[0])).toBe(1);
  expect(adaptRecipe(recipe, pathsOf(records), samples, [])).toEqual({ recipe, cautions: [] });
});

test('sold-out products with a field of their own are items', () => {
  const records = many(8, (i) => ({
    name: `Jug ${i}`,
    ...(i % 2 ? { price: '$5.00', shipping: '$1.00' } : { back_in: '2 weeks' }),
  }));
  expect(outcomes(propose(records), records)).toEqual(records.map(({ name }) => name));
});

test('an item stays one when the scraper gives it a field that only reviews had', () => {
  const recipe = propose([...many(5, jug), { url: url(0), stars: 5 }]);
  expect(outcomes(recipe, [{ ...jug(0), stars: 4 }])).toEqual([url(0)]);
});

test('the only product with a rating is an item, though it has no price', () => {
  const records = many(5, (i) => ({ ...jug(i), rating: i === 4 ? 4.5 : null }));
  expect(outcomes(propose(records), records)).toEqual(many(5, url));
});

test.each([
  ['a word on stock', { availability: 'Out of stock' }],
  ['a range of prices', { title: 'Set of jugs', type: 'variable', price_range: 'from 5' }],
])('a product with %s in place of its price is an item', (_, rest) => {
  const records = [...many(4, (i) => ({ ...jug(i), type: 'simple' })), { url: url(4), ...rest }];
  expect(outcomes(propose(records), records)).toEqual(many(5, url));
});
