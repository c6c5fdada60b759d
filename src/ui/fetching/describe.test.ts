import { expect, test } from 'vitest';
import { unmatchedFields } from './describe.ts';

test('a field is unmatched only if no record has a value for it', () => {
  const records = [
    { name: 'Tea', price: null, was: null, tags: [], in_stock: false },
    { name: 'Salt', price: null, was: '€3', tags: [], in_stock: false },
  ];
  expect(unmatchedFields(records)).toEqual(['price', 'tags']);
  expect(unmatchedFields([])).toEqual([]);
});
