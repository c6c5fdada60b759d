import { cleanText } from '../../clean/text.ts';
import type { Page } from '../page.ts';
import { Thing } from './thing.ts';

/** Each schema.org property, and the tags that give it, best first. */
const TAGS = {
  name: ['title'],
  url: ['url'],
  sku: ['retailer_item_id', 'sku', 'retailer_part_no'],
  gtin: ['gtin', 'ean', 'upc', 'isbn'],
  brand: ['brand'],
  category: ['category'],
  price: ['sale_price:amount', 'price:amount'],
  listPrice: ['original_price:amount', 'price:standard_amount', 'price:amount'],
  priceCurrency: ['sale_price:currency', 'price:currency'],
  availability: ['availability'],
};
const PREFIX = /^(?:og:product|og|product):/;

/** What a page's OpenGraph tags say of it, as a product. */
export function openGraphOn(page: Page): Thing {
  const tags = new Map<string, string>();
  for (const { attribs } of page.select('meta[content]')) {
    const name = (attribs.property ?? attribs.name ?? '').toLowerCase();
    const [tag, content] = [name.replace(PREFIX, ''), cleanText(attribs.content ?? '')];
    // Shops with no sale on leave a zero in its tag.
    if (tag !== name && /[^0.,]/.test(content) && !tags.has(tag)) tags.set(tag, content);
  }
  const product = new Thing(['product']);
  for (const [property, names] of Object.entries(TAGS)) {
    const content = names.map((name) => tags.get(name)).find(Boolean);
    if (content) product.add(property, () => (content === 'oos' ? 'OutOfStock' : content));
  }
  return product;
}
