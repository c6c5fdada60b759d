/** What an amount is for, by its words, its names and the amounts beside it. */
import {
  CURRENT,
  FORMER,
  INCLUDED,
  PER_MEASURE,
  PER_PERIOD,
  PRICE_NOUN,
  RANGE,
  WORTH,
} from '../../clean/price-words.ts';
import { foldCase } from '../../clean/words.ts';
import type { Page } from '../page.ts';
import * as named from './element-names.ts';
import { lineageOf } from './elements.ts';
import { namesOf } from './names.ts';
import { gapBetween, lengthOf, type PageText, textOf } from './page-text.ts';
import { platformPartsOn } from './platforms.ts';
import type { SeenPrice } from './prices.ts';
import * as words from './words.ts';

export type Role =
  /** Nothing says that it is anything but a price. */
  | 'price'
  /** Struck through, or called an earlier price beside a lower one. */
  | 'former'
  /** Right beside a lower one, with no word on why: a former price or the top of a range. */
  | 'higher'
  /** Beside the same price with tax. */
  | 'net'
  /** For a kilogram or a month, which is the only price that some things have. */
  | 'rate'
  /** For members, or with a coupon. */
  | 'conditional'
  /** A saving, a charge, an instalment or a limit. */
  | 'aside';

export interface LabelledPrice extends SeenPrice {
  role: Role;
  /** The names of the elements that hold this amount and no other. */
  names: string;
  /** The last few words before it, folded. */
  label: string;
  isCalledCurrent: boolean;
  isCalledFormer: boolean;
  isMarkedByPlatform: boolean;
}

/** Prices this many characters apart, or fewer, may be about each other. */
export const NEAR = 100;
const ADJACENT = 12;
const MAX_NEIGHBOURS = 3;
const [LEAST_TAX, MOST_TAX] = [1.02, 1.28];
/** A lower amount that is less than this share of a price is no sale price. */
const LEAST_SHARE = 0.15;

/** `prices` follow one another on the page. */
export function withRoles(prices: readonly SeenPrice[], page: Page): LabelledPrice[] {
  const text = textOf(page);
  const labelled = prices.map((price, index) => labelOf(price, neighboursIn(prices, index), page));
  return labelled.map((price, index) => {
    if (price.role !== 'price') return price;
    const others = neighboursIn(labelled, index).filter(
      (other) =>
        other.role === 'price' && other.currency === price.currency && gapBetween(price, other) <= NEAR,
    );
    return { ...price, role: roleBeside(price, others, text) };
  });
}

function neighboursIn<T extends SeenPrice>(prices: readonly T[], index: number): T[] {
  return prices
    .slice(Math.max(index - MAX_NEIGHBOURS, 0), index + MAX_NEIGHBOURS + 1)
    .filter(({ amount }) => Number(amount) !== Number(prices[index]?.amount));
}

function labelOf(price: SeenPrice, neighbours: readonly SeenPrice[], page: Page): LabelledPrice {
  const text = textOf(page);
  const lineage = lineageOf(price.element, 6);
  const own = lineage.slice(0, 4).filter((element) => {
    const span = text.spanOf(element);
    return lengthOf(span) <= NEAR && !neighbours.some((other) => gapBetween(span, other) === 0);
  });
  const names = own.map(namesOf).join(' | ');
  const label = foldCase(price.before).split(' ').slice(-4).join(' ');
  const part = lineage.map((element) => platformPartsOn(page).get(element)).find(Boolean);
  const isStruck = price.isStruck || part === 'former';
  return {
    ...price,
    names,
    label,
    role: isStruck ? 'former' : roleByWords(price, label, text),
    isCalledCurrent: named.CURRENT.test(names) || CURRENT.test(label),
    isCalledFormer: named.FORMER.test(names) || FORMER.test(label) || WORTH.test(label),
    isMarkedByPlatform: part === 'price',
  };
}

function roleByWords(price: SeenPrice, label: string, text: PageText): Role {
  const after = foldCase(price.after).replace(/^[.*,) ]+/, '');
  // Words in another element, or before a colon, may be the next amount's.
  const run = text.runAt(price.end - 1);
  const isAdded = label.endsWith('+');
  const sequel = (isAdded || (run && run.end > price.end)) && !after.endsWith(':') ? after : '';
  const leads = (vocabulary: RegExp, words: string) => words.search(vocabulary) === 0;
  const lastWords = label.split(' ').slice(-2).join(' ');

  if (
    isAdded ||
    /(?:^|[ (])[-−]$/.test(text.text.slice(Math.max(price.start - 2, 0), price.start).replace(/\s/, ' '))
  )
    return 'aside';
  if (/\d ?[x×](?: de)?$/.test(label) || /^[x×] ?\d/.test(sequel)) return 'aside';
  if (
    words.LIMIT.test(lastWords) ||
    leads(words.OFF, sequel) ||
    leads(words.DELIVERY, sequel) ||
    leads(words.INSTALMENT, sequel)
  )
    return 'aside';
  if (words.CONDITION.test(label) && !/non-?\s?member/.test(label)) return 'conditional';
  if (leads(words.CONDITION, sequel.replace(/^(?:for|fur|pour|para) /, ''))) return 'conditional';
  if (PER_PERIOD.test(after) || PER_MEASURE.test(after)) return 'rate';
  if (words.DELIVERY.test(label) && (words.FROM.test(lastWords) || !INCLUDED.test(label))) return 'aside';
  if (PRICE_NOUN.test(lastWords) || CURRENT.test(lastWords)) return 'price';
  const isSaving = words.SAVING.test(label) && !label.includes('%');
  return isSaving || words.FEE.test(lastWords) || words.INSTALMENT.test(label) ? 'aside' : 'price';
}

function roleBeside(price: LabelledPrice, others: readonly LabelledPrice[], text: PageText): Role {
  const shareOf = (other: SeenPrice) => Number(other.amount) / Number(price.amount);
  if (others.some((other) => isTaxed(price, other))) return 'net';
  const lower = others.filter(
    (other) =>
      shareOf(other) < 1 &&
      shareOf(other) > LEAST_SHARE &&
      !isTaxed(other, price) &&
      !named.ASIDE.test(other.names),
  );
  if (
    lower.some(
      (other) =>
        (price.isCalledFormer && !(other.isCalledFormer && !other.isCalledCurrent)) ||
        statesDiscount(price, other, text),
    )
  )
    return 'former';
  const isAdjacent = (other: SeenPrice) => {
    const between = foldCase(
      text.read({ start: Math.min(price.end, other.end), end: Math.max(price.start, other.start) }),
    );
    return RANGE.test(between) || (gapBetween(price, other) <= ADJACENT && !/[\p{L}(]/u.test(between));
  };
  return lower.some(isAdjacent) ? 'higher' : 'price';
}

/** The words may stand between the two amounts, so the ratio tells which they mean. */
function isTaxed(net: LabelledPrice, gross: LabelledPrice): boolean {
  const ratio = Number(gross.amount) / Number(net.amount);
  if (ratio < LEAST_TAX || ratio > MOST_TAX || gross.isCalledFormer) return false;
  return named.WITHOUT_TAX.test(net.names) || words.WITHOUT_TAX.test(`${net.label} ${foldCase(net.after)}`);
}

/** Whether a percentage close by is the step from one amount down to the other. */
function statesDiscount(higher: SeenPrice, lower: SeenPrice, text: PageText): boolean {
  const around = text.read({
    start: Math.min(higher.start, lower.start) - 20,
    end: Math.max(higher.end, lower.end) + 20,
  });
  const discount = 100 - (100 * Number(lower.amount)) / Number(higher.amount);
  return [...around.matchAll(/(?<![\d.,])(\d\d?) ?%|%(\d\d?)\b/g)].some(
    (found) => Math.abs(Number(found[1] ?? found[2]) - discount) < 1,
  );
}
