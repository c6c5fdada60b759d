import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lacksSharedData, sharedData } from '../../testing/shared-data.ts';
import { markupOf, script } from '../testing/pages.ts';

const read = (path) => readFileSync(sharedData(path), 'utf8');

test.skipIf(lacksSharedData)('real pages give the price and currency in their markup', () => {
  for (const [file, expected] of Object.entries(JSON.parse(read('pages/expected.json')))) {
    const products = markupOf(read(`pages/${file}`), expected.ground_truth.url);
    expect(
      products.map(({ price, currency }) => [Number(price), currency]),
      file,
    ).toEqual([[Number(expected.extruct_price), expected.iso_currency]]);
  }
});

test.skipIf(lacksSharedData)('real JSON-LD blocks each give one product', () => {
  const blocks = read('jsonld/products.jsonl').trim().split('\n');
  const products = blocks.flatMap((block) => markupOf(script(block)));
  expect(products.map(({ price, currency }) => `${Number(price)} ${currency}`).join(', ')).toBe(
    '24990 CLP, 2433 INR, 19.5 CHF, 13.4 EUR, 99 SAR, 173.34 RON, 150 USD, 978 EUR, 63.07 RON, 126 SAR, ' +
      '50 GBP, 9.99 EUR, 43.97 EUR, 249990 CLP, 90 USD, 1149 EUR, 20.97 EUR, 14.99 EUR, 210 TWD, 3499 ARS, ' +
      '949 INR, 2449 ARS, 960 TWD, 2.25 CHF',
  );
  expect(products.flatMap(({ in_stock }, at) => (in_stock === true ? [] : at + 1))).toEqual([18]);
  expect(products[0]).not.toHaveProperty('gtin');
});
