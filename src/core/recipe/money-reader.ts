import { currencyIn } from '../clean/currency.ts';
import { memoized } from '../clean/memo.ts';
import { type Price, readPrice } from '../clean/money.ts';
import { expanded, shifted } from '../clean/numeral.ts';
import { isMissing } from '../clean/text.ts';
import { MONEY_DECIMALS, type Money, money, type RawRecord, type Value } from '../values.ts';
import { MEANINGFUL_FIELDS } from './field-types.ts';
import { type Flawed, flawed, REASONS } from './flaws.ts';
import { getterFor, isObject } from './paths.ts';
import type { Field } from './schema.ts';

/** What DECIMAL(18,4) cannot hold. */
const TOO_MANY_UNITS = 10n ** 18n;
/** Rounding to whole units moves an amount by more than this share only below `SMALL_UNITS`. */
const MAX_ROUNDING = 0.005;
const SMALL_UNITS = 101n;
/** What one napkin costs is seldom a whole number of units, and is still worth having to within 5%. */
const SMALL_COMPUTED_UNITS = 10n;
/** What is left of a subtraction in floats that should have given zero, in units. */
const FLOAT_NOISE = 1e-9;

const ZERO = /^\D*0[0.,]*(?:[^\d.,]\D*)?$/;

const amountIn = getterFor(['value', 'amount', 'price', 'lowPrice', 'raw', 'text', 'formatted']);
const currencyCellIn = getterFor(['currency', 'currencyCode', 'currency_code', 'priceCurrency', 'symbol']);
const hundredthsIn = getterFor(['centAmount', 'cents']);
const divisorIn = getterFor('divisor');
const scaleIn = getterFor(['divisor', 'fractionDigits', 'scale', 'precision', 'exponent']);

export function moneyReader(
  name: string,
  field: Field,
  isKeyPart: boolean,
): (record: RawRecord) => Value | Flawed {
  const get = name === 'price' && !isKeyPart ? priceGetter(field.from) : getterFor(field.from);
  const getCurrency = field.currencyFrom === undefined ? undefined : getterFor(field.currencyFrom);
  const getCents = field.centsFrom === undefined ? undefined : getterFor(field.centsFrom);
  const fallback = field.currency ?? null;

  const readerIn = memoized((code) => amountReader(name, code || null, field, isKeyPart));
  const usualReader = readerIn(fallback ?? '');
  const readerOfCell = memoized((cell) => {
    if (isMissing(cell)) return usualReader;
    const code = currencyIn(cell, fallback);
    return code === undefined ? withUnknownCurrency(name, cell, readerIn('')) : readerIn(code ?? '');
  });

  return (record) => {
    const raw = unquoted(get(record));
    const currency = (isObject(raw) ? currencyCellIn(raw) : undefined) ?? getCurrency?.(record);
    const read = typeof currency === 'string' ? readerOfCell(currency) : usualReader;
    return read(isObject(raw) ? amountOfObject(raw) : raw, getCents?.(record));
  };
}

/** Many shops give a sale price of zero while there is no sale. */
function priceGetter(from: Field['from'] = []): ReturnType<typeof getterFor> {
  const get = getterFor(from);
  if (typeof from === 'string') return get;
  const getters = from.map((path) => getterFor(path));
  const isZero = (raw: unknown) => typeof raw !== 'object' && ZERO.test(String(raw));
  return (record) => {
    const first = get(record);
    if (!isZero(first)) return first;
    return getters.map((other) => other(record)).find((raw) => !isMissing(raw) && !isZero(raw)) ?? first;
  };
}

type AmountReader = (raw: unknown, cents: unknown) => Value | Flawed;

function amountReader(
  name: string,
  currency: string | null,
  { decimal, scale }: Field,
  isKeyPart: boolean,
): AmountReader {
  const takesAsides = !MEANINGFUL_FIELDS.has(name);
  const priceOf = (raw: unknown): Price | undefined => {
    if (typeof raw === 'string') {
      const price = readPrice(raw, currency, decimal);
      return price?.aside && !takesAsides ? undefined : price;
    }
    if (Array.isArray(raw)) return raw.length === 1 ? priceOf(raw[0]) : priceOf(joinParts(raw));
    const amount = typeof raw === 'object' ? undefined : expanded(String(raw));
    return amount === undefined ? undefined : { amount, currency };
  };
  const read = (raw: unknown) =>
    isMissing(raw) ? null : stored(name, raw, scaled(priceOf(raw), scale), isKeyPart);
  const readText = memoized(read);
  const readPrinted = memoized((printed) => read(Number(printed)));
  return (raw, cents) => {
    if (cents !== undefined && !isMissing(cents) && !isMissing(raw)) {
      return stored(name, [raw, cents], withCents(priceOf(raw), cents), isKeyPart);
    }
    if (typeof raw === 'string') return readText(raw);
    return typeof raw === 'number' ? readPrinted(String(raw)) : read(raw);
  };
}

/** The amount is still worth keeping, with the currency that its own text states or with none. */
function withUnknownCurrency(name: string, cell: string, read: AmountReader): AmountReader {
  return (raw, cents) => {
    const value = read(raw, cents);
    return typeof value === 'string' && !value.includes(' ')
      ? flawed(name, REASONS.currency, cell, value)
      : value;
  };
}

/** In a CSV cell, a price object is JSON text or as Python prints it. */
function unquoted(raw: unknown): unknown {
  if (typeof raw !== 'string' || raw[0] !== '{') return raw;
  try {
    return JSON.parse(raw.replaceAll("'", '"').replace(/\b(?:None|True|False)\b/g, 'null'));
  } catch {
    return raw;
  }
}

/** An object that scales its amount in a way of its own is left whole, and so unreadable. */
function amountOfObject(raw: RawRecord): unknown {
  const [scale, hundredths] = [scaleIn(raw), hundredthsIn(raw)];
  const amount = amountIn(raw);
  if (amount === undefined && Number.isSafeInteger(hundredths) && (scale ?? 2) === 2)
    return `${hundredths}e-2`;
  const places = Math.log10(Number(divisorIn(raw)));
  if (Number.isInteger(places) && places >= 0 && /^\d+$/.test(String(amount))) return `${amount}e-${places}`;
  if (scale !== undefined) return raw;
  return amount ?? (currencyCellIn(raw) !== undefined || Object.values(raw).every(isMissing) ? null : raw);
}

/** A scraper's list of the text nodes in a price element. Two numbers must not merge into `12 150`. */
function joinParts(parts: readonly unknown[]): string | undefined {
  if (!parts.every((part) => typeof part === 'string')) return undefined;
  return parts
    .map((part) => part.trim())
    .join('\n')
    .replace(/(?<=\d)\n+(?=\d{3})/g, ' ; ');
}

/** Minor units are whole, so an amount with a fraction is in some other unit. */
function scaled(price: Price | undefined, scale: number | undefined): Price | undefined {
  if (!price || scale === undefined) return price;
  const amount = /\.\d*[1-9]/.test(price.amount) ? undefined : expanded(`${price.amount}e-${scale}`);
  return amount === undefined ? undefined : { ...price, amount };
}

/** One digit is a count of cents that lost its leading zero. Google's APIs count in billionths. */
function withCents(price: Price | undefined, cents: unknown): Price | undefined {
  const [, digits] = /^\D*(\d\d??)(?:\.0|0{7})?\D*$/.exec(String(cents)) ?? [];
  if (!price || !/\d/.test(String(cents))) return price;
  if (digits === undefined) return undefined;
  const [whole, fraction = ''] = price.amount.split('.');
  const hundredths = /^[.,]/.test(String(cents)) ? digits.padEnd(2, '0') : digits.padStart(2, '0');
  if (/[1-9]/.test(fraction) && fraction.padEnd(2, '0') !== hundredths) return undefined;
  return { ...price, amount: `${whole}.${hundredths}` };
}

function stored(name: string, raw: unknown, price: Price | undefined, isKeyPart: boolean): Value | Flawed {
  if (!price) return flawed(name, REASONS.money, raw);
  const size = unitsOf(price.amount.replace('-', ''));
  if (size >= TOO_MANY_UNITS) return flawed(name, REASONS.tooLarge, raw);
  const value = money({
    units: price.amount.startsWith('-') ? -size : size,
    currency: price.currency,
    free: price.free,
  });
  // A key keeps the rounded amount, so that stored items stay the same.
  if (size < SMALL_UNITS && isLostInRounding(Number(price.amount), size))
    return flawed(name, REASONS.tooSmall, raw, isKeyPart ? value : null);
  return price.contested ? flawed(name, REASONS.severalPrices, raw, value) : value;
}

/** For an amount that was worked out, and `unrounded` before it became whole units. */
export function storedAmount(name: string, amount: Money, unrounded: number): Value | Flawed {
  const size = amount.units < 0n ? -amount.units : amount.units;
  if (size >= TOO_MANY_UNITS) return flawed(name, REASONS.tooLarge, unrounded);
  if (size < SMALL_COMPUTED_UNITS && isLostInRounding(unrounded, size))
    return flawed(name, REASONS.tooSmall, unrounded);
  return money(amount);
}

/** Rounded, 0.00014 and 0.00015 would be 0.0001 and 0.0002, which is a rise of 100%. */
function isLostInRounding(amount: number, units: bigint): boolean {
  const exact = Math.abs(amount) * 10 ** MONEY_DECIMALS;
  return exact > FLOAT_NOISE && Math.abs(exact - Number(units)) > MAX_ROUNDING * exact;
}

/** Rounds half up. */
function unitsOf(amount: string): bigint {
  const [whole = '', rest = '0'] = shifted(amount, MONEY_DECIMALS).split('.');
  return BigInt(whole) + (rest >= '5' ? 1n : 0n);
}
