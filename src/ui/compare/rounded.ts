import { approximate, moneyOf } from '../../core/values.ts';

/** For an amount that was worked out, whose last decimals mean nothing. */
export function formatRounded(value: string): string {
  const stated = moneyOf(value);
  if (!stated) return '';
  return approximate(stated).toLocaleString(undefined, {
    ...(stated.currency && { style: 'currency', currency: stated.currency }),
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
    maximumSignificantDigits: 3,
    roundingPriority: 'morePrecision',
  });
}
