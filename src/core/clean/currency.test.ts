import { expect, test } from 'vitest';
import { currencyOfHost, isCurrency } from './currency.ts';

test.each([
  ['shop.example.de', 'EUR'],
  ['example.co.uk', 'GBP'],
  ['example.com.au', 'AUD'],
  ['example.com.co', 'COP'],
  ['example.co', null],
  ['example.io', null],
  ['de.example.com', null],
  ['is', null],
])('%s charges in %s', (host, currency) => expect(currencyOfHost(host)).toBe(currency));

test('a currency cell holds a code or a symbol and nothing else', () => {
  expect(['EUR', 'usd', ' € ', 'R$', 'kr.', 'zł', '円'].filter((text) => !isCurrency(text))).toEqual([]);
  expect(['', '€5', 'XYZ', 'all', 'Top', 'N', 'P', 'Price in EUR'].filter(isCurrency)).toEqual([]);
});
