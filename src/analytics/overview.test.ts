import readWorkbook from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { changeQueries, turnsPerDay } from '../core/overview/change-queries.ts';
import { explore } from '../core/overview/explore-queries.ts';
import { changesPerField } from '../core/overview/field-change-queries.ts';
import { lastDays, scrapeStarts } from '../core/overview/last-scrapes.ts';
import { survival } from '../core/overview/lifetime-queries.ts';
import {
  allTimeLows,
  biggestMoves,
  missingOnce,
  priceIn,
  pricesIn,
  stockTurns,
} from '../core/overview/queries.ts';
import { countsBySource, movesBySource, scrapeChanges } from '../core/overview/scrape-queries.ts';
import { marketTrend, mostComeAndGo, sameItemsTrend } from '../core/overview/trend-queries.ts';
import { epochDay, scrapeOf, skus } from '../store/testing/scrapes.ts';
import { overviewOf, RECIPE, series, together } from './testing/overview.ts';

const priceTrend = (slice, by) => sameItemsTrend(slice, priceIn(slice), by);

test('the trend follows prices, and not what is listed, a suspect price or a change of currency', async () => {
  const { ask, slice } = await overviewOf(
    together(
      series('A', 10, 10, 10, 10, 20, 20),
      series('B', 50, 50, 0, 50, 100, undefined),
      series('Dear', undefined, 9000, 9000, 9000, 18000, 18000),
      series('Euro', '$10', '$10', '$10', '€4', '€8', '€8'),
    ),
  );
  expect(await ask(priceTrend(slice, 'source'), 'price_index')).toEqual([
    '100',
    '100',
    '100',
    '100',
    '200',
    '200',
  ]);
  expect(await ask(priceTrend({ ...slice, from: epochDay(5) }, 'category'), 'series', 'price_index')).toEqual(
    ['No category 100', 'No category 100'],
  );
});

test('partial data moves the trend by its share of all items', async () => {
  const { ask, slice, add } = await overviewOf([skus(4)]);
  await add(scrapeOf(2, [{ sku: 'K0', price: 40 }]), { ...RECIPE, name: 'spot', partial: true });
  expect(await ask(priceTrend({ ...slice, to: epochDay(2) }, 'source'), 'price_index')).toEqual([
    '100',
    '141.42',
  ]);
});

test('movers tell sales from price changes, and skip suspect prices and changes of currency', async () => {
  const { ask, slice } = await overviewOf(
    together(
      series('Sale', 100, { price: 60, was: 100 }, 100),
      series('Cut', { price: 100, was: 100 }, null, { price: 80, was: 80 }),
      series('Spike', 100, 1, 100),
      series('Euro', '$100', '€50', '€50'),
      series('Dearer', { price: 80, was: 100 }, 110, 110),
    ),
  );
  const movers = (direction, withSales) =>
    ask(biggestMoves(slice, direction, withSales), 'item', 'change_pct', 'kind');
  expect(await movers('drops', true)).toEqual(['Sale -40 sale started', 'Cut -20 price change']);
  expect(await movers('drops', false)).toEqual(['Cut -20 price change']);
  expect(await movers('rises', true)).toEqual(['Sale 66.67 sale ended', 'Dearer 37.5 sale ended']);
  expect(await ask(allTimeLows(slice), 'item')).toEqual(['Cut']);
});

test('filters hold whatever text a source or category has', async () => {
  const category = "Men's'); DROP TABLE items; --";
  const { ask, slice } = await overviewOf(
    together(series('A', { category, price: 9 }, { category, price: 8 }), series('B', 9, 8)),
  );
  expect(await ask(biggestMoves({ ...slice, category }, 'drops', true), 'item')).toEqual(['A']);
  expect(await ask(biggestMoves({ ...slice, source: category }, 'drops', true), 'item')).toEqual([]);
});

test('back in stock lists what came back and stayed', async () => {
  const stock = (sku, ...states) => series(sku, ...states.map((one) => ({ stock: one })));
  const { ask, slice } = await overviewOf(
    together(
      stock('Back', false, null, true),
      stock('Gone', false, true, false),
      stock('Same', null, true, true),
    ),
  );
  expect(await ask(stockTurns(slice, true), 'item')).toEqual(['Back']);
});

test('days counts what was added, removed and changed', async () => {
  const later = [...skus(6, 1), { sku: 'K7', price: 11 }, 'New'];
  const { ask, slice } = await overviewOf([skus(8), later, later, [...later, 'K0']]);
  expect(await ask('FROM days ORDER BY day', 'items', 'added', 'removed', 'changed', 'healthy')).toEqual([
    '8 8 0 0 true',
    '8 1 0 1 true',
    '8 0 1 0 true',
    '9 1 0 0 true',
  ]);
  expect(await ask(`${turnsPerDay(slice)} ORDER BY day`, 'turn', 'items')).toEqual([
    'New 1',
    'Delisted 1',
    'Returned 1',
  ]);
});

test('what changed follows the dates, and its workbook has a sheet for each figure', async () => {
  const later = (price) => [
    { sku: 'K0', price },
    { sku: 'K1', price: 12 },
    { sku: 'K2', stock: false },
    { sku: 'K3', price: 0 },
    '=New',
    ...skus(4, 5),
  ];
  const { ask, slice, id, analytics } = await overviewOf([
    ['Old', ...skus(9)],
    [...later(9), 'K4'],
    later(8),
  ]);
  const workbook = await readWorkbook(
    Buffer.from(
      await (
        await analytics.exportWorkbook(
          id,
          Object.entries(changeQueries(slice, true)).map(([name, sql]) => ({ name, sql })),
        )
      ).arrayBuffer(),
    ),
  );
  expect(workbook.map(({ sheet, data }) => [sheet, ...data.slice(1).map(([, item]) => item)])).toEqual([
    ['Drops', 'K0'],
    ['Rises', 'K1'],
    ['New', '=New'],
    ['Returned'],
    ['Delisted', 'Old'],
    ['Out of view'],
    ['Back in stock'],
    ['Sold out', 'K2'],
  ]);
  expect(await ask(missingOnce(slice), 'key')).toEqual(['K4']);
  const lastDay = changeQueries({ ...slice, from: slice.to }, true);
  expect(await ask(changeQueries(slice, true).Drops, 'change_pct')).toEqual(['-20']);
  expect([await ask(lastDay.Drops, 'change_pct'), await ask(lastDay.New)]).toEqual([['-11.11'], []]);
});

test('a source with no scrape in the range adds nothing to it', async () => {
  const { ask, slice, add } = await overviewOf(series('A', 10, 10, 10, 20));
  const other = { ...RECIPE, name: 'other', source: { constant: 'other' } };
  await add(
    [
      scrapeOf(1, ['B', 'C'], 'other-1.jsonl'),
      scrapeOf(2, [{ sku: 'B', price: 5 }, 'C', 'D'], 'other-2.jsonl'),
    ],
    other,
  );
  const late = { ...slice, from: epochDay(3) };
  expect(await ask(priceTrend(late, 'category'), 'price_index')).toEqual(['100', '200']);
  for (const sql of Object.values(changeQueries(late, true)))
    expect(await ask(sql, 'source')).not.toContain('other');
});

test('a day on which all stock went missing, and its recovery, turn no stock', async () => {
  const stocked = (stock) => skus(20).map((sku) => ({ sku, stock }));
  const { ask, slice } = await overviewOf([true, true, false, true].map(stocked));
  expect([
    await ask(stockTurns(slice, true)),
    await ask(stockTurns({ ...slice, to: epochDay(3) }, false)),
  ]).toEqual([[], []]);
});

test('an item that sold out on a broken day, and stayed so, is back in stock when it returns', async () => {
  const stocked = (isIn) => skus(20).map((sku, index) => ({ sku, stock: isIn(index) }));
  const [all, none, most] = [() => true, () => false, (index) => index > 0].map(stocked);
  const { ask, slice } = await overviewOf([all, all, none, most, all]);
  expect(await ask(stockTurns(slice, true), 'item')).toEqual([all[0].sku]);
  expect(await ask(stockTurns({ ...slice, to: epochDay(4) }, false), 'item')).toEqual([all[0].sku]);
});

const NAMED = { ...RECIPE, fields: { ...RECIPE.fields, name: { from: 'name', type: 'text' } } };
const named = (name, ...prices) => prices.map((price) => ({ name, price }));

test('a drop over the range does not span two products under one key', async () => {
  const days = series('A', ...named('Steel pot', 40, 39), ...named('Tea cup', 10, 9.9, 9));
  const { ask, slice } = await overviewOf(days, NAMED);
  expect(await ask(changeQueries(slice, true).Drops, 'change_pct')).toEqual(['-10']);
  expect(await ask('FROM price_figures', 'since_first_pct')).toEqual(['-10']);
});

test('an item that was renamed once goes on having sales', async () => {
  const { ask } = await overviewOf(
    series('A', ...named('Wasserkocher', 100), ...named('Kettle', 70, 100, 70)),
    NAMED,
  );
  expect(await ask('FROM moves ORDER BY observed_at', 'change_pct')).toEqual(['42.86', '-30']);
});

test('an amount converts at the rate of its day or the last before, and is null with none', async () => {
  const { ask, slice, store, id } = await overviewOf(
    together(
      series('A', 10, 10, 10, 10),
      series('B', '€7', '€7', '€7', '€7'),
      series('C', '£1', '£1', '£1', '£1'),
    ),
  );
  const inEuros = () => ask(`FROM listings WHERE external_id = 'A' ORDER BY scraped_date`, 'price_eur');
  expect(await inEuros()).toEqual(['', '', '', '']);
  await store.setRate({ currency: 'USD', day: epochDay(2), perEuro: 1.25 });
  await store.setRate({ currency: 'USD', day: epochDay(4), perEuro: 2 });
  expect(await inEuros()).toEqual(['', '8.0000', '8.0000', '5.0000']);
  expect(
    await ask(`${pricesIn({ ...slice, currency: 'USD' }, priceIn(slice))} ORDER BY item`, 'converted'),
  ).toEqual(['10.0000', '14.0000', '']);

  await store.setCurrency(id, 'USD');
  const { rows, unconverted } = await store.listItems(id, { sort: 'price', descending: true }, 0, 3);
  expect([rows.map(({ key }) => key), unconverted]).toEqual([['B', 'A', 'C'], 1]);
  expect((await store.listItems(id, { maxPrice: 12 }, 0, 3)).rows.map(({ key }) => key)).toEqual(['A']);
});

test('fields named like the queries’ own columns break none of them', async () => {
  const names = [
    'kind',
    'currency',
    'event',
    'item',
    'series',
    'items',
    'earlier',
    'old_price',
    'change_pct',
    'since',
    'converted',
    'old',
    'new',
    'partial',
    'added',
    'turn',
    'days',
    'value',
    'label',
    'grouped',
    'later',
    'median',
    'points',
    'next_snapshot',
    'is_new',
    'last_day',
    'field',
    'listed',
    'change',
    'previous',
    'size',
  ];
  const fields = Object.fromEntries(names.map((name) => [name, { from: 'sku', type: 'text' }]));
  const { ask, slice, store, id } = await overviewOf(series('A', 10, 9), {
    ...RECIPE,
    fields: { ...RECIPE.fields, ...fields },
  });
  const changes = changeQueries(slice, true);
  for (const sql of [
    biggestMoves(slice, 'drops', false),
    allTimeLows(slice),
    pricesIn(slice, priceIn(slice)),
    changes.Drops,
  ])
    expect(await ask(sql, 'item')).toEqual(['A']);
  for (const sql of [stockTurns(slice, true), turnsPerDay(slice), changes.Delisted, missingOnce(slice)])
    expect(await ask(sql)).toEqual([]);
  expect(await ask(priceTrend(slice, 'category'), 'price_index')).toEqual(['100', '90']);
  expect(await ask('FROM days ORDER BY day', 'changed')).toEqual(['0', '1']);
  expect(await ask(marketTrend(slice, priceIn(slice), 'category'), 'price_index')).toEqual(['100', '90']);
  expect(await ask(mostComeAndGo(slice), 'is_market')).toEqual(['false']);
  expect(await ask(survival(slice), 'items')).toEqual(['1']);
  expect(await ask(changesPerField(slice), 'field')).toEqual(['price']);
  const scrapes = lastDays(await store.viewHealth(id), slice);
  expect(await ask(countsBySource(scrapeChanges(slice, scrapes, true)), 'change', 'items')).toEqual([
    'Drops 1',
  ]);
  expect(await ask(movesBySource(slice, scrapes, true), 'change', 'items', 'item')).toEqual(['Drops 1 A']);
  expect(await ask(scrapeStarts(scrapes), 'since')).toEqual(['2024-01-02T00:00:00.000Z']);
  const { field } = priceIn(slice);
  for (const by of slice.columns.filter(({ name }) =>
    ['items', 'currency', 'value', 'label'].includes(name),
  )) {
    const { sql, group } = explore(slice, { measure: 'median', field, by, edges: [], period: 'month' });
    expect(await ask(sql, group, 'median_price', 'items', 'currency')).toEqual(['A 9.0000 1 USD']);
  }
});
