import { expect, test } from 'vitest';
import { queryOf, resultOf } from '../../display/charts/testing/results.ts';
import { guessChart } from './chart-guess.ts';

test.each([
  [
    { day: 'date', source: 'text', n: 'number' },
    [
      ['1', 'a', 1],
      ['1', 'b', 2],
      ['2', 'a', 3],
    ],
    { kind: 'line', x: 'day', y: 'n', series: 'source' },
  ],
  [
    { at: 'time', price: 'decimal' },
    [
      ['1', '1'],
      ['1', '2'],
      ['2', '3'],
    ],
    { kind: 'scatter', x: 'at', y: 'price' },
  ],
  [
    { item_id: 'text', raw_line: 'number', name: 'text', price: 'decimal' },
    [
      ['x', 1, 'a', '1'],
      ['y', 2, 'b', '2'],
    ],
    { kind: 'bar', x: 'name', y: 'price' },
  ],
  [
    { rating: 'number', price: 'decimal' },
    [
      [1, '1'],
      [2, '2'],
    ],
    { kind: 'scatter', x: 'rating', y: 'price' },
  ],
  [
    { day: 'date', price_currency: 'text', eur: 'decimal' },
    [
      ['1', 'GBP', '1'],
      ['1', 'USD', '2'],
      ['2', 'GBP', '3'],
    ],
    { kind: 'line', x: 'day', y: 'eur', series: 'price_currency' },
  ],
  [{ name: 'text' }, [['a']], undefined],
])('the chart for %o', (kinds, rows, chart) => {
  expect(guessChart(resultOf(kinds, rows), queryOf())).toEqual(chart);
});
