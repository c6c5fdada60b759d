import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runs } from '../../core/testing/runs.ts';
import { day, inOrder, jsonl, openShop, SHOP_RECIPE } from '../testing/harness.ts';
import { dayNumber, epochDay, scrapeOf, scrapesOf, skus } from '../testing/scrapes.ts';

const PARTIAL = { ...SHOP_RECIPE, name: 'spot checks', partial: true };
const times = (count, listings) => Array.from({ length: count }, () => listings);
const without = (listings, ...gone) => listings.filter((sku) => !gone.includes(sku));

async function shopWith(days) {
  const shop = await openShop();
  await shop.add(scrapesOf(days));
  return shop;
}

const faultsOf = async (shop) =>
  Object.fromEntries(
    (await shop.rows('days')).flatMap((row) => (row.healthy ? [] : [[dayNumber(row.day), row.fault]])),
  );

async function absentIn(shop) {
  const { rows } = await shop.store.listItems(await shop.id(), {}, 0, 1000);
  const absent = rows.filter(({ status }) => status !== 'live');
  expect((await shop.rows('absences')).map(({ status }) => status)).toEqual(
    absent.map(({ status }) => status),
  );
  return Object.fromEntries(absent.map(({ key, status }) => [key, status]));
}

describe('a day is unhealthy', () => {
  test('where the followed field of a collection with no price breaks', async () => {
    const shop = await openShop();
    const rents = (factor) => skus(9).map((sku, index) => ({ sku, rent: factor * (900 + 37 * index) }));
    const fields = { sku: SHOP_RECIPE.fields.sku, rent: { from: 'rent', type: 'money' } };
    await shop.addAnyway(scrapesOf([1, 1, 100, 100, 100, 1].map(rents)), { ...SHOP_RECIPE, fields });
    await shop.store.followField(await shop.id(), 'rent');
    expect((await faultsOf(shop))[3]).toBe('Rent amounts are about 100 times higher than usual');
    expect(await shop.store.groupSuspects(await shop.id())).toMatchObject([{ doubt: 'unhealthy', count: 9 }]);
  });

  test('below 80% of the median of the seven healthy days before it', async () => {
    const shop = await shopWith([...times(3, skus(100)), skus(80), skus(79), skus(79), skus(100)]);
    expect(await faultsOf(shop)).toEqual({
      5: 'Only 79 of the usual 100 items',
      6: 'Only 79 of the usual 100 items',
    });
  });

  test('but not when a source shrinks slowly', async () => {
    const shop = await shopWith(
      Array.from({ length: 30 }, (_, index) => skus(Math.round(100 * 0.96 ** index))),
    );
    expect(await faultsOf(shop)).toEqual({});
  });

  test('until its level is accepted, which can be undone', async () => {
    const shop = await shopWith([...times(7, skus(20)), ...times(3, skus(9)), skus(4)]);
    expect(Object.keys(await faultsOf(shop))).toEqual(['8', '9', '10', '11']);
    expect(await absentIn(shop)).toEqual({});

    await shop.store.acceptLevel(await shop.id(), 'default', epochDay(8), true);
    expect(await faultsOf(await shop.reopen())).toEqual({ 11: 'Only 4 of the usual 9 items' });
    expect(Object.keys(await absentIn(shop))).toEqual(skus(11, 9));

    await shop.store.acceptLevel(await shop.id(), 'default', epochDay(8), false);
    expect(await absentIn(shop)).toEqual({});
  });

  test('when a field that is usually filled goes mostly empty', async () => {
    const priced = (count) =>
      skus(10).map((sku, index) => ({ sku, price: index < count ? 10 : null, rank: index < 3 ? 1 : null }));
    const shop = await shopWith([priced(10), priced(9), priced(6), priced(4), skus(10)]);
    expect(await faultsOf(shop)).toEqual({ 4: 'price is filled in 40% of records, and usually in 90%' });
    const coverage = (await shop.rows('coverage')).filter(({ field }) => field === 'price');
    expect(coverage.map(({ filled }) => filled)).toEqual([1, 0.9, 0.6, 0.4, 1]);
  });

  test('when most of its records are rejected, even all, and even with no date to be read', async () => {
    const shop = await shopWith([skus(5), [...skus(5), ...times(6, { sku: null })], times(5, { sku: null })]);
    await shop.add(jsonl([{ sku: 'K0', price: 10, at: day(4) }, ...times(4, '<html>')], 'day-4.jsonl'));
    const faults = await faultsOf(shop);
    expect(faults[2]).toBe('55% of records were rejected');
    expect(faults[3]).toMatch(/^100% of records were rejected/);
    expect(faults[4]).toMatch(/^80% of records were rejected/);
  });

  test('when an unusual share of its items is replaced at once', async () => {
    const shop = await shopWith([...times(3, skus(20)), skus(20, 12), skus(20), skus(20)]);
    expect(await faultsOf(shop)).toEqual({ 4: '60% of items were replaced at once' });
  });

  test('and after nearly every key has changed, until the old ones are back or the new are accepted', async () => {
    const shop = await shopWith([...times(3, skus(20)), ...times(9, skus(20, 100))]);
    expect(Object.keys(await faultsOf(shop))).toHaveLength(9);
    await shop.store.acceptLevel(await shop.id(), 'default', epochDay(4), true);
    expect(await faultsOf(shop)).toEqual({});
  });

  test('but not when it is the end of a run that crossed midnight', async () => {
    const run = (night) =>
      skus(100).map((sku, index) => ({ sku, price: 10, at: Date.parse(day(night)) + (index - 70) * 60_000 }));
    for (const nights of [
      [2, 3, 4, 5],
      [2, 9, 16, 23],
    ]) {
      const shop = await openShop();
      await shop.add(nights.map((night) => jsonl(run(night), `run-${night}.jsonl`)));
      expect([await faultsOf(shop), await absentIn(shop)]).toEqual([{}, {}]);
    }
  });

  test('but not where that share is usual', async () => {
    const shop = await shopWith(Array.from({ length: 8 }, (_, index) => skus(20, 12 * index)));
    expect(await faultsOf(shop)).toEqual({});
  });
});

describe('a scrape with its usual items and broken values', () => {
  const usual = skus(20).map((sku, index) => ({ sku, price: 10 + 3 * index, stock: index % 4 > 0 }));
  const changed = (change) => usual.map((one) => ({ ...one, ...change(one) }));
  const BREAKS = [
    ['100% of prices are zero', changed(() => ({ price: 0 }))],
    ['Nearly all prices are the same', changed(() => ({ price: 9.99 }))],
    ['Prices are about 100 times higher than usual', changed(({ price }) => ({ price: 100 * price }))],
    ['The stock of 100% of items flipped at once', changed(({ stock }) => ({ stock: !stock }))],
    ['The stock of 75% of items flipped at once', changed(() => ({ stock: false }))],
    ['50% of rows are duplicates', [...usual, ...usual]],
  ];
  const RULES = ['all-time-low', 'back-in-stock', 'changed'].map((kind) => ({ kind }));

  test.each(BREAKS)('is unhealthy while it lasts, and moves nothing: %s', async (fault, broken) => {
    const shop = await shopWith([usual]);
    const id = await shop.id();
    for (const trigger of [...RULES, { kind: 'rise', percent: 1 }])
      await shop.store.saveRule(id, { id: trigger.kind, trigger, scope: {} });
    for (const file of scrapesOf([null, usual, broken, broken, broken, usual, usual])) {
      await shop.addAnyway(file);
      expect((await shop.store.listAlerts(id, false, 0, 9)).total).toBe(0);
    }
    expect(await faultsOf(shop)).toEqual({ 3: fault, 4: fault, 5: fault });
    const tables = await shop.tables();
    expect(tables.history.filter(({ changePct }) => changePct !== null)).toEqual([]);
    await shop.store.rebuild(id);
    expect(await shop.tables()).toEqual(tables);
  });

  test.each([{ stock: false }, { price: 9.99 }])('is also told in a short scrape: %j', async (change) => {
    const shop = await shopWith([usual]);
    const id = await shop.id();
    await shop.store.saveRule(id, { id: 'stock', trigger: { kind: 'back-in-stock' }, scope: {} });
    await shop.addAnyway(scrapesOf([null, usual, changed(() => change).slice(0, 14), usual, usual]));
    expect(Object.keys(await faultsOf(shop))).toEqual(['3']);
    expect((await shop.store.listAlerts(id, false, 0, 9)).total).toBe(0);
  });

  test('is also told among two scrapes of one day', async () => {
    const shop = await shopWith([usual, usual]);
    const at = (hour, rows) =>
      jsonl(
        rows.map((row) => ({ ...row, at: `2024-01-03T${hour}:00:00Z` })),
        `${hour}.jsonl`,
      );
    await shop.addAnyway([at('06', BREAKS[1][1]), at('18', usual), ...scrapesOf([null, null, null, usual])]);
    expect(await faultsOf(shop)).toEqual({ 3: 'Nearly all prices are the same' });
    expect((await shop.rows('history')).filter(({ changePct }) => changePct !== null)).toEqual([]);
  });

  const [soldOut, flipped] = [BREAKS[4][1], BREAKS[3][1]];
  test.each([
    ['in a short scrape', [usual, usual, soldOut, usual.slice(0, 14), usual], ['3', '4']],
    ['after a day with none', [usual, usual, soldOut, changed(() => ({ stock: null })), usual], ['3', '4']],
    ['for only some items', [usual, usual, soldOut, [...soldOut.slice(0, 6), ...usual.slice(6)]], ['3']],
    ['from a broken first day', [flipped, usual, usual], ['2']],
  ])('ends when stock comes back %s', async (_, days, unhealthy) => {
    expect(Object.keys(await faultsOf(await shopWith(days)))).toEqual(unhealthy);
  });

  test('ends after a week of flipped stock, unless nothing is in stock', async () => {
    const unhealthyDays = async (broken) =>
      Object.keys(await faultsOf(await shopWith([usual, usual, ...times(9, broken)])));
    expect([(await unhealthyDays(flipped)).length, (await unhealthyDays(soldOut)).length]).toEqual([7, 9]);
  });

  test('is not a sale of most items at one price, in either order, nor a change of currency', async () => {
    const sale = usual.map((one, index) => (index < 8 ? one : { ...one, price: 19 }));
    const inYen = changed(({ price }) => ({ price: `${150 * price} JPY` }));
    for (const last of [sale, sale.toReversed(), inYen]) {
      const shop = await openShop();
      await shop.addAnyway(scrapesOf([usual, usual, last, last]));
      expect(await faultsOf(shop)).toEqual({});
    }
  });

  test('has its prices believed once its level is accepted, on every device', async () => {
    const dearer = BREAKS[2][1];
    const [here, there] = [await openShop(), await openShop()];
    await here.addAnyway(scrapesOf([usual, usual, usual, dearer, dearer, dearer]));
    await there.store.restore(await here.store.backup());
    const moves = async (shop) =>
      new Set((await shop.rows('items')).map(({ priceChangePct }) => priceChangePct));
    expect(await here.store.groupSuspects(await here.id())).toMatchObject([
      { doubt: 'unhealthy', count: 20 },
    ]);

    await here.store.acceptLevel(await here.id(), 'default', epochDay(4), true);
    await there.store.restore(await here.store.backup());
    expect([await moves(here), await moves(there)]).toEqual([new Set([9900]), new Set([9900])]);
    await here.store.acceptLevel(await here.id(), 'default', epochDay(4), false);
    expect(await moves(here)).toEqual(new Set([null]));
  });

  test('is not a sale of 70%, nor stock that turns over every day', async () => {
    const sale = await openShop();
    await sale.addAnyway(
      scrapesOf([usual, usual, changed(({ price }) => ({ price: (price * 3) / 10 })), usual]),
    );
    const shuffled = (turn) => usual.map((one, index) => ({ ...one, stock: (index * turn) % 5 < 2 }));
    const lively = await shopWith([1, 2, 3, 4, 1, 3].map(shuffled));
    expect([await faultsOf(sale), await faultsOf(lively)]).toEqual([{}, {}]);
  });
});

describe('the items of a source', () => {
  const OTHER = { ...SHOP_RECIPE, name: 'other', source: { constant: 'other' } };

  test('are out of view once it has stopped for months while another goes on', async () => {
    const shop = await shopWith([['A'], ['A']]);
    await shop.add(scrapeOf(62, ['B']), OTHER);
    expect(await absentIn(shop)).toEqual({});
    await shop.add(scrapeOf(63, ['B']), OTHER);
    expect(await absentIn(shop)).toEqual({ A: 'out of view' });
  });

  test('are out of view while it is retired, which its next scrape ends', async () => {
    const shop = await shopWith([['A'], ['A']]);
    await shop.store.retireSource(await shop.id(), 'default', true);
    expect(await absentIn(await shop.reopen())).toEqual({ A: 'out of view' });
    await shop.add(scrapeOf(3, ['A']));
    expect(await absentIn(shop)).toEqual({});
  });
});

describe('an item is delisted', () => {
  const [all, rest] = [skus(20), without(skus(20), 'K19')];

  test('after two healthy days without it, and is live again when it returns', async () => {
    const shop = await shopWith([all, all, rest]);
    expect(await absentIn(shop)).toEqual({});
    await shop.add(scrapeOf(4, rest));
    expect(await absentIn(shop)).toEqual({ K19: 'delisted' });
    await shop.add(scrapeOf(5, all));
    expect(await absentIn(shop)).toEqual({});
    const turns = (await shop.rows('turnover')).filter(({ item }) => item === 20);
    expect(turns.map((turn) => `${turn.event} ${dayNumber(turn.day)}`)).toEqual([
      'added 1',
      'delisted 4',
      'returned 5',
    ]);
  });

  test('but not by a day with no scrape, an unhealthy day, or another source', async () => {
    const shop = await shopWith([all, all, null, null, skus(3), skus(3), rest]);
    const other = { ...SHOP_RECIPE, name: 'other', source: { constant: 'other' } };
    await shop.add(
      [8, 9].map((number) => scrapeOf(number, ['X'], `other-${number}.jsonl`)),
      other,
    );
    expect(await absentIn(shop)).toEqual({});
  });

  test('but not by partial data, which is not judged by count and does bring an item back', async () => {
    const shop = await shopWith([all, rest, rest]);
    await shop.add(
      [4, 5, 6].map((number) => scrapeOf(number, ['K19'])),
      PARTIAL,
    );
    expect(await faultsOf(shop)).toEqual({});
    expect(await absentIn(shop)).toEqual({});
  });

  test('or only out of view, if it was near the end of snapshots that keep ending at one count', async () => {
    const next = ['N1', 'N2', 'N3', ...without(skus(38), 'K5')];
    const shop = await shopWith([skus(40), skus(40), next, next]);
    expect(await absentIn(shop)).toEqual({ K5: 'delisted', K38: 'out of view', K39: 'out of view' });
    const { total } = await shop.store.listItems(await shop.id(), { status: 'out of view' }, 0, 10);
    expect(total).toBe(2);
  });

  test('even if some of those snapshots are a row short', async () => {
    const next = ['N1', 'N2', ...skus(198)];
    const shop = await shopWith([skus(200), skus(199), skus(200), next.slice(0, 199), next]);
    expect(await absentIn(shop)).toEqual({ K198: 'out of view', K199: 'out of view' });
  });

  test.each([
    ['end just under a count that they used to reach', [330, 330, 330, 330, 329, 328]],
    ['never quite reach a round count', [999, 997, 998, 999, 998, 996]],
  ])('or if they %s', async (_, lengths) => {
    const shop = await shopWith(lengths.map((length, index) => skus(length, -20 * index)));
    expect(new Set(Object.values(await absentIn(shop)))).toEqual(new Set(['out of view']));
  });

  test('and the end of a snapshot in several files is the end of the last', async () => {
    const next = ['N1', 'N2', ...without(skus(39), 'K19')];
    const pages = [skus(40), skus(40), next, next].flatMap((listings, index) =>
      [10, 9].map((page) =>
        scrapeOf(
          index + 1,
          page === 9 ? listings.slice(0, 20) : listings.slice(20),
          `${index}-page-${page}.jsonl`,
        ),
      ),
    );
    const shop = await openShop();
    await shop.add(pages);
    expect(await absentIn(shop)).toEqual({ K19: 'delisted', K39: 'out of view' });
  });
});

test('days and turnover do not depend on the order or the size of imports', async () => {
  const file = fc.record({
    recipe: fc.constantFrom(SHOP_RECIPE, SHOP_RECIPE, PARTIAL),
    records: fc.array(fc.record({ sku: fc.constantFrom(...skus(3), null), hours: fc.nat(24 * 12) }), {
      minLength: 1,
      maxLength: 150,
      size: 'max',
    }),
  });
  const orders = fc
    .array(file, { minLength: 2, maxLength: 4 })
    .map((files) => files.map((one, index) => ({ ...one, index, offset: index % 2 ? 0 : index * 200 })))
    .chain((files) => fc.tuple(fc.constant(files), fc.shuffledSubarray(files, { minLength: files.length })));
  async function judged(files, bufferSize) {
    const shop = await openShop({ bufferSize });
    for (const { recipe, records, index, offset } of files) {
      const dated = records.map(({ sku, hours }) => ({
        sku,
        price: 10,
        at: Date.parse(day(1)) + (offset + hours) * 3_600_000,
      }));
      await shop.add(jsonl(dated, `file-${index}.jsonl`), recipe);
    }
    const keys = new Map((await shop.rows('items')).map(({ item, key }) => [item, key]));
    const turnover = (await shop.rows('turnover')).map(({ item, ...turn }) => ({
      key: keys.get(item),
      ...turn,
    }));
    const [daily, days] = [await shop.rows('daily'), await shop.rows('days')];
    for (const row of days) expect(row.items).toBe(daily.filter((seen) => seen.day === row.day).length);
    return { health: await shop.store.viewHealth(await shop.id()), turnover: inOrder(turnover) };
  }
  await fc.assert(
    fc.asyncProperty(orders, async ([files, shuffled]) => {
      expect(await judged(shuffled, 1)).toEqual(await judged(files, 1e9));
    }),
    { seed: 6, numRuns: runs(30) },
  );
});
