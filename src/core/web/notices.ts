/** What a page says in place of a product or a price. */
import { type Element, isText } from 'domhandler';
import { ENQUIRY, PRICE_NOUN } from '../clean/price-words.ts';
import { readStock } from '../clean/stock.ts';
import { OUT_OF_STOCK } from '../clean/stock-words.ts';
import { foldCase, vocabulary } from '../clean/words.ts';
import type { Page } from './page.ts';
import { PRICE } from './product/element-names.ts';
import { lineageOf } from './product/elements.ts';
import { namesOf } from './product/names.ts';
import { type Run, textOf } from './product/page-text.ts';
import { WITHHELD } from './product/words.ts';
import { isSeen, visibleText } from './visible-text.ts';

/** All the text of a shorter page is read, as if it were a heading. */
const BRIEF_PAGE = 200;
const BRIEF_STATEMENT = 40;
/** In characters. */
const NEAR_HEADING = 400;

export const NOT_FOUND =
  vocabulary(`not found, error 404, 404 error, page does not exist, page doesn't exist, no such page,
  no such product, can't find, cannot find, couldn't find, could not find, not be found, can't be found, cannot be found, no longer exists,
  nicht gefunden, existiert nicht, introuvable, non trouvé*, n'existe pas, n'existe plus, no encontrad*, no existe,
  não encontrad*, non trovat*, niet gevonden, bestaat niet, hittades inte, nie znaleziono, nenalezen*, bulunamadı,
  не найден*, 見つかりません, 页面不存在, 찾을 수 없습니다`);

const MAINTENANCE =
  vocabulary(`under maintenance, for maintenance, scheduled maintenance, maintenance mode, site maintenance,
  maintenance in progress, undergoing maintenance, be back soon, be right back, back shortly, under construction, service unavailable,
  temporarily closed, temporarily down, something went wrong, internal server error, technical difficulties, try again later,
  wartungsarbeiten, wartungsmodus, en maintenance, en mantenimiento, em manutenção, in manutenzione, in onderhoud,
  przerwa techniczna, технические работы, メンテナンス中, 系统维护, 점검 중`);

/** These words are as likely to be about something else, as in "All rights reserved". */
const VAGUE = /^(?:sold|reserved|ended|expired|email me|coming soon)$/;
const STOCK_ELEMENT =
  'button, [class*=stock i], [class*=avail i], [id*=stock i], [id*=avail i], [class*=sold i]';

/** A heading in `<noscript>` asks for scripts. */
const mainHeadingOn = (page: Page) =>
  page.select('h1').find((heading) => !lineageOf(heading).some(({ name }) => name === 'noscript'));

export const titleOf = (page: Page) => page.select('title').slice(0, 1).map(visibleText).join();

export const headingsOf = (page: Page) => ({
  heading: [mainHeadingOn(page) ?? []].flat().map(visibleText).join() || undefined,
  title: titleOf(page) || undefined,
});

/** Whether a page announces that it was not found or that the site is down, whatever its status. */
export function noticeOn(page: Page): 'not found' | 'maintenance' | undefined {
  const text = visibleText(page.document);
  const { heading = '', title = '' } = headingsOf(page);
  const statements = [heading, title, text.length < BRIEF_PAGE && !/\d/.test(text) ? text : ''].map((one) =>
    foldCase(one).replaceAll('’', "'"),
  );
  const says = (words: RegExp, alone: RegExp) => statements.some((one) => words.test(one) || alone.test(one));
  if (says(MAINTENANCE, /^maintenance\W*$/)) return 'maintenance';
  return says(NOT_FOUND, /^404\W*$/) ? 'not found' : undefined;
}

/** With neither a number nor much text, a page holds nothing that other rules could find. */
export function isBlank(page: Page): boolean {
  const text = visibleText(page.document);
  return text.length < BRIEF_PAGE && !/\d/.test(text);
}

/** Whether words such as "Price on request" stand where a price would, soon after the heading. */
export const saysOnRequest = (page: Page) => onRequestNoticeOn(page) !== undefined;

export function onRequestNoticeOn(page: Page): Run | undefined {
  const text = textOf(page);
  const heading = mainHeadingOn(page);
  const from = heading ? text.spanOf(heading).end : Number.POSITIVE_INFINITY;
  return text.runs.find(({ text: words, start, element }) => {
    if (start < from || start > from + NEAR_HEADING || words.length > BRIEF_STATEMENT) return false;
    const folded = foldCase(words);
    return (
      WITHHELD.test(folded) ||
      (ENQUIRY.test(folded) && (PRICE_NOUN.test(folded) || PRICE.test(namesOf(element))))
    );
  });
}

/** Goes by the first statements about stock after the heading. Those for which `isOfOthers` holds do not count. */
export function saysSoldOut(page: Page, isOfOthers: (element: Element) => boolean): boolean {
  const [first, second] = stockStatementsOn(page, isOfOthers);
  // Some themes have the badge on every page, and hide it with a style sheet.
  return first === false && second !== true;
}

function* stockStatementsOn(page: Page, isOfOthers: (element: Element) => boolean): Generator<boolean> {
  const elements = page.select('*');
  const marked = new Set(page.select(STOCK_ELEMENT));
  const ignored = new Set(page.select(':is(nav, footer, select) *'));
  const heading = elements.findIndex(({ name }) => name === 'h1');
  for (const element of elements.slice(heading + 1)) {
    const hasOwnText = element.children.some((node) => isText(node) && node.data.trim());
    const text = hasOwnText && !ignored.has(element) ? visibleText(element) : '';
    if (!/\p{L}{2}/u.test(text) || text.length > BRIEF_STATEMENT) continue;
    const stock = readStock(text);
    const phrase = OUT_OF_STOCK.exec(foldCase(text))?.[0];
    const isPlain = stock
      ? !('disabled' in element.attribs)
      : marked.has(element) || (phrase && !VAGUE.test(phrase));
    if (typeof stock === 'boolean' && isPlain && isSeen(element) && !isOfOthers(element)) yield stock;
  }
}
