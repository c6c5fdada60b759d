/** What an amount is for, by its own words and names. */
import {
  CURRENT,
  FORMER,
  INCLUDED,
  PER_MEASURE,
  PER_PERIOD,
  PRICE_NOUN,
  WORTH,
} from '../../clean/price-words.ts';
import { foldCase } from '../../clean/words.ts';
import * as named from './element-names.ts';
import { lineageOf } from './elements.ts';
import type { Layout } from './layout.ts';
import { namesOf } from './names.ts';
import { gapBetween, lengthOf, type PageText } from './page-text.ts';
import { platformPartsOn } from './platforms.ts';
import type { SeenPrice } from './prices.ts';
import * as words from './words.ts';

export type Role =
  /** Nothing says that it is anything but a price. */
  | 'price'
  /** Struck through, or called an earlier price beside a lower one. */
  | 'former'
  /** Right beside a lower one, with no word on why: a former price, or the top of a range. */
  | 'higher'
  /** It follows the same price with tax. */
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

const LABEL_WORDS = 4;
const PER = /^(?:\/|per |pro |je |par |por )\s?/;
const TIMES_BEFORE = /(?:[2-9]|\d\d) ?[x×](?: de)?$/;
const TIMES_AFTER = /^[x×] ?(?:[2-9]|\d\d)/;
const PER_ONE_PIECE = /^\S+ ?1 ?(?:$|pc|piece|item|unit|st|ks|szt|шт)/;

/** `neighbours` are the other amounts close by. */
export function labelled(price: SeenPrice, neighbours: readonly SeenPrice[], layout: Layout): LabelledPrice {
  const { page, text, title } = layout;
  const lineage = lineageOf(price.element, 6);
  const own = lineage.slice(0, 4).filter((element) => {
    const span = text.spanOf(element);
    return lengthOf(span) <= NEAR && !neighbours.some((other) => gapBetween(span, other) === 0);
  });
  const names = own.map(namesOf).join(' | ');
  // The words of a title, as in "Delivery van", say nothing of the price below it.
  const followsTitle = title && price.start >= title.start && price.start - price.before.length <= title.end;
  const before = followsTitle ? text.read({ start: title.end, end: price.start }) : price.before;
  const label = lastWords(foldCase(before), LABEL_WORDS);
  const part = lineage.map((element) => platformPartsOn(page).get(element)).find(Boolean);
  return {
    ...price,
    names,
    label,
    role: price.isStruck || part === 'former' ? 'former' : roleByWords(price, foldCase(before), text),
    isCalledCurrent: named.CURRENT.test(names) || CURRENT.test(label),
    isCalledFormer:
      named.FORMER.test(names) || [FORMER, words.FORMER, WORTH].some((list) => list.test(label)),
    isMarkedByPlatform: part === 'price',
  };
}

const lastWords = (text: string, count: number) => text.split(' ').slice(-count).join(' ');
const startsWith = (text: string, ...lists: RegExp[]) => lists.some((list) => text.search(list) === 0);

function roleByWords(price: SeenPrice, before: string, text: PageText): Role {
  const after = foldCase(price.after).replace(/^[.*,) ]+/, '');
  const lead = text.text.slice(Math.max(price.start - 8, 0), price.start);
  // The plus of "− 1 +" sets a quantity.
  const isAdded = /(?<![-−–]\s?\d*\s?)\+[ \t]?$/.test(lead);
  if (isAdded || /(?:^|[\s(])[-−]$/.test(lead)) return 'aside';

  // Words in another element, or before a colon, may be the next amount's.
  const isContinued = (text.runAt(price.end - 1)?.end ?? 0) > price.end && !after.endsWith(':');
  const sequel = isContinued ? after : '';
  const [label, nearest] = [lastWords(before, LABEL_WORDS), lastWords(before, 2)];
  if (TIMES_BEFORE.test(label) || TIMES_AFTER.test(sequel) || words.LIMIT.test(nearest)) return 'aside';
  if (startsWith(sequel, words.OFF, words.INSTALMENT, words.LIMIT_AFTER)) return 'aside';
  if (words.LOWEST.test(before) && before.includes('30')) return 'aside';
  if (startsWith(sequel, words.DELIVERY) && !INCLUDED.test(sequel)) return 'aside';
  if (words.CONDITION.test(label) && !/non-?\s?member/.test(label)) return 'conditional';
  if (startsWith(sequel.replace(/^(?:for|fur|pour|para) /, ''), words.CONDITION)) return 'conditional';
  if (PER_PERIOD.test(after)) return words.INSTALMENT.test(`${label} ${after}`) ? 'aside' : 'rate';
  if (PER_MEASURE.test(after) && !PER_ONE_PIECE.test(after)) return 'rate';
  if (PER.test(after) && startsWith(after.replace(PER, ''), words.USE)) return 'rate';
  if (words.UNIT_PRICE.test(label) || label.endsWith('=')) return 'rate';
  if (
    words.FROM.test(nearest)
      ? words.DELIVERY.test(before)
      : words.DELIVERY.test(label) && !INCLUDED.test(label)
  )
    return 'aside';
  if (PRICE_NOUN.test(nearest) || CURRENT.test(nearest) || words.BUY.test(label)) return 'price';
  // In "Save 20%" the saving has its own figure.
  const isSaving = words.SAVING.test(label.slice(label.lastIndexOf('%') + 1));
  return isSaving || words.FEE.test(nearest) || words.INSTALMENT.test(label) ? 'aside' : 'price';
}
