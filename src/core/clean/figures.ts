import { type Sign, signsIn } from './currency.ts';
import { amountOf, NUMERAL } from './numeral.ts';
import { MAGNITUDES, MEASURE } from './price-words.ts';
import { foldCase, wholeWords } from './words.ts';

/** A numeral times a power of ten. */
export interface Term {
  numeral: string;
  power: number;
}

/** A number in a price cell, with what stands around it. */
export interface Figure {
  /** They add up: `1万2000` has two. */
  terms: [Term, ...Term[]];
  /** The currency signs that belong to it, nearest first. */
  signs: Sign[];
  /** One of the signs comes before the number. */
  prefixed: boolean;
  /** A dash touches it. One that stands apart, as in `- $5`, is a bullet. */
  negative: boolean;
  /** The folded text between it and its neighbours, without their signs. */
  before: string;
  after: string;
}

interface Span extends Pick<Figure, 'terms' | 'signs' | 'prefixed'> {
  start: number;
  end: number;
}

/** Dates, telephone numbers and times of day. */
const NOT_AMOUNTS =
  /(?<![\d.,])(?:\d{1,4}([-/])\d\d?\1\d{2,4}|(?:1-)?\d{3}-\d{3}-\d{4}|\d\d?:\d\d(?::\d\d)?)(?![.,]?\d)/g;
/** The digits of `XB200`, unless its letters are a currency. */
const MODEL_NUMBER = /(?<=[A-Z])\d+(?![.,·]?\d)/g;
const TERM = new RegExp(`(${NUMERAL})(?: ?(${wholeWords([...MAGNITUDES.keys()])})(?:\\.(?= ))?)?`, 'giu');
const EAST_ASIAN = /[\p{sc=Han}\p{sc=Hangul}]$/u;
/** What may come between a sign and its number: `Rs. 5`, `US$:5`, `$-5`, and `5,- Kč`. */
const PREFIX_GAP = /^\.{0,2}:? ?-?$/;
const SUFFIX_GAP = /^(?:[.,] ?[-–—=]{0,2}|\/-|\+)? ?$/;

/** The numbers in {@link priceText}. */
export function figuresIn(line: string): Figure[] {
  const blank = (found: string) => '#'.repeat(found.length);
  const signs = signsIn(line);
  const text = line
    .replace(NOT_AMOUNTS, blank)
    .replace(MODEL_NUMBER, (found, at) => (signs.some(({ end }) => end === at) ? found : blank(found)));
  const spans = spansIn(text, signs);
  for (const [index, span] of spans.entries()) {
    takePrefixes(text, span, signs, spans[index - 1]?.end ?? 0);
    takeSuffixes(text, span, signs, spans[index + 1]);
  }
  return spans.map(({ terms, signs, prefixed, start, end }, index) => {
    const before = foldCase(text.slice(spans[index - 1]?.end ?? 0, start));
    const after = foldCase(text.slice(end, spans[index + 1]?.start));
    const negative = /(?:^|[ :(])-$/.test(before) || /^\D+-\d/.test(text.slice(start, end));
    return { terms, signs, prefixed, negative, before, after };
  });
}

/** Good enough to compare two figures of one cell. NaN for a malformed one. */
export function sizeOf({ terms: [{ numeral, power }] }: Figure): number {
  const grouped = power === 0 && numeral.includes('.');
  return Number(amountOf(numeral, grouped ? ',' : '.')) * 10 ** power;
}

export function followedBy(words: RegExp, after: string): boolean {
  return after.replace(/^[ -]/, '').search(words) === 0;
}

/** A percentage, a quantity or a measure. */
export function isCount({ before, after }: Figure): boolean {
  return /^ ?[%٪]/.test(after) || /(?:^|[ (-])%$/.test(before) || followedBy(MEASURE, after);
}

function spansIn(text: string, signs: readonly Sign[]): Span[] {
  const spans: Span[] = [];
  for (const { 0: found, 1: numeral = '', 2: word = '', index: start } of text.matchAll(TERM)) {
    const end = start + found.length;
    const power = multiplies(word, text, start, end, signs) ? (MAGNITUDES.get(word.toLowerCase()) ?? 0) : 0;
    const span = { start, end: power ? end : start + numeral.length };
    const last = spans.at(-1);
    if (last && continues(text, last, start, power)) {
      last.terms.push({ numeral, power });
      last.end = span.end;
    } else spans.push({ ...span, terms: [{ numeral, power }], signs: [], prefixed: false });
  }
  return spans;
}

/** A lone `m` is metres and a lone `k` is carats, except in `$1.2m`, `1,2 M€` and a cell that is just `25k`. */
function multiplies(word: string, text: string, start: number, end: number, signs: readonly Sign[]): boolean {
  if (!/^[km]$/i.test(word)) return true;
  if (/^(?:[\d/]|\.\p{L})/u.test(text.slice(end)) && /m/i.test(word)) return false;
  if (
    signs.some(
      (sign) => sign.start === end || (sign.start === end + 1 && !/^ ?\d/.test(text.slice(sign.end))),
    )
  )
    return true;
  if (text.charAt(end - 2) === ' ') return false;
  return (
    signs.some((sign) => Math.abs(start - sign.end) <= 1) || (/k/i.test(word) && !/\p{L}{3}/u.test(text))
  );
}

function continues(text: string, last: Span, start: number, power: number): boolean {
  const lastPower = last.terms.at(-1)?.power ?? 0;
  const gap = text.slice(last.end, start);
  return power < lastPower && gap.trim() === '' && (power > 0 || EAST_ASIAN.test(text.charAt(last.end - 1)));
}

function takePrefixes(text: string, span: Span, signs: readonly Sign[], from: number): void {
  for (const sign of signs.toReversed()) {
    if (sign.start < from || sign.end > span.start) continue;
    if (!PREFIX_GAP.test(text.slice(sign.end, span.start)) || !agrees(sign, span)) return;
    span.signs.push(sign);
    span.prefixed = true;
    span.start = sign.start;
  }
}

function takeSuffixes(text: string, span: Span, signs: readonly Sign[], next: Span | undefined): void {
  for (const sign of signs) {
    if (sign.start < span.end) continue;
    if (!SUFFIX_GAP.test(text.slice(span.end, sign.start)) || !agrees(sign, span)) return;
    if (next && belongsToNext(text, sign, span, next, signs)) return;
    span.signs.push(sign);
    span.end = sign.end;
  }
}

/** `$12 CAD` has two signs for one currency, and in `€5 TOP` the second is a word. */
function agrees(sign: Sign, { signs: [first] }: Span): boolean {
  return !first || sign.codes.some((code) => first.codes.includes(code));
}

/** Whether a currency sign between two numbers belongs to the second. */
function belongsToNext(text: string, sign: Sign, span: Span, next: Span, signs: readonly Sign[]): boolean {
  if (!PREFIX_GAP.test(text.slice(sign.end, next.start)) || text.charAt(next.start - 1) === '-') return false;
  const nextHasSuffix = signs.some(({ start }) => start >= next.end && start <= next.end + 1);
  if (span.prefixed) return !nextHasSuffix || sign.end === next.start;
  if (nextHasSuffix || sign.start === span.end) return false;
  return (
    sign.end === next.start || (/^\d{1,2}$/.test(span.terms[0].numeral) && /\D/.test(next.terms[0].numeral))
  );
}
