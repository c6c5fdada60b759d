import { expect, test } from 'vitest';
import { patternsOf } from './patterns.ts';

const count = (text: string, units: bigint, items: number) => ({
  text,
  price: { units, currency: 'ZAR' },
  items,
});

test('texts are grouped by their wording and how they were read, unread ones first', () => {
  const patterns = patternsOf([
    count('2 For R54.00', 300000n, 3),
    count('3 for R1,000', 4000000n, 4),
    count('2 For R54.00', 200000n, 2),
    count('Combo For R99', 300000n, 1),
    count('N/A', 300000n, 9),
  ]);
  expect(patterns.map(({ pattern, items, example }) => [pattern, items, example.outcome.status])).toEqual([
    ['Combo For R#', 1, 'unread'],
    ['# for R#', 7, 'lower'],
    ['# For R#', 2, 'no lower'],
  ]);
});
