import { expect, test } from 'vitest';
import { changeQueries } from '../core/overview/change-queries.ts';
import { edgesFor, explore, spreadOf } from '../core/overview/explore-queries.ts';
import { changesOf, changesPerField } from '../core/overview/field-change-queries.ts';
import { survival } from '../core/overview/lifetime-queries.ts';
import { biggestMoves, liveItems, medianPrices, priceIn, stockTurns } from '../core/overview/queries.ts';
import { marketOf, marketTrend, mostComeAndGo, sameItemsTrend } from '../core/overview/trend-queries.ts';
import { currencyOfColumn } from '../core/sql/column-currency.ts';
import { sqlSchema } from '../core/sql/schema.ts';
import { epochDay, scrapeOf, skus } from '../store/testing/scrapes.ts';
import { overviewOf, RECIPE, series, together } from './testing/overview.ts';

const withFields = (fields) => ({ ...RECIPE, fields: { ...RECIPE.fields, ...fields } });
const market = (slice, by = 'source') => marketTrend(slice, priceIn(slice), by);
const fieldOf = (slice, wanted) => slice.columns.find(({ name }) => name === wanted);
const question = (slice, measure, field, by = undefined, period = 'now', edges = []) =>
  explore(slice, { measure, field: fieldOf(slice, field), by: fieldOf(slice, by), edges, period });
/** Flats that keep their price, of which each is dearer than the last. */
const flats = (count, first) =>
  skus(count, first).map((sku, index) => ({ sku, price: 100 + 10 * (first + index) }));

test('the market rises with what is listed, where the same items stay flat', async () => {
  const { ask, slice } = await overviewOf([flats(6, 0), flats(6, 3), flats(2, 6), flats(6, 6), flats(6, 20)]);
  // The third scrape is short, and the last replaces everything.
  expect(await ask(market(slice), 'median', 'items', 'price_index')).toEqual([
    '125.0000 6 100',
    '155.0000 6 124',
    '185.0000 6 148',
    '325.0000 6 260',
  ]);
  expect(new Set(await ask(sameItemsTrend(slice, priceIn(slice), 'source'), 'price_index'))).toEqual(
    new Set(['100']),
  );
  expect(await ask(mostComeAndGo(slice), 'is_market')).toEqual(['true']);
  expect(await ask(marketOf(slice, priceIn(slice), 'category', 'No category', epochDay(2)), 'item')).toEqual(
    skus(6, 3),
  );

  const view = { status: 'live', conditions: [{ field: 'price', max: 135 }] };
  expect(await ask(market({ ...slice, view }), 'median')).toEqual(['115.0000', '130.0000']);
  expect(await ask(question(slice, 'count', undefined, undefined, 'month').sql, 'count')).toEqual(['6']);
});

test('a view picks items by their latest values, but the market by those of the day', async () => {
  const { ask, slice } = await overviewOf(
    together(series('Cut', 30, 18), series('Up', 16, 25), series('Low', 10, 10)),
  );
  const cheap = { ...slice, view: { conditions: [{ field: 'price', max: 20 }] } };
  expect(await ask(`${liveItems(cheap)} ORDER BY key`, 'key')).toEqual(['Cut', 'Low']);
  expect(await ask(changeQueries(cheap, true).Rises)).toEqual([]);
  expect(await ask(market(cheap), 'median')).toEqual(['13.0000', '14.0000']);
  expect(await ask(mostComeAndGo(slice), 'is_market')).toEqual(['false']);
});

test('the market holds a source between its scrapes, and what partial data does not list', async () => {
  const { ask, slice, add } = await overviewOf([flats(3, 0), null, flats(3, 0)]);
  const other = { ...RECIPE, name: 'other', source: { constant: 'other' } };
  await add(
    [1, 2].map((day) => scrapeOf(day, flats(2, 10 + day), `other-${day}.jsonl`)),
    other,
  );
  await add(scrapeOf(4, [{ sku: 'K2', price: 125 }]), { ...RECIPE, name: 'spot', partial: true });
  const later = { ...slice, from: epochDay(2), to: epochDay(4) };
  expect(await ask(market(later, 'category'), 'median', 'items')).toEqual([
    '120.0000 5',
    '120.0000 5',
    '125.0000 5',
  ]);
  expect(await ask(market({ ...later, source: 'other' }), 'median')).toEqual(['225.0000']);
});

test('a median is exact, and says what it leaves out', async () => {
  const prices = ['1.0001', '1.0002', '0', '€2', null];
  const { ask, slice, store, id, analytics } = await overviewOf([
    prices.map((price, index) => ({ sku: `K${index}`, price })),
  ]);
  const { sql, figure } = question(slice, 'median', 'price');
  const figures = (query = sql) => ask(query, figure, 'items', 'no_value', 'suspect', 'no_rate');
  expect(await figures()).toEqual(['1.0002 2 1 1 1']);
  expect(await ask(market(slice), 'median', 'no_rate')).toEqual(['1.0002 1']);
  await store.setRate({ currency: 'USD', day: epochDay(1), perEuro: 2 });
  expect(await figures()).toEqual(['1.0002 3 1 1 0']);
  expect(await figures(question(slice, 'median', 'price', undefined, 'day').sql)).toEqual(['1.0002 3 1 1 0']);
  expect(await ask(question(slice, 'mean', 'price').sql, 'mean_price')).toEqual(['2.0001']);
  const { columns } = await analytics.query(id, sql, 0);
  expect(currencyOfColumn(figure, columns, { sql, tables: sqlSchema(slice.columns) })).toEqual({
    isAmount: true,
    column: 'currency',
  });
});

test('every figure follows the unit price, and keeps units apart', async () => {
  const recipe = withFields({
    unit_price: { from: 'each', type: 'money', currency: 'USD' },
    unit: { from: 'unit', type: 'text' },
  });
  const goods = (sku, unit, ...amounts) => series(sku, ...amounts.map((each) => ({ each, unit })));
  const days = together(goods('Oil', 'l', 8, 6), goods('Milk', 'l', 1, 1), goods('Ham', 'kg', 20, 20));
  const { ask, slice } = await overviewOf(days, recipe, 'unit_price');
  expect(await ask(medianPrices(slice, priceIn(slice)), 'unit', 'median')).toEqual([
    'l 3.5000',
    'kg 20.0000',
  ]);
  expect(await ask(market(slice), 'unit', 'price_index')).toEqual(['kg 100', 'kg 100', 'l 100', 'l 77.78']);
  expect(await ask(biggestMoves(slice, 'drops', true), 'item', 'price', 'unit')).toEqual(['Oil 6.0000 l']);
  expect(await ask(question(slice, 'median', 'unit_price').sql, 'group', 'median_unit_price')).toEqual([
    'All items, per l 3.5000',
    'All items, per kg 20.0000',
  ]);
  expect(await ask(changesOf(slice, fieldOf(slice, 'unit_price')), 'before', 'after', 'after_unit')).toEqual([
    '8.0000 6.0000 l',
  ]);
});

test('with no price followed, what changed is counted by field', async () => {
  const [a, b] = [{ category: 'A' }, { category: 'B', stock: false }];
  const { ask, slice } = await overviewOf(
    together(series('X', a, b, a), series('Y', a, a, { category: null, price: '€10' })),
    RECIPE,
    null,
  );
  expect(Object.keys(changeQueries(slice, true))).not.toContain('Drops');
  expect(await ask(stockTurns(slice, true), 'item')).toEqual(['X']);
  expect(await ask(changesPerField(slice), 'field', 'items', 'changes')).toEqual([
    'category 2 3',
    'in_stock 1 2',
    'price 1 1',
  ]);
  const lastDay = { ...slice, from: slice.to };
  expect(await ask(changesOf(lastDay, fieldOf(slice, 'category')), 'item', 'before', 'after')).toEqual([
    'X B A',
    'Y A ',
  ]);
});

test('a listing that is still there counts for as long as it was watched, and one of the first scrape not at all', async () => {
  const listed = (sku, first, last) =>
    series(sku, ...[1, 2, 3, 4, 5].map((day) => (day >= first && day <= last ? 10 : undefined)));
  const { ask, slice } = await overviewOf(
    together(
      ...skus(20).map((sku) => listed(sku, 1, 5)),
      listed('Old', 1, 1),
      listed('Brief', 2, 2),
      listed('Missing once', 3, 4),
      listed('Lasting', 2, 5),
      listed('Young', 4, 5),
    ),
  );
  const expected = ['1 2 1 75', '2 1 1 37.5', '3 1 0 37.5', ' 21 1 '];
  for (const view of [undefined, { status: 'live' }])
    expect(await ask(survival({ ...slice, view }), 'days', 'items', 'gone', 'listed_pct')).toEqual(expected);
});

test('a number with many values is cut into round ranges, in order', async () => {
  const ranks = [...Array.from({ length: 99 }, (_, index) => index + 1), 5000, null];
  const { ask, slice, analytics, id } = await overviewOf([
    ranks.map((rank, index) => ({ sku: `K${index}`, rank })),
  ]);
  const [spread] = await analytics.rows(id, spreadOf(slice, fieldOf(slice, 'rank')));
  expect(edgesFor(spread, 100)).toEqual([]);
  for (const period of ['now', 'week'])
    expect(
      await ask(
        question(slice, 'median', 'rank', 'rank', period, edgesFor(spread, 6)).sql,
        'rank',
        'median_rank',
        'items',
      ),
    ).toEqual([
      'Under 20 10 19',
      '20 to under 40 29.5 20',
      '40 to under 60 49.5 20',
      '60 to under 80 69.5 20',
      '80 or more 90 21',
      'No value  0',
    ]);
});

test('the median now leaves out what the last scrape lacks, as the market does', async () => {
  const { ask, slice } = await overviewOf([flats(9, 0), flats(9, 1), flats(9, 3)]);
  expect(
    [
      await ask(medianPrices(slice, priceIn(slice)), 'median'),
      await ask(question(slice, 'median', 'price').sql, 'median_price'),
      (await ask(market(slice), 'median')).slice(-1),
    ]
      .flat()
      .map(Number),
  ).toEqual([170, 170, 170]);
});
