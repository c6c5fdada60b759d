/** What an amount is for, by its own words and names. */

import type { Element } from 'domhandler';
import { textContent } from 'domutils';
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
import { captionOf } from './captions.ts';
import * as named from './element-names.ts';
import { lineageOf } from './elements.ts';
import type { Layout } from './layout.ts';
import { namesOf } from './names.ts';
import { gapBetween, lengthOf, type PageText } from './page-text.ts';
import { lastWords, startsWith } from './phrases.ts';
import { platformPartsOn } from './platforms.ts';
import type { SeenPrice } from './prices.ts';
import { isLaterTier } from './tiers.ts';
import * as words from './words.ts';
import { restOfLine, wordsAfter } from './words-after.ts';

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
  /** Words come before it on its line. */
  followsWords: boolean;
  /** It is struck through or called old, so that it is not charged whatever stands beside it. */
  isReplaced: boolean;
  /** It is the price of each of several pieces. */
  isForMany: boolean;
  /** The words after it begin as a condition does. */
  hasCondition: boolean;
  /** Its label says that it is charged now. */
  isLabelledCurrent: boolean;
  /** Its label or its elements' names say that it is charged now. */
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
/** As in "New & used (7) from". */
const COUNT_OF_OFFERS =
  /(?:\(\d+\)|\d (?:offers|angebote|new (?:and|&) used)) (?:from|ab|des|a partir de|desde|da)$/;
/** As in "Buy 3 for", "2 for", "10+" and "ab 10 Stück". */
const BULK_BEFORE =
  /\b(?:buy|any) (?:[2-9]|\d\d)\b|^[2-9] (?:for|fur|pour|voor)$|^\d+(?:\+| or more)|^ab (?:[2-9]|\d\d+) st/;
const BULK_WORDS = /(?:when|if) you (?:buy|order)|for \d+(?:\+| or more)|ab (?:[2-9]|\d\d+) st/;
const PERCENTAGE = /^\(?\d+ ?%(?: off)?\)? /;
/** Unlike a maker's price, it may be what others pay today. */
const USUAL = /regular|normal/;
const FREE_ENDING = /^\S+(?:frei|fri)\b|^(?:包邮|免運)/;
/** A shorter word before a full stop may be an abbreviation. */
const SENTENCE_END = /(?<=\p{Ll}{6})[.!] (?=\p{Lu})/u;
const RENT = /\b(?:rent|rental):$/;
const EXTRA = /^(?:protection plan|extended warranty|gift wrap\w*|installation|deposit|pfand)$/;
const WITH_CARD = /^(?:with|mit|con|с) \S+ (?:card|karte|tarjeta|картои)/;
const LINE_ABOVE = /\n([^\n\d]+)\n$/;
const PER_ONE_PIECE = /^\S+ ?1 ?(?:$|pc|piece|item|unit|st|ks|szt|шт)/;

/** `neighbours` are the other amounts close by. */
export function labelled(price: SeenPrice, neighbours: readonly SeenPrice[], layout: Layout): LabelledPrice {
  const { page, text, buttons } = layout;
  const lineage = lineageOf(price.element, 6);
  const own = lineage.slice(0, 4).filter((element) => {
    const span = text.spanOf(element);
    return lengthOf(span) <= NEAR && !neighbours.some((other) => gapBetween(span, other) === 0);
  });
  const names = own.map(namesOf).join(' | ');
  const before = foldCase(wordsBefore(price, neighbours, layout) || labelElsewhere(price, own, text));
  const label = lastWords(before, LABEL_WORDS);
  const part = lineage.map((element) => platformPartsOn(page).get(element)).find(Boolean);
  // A wrapper's name, such as `final-price`, is also that of the old price in it.
  const nearestName = own.map(namesOf).find((one) => named.OLD.test(one) || named.CURRENT.test(one)) ?? '';
  const isLabelledCurrent = CURRENT.test(label) || words.REDUCED.test(label);
  const isOld = (named.OLD.test(nearestName) && !isLabelledCurrent) || words.WAS.test(lastWords(label, 1));
  const isOtherKind = words.OTHER_OFFERS.test(label) && !/\b(?:new|neu|neuf) /.test(before);
  // A dealer in used goods has no other price.
  const hasRival = buttons.length > 0 && neighbours.length > 0;
  const isOfOtherOffer =
    (isOtherKind && words.FROM.test(lastWords(label, 2))) ||
    (buttons.length > 0 && COUNT_OF_OFFERS.test(before)) ||
    (hasRival && ((isOtherKind && label.endsWith(':')) || RENT.test(before)));
  const onward = wordsAfter(price, neighbours, layout);
  // Where "2 for $30" is all that is offered, it is the price.
  const isBulk =
    (BULK_BEFORE.test(label) || startsWith(onward.replace(/^each /, ''), BULK_WORDS)) &&
    neighbours.some(({ element }) => layout.regions.isOwn(element));
  // Beside the price for everyone, a condition counts in any element of the line, and after its percentage.
  const line = restOfLine(price, neighbours, text).trim().replace(PERCENTAGE, '');
  const isForSome =
    (words.PAID_BY.test(label) || startsWith(line, words.PAID_BY, words.CONDITION, BULK_WORDS)) &&
    neighbours.some((other) => mayBeUsualPrice(other, price) && layout.regions.isOwn(other.element));
  const isForMany = isBulk || isLaterTier(price, neighbours, text);
  const isConditional = isOfOtherOffer || isForMany || isForSome;
  const role = isConditional ? 'conditional' : roleByWords(price, before, onward, text);
  const isReplaced = price.isStruck || isOld || part === 'former';
  return {
    ...price,
    names,
    label,
    followsWords:
      label !== '' &&
      /\p{L}{3}[^\n\d]{0,3}$/u.test(text.text.slice(Math.max(price.start - 6, 0), price.start)),
    role: isReplaced ? 'former' : role,
    isReplaced,
    isForMany,
    hasCondition: words.CONDITION_START.test(onward),
    isLabelledCurrent,
    isCalledCurrent: named.CURRENT.test(names) || isLabelledCurrent || words.ONLY.test(lastWords(label, 1)),
    isCalledFormer:
      named.FORMER.test(names) || [FORMER, words.LIST_PRICE, WORTH].some((list) => list.test(label)),
    isMarkedByPlatform: part === 'price',
  };
}

function mayBeUsualPrice(other: SeenPrice, price: SeenPrice): boolean {
  const label = lastWords(foldCase(other.before), 2);
  return (
    !other.isStruck &&
    Number(other.amount) > Number(price.amount) &&
    gapBetween(other, price) <= NEAR &&
    (USUAL.test(label) || ![words.LIST_PRICE, FORMER, words.LIMIT].some((list) => list.test(label)))
  );
}

/** It has neither some other thing's name before it nor a condition after it. */
export function isUnqualified({
  label,
  isCalledCurrent,
  isMarkedByPlatform,
  followsWords,
  hasCondition,
}: LabelledPrice): boolean {
  const isCalledPrice = PRICE_NOUN.test(label) || words.FROM.test(label) || isCalledCurrent;
  return isMarkedByPlatform || (!hasCondition && (!followsWords || isCalledPrice));
}

function wordsBefore(price: SeenPrice, neighbours: readonly SeenPrice[], { text, title }: Layout): string {
  // The words of a title, as in "Delivery van", say nothing of the price below it.
  const followsTitle = title && price.start >= title.start && price.start - price.before.length <= title.end;
  const lead = followsTitle ? text.read({ start: title.end, end: price.start }) : price.before;
  const caption = captionOf(price, text);
  const own = (caption === title?.name ? undefined : caption) ?? lead.split(SENTENCE_END).at(-1);
  if (own || (title && gapBetween(title, price) <= 1)) return own ?? '';
  const above = LINE_ABOVE.exec(text.text.slice(Math.max(price.start - 30, 0), price.start))?.[1] ?? '';
  const line = foldCase(above.replaceAll('\t', ' '));
  const isLabel =
    PRICE_NOUN.test(line) ||
    EXTRA.test(line) ||
    [words.DELIVERY, words.SAVING].some((list) => list.exec(line)?.[0] === line.replace(/^you |^sie /, ''));
  const isTaken = neighbours.some((other) => other.end < price.start && foldCase(other.after).includes(line));
  const isInTitle = title && title.end >= price.start - above.length && title.start < price.start;
  // Above a page's only amount, "Delivery" is more likely a tab or a badge.
  return isLabel && !isTaken && !isInTitle && neighbours.some((other) => gapBetween(other, price) <= NEAR)
    ? line
    : '';
}

/** Some themes put "Sale price" after the amount, in a box that holds just the two, or say it only to screen readers. */
function labelElsewhere(price: SeenPrice, own: readonly Element[], text: PageText): string {
  const isBoxed = own.some(
    (one) => text.read({ start: price.end, end: text.spanOf(one).end }) === price.after,
  );
  if (isBoxed && /^(?:was|now)$/i.test(price.after)) return price.after;
  const spoken = own.flatMap(({ attribs }) => attribs['aria-label'] ?? []);
  const labels = [...(isBoxed ? [price.after] : []), ...spoken].map(foldCase);
  return (
    labels.find(
      (one) => /^[^\d ]+ [^\d ]+$/.test(one) && (PRICE_NOUN.test(one) || startsWith(one, words.PAID_BY)),
    ) ?? ''
  );
}

/** A dash outside the amount's element is a minus only if it touches it, and opens a box of the two. */
function isSubtracted(price: SeenPrice, lead: string, text: PageText): boolean {
  if (!/(?:^|\s)[-−]\t$/.test(lead)) return /(?:^|[\s(])[-−]$/.test(lead);
  const box = text.around({ start: price.start - 2, end: price.end });
  return lengthOf(text.spanOf(box)) <= NEAR && /^\s*[-−]\S/.test(textContent(box));
}

function roleByWords(price: SeenPrice, before: string, onward: string, text: PageText): Role {
  const after = foldCase(price.after).replace(/^[.*,) ]+/, '');
  const lead = text.text.slice(Math.max(price.start - 8, 0), price.start);
  // The plus of "− 1 +" sets a quantity.
  const isAdded = /(?<![-−–]\s?\d*\s?)\+[ \t]?$/.test(lead);
  if (isAdded || isSubtracted(price, lead, text)) return 'aside';

  const [label, nearest] = [lastWords(before, LABEL_WORDS), lastWords(before, 2)];
  if (
    TIMES_BEFORE.test(label) ||
    TIMES_AFTER.test(onward) ||
    (words.LIMIT.test(nearest) && nearest !== 'offers over')
  )
    return 'aside';
  if (startsWith(onward, words.OFF, words.INSTALMENT, words.LIMIT_AFTER)) return 'aside';
  if (words.REWARD.test(lastWords(before, LABEL_WORDS + 1))) return 'aside';
  if (after.startsWith('in total')) return 'aside';
  if (words.LOWEST.test(before) && /30|letzte|last/.test(before)) return 'aside';
  if (startsWith(onward, words.DELIVERY) && !INCLUDED.test(onward) && !FREE_ENDING.test(onward))
    return 'aside';
  if (words.CONDITION.test(label) && !/non-?\s?member/.test(label)) return 'conditional';
  if (startsWith(onward.replace(/^(?:for|fur|pour|para) /, ''), words.CONDITION, WITH_CARD))
    return 'conditional';
  if (PER_PERIOD.test(after)) return words.INSTALMENT.test(`${label} ${after}`) ? 'aside' : 'rate';
  if (PER_MEASURE.test(after) && !PER_ONE_PIECE.test(after)) return 'rate';
  if (PER.test(after) && startsWith(after.replace(PER, ''), words.USE)) return 'rate';
  if (words.UNIT_PRICE.test(label) || label.endsWith('=') || (PER.test(nearest) && words.USE.test(nearest)))
    return 'rate';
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
