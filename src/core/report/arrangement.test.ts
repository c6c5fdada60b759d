import { expect, test } from 'vitest';
import { arranged, rearranged } from './arrangement.ts';

const order = (usual, chosen) =>
  arranged(
    [...usual].map((id) => ({ id })),
    chosen && [...chosen],
  )
    .map(({ id }) => id)
    .join('');

test('a new card follows the one that it usually follows, and one that is gone leaves no gap', () => {
  expect(order('abc', undefined)).toBe('abc');
  expect(order('abXYc', 'cba')).toBe('cbXYa');
  expect(order('Xabc', 'cba')).toBe('Xcba');
  expect(order('ac', 'cbca')).toBe('ca');
});

test('a card that the collection lacks for now keeps its place and stays hidden', () => {
  expect(rearranged({ order: [...'abc'], hidden: [...'ab'] }, { order: [...'ca'], hidden: ['c'] })).toEqual({
    order: [...'cab'],
    hidden: [...'cb'],
  });
});
