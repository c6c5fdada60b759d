import { approximate, moneyOf } from '../../core/values.ts';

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
