import type { Element } from 'domhandler';
import { PRICE_NOUN } from '../../clean/price-words.ts';
import { cleanText } from '../../clean/text.ts';
import { foldCase } from '../../clean/words.ts';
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

/** What a page's OpenGraph and Twitter tags say of it, as a product. */
export function openGraphOn(page: Page): Thing {
  const tags = new Map<string, string>();
  const metas = page.select('meta[content]');
  for (const { attribs } of metas) {
    const name = (attribs.property ?? attribs.name ?? '').toLowerCase();
    const [tag, content] = [name.replace(PREFIX, ''), cleanText(attribs.content ?? '')];
    // Shops with no sale on leave a zero in its tag.
    if (tag !== name && /[^0.,]/.test(content) && !tags.has(tag)) tags.set(tag, content);
  }
  for (const [tag, content] of twitterTags(metas)) if (!tags.has(tag)) tags.set(tag, content);
  const product = new Thing(['product']);
  for (const [property, names] of Object.entries(TAGS)) {
    const content = names.map((name) => tags.get(name)).find(Boolean);
    if (content) product.add(property, () => (content === 'oos' ? 'OutOfStock' : content));
  }
  return product;
}

/** A Twitter card has two values, each under a label of the page's choosing. */
function twitterTags(metas: readonly Element[]): [tag: string, content: string][] {
  const contentOf = (name: string) =>
    metas.find(({ attribs }) => (attribs.name ?? attribs.property) === `twitter:${name}`)?.attribs.content ??
    '';
  return [1, 2].flatMap((slot): [string, string][] =>
    PRICE_NOUN.test(foldCase(contentOf(`label${slot}`)))
      ? [['price:amount', cleanText(contentOf(`data${slot}`))]]
      : [],
  );
}
