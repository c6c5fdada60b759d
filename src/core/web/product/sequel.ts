import { foldCase } from '../../clean/words.ts';
import { lineageOf } from './elements.ts';
import type { Layout } from './layout.ts';
import { gapBetween } from './page-text.ts';
import type { SeenPrice } from './prices.ts';
import { PROVISO } from './words.ts';

/** In characters. */
const RIVAL_REACH = 200;

/**
 * The words after an amount, folded, if they go on from it.
 * In another element they may instead label the next amount, or be a link, a badge or a new remark.
 */
export function sequelOf(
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
  const isLink = lineageOf(run.element, 2).some(
    (one) => /^(?:a|button|label)$/.test(one.name) && text.spanOf(one).start > price.start,
  );
  if (/^off\b/.test(after)) return after;
  if (leadsToNext || isLink) return '';
  const isSmall = /^\P{L}*\p{Ll}/u.test(price.after);
  if (PROVISO.test(after) || (isSmall && after.split(' ').length <= 2)) return after;
  // Other words count only if there is another amount to be the price, and they do not start afresh.
  const isRemark = /^\P{L}*\p{Lu}\S* /u.test(price.after) || text.text.charAt(price.end) === '\n';
  const hasRival = neighbours.some(
    (other) => !other.isStruck && gapBetween(other, price) <= RIVAL_REACH && regions.isOwn(other.element),
  );
  return hasRival && (isSmall || !isRemark) ? after : '';
}
