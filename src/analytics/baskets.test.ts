import { expect, test } from 'vitest';
import { chosenContents, valuesToMatch, weightedContents } from '../core/comparison/basket-lines.ts';
import { basketCells, basketCosts, basketIndex } from '../core/comparison/basket-queries.ts';
import { epochDay } from '../store/testing/scrapes.ts';
import { offer, shopsOf } from './testing/shops.ts';

const basketOf = (ids, quantities) =>
  chosenContents({
    lines: Object.entries(quantities).map(([key, quantity]) => ({ itemId: ids[key] ?? key, quantity })),
  });

test('a basket costs an exact amount at each shop, and is compared on what all have', async () => {
  const { ids, ask, comparison } = await shopsOf([
    ...['0.10', '0.20', '1.459'].map((price, number) => offer('a', number, price, 20)),
    ...['0.15', '0.10'].map((price, number) => offer('b', number, price, 20)),
    offer('b', 2, 1, 20, { stock: false }),
    offer('c', 0, '0.05', 20),
    offer('old', 3, 1, 1),
  ]);
  const contents = basketOf(ids, { a0: 3, b1: 1, a2: 0.5, old3: 0.25, unknown: 0.25 });
  const costs = async (leftOut) =>
    ask(
      basketCosts(await comparison(), contents, leftOut),
      'source',
      'cost',
      'lines',
      'weight_share',
      'common_cost',
    );
  expect(await costs([])).toEqual([
    'c 0.1500 1 0.6 0.1500',
    'a 1.2295 3 0.9 0.3000',
    'b 0.5500 2 0.8 0.4500',
  ]);
  expect(await costs(['c'])).toEqual([
    'a 1.2295 3 0.9 0.5000',
    'b 0.5500 2 0.8 0.5500',
    'c 0.1500 1 0.6 null',
  ]);
  const cells = await ask(
    basketCells(await comparison(), contents),
    'line',
    'source',
    'obstacle',
    'is_cheapest',
  );
  expect(cells.slice(-3)).toEqual(['2 a null true', '2 b sold out false', '3 old stale false']);
  expect(await ask(basketCosts(await comparison(), basketOf(ids, {})))).toEqual([]);
});

test('a basket has an index that only prices move', async () => {
  const prices = [
    [10, 10, 10, 10, 12, 12],
    [20, null, 20, null, 10, 10],
    [null, null, 99, 99, 99, null],
  ];
  const filler = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((price) => Array(6).fill(price));
  const { ids, ask, comparison } = await shopsOf(
    [...prices, ...filler].flatMap((ofItem, number) =>
      ofItem.flatMap((price, index) => (price ? offer('a', number, price, index + 1) : [])),
    ),
  );
  const period = { from: epochDay(1), to: epochDay(6), step: 'day' };
  const sql = basketIndex(await comparison(), basketOf(ids, { a0: 2, a1: 1, a2: 1 }), period);
  // An item that is missing once is still counted. (2 × 12 + 10 + 99) / (2 × 10 + 20 + 99)
  expect(await ask(sql, 'price_index', 'lines')).toEqual([
    '100 2',
    '100 2',
    '100 3',
    '100 3',
    '95.68 3',
    '95.68 3',
  ]);
});

test('a basket takes its lines from a table of weights, matched as a lookup is', async () => {
  const named = (shop, number, price, name) => offer(shop, number, price, 1, { name });
  const { ask, comparison } = await shopsOf([
    named('a', 0, 1, 'Whole MILK'),
    named('a', 1, '1.0001', 'Skimmed milk'),
    named('a', 2, 3, 'Milk chocolate'),
    named('b', 0, 2, 'Leche entera'),
  ]);
  const table = {
    name: 'weights',
    columns: [
      { name: 'what', type: 'text' },
      { name: 'weight', type: 'decimal' },
    ],
    rows: [
      ['milk', 2],
      ['Milk', 2],
      ['milk chocolate', 1],
      ['tea', 1],
      ['rice', 1],
      ['rice', 2],
      ['salt', null],
    ],
  };
  const { columns } = await comparison();
  async function costs(pick) {
    const weights = { keyColumn: 'what', weightColumn: 'weight', field: 'name', matching: 'keyword', pick };
    const contents = weightedContents(
      columns,
      weights,
      table,
      await ask(valuesToMatch(columns, weights), 'value'),
    );
    expect(contents.skipped).toEqual(['rice', 'salt']);
    return ask(basketCosts(await comparison(), contents), 'source', 'cost', 'weight_share');
  }
  expect(await costs('cheapest')).toEqual(['a 5.0000 0.75', 'b 4.0000 0.5']);
  expect(await costs('average')).toEqual(['a 5.0002 0.75', 'b 4.0000 0.5']);
});
