import { expect, test } from 'vitest';
import { parseMoney } from '../money.ts';
import { rows } from './rows.ts';

export function shown(text, hints?) {
  const { amount, currency } = parseMoney(text, hints);
  return amount === null ? 'nothing' : `${amount} ${currency ?? ''}`.trim();
}

export const reads = (table) =>
  test.each(rows(table))('%s is %s', (text, expected) => expect(shown(text)).toBe(expected));
