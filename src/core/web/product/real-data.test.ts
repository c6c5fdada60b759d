import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { lacksSharedData, sharedData } from '../../testing/shared-data.ts';

import { Page } from '../page.ts';
import { readProducts } from '../read-products.ts';
import { elementsOn } from './elements.ts';

const read = (file) => readFileSync(sharedData(`shop-pages/${file}`));

/** The benchmark's measure: twice the right prices, over the prices given and the pages that have one. */
function scoreOf(alter = (_page) => {}) {
  const results = Object.entries(JSON.parse(read('expected.json').toString())).map(
    ([file, { url, price = [] }]) => {
      const page = new Page(gunzipSync(read(file)).toString(), url);
      alter(page);
      const { products, isListing } = readProducts(page);
      const given = isListing ? undefined : products[0]?.price;
      return { file, given, hasOne: price.length > 0, isRight: price.map(Number).includes(Number(given)) };
    },
  );
  const count = (key) => results.filter((result) => result[key]).length;
  return {
    f1: (2 * count('isRight')) / (count('given') + count('hasOne')),
    unlike: Object.fromEntries(
      results.flatMap(({ file, given, isRight }) => (given && !isRight ? [[file, Number(given)]] : [])),
    ),
  };
}

test.skipIf(lacksSharedData)('real pages give their prices', { timeout: 60_000 }, () => {
  const { f1, unlike } = scoreOf();
  expect(f1).toBeGreaterThanOrEqual(0.92);
  // These labels drop the thousands. That of the second Paris page is also a price for holders of the shop's card.
  expect(unlike).toEqual({
    'olx.com.pk-1.html.gz': 23450,
    'paris.cl-1.html.gz': 24990,
    'paris.cl-2.html.gz': 249990,
    'stockcenter.com.ar-2.html.gz': 2449,
  });
});

test.skipIf(lacksSharedData || !process.env.LARDER_SOAK)(
  'so they do with no markup, and names that mean nothing',
  { timeout: 60_000 },
  () => {
    const scrambled = (name) =>
      name.replace(/[a-z]/gi, (letter) => 'qxzjkvw'.charAt(letter.charCodeAt(0) % 7));
    const { f1 } = scoreOf((page) => {
      for (const element of elementsOn(page)) {
        const { attribs } = element;
        if (element.name === 'script') element.children = [];
        for (const key of Object.keys(attribs)) {
          if (/^(?:class|id)$/.test(key)) attribs[key] = scrambled(attribs[key]);
          else if (/^(?:item|data-|property|typeof|content)/.test(key)) delete attribs[key];
        }
      }
    });
    expect(f1).toBeGreaterThanOrEqual(0.86);
  },
);
