import {
  commaCurrencies,
  currencyIn,
  threeDecimalCurrencies,
  wholeCurrencies,
} from '../../clean/currency.ts';
import { readPrice } from '../../clean/money.ts';
import {
  ambiguousMarkOf,
  amountOf,
  type DecimalMark,
  NUMERAL,
  otherMark,
  provenMarkOf,
} from '../../clean/numeral.ts';
import { PER_FUEL } from '../../clean/price-words.ts';
import { domainCurrencyOf } from '../currency-clues.ts';
import type { Page } from '../page.ts';
import { pricesOn } from '../product/prices.ts';

const NUMERALS = new RegExp(NUMERAL, 'gu');
/** The languages of the euro's countries that write a decimal point. */
const POINT_LANGUAGE = /^(?:en|ga|mt)\b/i;

/** The prices that a page prints. */
interface Printed {
  /** Those that read only one way. */
  amounts: Set<number>;
  /** Those such as `1.459`, as they are spelled, and whether each is for a litre or a gallon. */
  ambiguous: Map<string, boolean>;
  /** The decimal mark that most of them use. */
  mark: DecimalMark | undefined;
}

/** Reads the prices in one page's markup, where a dot should be a decimal point and sometimes is not. */
export class Amounts {
  #printed: Printed | undefined;
  readonly #language: string | undefined;
  readonly #localCurrency: string | null;

  constructor(readonly page: Page) {
    this.#language = page.select('html')[0]?.attribs.lang;
    this.#localCurrency = domainCurrencyOf(page);
  }

  /** A shared sign, such as `$`, is the site's own currency if that fits. */
  currencyIn(text: string | undefined): string | undefined {
    return (text && currencyIn(text, this.#localCurrency)) || undefined;
  }

  /** Undefined where the amount is in doubt, or is the zero that stands for "no price". */
  read(text: string | undefined, currency: string | undefined): string | undefined {
    if (!text) return undefined;
    const expected = currency ?? this.#localCurrency;
    const numeral = text.match(NUMERALS)?.[0] ?? '';
    const separator = ambiguousMarkOf(numeral);
    const decimal = separator && this.#decimalMark(numeral, separator, expected ?? '');
    if (separator && !decimal) return undefined;
    const price = readPrice(text, expected, decimal);
    if (!price || price.aside || price.contested || !(Number(price.amount) > 0)) return undefined;
    return price.amount.replace(/(?<=\.\d\d+?)0+$/, '');
  }

  /** Whether the page prints this amount as a price. Undefined if it prints no price at all. */
  isPrinted(amount: number): boolean | undefined {
    this.#printed ??= printedOn(this.page);
    const { amounts, ambiguous } = this.#printed;
    const spelled = [...ambiguous.keys()].flatMap((numeral) => [
      amountOf(numeral, '.'),
      amountOf(numeral, ','),
    ]);
    if (amounts.size === 0 && spelled.length === 0) return undefined;
    return amounts.has(amount) || spelled.map(Number).includes(amount);
  }

  /** What the page prints outweighs what is usual for the currency. */
  #decimalMark(numeral: string, separator: DecimalMark, currency: string): DecimalMark | undefined {
    this.#printed ??= printedOn(this.page);
    const { amounts, ambiguous, mark } = this.#printed;
    const other = otherMark(separator);
    const shown = [separator, other].filter((decimal) => amounts.has(Number(amountOf(numeral, decimal))));
    if (shown.length === 1) return shown[0];
    if (wholeCurrencies.has(currency)) return other;

    for (const printedMark of [separator, other]) {
      const isForFuel = ambiguous.get(numeral.replace(separator, printedMark));
      if (isForFuel === undefined) continue;
      return isForFuel || printedMark === (mark ?? this.#usualMark(currency)) ? separator : other;
    }
    return markByCurrency(separator, currency);
  }

  #usualMark(currency: string): DecimalMark {
    if (currency === 'EUR') return POINT_LANGUAGE.test(this.#language || 'en') ? '.' : ',';
    return commaCurrencies.has(currency) ? ',' : '.';
  }
}

function markByCurrency(separator: DecimalMark, currency: string): DecimalMark | undefined {
  if (!commaCurrencies.has(currency)) return '.';
  if (threeDecimalCurrencies.has(currency)) return separator;
  // A thousandth of a peso buys nothing, whereas fuel is priced in thousandths of a euro.
  if (currency === 'ARS') return otherMark(separator);
  return currency === 'EUR' && separator === '.' ? '.' : undefined;
}

function printedOn(page: Page): Printed {
  const printed: Printed = { amounts: new Set(), ambiguous: new Map(), mark: undefined };
  const votes = { ',': 0, '.': 0 };
  for (const { text, amount, after } of pricesOn(page)) {
    const numeral = text.match(NUMERALS)?.[0] ?? '';
    if (ambiguousMarkOf(numeral) && !/\d/.test(text.replace(numeral, '')))
      printed.ambiguous.set(numeral, PER_FUEL.test(after));
    else printed.amounts.add(Number(amount));
    const mark = provenMarkOf(numeral);
    if (mark) votes[mark]++;
  }
  if (votes[','] !== votes['.']) printed.mark = votes[','] > votes['.'] ? ',' : '.';
  return printed;
}
