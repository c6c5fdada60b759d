import { type Element, isTag } from 'domhandler';
import { existsOne } from 'domutils';
import { groupedBy } from '../../grouped-by.ts';
import { merged, type Product } from '../markup/product.ts';
import type { Page } from '../page.ts';
import { hides } from '../product/appearance.ts';
import * as named from '../product/element-names.ts';
import { lineageOf } from '../product/elements.ts';
import type { LabelledPrice } from '../product/labels.ts';
import { layoutOf } from '../product/layout.ts';
import { namesOf } from '../product/names.ts';
import { type PageText, type Span, textOf } from '../product/page-text.ts';
import { withRoles } from '../product/roles.ts';
import { isSoldOutBadge } from '../product/sold-out.ts';
import { nameOf, runsIn } from './card-name.ts';
import type { Card } from './find-cards.ts';
import { SOLD_OUT } from './words.ts';

export interface ReadCard extends Card {
  product: Product;
  /** The amounts on it that may be charged now. */
  current: string[];
}

const MAX_PRICES = 12;
const MAX_STATEMENT_LENGTH = 40;
/** Words that so many cards have are the theme's. */
const COMMON = 3;

/** The cards that have a name. */
export function readCards(cards: readonly Card[], page: Page): ReadCard[] {
  const text = textOf(page);
  const cardsWith = groupedBy(
    cards.flatMap(({ element }) => [...new Set(runsIn(element, text).map((run) => run.text))]),
    (words) => words,
  );
  const isCommon = (words: string) =>
    (cardsWith.get(words)?.length ?? 0) >= Math.max(Math.min(COMMON, cards.length), 2);
  const titled = cards.flatMap((card) => {
    const name = nameOf(card, text, isCommon);
    return name ? { card, name, hasSoldOutBadge: hasSoldOutBadge(card, name, page) } : [];
  });
  const grids = [...groupedBy(titled, ({ card }) => card.place).values()];
  // Some themes give every card the badge, and leave it to a style sheet and a class to show it.
  const badged = new Set(
    grids.filter((grid) => grid.length >= COMMON && grid.every((one) => one.hasSoldOutBadge)).flat(),
  );

  const isToldByClass = cards.some(isNamedSoldOut);

  return titled.map((one) => {
    const { card, name } = one;
    // A name, such as "Club chair", is the card's title and no label of its price.
    const title = { ...name, element: card.element };
    const prices = withRoles(shownPrices(card, name, page), { ...layoutOf(page), title });
    const likely = likelyAmong(prices);
    const [price] = likely;
    const isSoldOut =
      isNamedSoldOut(card) ||
      (one.hasSoldOutBadge && (!badged.has(one) || !price || hasDisabledButton(card)));
    const product = {
      name: name.name,
      url: card.links[0].url,
      price: price?.amount,
      regular_price: price && regularPriceOf(price, prices, text),
      currency: price?.currency,
      in_stock: isSoldOut ? false : price && (!one.hasSoldOutBadge || isToldByClass || undefined),
    };
    return { ...card, product: merged([product]), current: likely.map(({ amount }) => amount) };
  });
}

const isHiddenIn = (card: Card, element: Element, page: Page) => {
  const lineage = lineageOf(element, 6);
  return lineage
    .slice(0, lineage.includes(card.element) ? lineage.indexOf(card.element) : undefined)
    .some((one) => hides(one, page));
};

const shownPrices = (card: Card, name: Span, page: Page) =>
  card.prices
    .filter(
      ({ start, end, element }) =>
        (start >= name.end || end <= name.start) && !isHiddenIn(card, element, page),
    )
    .slice(0, MAX_PRICES);

/** The likeliest first. What is sold by weight has only a rate. */
function likelyAmong(prices: readonly LabelledPrice[]): LabelledPrice[] {
  const scoreOf = ({ names, hasSign, isCalledCurrent, isCalledFormer }: LabelledPrice) =>
    2 * Number(hasSign) +
    2 * Number(named.PRICE.test(names)) +
    Number(isCalledCurrent && !isCalledFormer) -
    Number(named.ASIDE.test(names));
  // A wrapper may be named for all that it can hold, as `price-and-shipping` is.
  const isAside = ([inner = '', ...outer]: string[]) =>
    named.ASIDE.test(inner) || (!named.PRICE.test(inner) && named.ASIDE.test(outer.join(' ')));
  const own = prices.filter(({ names }) => !isAside(names.split(' | ')));
  const plain = own.filter(({ role }) => role === 'price');
  return (plain.length > 0 ? plain : own.filter(({ role }) => role === 'rate')).sort(
    (a, b) => scoreOf(b) - scoreOf(a),
  );
}

/** A higher amount with nothing between it and the price is struck through by a style sheet. A range has a dash. */
function regularPriceOf(
  price: LabelledPrice,
  prices: readonly LabelledPrice[],
  text: PageText,
): string | undefined {
  const isBeside = ({ start, end }: Span) =>
    !text.read({ start: Math.min(end, price.end), end: Math.max(start, price.start) });
  return prices.find(
    (other) =>
      (other.role === 'former' || (other.role === 'higher' && isBeside(other))) &&
      other.currency === price.currency &&
      Number(other.amount) > Number(price.amount),
  )?.amount;
}

function hasSoldOutBadge(card: Card, name: Span, page: Page): boolean {
  return runsIn(card.element, textOf(page)).some(({ text: words, element, start, end }) => {
    if (words.length > MAX_STATEMENT_LENGTH || (start >= name.start && end <= name.end)) return false;
    const isOfOption = lineageOf(element, 3).some((one) => /\b(?:option|swatch|sizes)/.test(namesOf(one)));
    return isSoldOutBadge(words) && !isOfOption && !isHiddenIn(card, element, page);
  });
}

const hasDisabledButton = ({ element }: Card) =>
  existsOne(({ name, attribs }) => name === 'button' && 'disabled' in attribs, element.children);

/** By a class on the card, on its wrapper, or on what holds its price. */
function isNamedSoldOut({ element, prices }: Card): boolean {
  const holders = element.children.filter(isTag);
  const lineage = prices.slice(0, 1).flatMap((price) => lineageOf(price.element));
  const around = lineage.slice(0, lineage.indexOf(element));
  const wrapper = holders.length === 1 ? holders : [];
  return [element, ...wrapper, ...around].some((one) => SOLD_OUT.test(namesOf(one)));
}
