import { expect, test } from 'vitest';
import { gtinOf } from './gtin.ts';

test.each([
  ['036000291452', '0036000291452', '00036000291452', '0 36000 29145 2', '0-36000-29145-2', 36000291452],
  ['96385074', '00000096385074', '9638 5074', '96385074.0'],
])('every spelling of %s is one GTIN', (...spellings) => {
  expect(new Set(spellings.map(gtinOf))).toEqual(new Set([String(Number(spellings[0]))]));
});

test('a case of a product is not the product', () => {
  expect(gtinOf('10036000291459')).not.toBe(gtinOf('036000291452'));
});

test.each([
  null,
  undefined,
  '',
  0,
  '0000000000000',
  'N/A',
  'Does not apply',
  '123',
  '9999999999994',
  '1234567890128',
  '4.00638E+12',
  '400638133393100',
])('%s is no GTIN', (value) => expect(gtinOf(value)).toBeNull());
