import { expect, test } from 'vitest';
import { hash } from '../hashing.ts';
import { EXTRACTION_VERSION } from './extraction-version.ts';
import { Page } from './page.ts';
import { readProducts } from './read-products.ts';
import { category, THEMES } from './testing/listing-pages.ts';
import { HERE, product, script } from './testing/pages.ts';
import { OTHER_AMOUNTS, PRICE_BOXES } from './testing/price-boxes.ts';
import { BUY, shopPage } from './testing/product-pages.ts';

/** The digest may change without the version only when the pages do. */
const PINNED = { version: 3, digest: '59ee42218076b09f' };

test('what pages give changes only with EXTRACTION_VERSION, so that saved pages are read again', () => {
  const boxes = PRICE_BOXES.map(([box]) => box + BUY);
  const products = [
    ...[...OTHER_AMOUNTS, ...boxes].map((details) => shopPage(details)),
    ...boxes.map((box) => shopPage(box, script(product('Blue kettle', '30', { sku: 'K1' })))),
  ].map((html) => new Page(html, HERE));
  const listings = Object.values(THEMES).map(
    (grid) => new Page(category(grid), 'https://shop.example/kitchen'),
  );
  const found = [...products, ...listings].map((page) => readProducts(page));
  expect({ version: EXTRACTION_VERSION, digest: hash(JSON.stringify(found)).slice(0, 16) }).toEqual(PINNED);
});
