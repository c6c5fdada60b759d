import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decimalOf, type Money } from '../values.ts';
import { unitsOf } from './amounts.ts';
import { effectivePrice, outcomeOf } from './deal.ts';

function priceOf(written: string): Money {
  const [amount = '', currency = null] = written.split(' ');
  return { units: unitsOf(amount), currency };
}

/** Model-labelled. */
const CASES = readFileSync(new URL('testing/cases.txt', import.meta.url), 'utf8')
  .split('\n')
  .filter((line) => /^\d/.test(line))
  .map((line) => line.split(' ¦ '));

test.each(CASES)('at %s, "%s" comes to %s', (shelf, text, expected, needs) => {
  const price = priceOf(shelf);
  const outcome = outcomeOf(price, text);
  const lower = outcome?.status === 'lower' ? outcome : undefined;
  expect(lower ? decimalOf(lower.price.units) : outcome?.status === 'unread' ? '?' : '=').toBe(expected);
  expect(effectivePrice(price, text)).toEqual(lower ? { ...price, units: unitsOf(expected) } : price);
  if (needs) expect(`${lower?.offer.quantity}${lower?.offer.needsCard ? ' card' : ''}`).toBe(needs);
});
