/**
 * What a column is, going by its label and its values. Used only to guess a shape: reading follows the stored shape.
 */

import { isCurrency } from '../../clean/currency.ts';
import { memoized } from '../../clean/memo.ts';
import { parseMoney } from '../../clean/money.ts';
import { isMissing } from '../../clean/text.ts';
import { MINUTE } from '../../days.ts';
import { type Concept, labelOf, says, wordsBeyond } from '../../propose/labels.ts';
import type { RawRecord } from '../../values.ts';
import { isDate, roughTime } from './dates.ts';
import { valueAt } from './paths.ts';
import type { Path } from './shape.ts';

const AMOUNT = /^([^\d]{0,6})\d[\d.,'\s]{0,18}([^\d]{0,9})$/;
const BARE_PRICE = /^(?:value|val|v|y|p|close|wert|valeur|valore)$/;
const MOSTLY = 0.8;

/** The words of a key, in lower case and joined by `_`. */
export const wordsOf = memoized(labelOf);

export const keySays = (key: string, ...concepts: Concept[]) => says(wordsOf(key), ...concepts);

/** The key says one of the concepts, and nothing else. */
export const keyIsOnly = (key: string, ...concepts: Concept[]) =>
  keySays(key, ...concepts) && wordsBeyond(wordsOf(key), ...concepts).length === 0;

export const namesAPrice = (key: string) =>
  keySays(key, 'price', 'money') && !keySays(key, 'charge', 'currency', 'id');

/** The key says which kind of price it is, or in which currency, but not of what. */
export function isOnlyAPrice(key: string): boolean {
  const rest = wordsBeyond(wordsOf(key), 'price', 'money', 'current', 'regular', 'qualified', 'tax', 'cents');
  return (
    keySays(key, 'price', 'money') && rest.every((word) => word === 'in' || isCurrency(word.toUpperCase()))
  );
}

/** A name such as `value`, which is a price only if something else says so. */
export const mayNameAPrice = (key: string) => BARE_PRICE.test(wordsOf(key));

/** How unlike a plain current price a price's key is. */
export function distanceFromPrice(key: string): number {
  const extras = wordsBeyond(wordsOf(key), 'price', 'money', 'current').length;
  return extras + (keySays(key, 'regular', 'qualified') ? 10 : 0) + (keySays(key, 'price') ? 0 : 0.5);
}

/** Lower-case ISO codes are words too, such as "pen" and "cup". */
export const namesACurrency = (key: string) => !/^\p{L}\p{Ll}+$/u.test(key) && isCurrency(key);

/** A number, perhaps with a currency, and no other text. */
export function amountIn(raw: unknown): number | undefined {
  if (typeof raw === 'number') return raw >= 0 && Number.isFinite(raw) ? raw : undefined;
  const [text, before, after] = (typeof raw === 'string' && AMOUNT.exec(raw.trim())) || [];
  if (text === undefined || /^\d\d?\.\d\d?\.\d{2,4}$|^0\d|^\d{10}/.test(text)) return undefined;
  const { amount, currency } = parseMoney(text);
  const signs = `${before}${after}`.replace(/[\s,.-]/g, '');
  const isPlain = signs === '' || currency !== null || isCurrency(signs);
  return amount !== null && isPlain ? Number(amount) : undefined;
}

export const isAmount = (raw: unknown) => amountIn(raw) !== undefined;

export const valuesAt = (records: readonly RawRecord[], path: Path) =>
  records.map((record) => valueAt(record, path)).filter((value) => !isMissing(value));

export function mostly<T>(values: readonly T[], test: (value: T) => boolean, share = MOSTLY): boolean {
  let allowed = values.length * (1 - share) + 1e-9;
  return values.length > 0 && values.every((value) => test(value) || --allowed >= 0);
}

export const holdsAmounts = (records: readonly RawRecord[], path: Path) =>
  mostly(valuesAt(records, path), isAmount, 0.6);

/** Numbers are dates only under a key that says so, since a code may look like one. */
export function holdsDates(records: readonly RawRecord[], key: string): boolean {
  const isNamed = keySays(key, 'time', 'scraped', 'written') || /^(?:t|x|d|dt|0|key|index)$/.test(key);
  return mostly(
    valuesAt(records, [key]),
    (value) => (isNamed || !/^\d+$/.test(String(value))) && isDate(value),
  );
}

/** Whether the records follow each other within seconds, as the pages of one scrape do. */
export function areSecondsApart(records: readonly RawRecord[], key: string): boolean {
  const times = records.map((record) => roughTime(record[key]) ?? Number.NaN);
  const gaps = times.slice(1).map((time, at) => Math.abs(time - (times[at] ?? 0)));
  return mostly(gaps, (gap) => gap < MINUTE);
}

/** The median ratio of the pairs in which both values are amounts. */
export function usualRatio(pairs: readonly [unknown, unknown][]): number | undefined {
  const ratios = pairs.map(([a, b]) => (amountIn(a) ?? 0) / (amountIn(b) ?? 0));
  const known = ratios.filter((ratio) => ratio > 0 && Number.isFinite(ratio)).sort((a, b) => a - b);
  return known[known.length >> 1];
}

export const isNear = (ratio: number, factor: number) => ratio >= 1 / factor && ratio <= factor;
