import {
  currencyIn,
  currencyOfSigns,
  signSpelled,
  threeDecimalCurrencies,
  wholeCurrencies,
} from './currency.ts';
import { type Figure, figuresIn, type Term } from './figures.ts';
import { amountOf, type DecimalMark, expanded, otherMark, shifted } from './numeral.ts';
import { choosePrice } from './price-choice.ts';
import { priceText } from './price-text.ts';
import { FREE, FREE_FILLER, PER_FUEL } from './price-words.ts';
import { foldCase } from './words.ts';

const SIMPLE = /^(?:([^\d\s]{1,3})\s?)?(0|[1-9]\d{0,15})(?:[.,](\d\d?))?(?:\s?([^\d\s]{1,3}))?$/;

export interface Price {
  /** A decimal string. */
  amount: string;
  currency: string | null;
  free?: boolean;
  /** The cell also shows a lower price, and does not say which is charged. */
  contested?: boolean;
  /** The cell holds only a saving, a delivery charge or an instalment. */
  aside?: boolean;
}

/** The amount and the ISO code in a price as a shop prints it. The currency hint is any text that names one. */
export function parseMoney(
  text: string,
  hints: { currency?: string; decimal?: DecimalMark } = {},
): { amount: string | null; currency: string | null } {
  const expected = currencyIn(hints.currency ?? '') ?? null;
  const price = readPrice(text, expected, hints.decimal);
  return {
    amount: price && !price.aside ? price.amount : null,
    currency: price ? price.currency : (currencyIn(text, expected) ?? expected),
  };
}

/** `expected` is the currency of a bare number, and of a shared sign such as `$` if it uses that sign. */
export function readPrice(cell: string, expected: string | null, decimal?: DecimalMark): Price | undefined {
  const simple = simplePrice(cell, expected);
  if (simple) return simple;
  const printed = /\de/i.test(cell) ? expanded(cell.trim()) : undefined;
  if (printed) return { amount: printed, currency: expected };
  const text = priceText(cell);
  if (isFree(text)) return { amount: '0', currency: expected, free: true };
  const choice = choosePrice(figuresIn(text));
  if (!choice) return undefined;
  const { figure, ...doubts } = choice;
  const subunit = subunitOf(figure, expected);
  const currency = subunit ?? currencyOfFigure(figure, text, expected);
  const parts = figure.terms.map((term) => {
    const amount = amountOf(term.numeral, decimal ?? likelyMark(term, figure, currency));
    return amount && shifted(amount, term.power - (subunit ? 2 : 0));
  });
  const amount = parts.reduce(sumOf);
  if (amount === undefined) return undefined;
  return { amount: figure.negative && /[1-9]/.test(amount) ? `-${amount}` : amount, currency, ...doubts };
}

/** Most cells are `$24.99` or `24,99 €`, and are read ten times faster without the rules for the rest. */
function simplePrice(cell: string, expected: string | null): Price | undefined {
  const [, prefix, whole, cents, suffix] = SIMPLE.exec(cell) ?? [];
  const spelling = prefix ?? suffix;
  const sign = spelling === undefined ? undefined : signSpelled(spelling);
  if (whole === undefined || (prefix && suffix) || (spelling && !sign)) return undefined;
  return {
    amount: cents ? `${whole}.${cents}` : whole,
    currency: currencyOfSigns(sign ? [sign] : [], expected),
  };
}

/** "Free", or "Was $5, now free", but not "Free shipping". */
function isFree(text: string): boolean {
  const statement = foldCase(text).replace(/^was .*(?:;|now)|\(?was .*/, '');
  const rest = statement.replace(FREE, '');
  return rest !== statement && !/[\p{L}\d]/u.test(rest.replace(FREE_FILLER, ''));
}

/** A number with no sign of its own takes one from elsewhere in the cell, as in "Price (EUR): 12". */
function currencyOfFigure({ signs }: Figure, text: string, expected: string | null): string | null {
  const elsewhere =
    signs.length === 0 && /[\p{L}\p{Sc}]/u.test(text) ? currencyIn(text, expected) : undefined;
  return elsewhere === undefined ? currencyOfSigns(signs, expected) : elsewhere;
}

/**
 * If the column's decimal mark is unknown, `1.217` and `1,217` are thousands, except where three decimals are usual.
 */
function likelyMark({ numeral, power }: Term, { after }: Figure, currency: string | null): DecimalMark {
  const mark = numeral.includes(',') ? ',' : '.';
  if (power > 0) return power === 4 || power === 8 || mark === '.' ? '.' : ',';
  if (wholeCurrencies.has(currency ?? '')) return otherMark(mark);
  if (currency === 'TND') return mark;
  if (threeDecimalCurrencies.has(currency ?? '') || currency === 'GBP') return '.';
  return /^\d\D/.test(numeral) && PER_FUEL.test(after.trim()) ? mark : otherMark(mark);
}

/** The currency of an amount in hundredths, such as `99¢` or `145.9p`. */
function subunitOf({ signs, after, terms }: Figure, expected: string | null): string | undefined {
  if (signs.length > 0) return undefined;
  if (/^ ?(?:¢|cents?\b)/.test(after)) return expected ?? 'USD';
  const pence = /^p\b/.test(after) && /^\d{1,2}$|^\d{1,3}\.\d$/.test(terms[0].numeral);
  return pence && (expected ?? 'GBP') === 'GBP' ? 'GBP' : undefined;
}

/** The terms of `1万2000`, of which all but the last are whole. */
function sumOf(total: string | undefined, term: string | undefined): string | undefined {
  if (total === undefined || term === undefined || total.includes('.')) return undefined;
  return term.replace(/^\d+/, (whole) => String(BigInt(total) + BigInt(whole)));
}
