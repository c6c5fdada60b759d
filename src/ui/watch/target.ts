import { readPrice } from '../../core/clean/money.ts';
import { unitsOf } from '../../core/deals/amounts.ts';
import { money } from '../../core/values.ts';

/** Digits and their separators, with a currency's sign or code on either side. */
const AMOUNT = /^[\p{Sc}\p{L}\s]{0,4}\d[\d.,'’\s]{0,24}[\p{Sc}\p{L}]{0,3}$/u;

export const packed = (amount: string, currency: string | null | undefined) =>
  money({ units: unitsOf(amount), currency: currency ?? null });

/** A typed target as packed money, in the item's currency. Undefined if there is none, and null if it is not one. */
export function readTarget(typed: string, currency: string | null = null): string | null | undefined {
  const text = typed.trim();
  if (!text) return undefined;
  const price = AMOUNT.test(text) ? readPrice(text, currency) : undefined;
  const isSound = price && unitsOf(price.amount) > 0n && (!currency || price.currency === currency);
  return isSound ? packed(price.amount, currency) : null;
}
