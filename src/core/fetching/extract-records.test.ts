import { expect, test } from 'vitest';
import { CAPTCHA_PAGE } from '../../../e2e/support/providers/shop.ts';
import { extractRecords } from './extract-records.ts';

const url = 'https://shop.example/kettle';
const KETTLE = '<h1>Steel Kettle</h1><p class="price"><s>€24.00</s> €19.00</p>';

test('gives a product with its prices as decimal strings', () => {
  expect(extractRecords(KETTLE, url, 0)).toEqual([
    { name: 'Steel Kettle', price: '19.00', regular_price: '24.00', currency: 'EUR', url },
  ]);
});

test.each([CAPTCHA_PAGE, KETTLE.replace('Steel Kettle', 'Page not found'), ''])(
  'gives nothing for %j',
  (html) => {
    expect(extractRecords(html, url, 0)).toEqual([]);
  },
);

test.each(['kettle', 'file:///kettle.html', undefined])('refuses the address %s', (address) => {
  expect(() => extractRecords(KETTLE, address, 0)).toThrow('is not a web address');
});
