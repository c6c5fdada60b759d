/** Finds the amounts in a page's text, though their digits and signs may be spread over elements. */
import { type Sign, signSpelled, signsIn } from '../../clean/currency.ts';
import { MAGNITUDES } from '../../clean/price-words.ts';
import { wholeWords } from '../../clean/words.ts';
import { CENTS } from './element-names.ts';
import { namesOf } from './names.ts';
import { lengthOf, type PageText, type Span } from './page-text.ts';

/** A number and its currency signs. The span covers them all. */
export interface SignedNumber extends Span {
  /** In one piece, with any word that multiplies it. */
  numeral: string;
  signs: Sign[];
  /** It ends as `12,-` does. */
  isRound: boolean;
}

const EDGE = String.raw`[\t\n]?`;
const WHOLE = String.raw`\d{1,3}(?: \d{3}(?!\d)){1,4}|\d+(?:\t?[.,']\t?\d{3}(?!\d)|,\d\d(?=,\d\d)){0,5}`;
const FRACTION = String.raw`${EDGE}[.,·]${EDGE}\d{1,4}(?!\d)|[.,] \d\d(?![\d.,%]| \p{L}{4})|:\d\d(?=\s?kr)`;
const NUMBER = new RegExp(`(?<![\\d]|\\d[.,])(?:${WHOLE})(${FRACTION})?(?![.,]?\\d)`, 'gu');
const MAGNITUDE = new RegExp(
  `\\s?${wholeWords([...MAGNITUDES.keys()].filter(({ length }) => length > 1))}|[万萬億亿만억千천][\\d,万만]{0,9}`,
  'iuy',
);
const ROUND = /\s?[.,:/]\s?[-–—=]{1,2}(?!\d)/y;
const TWO_DIGITS = /\s?[.,]?\d\d(?![.,]?\d| ?%| \d{3})/y;
const DOLLAR_COUNTRY = /\b(?:US|AU|CA|C|CDN|NZ|HK|SG|NT|MX|R)\s$/;
/** From the closest bond between a sign and a number to the loosest. */
const GAPS = ['', '.', ' ', '. ', ': ', '\t', '.\t', '\n', '.\n'];
/** An element that holds one price has no more text than this after it, such as "/ piece". */
const MAX_TRIMMINGS = 12;

export function numbersIn(page: PageText): SignedNumber[] {
  const { text } = page;
  const signs = signsIn(text).map((sign) => withCountry(sign, text));
  const starting = new Map(signs.map((sign) => [sign.start, sign]));
  const ending = new Map(signs.map((sign) => [sign.end, sign]));
  const signBefore = (place: number) =>
    GAPS.map((gap) => text.endsWith(gap, place) && ending.get(place - gap.length)).find(Boolean) || undefined;
  const signAfter = (place: number) =>
    starting.get(place) ?? (/\s/.test(text.charAt(place)) ? starting.get(place + 1) : undefined);

  const numbers: SignedNumber[] = [];
  for (
    let found = matchFrom(NUMBER, text, 0);
    found;
    found = matchFrom(NUMBER, text, numbers.at(-1)?.end ?? 0)
  ) {
    const prefix = signBefore(found.index);
    const isFree = prefix && prefix.start >= (numbers.at(-1)?.end ?? 0);
    const number: SignedNumber = {
      start: isFree ? prefix.start : found.index,
      end: found.index + found[0].length,
      numeral: found[0].replace(/[\t\n]|(?<=[.,]) /g, '').replace(':', '·'),
      signs: isFree ? [prefix] : [],
      isRound: false,
    };
    const isWhole = !takeEnding(number, text) && !found[1];
    const hasCents = isWhole && takeCents(number, number.end, page);
    const suffix = signAfter(number.end);
    if (suffix && isWhole && !hasCents && !isFree && takeCents(number, suffix.end, page, signAfter))
      number.signs.push(suffix);
    else if (suffix && ownsSuffix(number, suffix, text, signAfter)) {
      number.signs.push(suffix);
      number.end = suffix.end;
    }
    numbers.push(number);
  }
  return numbers;
}

type SignFinder = (place: number) => Sign | undefined;

function matchFrom(pattern: RegExp, text: string, place: number): RegExpExecArray | null {
  pattern.lastIndex = place;
  return pattern.exec(text);
}

/** `US $` is one sign. */
function withCountry(sign: Sign, text: string): Sign {
  const country =
    text[sign.start] === '$' && DOLLAR_COUNTRY.exec(text.slice(Math.max(sign.start - 5, 0), sign.start));
  const whole = country && signSpelled(`${country[0].trim()}$`);
  return whole ? { ...whole, start: sign.start - country[0].length, end: sign.end } : sign;
}

/** Takes the end of `12,-` or of `1.2 lakh`. */
function takeEnding(number: SignedNumber, text: string): boolean {
  const round = matchFrom(ROUND, text, number.end)?.[0];
  const magnitude = matchFrom(MAGNITUDE, text, number.end)?.[0];
  number.isRound = round !== undefined;
  number.numeral += magnitude?.replace(/\s/, ' ') ?? '';
  number.end += (round ?? magnitude ?? '').length;
  return (round ?? magnitude) !== undefined;
}

/** Takes the cents of `12<sup>99</sup>` or `12€99`, but no count that happens to follow a price. */
function takeCents(number: SignedNumber, place: number, page: PageText, signAfter?: SignFinder): boolean {
  const cents = matchFrom(TWO_DIGITS, page.text, place)?.[0];
  if (!cents) return false;
  const end = place + cents.length;
  // In `10 € 20 €` the second number is a price of its own.
  if (signAfter?.(end)) return false;
  const run = page.runAt(end - 1);
  const holder = page.around({ start: number.end - 1, end });
  if (!run || !holder) return false;
  const isAlone = page.spanOf(holder).end - end <= MAX_TRIMMINGS && lengthOf(page.spanOf(holder)) < 40;
  const isOwnRun = run.start >= number.end && !/\p{L}{4}/u.test(run.text);
  const isCents = isOwnRun
    ? CENTS.test(namesOf(run.element)) ||
      (isAlone && !/\p{L}{4}/u.test(page.read({ start: end, end: page.spanOf(holder).end })))
    : signAfter && /^\S{3}$/.test(page.text.slice(number.end, end));
  if (!isCents) return false;
  number.numeral += `·${cents.slice(-2)}`;
  number.end = end;
  return true;
}

/** A sign between two numbers goes with the nearer, or else with the one that has no other. */
function ownsSuffix(number: SignedNumber, sign: Sign, text: string, signAfter: SignFinder): boolean {
  const [prefix] = number.signs;
  const gap = text.slice(number.end, sign.start);
  const next = /^(\.?\s?)\d[\d.,]*(?: \d{3}[\d.,]*)?/.exec(text.slice(sign.end, sign.end + 20));
  if (prefix)
    return !next && gap !== '\n' && sign.codes.length === 1 && prefix.codes.includes(sign.codes[0] ?? '');
  if (!next) return true;
  const [ours, theirs] = [GAPS.indexOf(gap), GAPS.indexOf(next[1] ?? '')];
  return ours === theirs ? signAfter(sign.end + next[0].length) !== undefined : ours < theirs;
}
