import { expect, test } from 'vitest';
import { DAY } from '../days.ts';
import { figuresOf } from './figures.ts';

/** From [day, price, in stock, doubt] readings. */
const figures = (...readings) =>
  figuresOf(
    readings.map(([day, price, inStock = null, doubt = null], index) => ({
      validTo: readings[index + 1] && readings[index + 1][0] * DAY,
      held: 1,
      time: day * DAY,
      values: [typeof price === 'number' ? `${price * 10_000} USD` : price, inStock],
      doubt,
    })),
    readings.at(-1)[0] * DAY,
    0,
    1,
  );

test('a price weighs as long as it stood, however often it was seen', () => {
  expect(figures([0, 40], [90, 10], [91, 10], [92, 10], [100, 10])).toMatchObject({
    average30: '300000 USD',
    average90: '366667 USD',
    sinceFirstPct: -75,
    verdict: 'low',
  });
});

test('suspect and missing prices, and an earlier currency, are left out', () => {
  expect(
    figures([0, '90000 EUR'], [10, 20], [20, 900, null, 'spike'], [25, null], [30, 22], [40, 22]),
  ).toMatchObject({
    average90: '210000 USD',
    sinceFirstPct: 10,
    verdict: 'typical',
  });
});

test('there is no verdict on under two weeks, on two sightings, or on a suspect price', () => {
  expect(figures([0, 10], [7, 10], [14, 12]).verdict).toBe('high');
  expect(figures([0, 10], [7, 10], [13, 12]).verdict).toBeNull();
  expect(figures([0, 10], [30, 12]).verdict).toBeNull();
  expect(figures([0, 10], [7, 10], [14, 10], [15, 99, null, 'spike']).verdict).toBeNull();
  expect(figures([0, 10])).toMatchObject({ average30: '100000 USD', verdict: null });
});

test('the share out of stock is of the time for which stock is known', () => {
  expect(figures([0, 1, true], [3, 1, false], [4, 1, null], [50, 1, true]).soldOutShare).toBe(0.25);
  expect(figures([0, 1], [1, 1]).soldOutShare).toBeNull();
});
