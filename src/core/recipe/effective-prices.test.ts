import { expect, test } from 'vitest';
import { withField } from './edit.ts';
import { withEffectivePrices } from './effective-prices.ts';

const plain = {
  name: 'plain',
  key: ['sku'],
  fields: { sku: { from: 'sku', type: 'text' }, price: { from: 'price', type: 'money' } },
};
const beside = (field) =>
  withEffectivePrices([{ recipe: plain }, { recipe: withField(plain, 'effective_price', field) }])[0].recipe;

test('a shop with no deals gets an effective price beside one that computes it, and not beside one that scrapes it', () => {
  expect(beside({ type: 'money', formula: 'price * 0.9' }).fields.effective_price.formula).toBe('price');
  expect(beside({ type: 'money', from: 'net' })).toBe(plain);
});
