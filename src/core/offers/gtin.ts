import type { Value } from '../values.ts';

const COUNTING = '12345678901234';

/**
 * The digits that every spelling of a GTIN shares, or null for a placeholder. The shorter forms are GTIN-14 less
 * leading zeros, and a spreadsheet may have dropped more of them or added ".0".
 */
export function gtinOf(value: Value | undefined): string | null {
  const digits = /^0*([1-9]\d{6,13})(?:\.0+)?$/.exec(String(value).replace(/[\s\p{Pd}]/gu, ''))?.[1];
  if (!digits) return null;
  // A made-up code may well end in a correct check digit.
  const body = digits.slice(0, -1);
  return new Set(body).size === 1 || COUNTING.startsWith(body) ? null : digits;
}
