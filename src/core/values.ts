import type { FieldType } from './recipe/field-types.ts';

/**
 * A clean value. What it holds follows from its field's type:
 * `text`, `url`: a string; `json`: JSON text with sorted keys; `money`: see {@link money};
 * `number`: a double; `stock`, `boolean`: a boolean; `time`: epoch milliseconds.
 * Two values mean the same exactly when they are `===`.
 */
export type Value = string | number | boolean | null;

/** A record as its file holds it. Integers past 2^53 arrive as strings of digits. */
export type RawRecord = Record<string, unknown>;

export const MONEY_DECIMALS = 4;

export interface Money {
  /** An exact count of 1/10,000 of the currency unit. */
  units: bigint;
  currency: string | null;
  /** The shop said "Free", so this zero is no scraping fault. */
  free?: boolean;
}

/** Packs money into one comparable value, such as `249900 USD`, `249900` or `free USD`. */
export function money({ units, currency, free }: Money): string {
  const amount = free ? 'free' : String(units);
  return currency === null ? amount : `${amount} ${currency}`;
}

export function moneyOf(value: Value | undefined): Money | null {
  if (typeof value !== 'string') return null;
  const space = value.indexOf(' ');
  const [amount, currency] = space === -1 ? [value, null] : [value.slice(0, space), value.slice(space + 1)];
  return amount === 'free' ? { units: 0n, currency, free: true } : { units: BigInt(amount), currency };
}

/** Quicker than `moneyOf`. Null for no amount, and empty for an amount with no currency. */
export function currencyCodeOf(value: Value | undefined): string | null {
  if (typeof value !== 'string') return null;
  return value.at(-4) === ' ' ? value.slice(-3) : '';
}

/** The exact decimal spelling of a count of 1/10,000 units, with no trailing zeros. */
export function decimalOf(units: bigint): string {
  const digits = String(units < 0n ? -units : units).padStart(MONEY_DECIMALS + 1, '0');
  const fraction = digits.slice(-MONEY_DECIMALS).replace(/0+$/, '');
  return `${units < 0n ? '-' : ''}${digits.slice(0, -MONEY_DECIMALS)}${fraction && `.${fraction}`}`;
}

/** For drawing and ratios only: stored amounts never pass through a float. */
export function approximate({ units }: Money): number {
  return Number(units) / 10 ** MONEY_DECIMALS;
}

/** A value as text that is the same in every locale. */
export function plainText(value: NonNullable<Value>, type: FieldType): string {
  if (type === 'time') return new Date(Number(value)).toISOString();
  const stated = type === 'money' && moneyOf(value);
  return stated ? `${decimalOf(stated.units)} ${stated.currency ?? ''}`.trim() : String(value);
}
