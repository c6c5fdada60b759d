/** Scores each amount that a page shows by how much it looks like the price of the page's subject. */
import { PRICE_NOUN } from '../../clean/price-words.ts';
import * as named from './element-names.ts';
import { shapeOf } from './elements.ts';
import type { LabelledPrice } from './labels.ts';
import type { Layout } from './layout.ts';
import { gapBetween } from './page-text.ts';
import { pricesOn, type SeenPrice } from './prices.ts';
import { withRoles } from './roles.ts';
import { isAlone, isInSentence } from './sentence.ts';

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

  inCard: -5,
  amongOtherProducts: -3,
  inFrame: -3,
  hidden: -2,
  inSentence: -2,
  amidOtherWords: -2,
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
const [TOUCHING, CLOSE, WITHIN_REACH] = [1, 400, 2000];

/** Only so many on either side of the title are weighed, so that a page of prices costs no more than its length. */
const MAX_PRICES = 100;

/** The best first. */
export function rankedPrices(layout: Layout): RankedPrice[] {
  const all = pricesOn(layout.page);
  const middle = all.filter(({ end }) => end < (layout.title?.start ?? 0)).length;
  const prices = withRoles(all.slice(Math.max(middle - MAX_PRICES, 0), middle + MAX_PRICES), layout);
  const comparedWithOthers = comparisonOf(prices, layout);
  return prices
    .map((price) => {
      const findings: Findings = { ...ownFindings(price, layout), ...comparedWithOthers(price) };
      const signals = (Object.keys(WEIGHTS) as Signal[]).filter(
        (signal) => findings[signal] || signal === price.role,
      );
      return { ...price, signals, score: signals.reduce((sum, signal) => sum + WEIGHTS[signal], 0) };
    })
    .sort((a, b) => b.score - a.score);
}

type Findings = Partial<Record<Signal, boolean>>;

function ownFindings(price: LabelledPrice, layout: Layout): Findings {
  const { text, title, regions } = layout;
  const region = regions.of(price.element);
  const calledPrice = named.PRICE.test(price.names) || PRICE_NOUN.test(price.label);
  const standsAlone = isAlone(price, text);
  const distance = title ? gapBetween(price, title) : Number.POSITIVE_INFINITY;
  return {
    closeToTitle: distance <= CLOSE,
    withinReachOfTitle: distance <= WITHIN_REACH,
    calledPrice,
    calledCurrent: price.isCalledCurrent && !price.isCalledFormer,
    standsAlone,
    amidOtherWords: !(standsAlone || calledPrice || price.isCalledCurrent) && distance > TOUCHING,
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

/** "First" and "nearest" count only among the amounts that nothing speaks against. */
function comparisonOf(prices: readonly LabelledPrice[], layout: Layout): (price: LabelledPrice) => Findings {
  const { title, regions, buttons } = layout;
  const own = prices.filter(
    (price) => regions.isOwn(price.element) && !isInSentence(price, layout) && !named.ASIDE.test(price.names),
  );
  const role = own.some((price) => price.role === 'price') ? 'price' : 'rate';
  const likely = own.filter((price) => price.role === role);
  const below =
    title && likely.find(({ start }) => start >= title.start && start <= title.end + WITHIN_REACH);
  const first = below ?? likely.find((price) => title && gapBetween(price, title) <= TOUCHING);
  const levelsOf = ({ element }: SeenPrice) => regions.of(element).levels;
  const fewestLevels = Math.min(...likely.map(levelsOf));
  const button = buttons.find(({ start }) => start >= (title?.start ?? 0)) ?? buttons.at(-1);
  const toButton = (price: SeenPrice) => (button ? gapBetween(price, button) : Number.POSITIVE_INFINITY);
  const byButton = likely
    .filter((price) => toButton(price) <= CLOSE)
    .sort((a, b) => toButton(a) - toButton(b));
  const amountsByShape = new Map<string, Set<string>>();
  for (const { element, amount } of prices) {
    const shape = shapeOf(element, 5);
    amountsByShape.set(shape, (amountsByShape.get(shape) ?? new Set<string>()).add(amount));
  }
  return (price) => ({
    firstAfterTitle: price === first,
    inTitlesBlock: title && levelsOf(price) <= fewestLevels,
    closeToBuyButton: byButton.includes(price),
    nearestToBuyButton: price === byButton[0],
    repeated:
      likely.includes(price) &&
      likely.some((other) => other.amount === price.amount && gapBetween(other, price) > TOUCHING),
    oneOfMany: (amountsByShape.get(shapeOf(price.element, 5))?.size ?? 0) > 2,
  });
}
