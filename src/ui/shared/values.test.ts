import { expect, test } from 'vitest';
import { PercentChange } from './values.tsx';

test.each([
  [0, 'muted'],
  [0.04, 'muted'],
  [-0.04, 'muted'],
  [0.05, 'rise'],
  [-0.05, 'drop'],
])('a move of %d percent is shown as %s', (percent, className) => {
  expect(PercentChange({ percent }).props.className).toBe(className);
});
