import { expect, test } from 'vitest';
import { readNumber } from './number.ts';

test.each([
  [1.217, 1.217],
  [12n, 12],
  ['4.7', 4.7],
  ['4,7', 4.7],
  ['64.135', 64.135],
  ['−18.135231', -18.135231],
  ['-0', 0],
  ['1,204', 1204],
  ['1.234.567', 1234567],
  ['(14719)', 14719],
  ['8 663\u00a0', 8663],
  ['56 m²', 56],
  ['56,5m2', 56.5],
  ['5m', 5],
  ['4.5 out of 5 stars', 4.5],
  ['9/10', 9],
  ['1.2k sold', 1200],
  ['3万+', 30000],
  ['15%', 15],
  ['#3', 3],
  ['1e-7', 1e-7],
  ['٤٢', 42],
  [['7'], 7],
])('%s is %s', (raw, number) => expect(readNumber(raw)).toBe(number));

test('the decimal mark settles only what is ambiguous', () => {
  expect(['1.217', '1,217', '24.99'].map((text) => readNumber(text, ','))).toEqual([1217, 1.217, 24.99]);
});

test.each([null, undefined, '', ' ', 'N/A', '-', 'null', 'None', 'NaN', Number.NaN])('%s is empty', (raw) =>
  expect(readNumber(raw)).toBeNull(),
);

test.each(['many', '3-5', '3/4', '2024-05-01', 'B07', '9007199254740993', 2n ** 60n, true, {}, '1e999'])(
  '%s is unreadable',
  (raw) => expect(readNumber(raw)).toBeUndefined(),
);
