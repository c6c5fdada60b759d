import { expect, test } from 'vitest';
import { canonicalUrl } from './canonical-url.ts';
import { rows } from './testing/rows.ts';
import { cleanUrl } from './url.ts';

test.each(
  rows(`
  https://www.amazon.co.uk/Red-Toaster/dp/B0ABCDE123/ref=sr_1_4?qid=9&th=1 => https://www.amazon.co.uk/dp/B0ABCDE123
  http://amazon.com/gp/product/B0ABCDE123?psc=1 => https://www.amazon.com/dp/B0ABCDE123
  https://smile.amazon.de/gp/aw/d/316148410X => https://www.amazon.de/dp/316148410X
  https://www.amazon.de/-/en/Toaster/dp/B0ABCDE123/ => https://www.amazon.de/dp/B0ABCDE123
  https://www.amazon.in/sspa/click?ie=UTF8&url=%2FToaster%2Fdp%2FB0ABCDE123%2Fref%3Dsr => https://www.amazon.in/dp/B0ABCDE123
  /Red-Toaster/dp/B0ABCDE123/ref=sr_1_4?qid=9 => /dp/B0ABCDE123
  https://www.amazon.de/s?k=toaster => https://www.amazon.de/s?k=toaster
  https://www.ebay.co.uk/itm/Red-toaster-2-slice/123456789012?epid=5&var=0 => https://www.ebay.co.uk/itm/123456789012
  https://m.ebay.de/itm/123456789012?var=4411&hash=item1 => https://www.ebay.de/itm/123456789012?var=4411
  https://www.etsy.com/uk/listing/987654/clay-mug?pro=1&variation0=7 => https://www.etsy.com/listing/987654?variation0=7
  https://www.walmart.com/ip/Red-Toaster/55512345?classType=REGULAR => https://www.walmart.com/ip/55512345
  https://www.aliexpress.com/item/1005001.html?gatewayAdapt=x => https://www.aliexpress.com/item/1005001.html
  https://www.target.com/p/red-toaster/-/A-8123#lnk=sametab => https://www.target.com/p/-/A-8123
  https://mugs.example/collections/new/products/tall?variant=41&pr_seq=uniform => https://mugs.example/products/tall?variant=41
  https://mugs.example/fr-ca/collections/new/products/tall => https://mugs.example/fr-ca/products/tall
  /collections/new/products/tall => /products/tall
  https://mugs.example/collections/new?page=2 => https://mugs.example/collections/new?page=2
  https://shop.example/dp/B0ABCDE123/red => https://shop.example/dp/B0ABCDE123/red
  https://notebay.com/itm/red/12 => https://notebay.com/itm/red/12`),
)('%s is %s, and stays so', (address, expected) => {
  expect(canonicalUrl(cleanUrl(address))).toBe(expected);
  expect(canonicalUrl(cleanUrl(expected))).toBe(expected);
});

test('a very long address takes linear time', () => {
  const url = `/${'a'.repeat(200_000)}`;
  expect(canonicalUrl(`${url}?pr_seq=1`)).toBe(url);
}, 2000);
