import { expect, test } from 'vitest';
import { ratesFrom } from './quotes.ts';
import { meaningsOf } from './typed.ts';

const quotes = (series) => new Map(Object.entries(series));
const rates = ratesFrom(
  [quotes({ USD: { days: [13, 10], perEuro: [2, 1.25] }, GBP: { days: [11], perEuro: [0.8] } })],
  [],
);

test('an amount converts at its day’s rate, or the last one before it', () => {
  expect([9, 10, 12, 13, 99].map((day) => rates.factor('EUR', 'USD', day))).toEqual([null, 1.25, 1.25, 2, 2]);
  expect(rates.convert({ units: 100_000n, currency: 'USD' }, 'GBP', 11)).toEqual({
    units: 64_000n,
    currency: 'GBP',
  });
  expect(rates.convert({ units: 3n, currency: 'USD' }, 'EUR', 10).units).toBe(2n);
});

test('with a rate lacking on either side there is no result, unless none is needed', () => {
  expect(rates.factor('USD', 'GBP', 10)).toBeNull();
  expect(rates.factor('NGN', 'EUR', 99)).toBeNull();
  expect(rates.factor(null, 'EUR', 99)).toBeNull();
  const huge = { units: 2n ** 60n + 1n, currency: 'NGN' };
  expect(rates.convert(huge, 'NGN', 0)).toEqual(huge);
});

test('on one day a typed rate wins, then the later file', () => {
  const files = [
    quotes({ USD: { days: [1, 2, 3], perEuro: [1, 1, 1] } }),
    quotes({ USD: { days: [2, 3, 4], perEuro: [2, 2, 2] } }),
  ];
  const { series } = ratesFrom(files, [{ currency: 'USD', day: 3, perEuro: 3 }]);
  expect(series.get('USD')).toEqual({ days: [1, 2, 3, 4], perEuro: [1, 2, 3, 2] });
});

test.each([
  ['1,17', [1.17]],
  [' 1.17 ', [1.17]],
  ['0,870', [0.87]],
  ['1.1684', [1.1684]],
  ['20.082,05', [20082.05]],
  ['1 740,86', [1740.86]],
  ['1,170', [1.17, 1170]],
  ['1.170', [1.17, 1170]],
  ...['', '0', '-1.2', '1.2.3', '1e3', '$1.17', '1/2'].map((text) => [text, []]),
])('the typed rate "%s" may mean %j', (text, meanings) => expect(meaningsOf(text)).toEqual(meanings));
