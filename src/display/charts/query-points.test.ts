import { expect, test } from 'vitest';
import { queryPoints } from './query-points.ts';
import { queryOf, resultOf } from './testing/results.ts';

const LINE = { kind: 'line', x: 'day', y: 'price' };
const PRICES = { day: 'date', price: 'decimal' };

test('decimals and dates are read, and a null is never a zero', () => {
  const rows = [
    ['1970-01-02', '1.4590'],
    ['1970-01-03', null],
    [null, '2'],
    ['infinity', '2'],
  ];
  const { panels, notes } = queryPoints(resultOf(PRICES, rows), LINE, queryOf());
  expect(panels).toMatchObject([{ points: [{ x: 86_400_000, y: 1.459 }] }]);
  expect(notes).toEqual(['Left out: 3 rows with no "day" or "price".']);
});

test.each(['price_currency', 'currency', 'regular_currency'])(
  '%s gives each currency its own panel',
  (name) => {
    const rows = ['USD', 'EUR', null].map((currency) => ['2024-01-01', '1', currency]);
    const { panels, notes } = queryPoints(resultOf({ ...PRICES, [name]: 'text' }, rows), LINE, queryOf());
    expect(panels.map(({ currency, points }) => [currency, points.length])).toEqual([
      ['EUR', 1],
      ['USD', 1],
      ['no currency', 1],
    ]);
    expect(notes).toEqual([]);
  },
);

test('converted amounts share a panel, in the currency that they were converted to', () => {
  const result = resultOf({ ...PRICES, price_currency: 'text' }, [
    ['2024-01-01', '1', 'GBP'],
    ['2024-01-02', '2', 'USD'],
  ]);
  const query = queryOf(
    "SELECT day, in_currency(price, price_currency, 'EUR', day) AS price, price_currency FROM daily",
  );
  expect(queryPoints(result, LINE, query).panels).toMatchObject([
    { currency: 'EUR', points: [{ y: 1 }, { y: 2 }] },
  ]);
  expect(queryPoints(result, { ...LINE, series: 'price_currency' }, query).series).toEqual([
    'from GBP',
    'from USD',
  ]);
});

test('long ids stay apart, with every digit', () => {
  const ids = ['1234567890123456788', '1234567890123456789'];
  const result = resultOf(
    { id: 'number' },
    ids.map((id) => [id]),
  );
  const { panels } = queryPoints(result, { kind: 'bar', x: 'id', y: 'id' }, queryOf());
  expect(panels[0].points).toMatchObject(ids.map((id) => ({ x: id, exactY: id })));
});

test('what does not fit is counted', () => {
  const rows = Array.from({ length: 1200 }, (_, index) => [
    `n${Math.floor(index / 12)}`,
    `s${index % 12}`,
    1,
  ]);
  const result = resultOf({ name: 'text', shop: 'text', n: 'number' }, rows);
  const { panels, notes } = queryPoints(
    result,
    { kind: 'bar', x: 'name', y: 'n', series: 'shop' },
    queryOf(),
  );
  expect(panels[0].points).toHaveLength(300);
  expect(notes).toEqual([
    'Showing the first 10 of 12 series.',
    'Showing the first 30 of 100 values of "name".',
  ]);
});

test.each([
  [{ series: 'shop' }, 'The result has no column "shop".'],
  [{ y: 'cost' }, 'The result has no column "cost".'],
  [{ y: 'day' }, 'The column "day" does not hold numbers.'],
  [{}, 'No row has both "day" and "price".'],
])('%o cannot be drawn', (change, problem) => {
  expect(queryPoints(resultOf(PRICES, []), { ...LINE, ...change }, queryOf())).toEqual({ problem });
});
