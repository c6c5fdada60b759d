/** Scores each amount that a page shows by how much it looks like the price of the page's subject. */
import { PRICE_NOUN } from '../../clean/price-words.ts';
import * as named from './element-names.ts';
import { lineageOf } from './elements.ts';
import type { Layout } from './layout.ts';
import { gapBetween, type PageText } from './page-text.ts';
import { pricesOn, type SeenPrice } from './prices.ts';
import { type LabelledPrice, withRoles } from './roles.ts';

export const WEIGHTS = {
  closeToTitle: 1,
  withinReachOfTitle: 1,
  firstAfterTitle: 2,
  inTitlesBlock: 1,
  besideBuyButton: 2,
  calledPrice: 1,
  calledCurrent: 1,
  standsAlone: 1,
  markedByPlatform: 3,

  inCard: -5,
  amongOtherProducts: -3,
  inFrame: -3,
  hidden: -2,
  inSentence: -2,
  oneOfMany: -2,
  noSign: -1,
  namedAside: -2,

  former: -6,
  aside: -6,
  net: -4,
  conditional: -4,
  rate: -2,
  higher: -2,
};

export type Signal = keyof typeof WEIGHTS;

export interface RankedPrice extends LabelledPrice {
  signals: Signal[];
  score: number;
}

/** Distances, in characters of the page's text. */
const [CLOSE, WITHIN_REACH] = [400, 2000];
const SENTENCE_LENGTH = 80;
/** Only so many on either side of the title are weighed, so that a page of prices costs no more than its length. */
const MAX_PRICES = 100;

/** The best first. */
export function rankedPrices(layout: Layout): RankedPrice[] {
  const { page, text, title, regions, buttons } = layout;
  const all = pricesOn(page);
  const middle = all.filter(({ end }) => end < (title?.start ?? 0)).length;
  const prices = withRoles(all.slice(Math.max(middle - MAX_PRICES, 0), middle + MAX_PRICES), page);
  const likely = prices.filter(
    (price) =>
      /price|rate/.test(price.role) &&
      regions.isOwn(price.element) &&
      !isInSentence(price, text) &&
      !named.ASIDE.test(price.names),
  );
  const plain = likely.some(({ role }) => role === 'price')
    ? likely.filter(({ role }) => role === 'price')
    : likely;
  const first = title && plain.find(({ start }) => start >= title.start);
  const levels = Math.min(...plain.map(({ element }) => regions.of(element).levels));
  const button = buttons.find(({ start }) => start >= (title?.start ?? 0)) ?? buttons.at(-1);
  const besideButton = button && plain.filter((price) => gapBetween(price, button) <= CLOSE);
  const amountsByPlace = new Map<string, Set<string>>();
  for (const price of prices)
    amountsByPlace.set(
      placeOf(price),
      (amountsByPlace.get(placeOf(price)) ?? new Set<string>()).add(price.amount),
    );

  const signalsOf = (price: LabelledPrice): Partial<Record<Signal, boolean>> => {
    const region = regions.of(price.element);
    const distance = title ? gapBetween(price, title) : Number.POSITIVE_INFINITY;
    return {
      closeToTitle: distance <= CLOSE,
      withinReachOfTitle: distance <= WITHIN_REACH,
      firstAfterTitle: price === first,
      inTitlesBlock: title && region.levels <= levels,
      besideBuyButton: besideButton?.includes(price),
      calledPrice: named.PRICE.test(price.names) || PRICE_NOUN.test(price.label),
      calledCurrent: price.isCalledCurrent && !price.isCalledFormer,
      standsAlone:
        (text.runAt(price.start)?.start ?? 0) === price.start && text.runAt(price.end - 1)?.end === price.end,
      markedByPlatform: price.isMarkedByPlatform,
      inCard: region.isCard,
      amongOtherProducts: region.isAmongOthers,
      inFrame: region.isFrame,
      hidden: region.isHidden,
      inSentence: isInSentence(price, text),
      oneOfMany: (amountsByPlace.get(placeOf(price))?.size ?? 0) > 2,
      noSign: !price.hasSign,
      namedAside: named.ASIDE.test(price.names),
      [price.role]: price.role !== 'price',
    };
  };
  return prices
    .map((price) => {
      const signals = Object.entries(signalsOf(price)).flatMap(([signal, holds]) =>
        holds ? (signal as Signal) : [],
      );
      return { ...price, signals, score: signals.reduce((sum, signal) => sum + WEIGHTS[signal], 0) };
    })
    .sort((a, b) => b.score - a.score);
}

function isInSentence({ start, end }: SeenPrice, text: PageText): boolean {
  return (
    (text.runAt(end - 1)?.end ?? end) - end + start - (text.runAt(start)?.start ?? start) >
    SENTENCE_LENGTH / 2
  );
}

/** The same for amounts that one template printed. */
function placeOf({ element }: SeenPrice): string {
  return lineageOf(element, 5)
    .map(({ name, attribs }) => `${name}.${attribs.class?.slice(0, 100) ?? ''}`)
    .join(' ');
}
