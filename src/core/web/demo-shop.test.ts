import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { extract } from './extract.ts';
import { linksOn } from './links.ts';
import { productsOn } from './markup/products.ts';
import { obstacleOn } from './obstacles.ts';
import { Page } from './page.ts';

const SITE = 'https://larder.example/';

const open = (url) =>
  new Page(readFileSync(new URL(`../../../public/${url.slice(SITE.length)}`, import.meta.url), 'utf8'), url);

function crawl(depth) {
  const urls = new Set([`${SITE}demo/index.html`]);
  for (let level = 0; level < depth; level++) {
    for (const link of [...urls].flatMap((url) => linksOn(open(url), {}))) urls.add(link);
  }
  return [...urls].map(open);
}

test('two links deep, the demo shop gives every product that it lists', () => {
  const pages = crawl(2);
  const products = pages.flatMap((page) => productsOn(page));
  const fields = [
    { name: 'name', selector: 'h2' },
    { name: 'price', selector: '.price' },
  ];
  const cards = pages
    .flatMap((page) => extract(page, { each: '.product', fields }))
    .map(({ record }) => record);

  expect(cards).toHaveLength(8);
  expect(products.map(({ name, price }) => ({ name, price: `€${price}` }))).toEqual(cards);
  expect(products.filter(({ sku, currency }) => sku && currency === 'EUR')).toHaveLength(8);
  expect(products.filter(({ in_stock }) => !in_stock)).toMatchObject([{ in_stock: false }]);
  expect(products.filter(({ regular_price }) => regular_price)).toHaveLength(1);
  expect(pages.filter(obstacleOn)).toEqual([]);
});
