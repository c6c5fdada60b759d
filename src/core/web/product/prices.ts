import type { Element } from 'domhandler';
import { currencyIn, currencyOfSigns, wholeCurrencies } from '../../clean/currency.ts';
import { readPrice } from '../../clean/money.ts';
import { ambiguousMarkOf, type DecimalMark, provenMarkOf } from '../../clean/numeral.ts';
import { PRICE_NOUN } from '../../clean/price-words.ts';
import { foldCase } from '../../clean/words.ts';
import { currencyCluesOn, firstFitting } from '../currency-clues.ts';
import type { Page } from '../page.ts';
import { strikes } from './appearance.ts';
import { captionOf } from './captions.ts';
import { PRICE } from './element-names.ts';
import { lineageOf } from './elements.ts';
import { namesOf } from './names.ts';
import { numbersIn, type SignedNumber } from './numbers.ts';
import { lengthOf, type PageText, type Span, textOf } from './page-text.ts';
import { perPage } from './per-page.ts';

/** An amount of money that a page shows. Its span is in {@link textOf} the page. */
export interface SeenPrice extends Span {
  /** A decimal string. */
  amount: string;
  currency: string | undefined;
  /** As it is printed, with its sign. */
  text: string;
  /** The words that go with it, up to the next price on either side. */
  before: string;
  after: string;
  /** The smallest element that holds all of it. */
  element: Element;
  isStruck: boolean;
  /** Without a sign, only the name of its element says that it is money. */
  hasSign: boolean;
}

const MAX_WORDS_LENGTH = 60;
/** No label is further up the tree from its price. */
const MAX_LEVELS = 6;
const MAX_NUMERAL_LENGTH = 24;
const MAX_LABEL_LENGTH = 20;

/** Every amount of money that a page shows, in the page's order. Zero is no amount. */
export const pricesOn = perPage((page: Page): SeenPrice[] => {
  const text = textOf(page);
  const clues = currencyCluesOn(page);
  const numbers = numbersIn(text).filter((number) => isMoney(number, text, clues));
  const decimal = decimalMarkOf(numbers);
  return numbers.flatMap((number, index) => {
    const { start, signs, numeral } = number;
    const hundredths = hundredthsAfter(number, text, clues);
    const end = number.end + (hundredths?.length ?? 0);
    const fitting = firstFitting(clues, signs[0]?.codes);
    const named =
      signs.length === 0
        ? currencyIn(hundredths === 'p' ? '£' : hundredths ? '$' : labelOf(number, text), fitting)
        : undefined;
    const currency = named ?? currencyOfSigns(signs, fitting ?? null);
    const isDecimal = ambiguousMarkOf(numeral) === decimal && !wholeCurrencies.has(currency ?? '');
    const amount = readPrice(numeral + (hundredths ?? ''), currency, isDecimal ? decimal : undefined)?.amount;
    const element = text.around(number);
    if (!amount || !(Number(amount) > 0)) return [];
    const room = { start: numbers[index - 1]?.end ?? 0, end: numbers[index + 1]?.start ?? text.text.length };
    const digits = text.runAt(start + text.text.slice(start, end).search(/\d/))?.element ?? element;
    return {
      start,
      end,
      amount,
      currency: currency ?? undefined,
      text: printed({ start, end }, text),
      ...wordsAround({ start, end }, element, room, text),
      element,
      isStruck: lineageOf(digits, MAX_LEVELS).some(
        (one) => lengthOf(text.spanOf(one)) < MAX_WORDS_LENGTH && strikes(one, page),
      ),
      hasSign: signs.length > 0 || Boolean(named),
    };
  });
});

/** A sign that is also a word counts only in its own country. A style sheet or a picture may supply the sign. */
function isMoney(number: SignedNumber, text: PageText, clues: readonly string[]): boolean {
  const [sign] = number.signs;
  if (number.numeral.length > MAX_NUMERAL_LENGTH) return false;
  if (sign && (!sign.doubtful || firstFitting(clues, sign.codes))) return true;
  if (hundredthsAfter(number, text, clues) || isLabelledPrice(number, text)) return true;
  if (number.isRound && text.runAt(number.start)?.end === number.end) return true;
  const element = text.around(number);
  if (lengthOf(text.spanOf(element)) > lengthOf(number) + 1) return false;
  if (/[%)]/.test(text.text.slice(number.end, number.end + 2))) return false;
  const holders = lineageOf(element, 3).filter((one) => lengthOf(text.spanOf(one)) < lengthOf(number) + 12);
  return number.isRound || holders.some((one) => PRICE.test(namesOf(one)));
}

/** The sign of `99¢`, or of `85p` in a British shop. */
function hundredthsAfter(
  { numeral, signs, start, end }: SignedNumber,
  { text }: PageText,
  clues: readonly string[],
) {
  if (signs.length > 0 || numeral.length > 2 || /[\p{L}-]/u.test(text.charAt(start - 1))) return undefined;
  const sign = /^(?:¢|p(?![\p{L}\d]))/u.exec(text.slice(end, end + 2))?.[0];
  const startsLine = start === 0 || /[\t\n]/.test(text.charAt(start - 1));
  // Within a line, `60p` may be a camera's frame rate.
  return sign === 'p' && !(startsLine && clues.includes('GBP')) ? undefined : sign;
}

/** The words of `Price (EUR): 14.90`, or the caption of the number's cell. */
function labelOf(number: Span, text: PageText): string {
  const before = text.text.slice(Math.max(number.start - MAX_LABEL_LENGTH, 0), number.start);
  return captionOf(number, text) ?? /([^\n\d]*):\s?$/.exec(before)?.[1] ?? '';
}

/** With no sign, a number must have cents and end its line: `Price: 5 stars` is a review's. */
function isLabelledPrice(number: SignedNumber, text: PageText): boolean {
  if (!/[.,]\d\d$/.test(number.numeral) || /[^\n]/.test(text.text.charAt(number.end))) return false;
  return PRICE_NOUN.test(foldCase(labelOf(number, text)));
}

/** The decimal mark, if the page's prices leave no doubt of it. */
function decimalMarkOf(numbers: readonly SignedNumber[]): DecimalMark | undefined {
  const marks = numbers.flatMap(({ numeral }) => provenMarkOf(numeral) ?? []);
  const doubtful = numbers.filter(({ numeral }) => ambiguousMarkOf(numeral));
  return marks.length > doubtful.length && new Set(marks).size === 1 ? marks[0] : undefined;
}

/** Cents that only a style sheet sets apart get a decimal point. */
function printed(number: Span, { text }: PageText): string {
  return text
    .slice(number.start, number.end)
    .replace(/(?<=\d)[\t\n·](?=\d\d(?!\d))/, '.')
    .replace(/[\t\n](?=[.,])|(?<=[.,\p{Sc}])[\t\n](?=\d)/gu, '')
    .replace(/[\t\n]/g, ' ');
}

/** The words on a price's line, in a small box of which it is the only price, or in a label just above. */
function wordsAround(price: Span, element: Element, room: Span, page: PageText) {
  const start = Math.max(room.start, price.start - MAX_WORDS_LENGTH);
  const end = Math.min(room.end, price.end + MAX_WORDS_LENGTH);
  // The words in the box of the amount before are that amount's.
  const taken = room.start > 0 && room.start === start ? boxBefore(room.start, price, page) : undefined;
  const box =
    lineageOf(element, MAX_LEVELS)
      .map((one) => page.spanOf(one))
      .findLast((span) => span.start >= start && span.end <= end) ?? price;
  const lineStart =
    price.start - (/(?:[^\n]*:\n)?[^\n]*$/.exec(page.text.slice(start, price.start))?.[0].length ?? 0);
  const lineEnd = price.end + page.text.slice(price.end, end).search(/\n|$/);
  return {
    before: page.read({ start: Math.max(Math.min(box.start, lineStart), taken?.end ?? 0), end: price.start }),
    after: page.read({ start: price.end, end: Math.max(box.end, lineEnd) }),
  };
}

/** The largest element that holds the text before a place, and ends before a price. */
function boxBefore(place: number, price: Span, page: PageText): Span | undefined {
  return lineageOf(page.around({ start: place - 1, end: place }), MAX_LEVELS)
    .map((one) => page.spanOf(one))
    .findLast(({ end }) => end <= price.start);
}
