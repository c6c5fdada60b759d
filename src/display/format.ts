import { dayOf } from '../core/days.ts';
import type { FieldType } from '../core/recipe/field-types.ts';
import type { Cell } from '../core/sql/results.ts';
import { decimalOf, MONEY_DECIMALS, moneyOf, type Value } from '../core/values.ts';

const numbers = new Intl.NumberFormat(undefined, { maximumFractionDigits: 10 });
const percents = new Intl.NumberFormat(undefined, {
  style: 'percent',
  signDisplay: 'exceptZero',
  maximumFractionDigits: 2,
  maximumSignificantDigits: 1,
  roundingPriority: 'morePrecision',
});
const shares = new Intl.NumberFormat(undefined, { style: 'percent' });
const days = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
const times = new Intl.DateTimeFormat(undefined, {
  dateStyle: 'medium',
  timeStyle: 'short',
  timeZone: 'UTC',
});
const moneyFormats = new Map<string, Intl.NumberFormat>();

export const formatNumber = (value: number | `${number}`) => numbers.format(value);
export const formatPercent = (percent: number) => percents.format(percent / 100);
/** The class that colours a move. One that rounds to 0.0% has none. */
export const directionOf = (percent: number) =>
  percent >= 0.05 ? 'rise' : percent <= -0.05 ? 'drop' : undefined;
export const formatShare = (share: number) => shares.format(share);
/** From an item's first sighting to its last, both days included. */
export const formatTimeListed = ({ firstSeen, lastSeen }: { firstSeen: number; lastSeen: number }) =>
  countOf(dayOf(lastSeen) - dayOf(firstSeen) + 1, 'day');
export const formatDay = (time: number) => days.format(time);
export const formatTime = (time: number) => times.format(time);

export const countOf = (count: number, one: string, many = `${one}s`) =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

export function formatSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${formatNumber(Number((bytes / 1000 ** power).toFixed(1)))} ${['B', 'kB', 'MB', 'GB'][power]}`;
}

/** Shows every stored decimal, so that fuel at 1.459 is not rounded. */
export function formatMoney(value: Value): string {
  const stated = moneyOf(value);
  if (!stated) return '';
  return stated.free ? 'Free' : formatAmount(decimalOf(stated.units), stated.currency);
}

/** An amount and a currency as a query gives them. */
export function formatAmount(amount: Cell | undefined, code: Cell | undefined): string {
  if (amount === null || amount === undefined) return '';
  const currency = String(code ?? '');
  let format = moneyFormats.get(currency);
  if (!format) {
    format = new Intl.NumberFormat(undefined, {
      ...(currency && { style: 'currency', currency }),
      maximumFractionDigits: MONEY_DECIMALS,
    });
    moneyFormats.set(currency, format);
  }
  return format.format(String(amount) as `${number}`);
}

export function formatValue(value: Value, type: FieldType): string {
  if (value === null) return '';
  if (type === 'money') return formatMoney(value);
  if (type === 'number') return formatNumber(Number(value));
  if (type === 'time') return formatTime(Number(value));
  if (type === 'stock') return value ? 'In stock' : 'Out of stock';
  if (type === 'boolean') return value ? 'Yes' : 'No';
  return String(value);
}

/** A field's name as a heading. */
export function labelOf(name: string): string {
  if (['url', 'sku', 'gtin'].includes(name)) return name.toUpperCase();
  return name === 'in_stock' ? 'Stock' : name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
}
