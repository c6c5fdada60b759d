import { currencyIn } from '../clean/currency.ts';
import { ambiguousMarkOf, amountOf, NUMERAL } from '../clean/numeral.ts';
import { simplified } from '../clean/text.ts';
import { LarderError } from '../errors.ts';
import type { TypedRate } from '../journal/entries.ts';

const ONE_NUMERAL = new RegExp(`^${NUMERAL}$`, 'u');

export const isCurrencyCode = (code: string) => /^[A-Z]{3}$/.test(code) && currencyIn(code) === code;

export function currencyCodeOf(text: string): string {
  const code = String(text).trim().toUpperCase();
  if (!isCurrencyCode(code)) throw new LarderError(`"${text}" is not a currency code, such as USD or GBP.`);
  return code;
}

/** The positive numbers that a text may mean, the smaller first: one for `1,17`, two for `1,170`, none for `abc`. */
export function meaningsOf(text: string): number[] {
  const numeral = simplified(text);
  if (!ONE_NUMERAL.test(numeral)) return [];
  const marks = ambiguousMarkOf(numeral) ? ([',', '.'] as const) : (['.'] as const);
  return marks
    .map((mark) => Number(amountOf(numeral, mark)))
    .filter((number) => number > 0)
    .sort((a, b) => a - b);
}

export function checkedRate({ currency, day, perEuro }: TypedRate): TypedRate {
  const code = currencyCodeOf(currency);
  if (code === 'EUR') throw new LarderError('Rates are kept against the euro, so name the other currency.');
  if (!Number.isSafeInteger(day)) throw new LarderError('A rate needs the day from which it holds.');
  if (!Number.isFinite(perEuro) || perEuro <= 0) throw new LarderError('A rate is a number above zero.');
  return { currency: code, day, perEuro };
}
