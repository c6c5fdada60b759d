import { IN_STOCK } from '../../clean/stock-words.ts';
import { foldCase } from '../../clean/words.ts';
import { lineageOf } from './elements.ts';
import type { Layout } from './layout.ts';
import { gapBetween, type PageText, type Run } from './page-text.ts';
import { lastWords, startsWith } from './phrases.ts';
import type { SeenPrice } from './prices.ts';
import * as words from './words.ts';

/** In characters. */
const [LINE_REACH, RIVAL_REACH] = [50, 200];
/** Not a colour's or a style's name, such as "Off White". */
const OFF = /^off(?:$|[!.)*]| (?:your|with|when|if|on|for|at|all|this|today|orders?|rrp|msrp|list|retail)\b)/;
const KINDS = [
  words.OFF,
  words.DELIVERY,
  words.INSTALMENT,
  words.LIMIT_AFTER,
  words.CONDITION,
  words.PAID_BY,
];

/**
 * The words after an amount, folded, if they go on from it.
 * In another element they may instead label the next amount, or be a link, a badge or a new remark.
 */
export function wordsAfter(
  price: SeenPrice,
  neighbours: readonly SeenPrice[],
  { text, regions }: Layout,
): string {
  const after = foldCase(price.after).replace(/^[.*,) ]+/, '');
  if (after.endsWith(':')) return '';
  if ((text.runAt(price.end - 1)?.end ?? 0) > price.end) return after;

  const run = text.runAt(price.end + 1);
  if (!after || !run) return '';
  const next = neighbours.find(({ start }) => start > price.start);
  const holder = text.spanOf(text.around({ start: price.start, end: run.end }));
  const leadsToNext = next && next.start < holder.end && !text.text.slice(run.end, next.start).includes('\n');
  if (/^off\b/.test(after)) return OFF.test(after) ? after : '';
  if (leadsToNext || isLinkAfter(price, run, text) || startsWith(after, IN_STOCK)) return '';
  const isSmall = /^\P{L}*\p{Ll}/u.test(price.after);
  if (words.CONDITION_START.test(after) || (isSmall && onlyNamesAKind(after))) return after;
  if (startsWith(after, words.LIMIT_AFTER) && !/^\P{L}*\p{Lu}/u.test(price.after)) return after;
  // Other words count only if there is another amount to be the price, and they do not start afresh.
  const isRemark = /^\P{L}*\p{Lu}\S* /u.test(price.after) || text.text.charAt(price.end) === '\n';
  const hasRival = neighbours.some(
    (other) => mayBePriceInstead(other, price) && regions.isOwn(other.element),
  );
  return hasRival && (isSmall || !isRemark) ? after : '';
}

/** The words from an amount to the end of its line, folded. None if they lead up to another amount, or are a link. */
export function restOfLine(price: SeenPrice, neighbours: readonly SeenPrice[], text: PageText): string {
  const [line = ''] = text.text.slice(price.end, price.end + LINE_REACH).split('\n');
  const run = text.runAt(price.end + 1);
  const leadsToNext = neighbours.some(({ start }) => start > price.start && start < price.end + line.length);
  return leadsToNext || !run || isLinkAfter(price, run, text) ? '' : foldCase(line.replaceAll('\t', ' '));
}

const isLinkAfter = (price: SeenPrice, { element }: Run, text: PageText) =>
  lineageOf(element, 2).some(
    (one) => /^(?:a|button|label)$/.test(one.name) && text.spanOf(one).start > price.start,
  );

/** "Delivery" or "delivery fee" says what an amount is, and "delivery tomorrow" does not. */
function onlyNamesAKind(after: string): boolean {
  const noun = after.replace(/(?: (?:fee|cost|charge|price)s?)?[.!)*]*$/, '');
  return KINDS.some((list) => list.exec(noun)?.[0] === noun);
}

/** A charge, a saving or an instalment comes after its price, or else is the smaller of the two. */
const mayBePriceInstead = (other: SeenPrice, price: SeenPrice) =>
  !other.isStruck &&
  gapBetween(other, price) <= RIVAL_REACH &&
  !words.LIMIT.test(lastWords(foldCase(other.before), 2)) &&
  (other.start < price.start || Number(other.amount) > Number(price.amount));
