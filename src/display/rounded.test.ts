import { expect, test } from 'vitest';
import { formatAmong, formatRounded } from './rounded.ts';

test.each([
  ['86627143 USD', 8662.71, 2],
  ['85000 USD', 8.5, 2],
  ['1234 USD', 0.123, 3],
  ['123 USD', 0.0123, 4],
  ['150066666667 KRW', 15006667, 0],
  ['5000000 JPY', 500, 0],
])('%s is rounded to %d, with %d decimals', (amount, number, decimals) => {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  expect(formatRounded(amount)).toBe(
    number.toLocaleString(undefined, { style: 'currency', currency: amount.slice(-3), ...digits }),
  );
});

test('amounts that differ do not read the same', () => {
  const all = ['1.6353', '1.6400', '1.7012', '1.7012', null];
  expect(all.map((amount) => formatAmong(amount, all, 'EUR'))).toEqual([
    '€1.6353',
    '€1.64',
    '€1.70',
    '€1.70',
    '',
  ]);
});
