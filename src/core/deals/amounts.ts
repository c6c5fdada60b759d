import { type Sign, signsIn } from '../clean/currency.ts';
import { readPrice } from '../clean/money.ts';
import { shifted } from '../clean/numeral.ts';
import { MONEY_DECIMALS } from '../values.ts';
import type { Amount } from './offer.ts';

/** A space groups thousands only after a sign or before decimals, since `2 500ml` is two numbers. */
const NUMBER =
  /(?<=[\p{Sc}R] ?)\d{1,3}(?: \d{3})+(?:[.,]\d\d)?(?![\d\p{L}%])|\d{1,3}(?: \d{3})+(?:[.,]\d\d|(?= ?\p{Sc}(?!\d)))|\d+(?:[.,]\d+)*|(?<![\p{L}\d.])\.\d\d(?!\d)/gu;
const HUNDREDTHS =
  /^(?:(p)| ?(?:¢|c|ct|cts|cents?|c[eé]ntimos|centimes|centavos))(?![\p{L}\d/])|^(p)(?=\/)|^¢/iu;
const CENTS = /[.,]\d\d$|[.,]\d{3}$/;
const MAX_DIGITS = 20;

export const unitsOf = (decimal: string) => BigInt(shifted(decimal, MONEY_DECIMALS).replace(/\..*/, ''));

/** Puts `$0`, `$1` and so on in place of a text's amounts of money, which it adds to `amounts`. */
export function withAmountsMarked(written: string, amounts: Amount[]): string {
  const text = written
    .replace(/(?<![\d.,]|€ ?)(\d+) ?€(\d\d)(?![\d%]|[.,]\d)/g, '$1,$2€')
    .replace(/(?<=\d)[.,][-–]{1,2}(?!\d)/g, ',00')
    .replace(/(?<!\d)[-–][.,](?=\d\d(?!\d))/g, '0,')
    .replace(/\br(?= ?\d)/g, 'R');
  const signs = signsIn(text);
  let marked = '';
  let done = 0;
  const keep = (end: number) => text.slice(done, end).replaceAll('$', '¤');
  for (const { 0: numeral, index } of text.matchAll(NUMBER)) {
    const found = amountAt(
      text,
      numeral,
      index,
      signs.filter(({ start }) => start >= done),
    );
    if (!found) continue;
    marked += `${keep(found.start)} $${amounts.push(found.amount) - 1} `.replace(
      /(^|[ (])- \$(\d+) $/,
      '$1 minus $$$2 ',
    );
    done = found.end;
  }
  return marked + keep(text.length);
}

function amountAt(text: string, numeral: string, start: number, signs: readonly Sign[]) {
  const end = start + numeral.length;
  const after = text.slice(end, end + 12);
  if (numeral.length > MAX_DIGITS || /^ ?%/.test(after)) return undefined;
  const touches = (from: number, to: number) => from === to || (to === from + 1 && text[from] === ' ');
  const prefix = signs.find((sign) => touches(sign.end, start));
  const hundredths = prefix ? null : HUNDREDTHS.exec(after);
  const suffix = signs.find((sign) => touches(end, sign.start) && !/\d/.test(text.charAt(sign.end)));
  const sign = hundredths ? undefined : (prefix ?? suffix);
  if (!sign && !hundredths && !CENTS.test(numeral)) return undefined;
  const decimal = readPrice(numeral, sign?.usual ?? null)?.amount;
  if (decimal === undefined) return undefined;
  const isPence = hundredths?.[1] ?? hundredths?.[2];
  return {
    start: prefix?.start ?? start,
    end: hundredths ? end + hundredths[0].length : Math.max(end, sign?.end ?? 0),
    amount: {
      units: unitsOf(hundredths ? shifted(decimal, -2) : decimal),
      currencies: isPence ? ['GBP'] : (sign?.codes ?? null),
    },
  };
}
