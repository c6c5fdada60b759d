import { expect, test } from 'vitest';
import { paramsOf, stateOf, UNREADABLE } from './list-url.ts';

test('a view comes back from its URL as it was', () => {
  const state = {
    filter: {
      search: 'oil',
      minPrice: 0,
      conditions: [{ field: 'a,b', kind: 'money', currency: null, max: 0 }],
    },
    columns: ['name', 'a,b', '100%2C'],
    sort: 'a,b',
    descending: true,
  };
  expect(stateOf(Object.fromEntries(new URLSearchParams(paramsOf(state))))).toEqual(state);
});

test.each([
  '[{"field":"unit","oneOf":["l"',
  '{}',
  '[null]',
  '[{"field":"a","under":3}]',
  '[{"field":"a","max":"3"}]',
])('the conditions %s let no item pass', (where) =>
  expect(stateOf({ where }).filter.conditions).toEqual([UNREADABLE]),
);
