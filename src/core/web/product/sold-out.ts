/** The words that say that a thing cannot be had. */
import { readStock } from '../../clean/stock.ts';
import { OUT_OF_STOCK } from '../../clean/stock-words.ts';
import { foldCase } from '../../clean/words.ts';
import { lineageOf } from './elements.ts';
import type { Run } from './page-text.ts';
import { GONE } from './words.ts';

const MAX_NOTICE_LENGTH = 100;
const SOLD = /\b(?:sold(?!.?out)|verkauft|vendue?s?|vendid[oa]s?)\b/g;
const BEFORE_SOLD_ITEM =
  /(?:^\W*|[:,] |\b(?:is|was|has|now|been|already|item|ist|wurde|bereits|schon|leider|artikel|est|ete|deja|article|ya|sido|foi|ja|produ\w+) )$/;
const AFTER_SOLD_ITEM = /^(?:$| ?[.,!)]| -| already| to (?!order)| (?:on|am|le|el|em) \d)/;

/** Folded, and without a "sold" that is not about the product being gone, as in "Thousands sold" or "Sold separately". */
export const withoutSalesTalk = (text: string) =>
  foldCase(text).replace(SOLD, (word, at: number, all: string) =>
    BEFORE_SOLD_ITEM.test(all.slice(0, at)) && AFTER_SOLD_ITEM.test(all.slice(at + word.length)) ? word : '',
  );

/** On a card. A bare "no" or "0" is about something else. */
export const isSoldOutBadge = (words: string) =>
  OUT_OF_STOCK.test(foldCase(words).replaceAll('-', ' ')) && readStock(words) === false;

/** "Out of stock" is also a filter's label, with a checkbox or a count. */
export function isSoldOutNotice({ text, element }: Run): boolean {
  const isFilter =
    /\d|hide|include|exclude|show/i.test(text) ||
    lineageOf(element, 3).some(({ name }) => /^(?:a|label|option|li)$/.test(name));
  return (
    !isFilter &&
    text.length < MAX_NOTICE_LENGTH &&
    [OUT_OF_STOCK, GONE].some((words) => words.test(withoutSalesTalk(text)))
  );
}
