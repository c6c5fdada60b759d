import { expect, test } from 'vitest';
import { memoized } from './memo.ts';

test('computes a short text once, and keeps neither long texts nor endlessly many', () => {
  const computed = [];
  const lengthOf = memoized((text) => computed.push(text) && text.length);
  const long = 'x'.repeat(1000);
  expect(['ab', 'ab', long, long].map(lengthOf)).toEqual([2, 2, 1000, 1000]);
  expect(computed).toEqual(['ab', long, long]);

  for (let count = 0; count < 200_000; count++) lengthOf(String(count >> 1));
  lengthOf('ab');
  expect(computed.at(-1)).toBe('ab');
});
