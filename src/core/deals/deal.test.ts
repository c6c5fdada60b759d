import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPromotion } from '../clean/promotion.ts';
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

test('any mix of words gives a price above nothing and no higher than the shelf price', () => {
  const words = CASES.flatMap(([, text = '']) => text.split(' '));
  const price = priceOf('30 ZAR');
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.constantFrom(...words), fc.string({ maxLength: 3 }))), (some) => {
      const { units } = effectivePrice(price, some.join(' '));
      return units > 0n && units <= price.units;
    }),
    { numRuns: 2000 },
  );
});

test.each(['Buy Any 6, Pay For 5', 'ab 2 Stück je 1,49', '3 halen = 2 betalen'])(
  '"%s" is not taken for a price when a recipe is proposed',
  (text) => expect(isPromotion(text)).toBe(true),
);
