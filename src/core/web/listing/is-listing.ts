/** Whether a page with cards is a listing, or the page of a product that recommends others. */
import type { Element } from 'domhandler';
import { foldCase } from '../../clean/words.ts';
import { isLaterPage, isListingAddress, isProductAddress } from '../address-kinds.ts';
import { itemAddressOf } from '../item-address.ts';
import type { Product } from '../markup/product.ts';
import type { Page } from '../page.ts';
import { holdersOf, lineageOf, metaOn } from '../product/elements.ts';
import type { Layout } from '../product/layout.ts';
import { layoutOf } from '../product/layout.ts';
import { likenessTo } from '../product/likeness.ts';
import { namesOf } from '../product/names.ts';
import { lengthOf, type Span } from '../product/page-text.ts';
import { platformPartsOn } from '../product/platforms.ts';
import { pricesOn } from '../product/prices.ts';
import { type RankedPrice, rankedPrices } from '../product/ranking.ts';
import { isSoldOutNotice } from '../product/sold-out.ts';
import { statedTitlesOn } from '../product/title.ts';
import { isSame, SCORES } from '../product/verdict.ts';
import { BUY, FROM } from '../product/words.ts';
import { cardsOn } from './find-cards.ts';
import type { Grids } from './grids.ts';
import { isHeading } from './product-links.ts';
import { FEATURED, FILTERING, SORTING } from './words.ts';

/** A page is a listing if these add up to more than zero. */
const WEIGHTS = {
  wasListing: 4,
  hasNextPage: 3,
  laterPage: 4,
  listingAddress: 3,
  canBeSorted: 2,
  markedAsSeveral: 5,
  startsAtTitle: 1,
  mostlyCards: 1,
  manyCards: 1,

  oneCard: -4,
  marginal: -2,
  fewCards: -1,
  farFromTitle: -1,
  productAddress: -4,
  taggedAsProduct: -2,
  markedAsSubject: -5,
  ownPrice: -4,
  ownButton: -3,
  soldOut: -4,
};

/** In characters of the page's text. */
const [CLOSE, FAR] = [600, 3000];
const FILTER_REACH = 80;
const MANY = 8;

const NO_OFFER = { ownPrice: undefined, ownButton: undefined, soldOut: false };

export interface Clues extends Grids {
  markup: readonly Product[];
  next: string | undefined;
  wasListing: boolean | undefined;
}

export function looksLikeListing(
  page: Page,
  { cards, isMarginal, markup, next, wasListing }: Clues,
): boolean {
  const layout = layoutOf(page);
  const { text, title } = layout;
  const blocks = new Set(cards.map(({ element }) => element));
  const spans = [...blocks].map((block) => text.spanOf(block));
  const from = title?.end ?? 0;
  const first = spans.find(({ end }) => end > from);
  const share = spans.reduce((sum, span) => sum + lengthOf(span), 0) / (text.text.length - from);
  const [marked, another] = markup;
  // With no cards to tell them by, the prices of products that are marked up may look like the page's own.
  const offer =
    another && cards.length === 0 && showsAnyOf(markup, page)
      ? NO_OFFER
      : offerSignsOn(layout, blocks, first);
  const signs: Record<keyof typeof WEIGHTS, unknown> = {
    wasListing,
    hasNextPage: next,
    laterPage: isLaterPage(page.url),
    listingAddress: isListingAddress(page.url),
    canBeSorted: first && SORTING.test(foldCase(text.read({ start: first.start - CLOSE, end: first.start }))),
    markedAsSeveral: another && (wasListing || !(offer.ownPrice || offer.soldOut)),
    startsAtTitle: first && first.start - from < CLOSE,
    mostlyCards: share > 1 / 3,
    fewCards: cards.length < MANY && share < 1 / 10 && !another,
    farFromTitle: title && first && first.start - from > FAR,
    manyCards: cards.length >= MANY,
    oneCard: cards.length === 1 && !another,
    marginal: isMarginal,
    productAddress: isProductAddress(page.url),
    taggedAsProduct: /^(?:og:)?product(?:\.item)?$/i.test(metaOn(page, /^og:type$/) ?? ''),
    markedAsSubject: marked && !another && isSubject(marked, layout, cards),
    ...offer,
  };
  const held = Object.entries(WEIGHTS).filter(([sign]) => signs[sign as keyof typeof WEIGHTS]);
  return held.reduce((sum, [, weight]) => sum + weight, 0) > 0;
}

/** Markup with a code and a price, or the title of a platform's product page, spares most pages the search for cards. */
export function isPlainlyProduct(page: Page, [marked, another]: readonly Product[]): boolean {
  const titles = [...platformPartsOn(page).values()].filter((part) => part === 'title');
  if (titles.length === 1 && isProductAddress(page.url)) return true;
  if (!marked?.name || !marked.price || !(marked.sku ?? marked.gtin) || another) return false;
  return (
    !isListingAddress(page.url) && statedTitlesOn(page).some((title) => title.includes(marked.name ?? ''))
  );
}

function showsAnyOf(products: readonly Product[], page: Page): boolean {
  const amounts = new Set(products.map(({ price }) => Number(price)));
  return pricesOn(page)
    .slice(0, MANY)
    .some(({ amount }) => amounts.has(Number(amount)));
}

/** A category may have markup for the one product that it features. */
function isSubject({ name, url }: Product, { page, title }: Layout, cards: Clues['cards']): boolean {
  if (url && itemAddressOf(url) === itemAddressOf(page.url)) return true;
  if (url && cards.some(({ links }) => links[0].identity === itemAddressOf(url))) return false;
  const titles = [title?.name ?? [], statedTitlesOn(page)].flat();
  return !name || titles.length === 0 || titles.some((one) => likenessTo(name)(one) > 0.5);
}

/** The terms of sale that go with the page's title. */
function offerSignsOn(layout: Layout, cards: ReadonlySet<Element>, first: Span | undefined) {
  const { page, text, title, buttons } = layout;
  const from = title?.end ?? 0;
  const until = first?.start ?? Number.POSITIVE_INFINITY;
  const feature = featureOn(layout, cards, until);
  const isOutside = (blocks: ReadonlySet<Element>, { start }: Span) => {
    const run = text.runAt(start);
    return run && !lineageOf(run.element).some((one) => blocks.has(one) || one === feature);
  };
  const isOwn = (span: Span) => span.start < until && isOutside(cards, span);
  // A few cards, as of a product's other colours, may come before its price and its button.
  const anyCards = new Set(cardsOn(page).map(({ element }) => element));
  const button = buttons.find((one) => isOwn(one) || (cards.size < MANY && isOutside(anyCards, one)));
  const isOfFilter = ({ start }: Span) => {
    const before = foldCase(text.read({ start: start - FILTER_REACH, end: start }));
    return FILTERING.test(before) || /(?:^|[^\d.,])0(?:[.,]00)?\P{L}{0,6}$/u.test(before);
  };
  // "Everything from $12" repeats the price of a card.
  const isOfBanner = ({ label, amount }: RankedPrice) =>
    FROM.test(label) && pricesOn(page).some((one) => isSame(one.amount, amount) && !isOutside(cards, one));
  const price = rankedPrices(layout).find(
    (one) =>
      one.score >= SCORES.sure &&
      (button ? isOwn(one) || isOutside(anyCards, one) : isOwn(one) && !isOfFilter(one) && !isOfBanner(one)),
  );
  const statements = text.runs.filter((run) => run.start >= from && run.start < from + FAR && isOwn(run));
  return { ownPrice: price, ownButton: button, soldOut: !price && statements.some(isSoldOutNotice) };
}

/**
 * The block of a featured product that links nowhere. It has a heading of its own, and the listing goes on below it,
 * whereas a product's recommendations have a heading too.
 */
function featureOn({ text, title }: Layout, cards: ReadonlySet<Element>, until: number): Element | undefined {
  if (title?.element.name !== 'h1') return undefined;
  const holding = holdersOf([...cards]);
  const headings = [...text.spans].filter(
    ([one, { start }]) => isHeading(one) && start >= title.end && start < until,
  );
  const blocks = headings.map(([heading]) =>
    lineageOf(heading).findLast((one) => text.spanOf(one).start >= title.end && !holding.has(one)),
  );
  const last = blocks.at(-1);
  const isNamed = (block: Element | undefined) => block && FEATURED.test(namesOf(block));
  return (
    blocks.find(isNamed) ??
    (last && !isHeading(last) && !BUY.test(foldCase(text.read(headings.at(-1)?.[1] ?? title)))
      ? last
      : undefined)
  );
}
