import type { Element } from 'domhandler';
import type { Product } from '../markup/product.ts';
import { saysSoldOut } from '../notices.ts';
import type { Page } from '../page.ts';
import { lineageOf } from '../product/elements.ts';
import { likenessTo } from '../product/likeness.ts';
import type { MainProduct } from '../product/main-product.ts';
import { textOf } from '../product/page-text.ts';
import { pricesOn } from '../product/prices.ts';
import { isSame } from '../product/verdict.ts';
import { isProductAddress } from './addresses.ts';
import { cardsOn } from './find-cards.ts';
import { type ReadCard, readCards } from './read-cards.ts';

/** A product that has lost its price must not get that of the one product which its page recommends. */
export function withoutOthersPrice(main: MainProduct, page: Page, markup: readonly Product[]): MainProduct {
  const { price, regular_price: _, currency: __, in_stock: ___, ...rest } = main.product ?? {};
  if (!price || (markup.length === 1 && isSame(markup[0]?.price, price))) return main;
  const shown = pricesOn(page).filter(({ amount }) => isSame(amount, price));
  const holding = cardsOn(page).filter(({ prices }) => prices.some(({ amount }) => isSame(amount, price)));
  const others = readCards(holding, page).filter((card) => isOfAnother(card, rest.name ?? '', page));
  const theirs = new Set(others.flatMap(({ prices }) => prices));
  if (shown.length === 0 || !shown.every((one) => theirs.has(one))) return main;
  const blocks = new Set(cardsOn(page).map(({ element }) => element));
  const isOfOthers = (element: Element) => lineageOf(element).some((one) => blocks.has(one));
  return saysSoldOut(page, isOfOthers)
    ? { product: { ...rest, in_stock: false } }
    : { product: rest, isUnsure: true };
}

/** The product's own block has links too, such as to the terms of delivery, but is not named by one. */
function isOfAnother({ element, links, prices, product }: ReadCard, name: string, page: Page): boolean {
  const text = textOf(page);
  const isNamedFirst = links.some((link) => text.spanOf(link.element).start <= (prices[0]?.start ?? 0));
  const isLinked = links.some((link) => text.read(text.spanOf(link.element)).includes(product.name ?? ''));
  const isCardLike = isProductAddress(links[0].url) || /^(?:li|a)$/.test(element.name) || links[0].weight > 2;
  const isAboutThis =
    likenessTo(name)(product.name ?? '') === 1 || text.read(text.spanOf(element)).includes(name);
  return isNamedFirst && isLinked && isCardLike && !isAboutThis;
}
