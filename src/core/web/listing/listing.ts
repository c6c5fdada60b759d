import { foldCase } from '../../clean/words.ts';
import { groupedBy } from '../../grouped-by.ts';
import { itemAddressOf } from '../item-address.ts';
import { merged, type Product } from '../markup/product.ts';
import type { Page } from '../page.ts';
import { perPage } from '../product/per-page.ts';
import { isSame } from '../product/verdict.ts';
import { cardsOn } from './find-cards.ts';
import { gridsAmong } from './grids.ts';
import { isPlainlyProduct, looksLikeListing } from './is-listing.ts';
import { nextLinkOn } from './next-link.ts';
import { type ReadCard, readCards } from './read-cards.ts';

export interface Listing {
  products: Product[];
  next: string | undefined;
}

/** Undefined unless the page is a listing. `markup` is what `productsOn` gives for it. */
export function listingOn(page: Page, markup: readonly Product[], wasListing?: boolean): Listing | undefined {
  if (!wasListing && isPlainlyProduct(page, markup)) return undefined;
  const all = readCards(cardsOn(page), page);
  const grids = gridsAmong(all, page);
  if (grids.cards.length === 0 && markup.length < 2) return undefined;
  const urls = [...all.map(({ product }) => product), ...markup].flatMap(({ url }) => url ?? []);
  const next = nextLinkOn(page, urls);
  if (!looksLikeListing(page, { ...grids, markup, next, wasListing })) return undefined;
  return { products: joined(grids.cards, all, markup), next };
}

const pricedCardsOn = perPage(
  (page) =>
    new Set(cardsOn(page).flatMap(({ links, prices }) => (prices.length > 0 ? links[0].identity : []))),
);

/** Whether the card of the product at an address shows any amount of money. */
export const showsAmountFor = (page: Page, url: unknown) =>
  typeof url === 'string' && pricedCardsOn(page).has(itemAddressOf(url));

/** Each product once, from its card and its markup. Markup of a card that is outside the listing is left out. */
function joined(
  listed: readonly ReadCard[],
  all: readonly ReadCard[],
  markup: readonly Product[],
): Product[] {
  const byIdentity = groupedBy(listed, ({ links }) => links[0].identity);
  const byName = groupedBy(listed, ({ product }) => foldCase(product.name ?? ''));
  const shown = new Set(all.map(({ links }) => links[0].identity));
  const described = new Map<string, Product[]>();
  const unshown: Product[] = [];
  for (const product of markup) {
    const identity = product.url && itemAddressOf(product.url);
    const namesakes = byName.get(foldCase(product.name ?? ''));
    const [card] =
      (identity ? byIdentity.get(identity) : undefined) ?? (namesakes?.length === 1 ? namesakes : []);
    const key = card?.links[0].identity;
    if (key) described.set(key, [...(described.get(key) ?? []), product]);
    else if (markup.length > 1 && (listed.length === 0 || !shown.has(identity ?? ''))) unshown.push(product);
  }
  const products = [...byIdentity].flatMap(([identity, cards]) => {
    const card = cards.findLast(({ product }) => product.price) ?? cards[0];
    const marked = described.get(identity) ?? [];
    if (!card || marked.length > 1) return marked;
    return marked[0] ? withMarkup(card, marked[0]) : card.product;
  });
  return [...products, ...unshown];
}

/** Markup is the more exact, unless the card shows another price or says that the product is sold out. */
function withMarkup({ product, current }: ReadCard, marked: Product): Product {
  const isConverted = marked.currency !== undefined && marked.currency !== product.currency;
  const isStale = product.price && !isConverted && !current.some((amount) => isSame(amount, marked.price));
  const terms = isStale || !marked.price ? { price: product.price, currency: marked.currency } : {};
  return merged([{ ...terms, ...(product.in_stock === false && { in_stock: false }) }, marked, product]);
}
