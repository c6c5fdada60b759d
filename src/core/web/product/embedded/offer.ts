import { currencyIn, wholeCurrencies } from '../../../clean/currency.ts';
import { readPrice } from '../../../clean/money.ts';
import { shifted } from '../../../clean/numeral.ts';
import { readStock } from '../../../clean/stock.ts';
import { currencyCluesOn } from '../../currency-clues.ts';
import type { Product } from '../../markup/product.ts';
import type { Page } from '../../page.ts';
import { perPage } from '../per-page.ts';
import { pricesOn } from '../prices.ts';
import * as keys from './keys.ts';
import type { Literal } from './literals.ts';
import { type DataRecord, fieldOf, textIn } from './records.ts';

/** What a number with no decimal point counts. */
export type Unit = 'units' | 'cents' | 'unknown';

interface Figure {
  text: string;
  isCents: boolean;
  currency: string | undefined;
}

const MAX_FIGURE_LENGTH = 40;

const shownOn = perPage((page) => new Set(pricesOn(page).map(({ amount }) => Number(amount))));

/** The terms of sale in a record. It has no price where that may be in cents and the page does not tell. */
export function offerIn(record: DataRecord, unit: Unit, page: Page): Product {
  const figuresUnder = (names: readonly string[], fields = (key: string) => record.fields.get(key)) =>
    names.flatMap((key) => figureIn(fields(key), key) ?? []);
  // Squarespace keeps a sale's price after the sale has ended.
  const hasSaleEnded = record.fields.get('onsale') === 'false';
  // Under `specialPrice` or `displayPrice`, 1 more often means yes.
  const isFlag = (key: string) => key !== 'price' && record.fields.get(key) === '1' && !shownOn(page).has(1);
  const [figure] = figuresUnder(
    keys.PRICE.filter((key) => !(hasSaleEnded && key === 'saleprice') && !isFlag(key)),
  );
  if (!figure) return {};
  const clue = currencyCluesOn(page)[0] ?? null;
  const currency =
    currencyIn(figure.currency ?? currencyAround(record) ?? figure.text, clue) ?? clue ?? undefined;
  const counted = figure.isCents ? 'cents' : unit === 'unknown' ? unitOf(figure.text, currency, page) : unit;
  const price = amountOf(figure.text, counted, currency);
  const group = keys.PRICE.map((key) => record.fields.get(key)).find((value) => value instanceof Map);
  const regular = [
    ...figuresUnder(keys.REGULAR_PRICE),
    ...figuresUnder(keys.REGULAR_PRICE, (key) => fieldOf(group, key)),
  ]
    .map(({ text }) => amountOf(text, counted, currency))
    .find((amount) => Number(amount) > Number(price) && Number(amount) < 20 * Number(price));
  return {
    price,
    regular_price: regular,
    currency,
    in_stock: readStock(textIn(record.fields, keys.STOCK)) ?? undefined,
  };
}

function figureIn(value: Literal | undefined, key: string, depth = 0): Figure | undefined {
  if (typeof value === 'string') {
    const isAmount = value.length <= MAX_FIGURE_LENGTH && /[1-9]/.test(value) && !/[{%]|^-/.test(value);
    return isAmount ? { text: value, isCents: key.includes('cent'), currency: undefined } : undefined;
  }
  // A longer list has the prices of several markets or quantities.
  if (Array.isArray(value) && value.length === 1) return figureIn(value[0], key, depth);
  if (!(value instanceof Map) || depth > 2) return undefined;
  const figure = keys.AMOUNT.map((inner) => figureIn(fieldOf(value, inner), inner, depth + 1)).find(Boolean);
  const currency = keys.CURRENCY.map((inner) => fieldOf(value, inner)).find(
    (code) => typeof code === 'string',
  );
  // WooCommerce's Store API says how many of the digits are cents.
  const isCents = figure?.isCents || fieldOf(value, 'currencyminorunit') === '2';
  return figure && { ...figure, isCents, currency: figure.currency ?? currency };
}

function currencyAround(record: DataRecord | undefined): string | undefined {
  return record && (textIn(record.fields, keys.CURRENCY) ?? currencyAround(record.parent));
}

function unitOf(text: string, currency: string | undefined, page: Page): Unit {
  const shown = shownOn(page);
  if (!/^\d+$/.test(text) || shown.has(Number(text))) return 'units';
  if (shown.has(Number(text) / 100)) return 'cents';
  return Number(text) < 100 || wholeCurrencies.has(currency ?? '') ? 'units' : 'unknown';
}

function amountOf(text: string, unit: Unit, currency: string | undefined): string | undefined {
  if (/^\d+$/.test(text)) return unit === 'unknown' ? undefined : shifted(text, unit === 'cents' ? -2 : 0);
  // A program's float, such as 19.990000000000002
  if (/^\d+\.\d{4,}$/.test(text))
    return Number(text)
      .toFixed(4)
      .replace(/0{1,2}$/, '');
  return readPrice(text, currency ?? null)?.amount;
}
