import type { Element } from 'domhandler';
import { isProductAddress } from '../address-kinds.ts';
import type { Product } from '../markup/product.ts';
import { headingsOf, saysOnRequest, saysSoldOut } from '../notices.ts';
import type { Page } from '../page.ts';
import { choiceOf } from '../product/choices.ts';
import { lineageOf } from '../product/elements.ts';
import { likenessTo } from '../product/likeness.ts';
import type { MainProduct } from '../product/main-product.ts';
import { textOf } from '../product/page-text.ts';
import { platformPartsOn } from '../product/platforms.ts';
import { pricesOn } from '../product/prices.ts';
import { isSame } from '../product/verdict.ts';
import { cardsOn } from './find-cards.ts';
import { type ReadCard, readCards } from './read-cards.ts';

/** For a page with no price of its own: it gets neither the price nor the stock of a product that it recommends. */
export function withoutOthersTerms(main: MainProduct, page: Page, markup: readonly Product[]): MainProduct {
  const { price, regular_price: _, currency: __, in_stock: ___, ...rest } = main.product ?? {};
  const marked = markup.length === 1 ? markup[0] : undefined;
  if (price ? isSame(marked?.price, price) || !isOnlyOthers(price, rest.name ?? '', page) : marked)
    return main;
  const name = rest.name ?? headingsOf(page).heading;
  const blocks = new Set(cardsOn(page).map(({ element }) => element));
  const isOfOthers = (element: Element) => lineageOf(element).some((one) => blocks.has(one));
  if (main.isUnsure || !(name || price)) return main;
  if (blocks.size > 0 && saysSoldOut(page, isOfOthers))
    return { product: { ...rest, name, in_stock: false } };
  if (saysOnRequest(page)) return { product: { ...rest, name } };
  return price ? { product: rest, isUnsure: true } : main;
}

function isOnlyOthers(price: string, name: string, page: Page): boolean {
  const shown = pricesOn(page).filter(({ amount }) => isSame(amount, price));
  const isPlatforms = (one: Element) => platformPartsOn(page).get(one) === 'price' && 'id' in one.attribs;
  if (
    shown.some(({ element }) => lineageOf(element).some(isPlatforms) || choiceOf(element, page) === 'chosen')
  )
    return false;
  const holding = cardsOn(page).filter(({ prices }) => prices.some(({ amount }) => isSame(amount, price)));
  const others = readCards(holding, page).filter((card) => isOfAnother(card, name, page));
  const theirs = new Set(others.flatMap(({ prices }) => prices));
  return shown.length > 0 && shown.every((one) => theirs.has(one));
}

/** The product's own block has links too, such as to the terms of delivery, but is not named by one. */
function isOfAnother({ element, links, prices, product }: ReadCard, name: string, page: Page): boolean {
  const text = textOf(page);
  const isNamedFirst = links.some((link) => text.spanOf(link.element).start <= (prices[0]?.start ?? 0));
  const isLinked = links.some((link) => text.read(text.spanOf(link.element)).includes(product.name ?? ''));
  const isCardLike = isProductAddress(links[0].url) || /^(?:li|a)$/.test(element.name) || links[0].weight > 2;
  const isAboutThis =
    likenessTo(name)(product.name ?? '') === 1 || text.read(text.spanOf(element)).includes(name);
  const isMarked = /product$/i.test(element.attribs.itemtype ?? '');
  return (isMarked || (isNamedFirst && isLinked && isCardLike)) && !isAboutThis;
}
