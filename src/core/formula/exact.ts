/** Numbers in a formula are fractions, so that `price / 3 * 3` is the price. Reducing them would cost more than it saves. */
import { expanded } from '../clean/numeral.ts';
import { MONEY_DECIMALS, type Money } from '../values.ts';
import { Failure } from './errors.ts';

export interface Exact {
  numerator: bigint;
  /** Above zero. */
  denominator: bigint;
  currency: string | null;
  /** It is zero because the shop said "Free". */
  free: boolean;
}

const UNITS = 10n ** BigInt(MONEY_DECIMALS);
const UNITS_AS_NUMBER = Number(UNITS);
/** This bounds the time of every operation, and leaves both parts within a double's range. */
const LIMIT = 10n ** 300n;
const LOWER_LIMIT = -LIMIT;
const MOST_PLACES = 12;

function exact(numerator: bigint, denominator: bigint, currency: string | null = null, free = false): Exact {
  if (numerator > LIMIT || numerator < LOWER_LIMIT || denominator > LIMIT)
    throw new Failure('a number has too many digits');
  return { numerator, denominator, currency, free };
}

export function fromDecimal(decimal: string): Exact {
  const [whole = '', fraction = ''] = decimal.split('.');
  return exact(BigInt(whole + fraction), 10n ** BigInt(fraction.length));
}

/** As the number is printed, so 0.1 is a tenth. */
export function fromNumber(number: number): Exact {
  const units = Math.round(number * UNITS_AS_NUMBER);
  if (Math.abs(units) < 1e15 && units / UNITS_AS_NUMBER === number) return exact(BigInt(units), UNITS);
  return fromDecimal(expanded(String(number)) ?? '');
}

export const fromMoney = ({ units, currency, free }: Money) => exact(units, UNITS, currency, free);

export const toNumber = ({ numerator, denominator }: Exact) => Number(numerator) / Number(denominator);

export function toMoney({ numerator, denominator, currency, free }: Exact): Money {
  return {
    units: denominator === UNITS ? numerator : nearest(numerator * UNITS, denominator),
    currency,
    free,
  };
}

/** A half goes away from zero. */
const nearest = (numerator: bigint, denominator: bigint) =>
  (2n * numerator + (numerator < 0n ? -denominator : denominator)) / (2n * denominator);

function sharedCurrency(a: Exact, b: Exact): string | null {
  if (a.currency && b.currency && a.currency !== b.currency)
    throw new Failure(`${a.currency} and ${b.currency} are different currencies`);
  return a.currency ?? b.currency;
}

export function add(a: Exact, b: Exact): Exact {
  const currency = sharedCurrency(a, b);
  const free = (a.free && b.numerator === 0n) || (b.free && a.numerator === 0n);
  return a.denominator === b.denominator
    ? exact(a.numerator + b.numerator, a.denominator, currency, free)
    : exact(
        a.numerator * b.denominator + b.numerator * a.denominator,
        a.denominator * b.denominator,
        currency,
        free,
      );
}

export const negate = (a: Exact) => exact(-a.numerator, a.denominator, a.currency, a.free);

export const subtract = (a: Exact, b: Exact) => add(a, negate(b));

export const multiply = (a: Exact, b: Exact) =>
  exact(a.numerator * b.numerator, a.denominator * b.denominator, sharedCurrency(a, b), a.free || b.free);

/** One amount over another is a plain number. */
export function divide(a: Exact, b: Exact): Exact {
  if (b.numerator === 0n) throw new Failure('it divides by zero');
  const shared = sharedCurrency(a, b);
  const currency = b.currency ? null : shared;
  const [numerator, denominator] = [a.numerator * b.denominator, a.denominator * b.numerator];
  return denominator < 0n
    ? exact(-numerator, -denominator, currency, a.free)
    : exact(numerator, denominator, currency, a.free);
}

export function remainder(a: Exact, b: Exact): Exact {
  const { numerator, denominator } = divide(a, b);
  return subtract(a, multiply(b, exact(numerator / denominator, 1n)));
}

/** The sign of `a` less `b`. */
export function compare(a: Exact, b: Exact): number {
  const { numerator } = subtract(a, b);
  return numerator < 0n ? -1 : Number(numerator > 0n);
}

export function round(a: Exact, places = 0): Exact {
  if (Math.abs(places) > MOST_PLACES) throw new Failure(`it cannot round to ${places} places`);
  const scale = 10n ** BigInt(Math.abs(places));
  return places < 0
    ? exact(nearest(a.numerator, a.denominator * scale) * scale, 1n, a.currency, a.free)
    : exact(nearest(a.numerator * scale, a.denominator), scale, a.currency, a.free);
}

export function floor({ numerator, denominator, currency, free }: Exact): Exact {
  return exact(numerator / denominator - (numerator % denominator < 0n ? 1n : 0n), 1n, currency, free);
}

export function toInteger(a: Exact): number {
  if (a.numerator % a.denominator !== 0n) throw new Failure(`${toDecimal(a)} is not a whole number`);
  return Number(a.numerator / a.denominator);
}

export function toDecimal(a: Exact): string {
  const { numerator } = round(a, MOST_PLACES);
  const digits = String(numerator < 0n ? -numerator : numerator).padStart(MOST_PLACES + 1, '0');
  const fraction = digits.slice(-MOST_PLACES).replace(/0+$/, '');
  return `${numerator < 0n ? '-' : ''}${digits.slice(0, -MOST_PLACES)}${fraction && `.${fraction}`}`;
}
