/** Finds the amounts in a page's text, though their digits and signs may be spread over elements. */
import type { Sign } from '../../clean/currency.ts';
import { MAGNITUDES } from '../../clean/price-words.ts';
import { wholeWords } from '../../clean/words.ts';
import { CENTS } from './element-names.ts';
import { namesOf } from './names.ts';
import { lengthOf, type PageText, type Span } from './page-text.ts';
import { Signs } from './signs.ts';

/** A number and its currency signs. The span covers them all. */
export interface SignedNumber extends Span {
  /** In one piece, with any word that multiplies it. */
  numeral: string;
  signs: Sign[];
  /** It ends as `12,-` does. */
  isRound: boolean;
}

const EDGE = String.raw`[\t\n]?`;
const GROUPED = String.raw`\d+(?:\t?[.,']\t?\d{3}(?!\d)|,\d\d(?=,\d\d)){0,5}`;
const FRACTION = String.raw`${EDGE}[.,·]${EDGE}\d{1,4}(?!\d)|[.,] \d\d(?![\d.,%]| \p{L}{4})|:\d\d(?=\s?kr)|'\d\d(?=\s?€)`;
const numberWith = (space: string) =>
  new RegExp(
    String.raw`(?<!\d|\d[.,])(?:\d{1,3}(?:${space}\d{3}(?!\d)){1,4}|${GROUPED})(${FRACTION})?(?![.,]?\d)`,
    'gu',
  );
const NUMBER = numberWith(' ');
/** Its thousands may be in elements of their own. */
const SPREAD_NUMBER = numberWith('[ \\t]');
const MAGNITUDE = new RegExp(
  `\\s?${wholeWords([...MAGNITUDES.keys()].filter(({ length }) => length > 1))}|[万萬億亿만억千천][\\d,万만]{0,9}`,
  'iuy',
);
const ROUND = /\s?[.,:/]\s?[-–—=]{1,2}(?!\d)/y;
const TWO_DIGITS = /\s?[.,]?\d\d(?![.,]?\d| ?%| \d{3})/y;
const DASH = /^\s?[-–—~]\s?$/;
/** A count must follow, so the `6` of `Pack de 6 120,00 €` is no thousands. */
const PACK_OF = /\b(?:pack|lot|set|box|case|bo[iî]te|carton|caja|paquet) (?:of|de|da|von|van)\s$/i;
const WORD = /\p{L}{4}/u;
const MAX_SIGN_LENGTH = 6;
/** An element that holds one price, and perhaps "/ pc", is no longer. */
const MAX_HOLDER_LENGTH = 30;

export function numbersIn(page: PageText): SignedNumber[] {
  const signs = new Signs(page.text);
  const numbers: SignedNumber[] = [];
  for (let found = nextDigits(page, 0); found; found = nextDigits(page, numbers.at(-1)?.end ?? 0)) {
    const last = numbers.at(-1);
    const number = numberAt(found, last?.end ?? 0, signs, page);
    // In `10 – 20 €` one sign serves both ends.
    if (
      last?.signs.length === 0 &&
      number.start === found.index &&
      DASH.test(page.text.slice(last.end, number.start))
    )
      last.signs = number.signs;
    numbers.push(number);
  }
  return numbers;
}

function nextDigits(page: PageText, place: number): RegExpExecArray | null {
  const found = matchFrom(SPREAD_NUMBER, page.text, place);
  const count = found && /^\d\d?(?=[ \t]\d{3})/.exec(found[0]);
  if (count && PACK_OF.test(page.text.slice(Math.max(found.index - 12, 0), found.index)))
    return nextDigits(page, found.index + count[0].length);
  if (!found || !/\d\t\d/.test(found[0])) return found;
  const holder = page.around({ start: found.index, end: found.index + found[0].length });
  const isAlone = lengthOf(page.spanOf(holder)) <= found[0].length + MAX_SIGN_LENGTH;
  return isAlone ? found : matchFrom(NUMBER, page.text, found.index);
}

/** Text before `free` belongs to another number. */
function numberAt(found: RegExpExecArray, free: number, signs: Signs, page: PageText): SignedNumber {
  const prefix = signs.before(found.index, free);
  const number: SignedNumber = {
    start: prefix?.start ?? found.index,
    end: found.index + found[0].length,
    numeral: found[0].replace(/[\t\n]|(?<=[.,]) /g, '').replace(/:|'(?=\d\d$)/, '·'),
    signs: prefix ? [prefix] : [],
    isRound: false,
  };
  const isWhole = !takeEnding(number, page.text) && !found[1] && !takeCents(number, number.end, page);
  const suffix = signs.after(number.end);
  if (!suffix) return number;
  // In `10 € 20 €` the second number is a price of its own.
  const mayHaveCents = isWhole && !prefix && !signs.after(suffix.end + 3) && !signs.after(suffix.end + 2);
  if (mayHaveCents && takeCents(number, suffix.end, page)) return { ...number, signs: [suffix] };
  if (!signs.isSuffixOf(number, suffix)) return number;
  return { ...number, signs: [...number.signs, suffix], end: suffix.end };
}

function matchFrom(pattern: RegExp, text: string, place: number): RegExpExecArray | null {
  pattern.lastIndex = place;
  return pattern.exec(text);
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
function takeCents(number: SignedNumber, place: number, page: PageText): boolean {
  const cents = matchFrom(TWO_DIGITS, page.text, place)?.[0];
  const end = place + (cents?.length ?? 0);
  if (!cents || !areCents({ start: number.end, end }, number.signs.length > 0, page)) return false;
  number.numeral += `·${cents.slice(-2)}`;
  number.end = end;
  return true;
}

/** `tail` reaches from the last digit of the units to the end of two more digits. */
function areCents(tail: Span, hasSign: boolean, page: PageText): boolean {
  const run = page.runAt(tail.end - 1);
  const holder = page.around({ start: tail.start - 1, end: tail.end });
  if (!run) return false;
  if (run.start < tail.start) return /^\p{Sc}\d\d$/u.test(page.text.slice(tail.start, tail.end));
  if (WORD.test(run.text)) return false;
  // `Mug no. 2` and `19 kr` are no `2.19 kr`.
  const units = page.runAt(tail.start - 1);
  const endsName = units && /\p{L}{3}/u.test(units.text) && units.element !== holder;
  if (endsName && !hasSign && !CENTS.test(namesOf(run.element))) return false;
  // `Size 42` and `$20` are no `42$20`.
  if (/[$£]/.test(run.text) && !CENTS.test(namesOf(run.element))) return false;
  const whole = page.spanOf(holder);
  const rest = page.text.slice(tail.end, whole.end);
  return (
    CENTS.test(namesOf(run.element)) ||
    (lengthOf(whole) <= MAX_HOLDER_LENGTH && !WORD.test(rest) && !/\d/.test(rest))
  );
}
