import { describe, expect, test } from 'vitest';
import { reviewRecipe } from './review.ts';
import { many, proposeFor, sample } from './testing/samples.ts';

const review = (samples, edits = {}) => reviewRecipe({ ...proposeFor(samples), ...edits }, samples);

describe('questions', () => {
  const fuel = many(900, (i) => ({ name: `Station ${i}`, price: `1.${400 + (i % 500)}` }));

  test('ask what a separator means, until one value in the column tells', () => {
    expect(review([sample(fuel)]).questions).toEqual([
      { field: 'price', setting: 'decimal', example: '1.400' },
    ]);
    const told = [sample(fuel.with(777, { name: 'Last', price: '1.5' }))];
    expect(proposeFor(told).fields.price.decimal).toBe('.');
    expect(review(told).questions).toEqual([]);
  });

  test('are not asked of JSON numbers, or where another price tells', () => {
    expect(review([sample([{ name: 'Mug', price: 1.217 }])]).questions).toEqual([]);
    expect(review([sample([{ name: 'Mug', price: '999,50', old_price: '1.217' }])]).questions).toEqual([]);
  });

  test('ask for the order of day and month, in the time and in a field', () => {
    const samples = [sample([{ name: 'Mug', scraped: '03/04/2024', released: '01/02/2020' }])];
    expect(review(samples).questions).toEqual([
      { field: null, setting: 'dateOrder', example: '03/04/2024' },
      { field: 'released', setting: 'dateOrder', example: '01/02/2020' },
    ]);
    expect(review(samples, { dateOrder: 'dmy' }).questions).toEqual([]);
  });
});

describe('cautions', () => {
  test('show different products under one key, but not repeats or later prices', () => {
    const [mug, dearer] = [5, 6].map((price) => ({ name: 'Mug', price }));
    expect(review([sample([mug, mug]), sample([dearer], { modified: 0 })]).cautions).toEqual([]);
    expect(review([sample([mug, mug, dearer])]).cautions).toEqual([
      {
        kind: 'shared-key',
        message: expect.stringContaining('1 record has the same "name"'),
        examples: ['Mug: price is 5 in one record and 6 in another'],
      },
    ]);
  });

  test('do not mistake quick scrapes of one product for a shared key', () => {
    const records = many(30, (i) => ({ sku: 'A1', price: 5 + (i % 3), ts: 1_709_251_200 + i * 300 }));
    expect(review([sample(records)]).cautions).toEqual([]);
  });

  test('warn of instalments taken for prices, but not of a half-price sale', () => {
    const divided = (by) => [
      sample(many(20, (i) => ({ name: `TV ${i}`, price: i % 2 ? 900 : 1000 / by, old_price: 1000 }))),
    ];
    expect(review(divided(2)).cautions).toEqual([]);
    const [caution] = review(divided(10)).cautions;
    expect(caution).toMatchObject({ kind: 'implausible-prices', message: expect.stringMatching(/^50% /) });
    expect(caution.examples[0]).toBe('TV 0: 100, regularly 1000');
  });
});
