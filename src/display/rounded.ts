/** Amounts that were worked out, whose last decimals mean nothing. A scraped amount keeps every decimal. */
import type { StoredRecipe } from '../core/journal/collection.ts';
import type { Cell } from '../core/sql/results.ts';
import { decimalOf, moneyOf } from '../core/values.ts';
import { formatAmount, formatMoney } from './format.ts';

/** An amount and a currency as a query gives them. */
export function formatWorkedOut(amount: Cell | undefined, currency: Cell | undefined): string {
  if (amount === null || amount === undefined) return '';
  const size = Math.abs(Number(amount));
  return Number(amount).toLocaleString(undefined, {
    ...(currency ? { style: 'currency', currency: String(currency) } : { minimumFractionDigits: 2 }),
    // At least three significant digits, as far as they are stored. From 100 up, the currency's own decimals do.
    ...(size < 100 && { maximumFractionDigits: size >= 1 ? 2 : size >= 0.1 ? 3 : 4 }),
    ...(size >= 100 && !currency && { maximumFractionDigits: 2 }),
  });
}

/** One of some amounts that are compared. It keeps every decimal if it would otherwise read as one that it is not. */
export function formatAmong(
  amount: Cell | undefined,
  all: readonly (Cell | undefined)[],
  currency: Cell | undefined,
): string {
  const rounded = formatWorkedOut(amount, currency);
  const isAmbiguous = all.some((other) => {
    const gap = Math.abs(Number(other) - Number(amount));
    return gap > 0 && gap < 1 && formatWorkedOut(other, currency) === rounded;
  });
  return isAmbiguous ? formatAmount(amount, currency) : rounded;
}

export function formatRounded(value: string): string {
  const stated = moneyOf(value);
  return stated ? formatWorkedOut(decimalOf(stated.units), stated.currency) : '';
}

export const isComputed = (field: string | undefined, recipes: readonly StoredRecipe[]) =>
  recipes.some(({ recipe }) => recipe.fields[field ?? '']?.formula !== undefined);

export const formatOfField = (value: string, field: string | undefined, recipes: readonly StoredRecipe[]) =>
  isComputed(field, recipes) && !moneyOf(value)?.free ? formatRounded(value) : formatMoney(value);

/** How to show a field's amounts as a query gives them. */
export const amountFormatOf = (field: string | undefined, recipes: readonly StoredRecipe[]) =>
  isComputed(field, recipes) ? formatWorkedOut : formatAmount;
