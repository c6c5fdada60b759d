import { readBoolean } from '../clean/boolean.ts';
import { isCurrency } from '../clean/currency.ts';
import { parseMoney } from '../clean/money.ts';
import { readStock } from '../clean/stock.ts';
import { readTime } from '../clean/time.ts';
import type { FieldType } from '../recipe/field-types.ts';
import type { RawRecord } from '../values.ts';
import { says } from './labels.ts';
import { type Profile, valuesAt } from './profile.ts';
import { shareOf } from './stats.ts';

const MOST = 0.9;
const NUMERAL = /^[-+−]?\d[\d.,'\s]{0,24}$/;
const LINK = /^(https?:\/\/|\/\/|www\.|[\w-]{1,63}(\.[\w-]{1,63}){1,5}\/)\S+$/i;
const RELATIVE_LINK = /^\.{0,2}\/\S+$/;
const IMAGE_FILE = /\.(jpe?g|png|webp|gif|avif|svg)(\?|$)|^data:image/i;
const ABOUT_AN_AMOUNT =
  /(^|_)(is|has|type|digits|divisor|precision|scale|exponent|minor_unit|percent[a-z]*|pct|count|rank)(_|$)/;
const WORD = /\p{L}+/gu;
/** Epoch seconds or milliseconds in this century. */
const EPOCH = /^[1-3]\d{9}(\d{3})?(\.\d+)?$/;
/** A spreadsheet's count of days, from 2009 to 2036. */
const SERIAL_DATE = /^4\d{4}([.,]\d+)?$/;

/** The type that reads a place's values. */
export function typeOf(profile: Profile): FieldType {
  const { label, values, texts } = profile;
  if (texts.length < values.length / 2) return 'json';
  if (values.length === 0) return typeByLabel(label);
  if (isStock(profile)) return 'stock';
  if (isLink(profile)) return 'url';
  if (isTime(profile)) return 'time';
  if (isMoney(profile)) return 'money';
  if (isIdentifier(profile)) return 'text';
  if (texts.every((text) => NUMERAL.test(text))) return 'number';
  return texts.every((text) => typeof readBoolean(text) === 'boolean') ? 'boolean' : 'text';
}

export function isImage({ label, texts }: Profile): boolean {
  return says(label, 'image') || shareOf(texts, (text) => IMAGE_FILE.test(text)) >= 0.5;
}

export function isCurrencyField({ label, texts }: Profile): boolean {
  if (says(label, 'currency')) return shareOf(texts, isCurrency) >= 0.5;
  // A size can spell a currency by chance.
  return shareOf(texts, (text) => !/^[a-z]$/i.test(text) && isCurrency(text)) === 1;
}

export function isGtin({ label, texts, distinct }: Profile): boolean {
  return says(label, 'gtin') || (distinct >= 5 && shareOf(texts, hasCheckDigit) >= MOST);
}

/** MongoDB gives every insert a new one. */
export function isRecordId({ path, texts }: Profile): boolean {
  return (
    /^_id(\.\$oid)?$/.test(path) &&
    shareOf(texts, (text) => /^(ObjectId\W+)?[\da-f]{24}\W*$/.test(text)) >= MOST
  );
}

/** Counts up from 0 or 1, and may start again on each page or in each scrape. */
export function isRowNumber({ from, label, texts }: Profile, records: readonly RawRecord[]): boolean {
  if (says(label, 'sku', 'stock', 'measure') || !texts.every((text) => /^(0|[1-9]\d*)$/.test(text)))
    return false;
  const numbers = valuesAt(from, records.slice(0, 500)).map(Number);
  const counts = numbers.map(
    (number, row) => number === (numbers[row - 1] ?? -1) + 1 || (row === 0 && number === 1),
  );
  const couldBeChance = counts.length < 5 && !says(label, 'id') && !/^(column_|unnamed|$)/.test(label);
  return !couldBeChance && counts[0] === true && shareOf(counts, Boolean) >= 0.6;
}

/** The share of the values that are an amount with a currency, and little else. */
export function markedShare({ texts }: Profile): number {
  return shareOf(texts, (text) => {
    if (!isTerse(text)) return false;
    const { amount, currency } = parseMoney(text, {});
    return amount !== null && (currency !== null || /\p{Sc}|\bkr\b|\d[.,][-–]/u.test(text));
  });
}

function typeByLabel(label: string): FieldType {
  if (namesAnAmount(label) && says(label, 'price')) return 'money';
  return says(label, 'stock', 'soldOut') ? 'stock' : 'text';
}

function isLink({ label, texts }: Profile): boolean {
  const relativeWillDo = says(label, 'url', 'image');
  return (
    shareOf(
      texts,
      (text) => LINK.test(text) || (relativeWillDo && /^\S+\/\S+$/.test(text)) || RELATIVE_LINK.test(text),
    ) >= MOST
  );
}

export function isTime({ label, texts }: Profile): boolean {
  const named =
    says(label, 'time', 'scraped', 'written', 'otherTime', 'booking') && !says(label, 'price', 'id', 'sku');
  if (named && says(label, 'time', 'scraped') && texts.every((text) => SERIAL_DATE.test(text))) return true;
  const looksLikeOne = (text: string) =>
    /^[\d.]+$/.test(text) && text.split('.').length < 3
      ? named && (EPOCH.test(text) || /^20\d{6}(\d{6})?$/.test(text))
      : text.length <= 64 && (named || /(?<!\d)(19|20)\d\d(?!\d)|^\d\d?\/\d\d?\/\d\d\b/.test(text));
  // Either order will do here: which one is right is settled on the whole column.
  const reads = (text: string) =>
    (['dmy', 'mdy'] as const).some((order) => typeof readTime(text, { order }) === 'number');
  return shareOf(texts, (text) => looksLikeOne(text) && reads(text)) >= (named ? 0.6 : MOST);
}

function isMoney(profile: Profile): boolean {
  const { label, texts } = profile;
  if (markedShare(profile) >= 0.5 && !says(label, 'gtin', 'sku', 'id')) return true;
  if (label.length > 2 && isCurrency(label)) return texts.every((text) => NUMERAL.test(text));
  if (!namesAnAmount(label)) return false;
  if (label === 'price') return true;
  const amounts = shareOf(texts, (text) => parseMoney(text, {}).amount !== null);
  if (says(label, 'price')) return amounts >= 0.2;
  return (
    says(label, 'money') &&
    !says(label, 'noise', 'stock') &&
    amounts >= 0.5 &&
    shareOf(texts, isTerse) >= MOST
  );
}

/** False for `price_id`, `price_change_pct` and their like, which only mention an amount. */
function namesAnAmount(label: string): boolean {
  const last = label.slice(label.lastIndexOf('_') + 1);
  const describesIt = says(last, 'id', 'currency') || (says(last, 'time') && !says(label, 'qualified'));
  return says(label, 'price', 'money') && !describesIt && !ABOUT_AN_AMOUNT.test(label);
}

function isTerse(text: string): boolean {
  return text.length <= 48 && (text.match(WORD) ?? []).join('').length <= 12;
}

function isStock({ label, texts, distinct, filled }: Profile): boolean {
  if (
    says(label, 'sku', 'id', 'price', 'name', 'url', 'aboutStock') ||
    /(^|_)stock_n(o|r|umber)$/.test(label)
  )
    return false;
  const isStatus = (text: string) => typeof readStock(text) === 'boolean' && readTime(text) === undefined;
  if (says(label, 'stock', 'soldOut')) return shareOf(texts, isStatus) >= 0.5;
  // A count or a yes could be about anything, so an unnamed column must say it in words.
  const inWords = (text: string) => !/\d/.test(text) && readBoolean(text) === undefined && isStatus(text);
  const isBrief = (text: string) => text.length <= 48;
  return (
    filled >= 0.5 &&
    distinct <= 50 &&
    texts.every(isBrief) &&
    texts.some(inWords) &&
    shareOf(texts, isStatus) >= 0.8
  );
}

function isIdentifier({ label, texts }: Profile): boolean {
  if (says(label, 'sku', 'gtin', 'id', 'digits')) return true;
  return texts.some((text) => /^0\d+$|^\d{16}/.test(text)) || texts.every((text) => /^\d{7,}$/.test(text));
}

function hasCheckDigit(text: string): boolean {
  if (!/^(\d{8}|\d{12,14})$/.test(text)) return false;
  const sum = [...text]
    .reverse()
    .reduce((total, digit, place) => total + Number(digit) * (place % 2 ? 3 : 1), 0);
  return sum % 10 === 0;
}
