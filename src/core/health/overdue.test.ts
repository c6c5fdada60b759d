import { expect, test } from 'vitest';
import { isOverdue } from './overdue.ts';

test.each([
  [[1, 2, 3], 4, false],
  [[1, 2, 3], 5, true],
  [[1, 8, 15], 22, false],
  [[1, 8, 15], 23, true],
  [[1, 2], 30, false],
])('scrapes on the days %j are overdue on day %i: %s', (days, today, expected) => {
  expect(
    isOverdue(
      days.map((day) => ({ day, partial: false })),
      today,
    ),
  ).toBe(expected);
});
