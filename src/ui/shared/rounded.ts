import type { StoredRecipe } from '../../core/journal/collection.ts';
import { approximate, moneyOf } from '../../core/values.ts';
import { formatMoney } from './format.ts';

/** For an amount that was worked out, whose last decimals mean nothing. */
export function formatRounded(value: string): string {
  const stated = moneyOf(value);
  if (!stated) return '';
  const amount = approximate(stated);
  const size = Math.abs(amount);
  return amount.toLocaleString(undefined, {
    ...(stated.currency ? { style: 'currency', currency: stated.currency } : { minimumFractionDigits: 2 }),
    // At least three significant digits, as far as they are stored.
    maximumFractionDigits: size >= 1 ? 2 : size >= 0.1 ? 3 : 4,
  });
}

/** A scraped amount keeps every decimal, and one that a formula gave does not. */
export function formatOfField(
  amount: string,
  name: string | undefined,
  recipes: readonly StoredRecipe[],
): string {
  const isComputed = recipes.some(({ recipe }) => recipe.fields[name ?? '']?.formula !== undefined);
  return isComputed && !moneyOf(amount)?.free ? formatRounded(amount) : formatMoney(amount);
}
