import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rows } from './testing/rows.ts';
import { cleanUrl, hostOf } from './url.ts';

test.each(
  rows(`
  HTTPS://Shop.Example:443/Shoes#reviews => https://shop.example/Shoes
  http://shop.example:8080 => http://shop.example:8080/
  https://shop.example/p?variant=2&utm_source=x&color=red&gclid=1 => https://shop.example/p?color=red&variant=2
  https://shop.example/p?b=2&amp;a=9&amp;a=1 => https://shop.example/p?a=9&a=1&b=2
  https://shop.example/p?fbclid=1 => https://shop.example/p
  https://shop.example/product?ref=A12 => https://shop.example/product?ref=A12
  https://shop.example/#/shoes/1?size=9 => https://shop.example/#/shoes/1?size=9
  https://shop.example/a/../café 1 => https://shop.example/caf%C3%A9%201
  https://shop.example/caf%c3%a9 => https://shop.example/caf%C3%A9
  https://www.amazon.de/dp/B01/ref=sr_1_3?qid=1&th=1 => https://www.amazon.de/dp/B01?th=1
  https://www.ebay.de/itm/12?hash=item2a:g:x&itmmeta=01H&var=7 => https://www.ebay.de/itm/12?var=7
  ['https://shop.example/1', 'https://shop.example/2'] => https://shop.example/1
  //cdn.example/a.jpg => https://cdn.example/a.jpg
  /p/1?utm_medium=x&b=1&a=2#top => /p/1?a=2&b=1
  shop.example/p/1 => shop.example/p/1`),
)('%s is %s', (text, url) => expect(cleanUrl(text)).toBe(url));

test.each(['', 'N/A', '#', 'javascript:void(0)', 'https://', 'not a link', '?utm_source=x'])(
  '%j is no URL',
  (text) => expect(cleanUrl(text)).toBeUndefined(),
);

test('an address has one clean form, with or without an anchor, however often it is cleaned', () => {
  fc.assert(
    fc.property(fc.webUrl({ withQueryParameters: true }), (url) => {
      const clean = cleanUrl(url);
      expect(cleanUrl(`${url}#top`)).toBe(clean);
      if (clean) expect(cleanUrl(clean)).toBe(clean);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['https://www.shop.example/p', 'shop.example'],
  ['http://user@WWW2.Shop.example:81?x', 'www2.shop.example'],
  ['/p/1', null],
  ['shop.example/p/1', null],
])('the host of %s is %s', (url, host) => expect(hostOf(url)).toBe(host));
