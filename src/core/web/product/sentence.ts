import type { Layout } from './layout.ts';
import { gapBetween, type PageText } from './page-text.ts';
import type { SeenPrice } from './prices.ts';

/** More words than this around a price, in characters, make a sentence. */
const MAX_LABEL_LENGTH = 40;

/** A classified advertisement has its price in its title, which is no sentence. */
export function isInSentence(price: SeenPrice, { text, title }: Layout): boolean {
  if (title && price.start >= title.start && price.end <= title.end) return false;
  const [before, after] = [
    wordsBeside(price, price.start - 2, text),
    wordsBeside(price, price.end + 1, text),
  ];
  return (
    before.length + after.length > MAX_LABEL_LENGTH ||
    (/[\p{L}\d,] \p{Ll}+ $/u.test(before) && /^ \p{Ll}.*[.?]$/u.test(after))
  );
}

/** The text at a place, if it flows on from a price and is not in an element of its own. */
function wordsBeside(price: SeenPrice, place: number, text: PageText): string {
  const run = text.runAt(place);
  if (!run || gapBetween(text.spanOf(run.element), price) > 0) return '';
  const [start, end] = place < price.start ? [run.start, price.start] : [price.end, run.end];
  const words = text.text.slice(start, end);
  return words.includes('\n') ? '' : words;
}

/** Its element has no other words, but for a short unit such as "/pc". */
export function isAlone(price: SeenPrice, text: PageText): boolean {
  const isLast = text.runAt(price.end - 1)?.end === price.end || !/\p{L}{4}|\p{Lo}{2}/u.test(price.after);
  return isLast && text.runAt(price.start)?.start === price.start;
}
