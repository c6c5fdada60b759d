import { withUnit } from '../../core/recipe/followed.ts';
import type { Cell, Row } from '../../core/sql/results.ts';
import { MONEY_DECIMALS } from '../../core/values.ts';
import { formatRounded } from '../shared/rounded.ts';

/** For a decimal of a query that was worked out, whose last places mean nothing. */
export function formatWorkedOut(amount: Cell | undefined, currency: Cell | undefined): string {
  if (amount === null || amount === undefined) return '';
  const [whole, fraction = ''] = String(amount).split('.');
  const units = BigInt(`${whole}${fraction.padEnd(MONEY_DECIMALS, '0')}`);
  return formatRounded(currency ? `${units} ${currency}` : String(units));
}

export const withUnitOf = ({ unit }: Row, amount: string) => withUnit(amount, unit ? String(unit) : null);
