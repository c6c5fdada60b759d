/** Scores each amount that a page shows by how much it looks like the price of the page's subject. */

import { CURRENT, PRICE_NOUN } from '../../clean/price-words.ts';
import { foldCase } from '../../clean/words.ts';
import { onRequestNoticeOn } from '../notices.ts';
import { choiceOf } from './choices.ts';
import * as named from './element-names.ts';
import { lineageOf, shapeOf } from './elements.ts';
import { isUnqualified, type LabelledPrice, NEAR } from './labels.ts';
import type { Layout } from './layout.ts';
import { gapBetween, type Span } from './page-text.ts';
import { perPage } from './per-page.ts';
import { lastWords } from './phrases.ts';
import { pricesOn, type SeenPrice } from './prices.ts';
import { withRoles } from './roles.ts';
import { isAlone, isInSentence } from './sentence.ts';
import { isSoldOutNotice } from './sold-out.ts';
import { COSTS, FROM } from './words.ts';

export const WEIGHTS = {
  closeToTitle: 1,
  withinReachOfTitle: 1,
  firstAfterTitle: 3,
  inTitlesBlock: 1,
  closeToBuyButton: 1,
  nearestToBuyButton: 1,
  calledPrice: 1,
  calledCurrent: 1,
  standsAlone: 1,
  repeated: 1,
  markedByPlatform: 3,
  onlyAmount: 2,

  inCard: -5,
  amongOtherProducts: -3,
  inFrame: -3,
  hidden: -2,
  inSentence: -2,
  amidOtherWords: -2,
  oneOfMany: -2,
  noSign: -1,
  namedAside: -2,
  notChosen: -3,
  remarkBelowButton: -3,
  inPlaceOfPrice: -6,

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
const [TOUCHING, CLOSE, WITHIN_REACH] = [1, 400, 2000];

/** An amount above the title that is further from it in the tree belongs to the site's header. */
const MAX_LEVELS_ABOVE = 2;

/** Only so many on either side of the title are weighed, so that a page of prices costs no more than its length. */
const MAX_PRICES = 100;

/** The best first. */
export const rankedPrices = perPage((layout: Layout): readonly RankedPrice[] => {
  const all = pricesOn(layout.page);
  const middle = all.filter(({ end }) => end < (layout.title?.start ?? 0)).length;
  const prices = withRoles(all.slice(Math.max(middle - MAX_PRICES, 0), middle + MAX_PRICES), layout);
  const found = findingsOf(prices, layout);
  const comparedWithOthers = comparisonOf(found, layout);
  return [...found]
    .map(([price, own]) => {
      const findings: Findings = { ...own, ...comparedWithOthers(price) };
      const signals = (Object.keys(WEIGHTS) as Signal[]).filter(
        (signal) => findings[signal] || signal === price.role,
      );
      return { ...price, signals, score: signals.reduce((sum, signal) => sum + WEIGHTS[signal], 0) };
    })
    .sort((a, b) => b.score - a.score);
});

type Findings = Partial<Record<Signal, boolean>>;

const AGAINST = [
  'inCard',
  'amongOtherProducts',
  'inFrame',
  'hidden',
  'inSentence',
  'namedAside',
  'notChosen',
  'inPlaceOfPrice',
] as const;
const isUnopposed = (findings: Findings) => !AGAINST.some((signal) => findings[signal]);

function findingsOf(prices: readonly LabelledPrice[], layout: Layout): Map<LabelledPrice, Findings> {
  const found = new Map(prices.map((price) => [price, ownFindings(price, layout)]));
  const [first] = [...found].find(([{ role }, findings]) => role === 'price' && isUnopposed(findings)) ?? [];
  const notice = onRequestNoticeOn(layout.page);
  const soldOut = soldOutNoticeOn(layout);
  const others = Math.min(notice?.end ?? Number.POSITIVE_INFINITY, headingAfter(soldOut, layout));
  for (const [price, findings] of found) {
    // What follows "Price on request" is another thing's price, unless the product has shown one before it.
    const follows =
      first &&
      first.start > others &&
      price.start > others &&
      !(price.followsWords && PRICE_NOUN.test(lastWords(price.label, 1)));
    // After "Sold out", an amount with words of its own that do not call it the price is some other offer's.
    const isOtherOffer =
      soldOut &&
      price.start > soldOut.end + 1 &&
      price.followsWords &&
      !foldCase(layout.title?.name ?? '').includes(lastWords(price.label, 1)) &&
      ![PRICE_NOUN, CURRENT].some((list) => list.test(price.label)) &&
      !FROM.test(price.label.split(' ')[0] ?? '');
    findings.inPlaceOfPrice = follows || isOtherOffer || (notice && price.isCalledFormer);
    const [button] = layout.buttons;
    findings.remarkBelowButton =
      findings.amidOtherWords && price.followsWords && button && price.start > button.end + 1;
    // A small shop may state its only price in a sentence.
    if (!first && layout.buttons.length > 0 && COSTS.test(price.label))
      findings.inSentence = findings.amidOtherWords = false;
  }
  return found;
}

/** "Sold out" just below the title, on a page with no working button. */
function soldOutNoticeOn({ text, title, buttons }: Layout): Span | undefined {
  if (!title || buttons.some(({ state }) => state === 'enabled')) return undefined;
  return text.runs.find(
    (run) => run.start > title.end && run.start < title.end + CLOSE && isSoldOutNotice(run),
  );
}

/** Where the first heading starts that follows a notice. */
function headingAfter(notice: Span | undefined, { page, text }: Layout): number {
  const starts = ['h2', 'h3', 'h4'].flatMap((tag) =>
    notice ? page.select(tag).map((one) => text.spanOf(one)) : [],
  );
  // A heading may itself be the price.
  const isTitled = (span: Span) => notice && span.start > notice.end && !/\d/.test(text.read(span));
  return starts
    .filter(isTitled)
    .reduce((least, { start }) => Math.min(least, start), Number.POSITIVE_INFINITY);
}

function ownFindings(price: LabelledPrice, layout: Layout): Findings {
  const { text, title, regions } = layout;
  const region = regions.of(price.element);
  const calledPrice = named.PRICE.test(price.names) || PRICE_NOUN.test(price.label);
  const choice = choiceOf(price.element, layout.page);
  const standsAlone = isAlone(price, text);
  const distance = title ? gapBetween(price, title) : Number.POSITIVE_INFINITY;
  return {
    closeToTitle: distance <= CLOSE,
    withinReachOfTitle: distance <= WITHIN_REACH,
    calledPrice,
    calledCurrent: price.isCalledCurrent && !price.isCalledFormer,
    standsAlone,
    amidOtherWords:
      !(standsAlone || calledPrice || price.isCalledCurrent || choice === 'chosen') && distance > TOUCHING,
    notChosen: choice === 'not chosen',
    markedByPlatform: price.isMarkedByPlatform,
    inCard: region.isCard,
    amongOtherProducts: region.isAmongOthers,
    inFrame: region.isFrame,
    hidden: region.isHidden,
    inSentence: isInSentence(price, layout),
    noSign: !price.hasSign,
    namedAside: named.ASIDE.test(price.names),
  };
}

/** The first below the title, unless one just above it is more like a price. */
function firstAmong(
  likely: readonly LabelledPrice[],
  found: ReadonlyMap<LabelledPrice, Findings>,
  { buttons, regions }: Layout,
  title: Span,
): LabelledPrice | undefined {
  const isOutranked = (price: LabelledPrice) =>
    price.isCalledFormer &&
    !price.isCalledCurrent &&
    likely.some((other) => other.isLabelledCurrent && gapBetween(price, other) <= NEAR);
  const below = likely.find(
    (one) => one.start >= title.start && one.start <= title.end + WITHIN_REACH && !isOutranked(one),
  );
  const above = likely.findLast(
    (one) =>
      one.start < title.start &&
      gapBetween(one, title) <= NEAR &&
      found.get(one)?.standsAlone &&
      isUnqualified(one) &&
      !lineageOf(one.element, 3).some(({ name }) => name === 'a') &&
      regions.of(one.element).levels <= MAX_LEVELS_ABOVE,
  );
  if (!below) return above ?? likely.find((one) => gapBetween(one, title) <= TOUCHING);
  if (!above || found.get(below)?.calledPrice) return below;
  const isPastButton = buttons.some(({ start }) => start > title.end && start < below.start);
  return isPastButton || (found.get(above)?.calledPrice && !found.get(below)?.standsAlone) ? above : below;
}

/** "First" and "nearest" count only among the amounts that nothing speaks against. */
function comparisonOf(
  found: ReadonlyMap<LabelledPrice, Findings>,
  layout: Layout,
): (price: LabelledPrice) => Findings {
  const { title, regions, buttons } = layout;
  const prices = [...found.keys()];
  const unopposed = [...found].flatMap(([price, findings]) => (isUnopposed(findings) ? price : []));
  // An amount in a name, as in "$50 gift card", is the price only if none follows.
  const isFollowed = unopposed.some(
    (price) =>
      title &&
      price.role === 'price' &&
      price.start > title.end &&
      found.get(price)?.closeToTitle &&
      !found.get(price)?.amidOtherWords,
  );
  const own = unopposed.filter((price) => !(title && isFollowed && gapBetween(price, title) === 0));
  const role = own.some((price) => price.role === 'price') ? 'price' : 'rate';
  const likely = own.filter((price) => price.role === role);
  const levelsOf = ({ element }: SeenPrice) => regions.of(element).levels;
  const fewestLevels = Math.min(...likely.map(levelsOf));
  const button = buttons.find(({ start }) => start >= (title?.start ?? 0)) ?? buttons.at(-1);
  const toButton = (price: SeenPrice) => (button ? gapBetween(price, button) : Number.POSITIVE_INFINITY);
  const byButton = likely
    .filter((price) => toButton(price) <= CLOSE)
    .sort((a, b) => toButton(a) - toButton(b));
  const first = title
    ? firstAmong(likely, found, layout, title)
    : likely.find((price) => byButton.includes(price));
  const isOnly = (price: LabelledPrice) => {
    const { standsAlone, calledPrice } = found.get(price) ?? {};
    if (!title) return prices.length === 1 && calledPrice;
    if (first || !standsAlone || (price.label && !calledPrice) || !likely.includes(price)) return false;
    // After the buy button or "Sold out", it is an accessory's, on a page whose own price is missing.
    const isBetween = ({ start }: Span) => start > title.end && start < price.start;
    if (buttons.some(isBetween) || layout.text.runs.some((run) => isBetween(run) && isSoldOutNotice(run)))
      return false;
    // Beyond the cards of other products, the page has left its subject.
    const passed = prices.filter(({ start }) => start > title.end && start <= price.start);
    return (
      passed.length > 0 &&
      !passed.some((one) => found.get(one)?.inCard) &&
      likely.every(({ amount }) => amount === price.amount)
    );
  };
  const amountsByShape = new Map<string, Set<string>>();
  for (const { element, amount } of prices.filter(
    (price) => price.role !== 'aside' && price.role !== 'former',
  )) {
    const shape = shapeOf(element, 5);
    amountsByShape.set(shape, (amountsByShape.get(shape) ?? new Set<string>()).add(amount));
  }
  return (price) => ({
    firstAfterTitle: price === first,
    onlyAmount: isOnly(price),
    inTitlesBlock: title && levelsOf(price) <= fewestLevels,
    closeToBuyButton: byButton.includes(price),
    nearestToBuyButton: price === byButton[0],
    repeated:
      likely.includes(price) &&
      likely.some((other) => other.amount === price.amount && gapBetween(other, price) > TOUCHING),
    oneOfMany:
      (amountsByShape.get(shapeOf(price.element, 5))?.size ?? 0) > 2 &&
      !(likely.length === 1 && likely[0] === price),
  });
}
