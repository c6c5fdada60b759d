import { describe, expect, test } from 'vitest';
import { chosenContents, valuesToMatch, weightedContents } from '../core/comparison/basket-lines.ts';
import { basketCells, basketCosts, basketIndex } from '../core/comparison/basket-queries.ts';
import { comparisonOf } from '../core/comparison/comparison.ts';
import { productCells, productIds, productSheet } from '../core/comparison/product-queries.ts';
import { pairVerdicts, setAside, verdictsByCategory, verdictsOverTime } from '../core/comparison/queries.ts';
import { describeRest, describeSetAside, describeVerdict, verdictOf } from '../core/comparison/wording.ts';
import { OBSTACLES } from '../core/offers/cheapest.ts';
import { overviewOf } from '../display/cards/overview.ts';
import { sheetsOf } from '../display/report/workbook.ts';
import { plainTextOf } from '../display/text.ts';
import { day, jsonl, openShop } from '../store/testing/harness.ts';
import { epochDay } from '../store/testing/scrapes.ts';
import { Analytics } from './analytics.ts';
import { nodeEngines } from './testing/node-engines.ts';

const engines = await nodeEngines();
const BY_NAME = { by: 'product', descending: false };
const RECIPE = {
  name: 'shops',
  key: ['sku'],
  time: 'at',
  source: { from: 'shop' },
  fields: {
    sku: { from: 'sku', type: 'text' },
    name: { from: 'name', type: 'text' },
    price: { from: 'price', type: 'money', currency: 'EUR', decimal: '.' },
    unit_price: { from: 'each', type: 'money', currency: 'EUR', decimal: '.' },
    unit: { from: 'unit', type: 'text' },
    in_stock: { from: 'stock', type: 'stock' },
    category: { from: 'category', type: 'text' },
    gtin: { from: 'gtin', type: 'text' },
    // Names that the queries use for themselves.
    product_id: { from: 'none', type: 'text' },
    amount: { from: 'none', type: 'text' },
  },
};

/** Product `number` at a shop on a day. */
const offer = (shop, number, price, on = 1, more = {}) => ({
  shop,
  sku: `${shop}${number}`,
  name: `Product ${number}`,
  gtin: String(40063810 + number),
  price,
  at: day(on),
  ...more,
});

async function shopsOf(records) {
  const { store, parts, addAnyway, id: idOf } = await openShop();
  await addAnyway(jsonl(records), RECIPE);
  const id = await idOf();
  await store.setCurrency(id, 'EUR');
  const analytics = new Analytics(engines, store);
  const rows = (sql) => analytics.rows(id, sql);
  return {
    store,
    parts,
    id,
    rows,
    analytics,
    ids: Object.fromEntries((await rows('FROM items')).map((row) => [row.key, row.item_id])),
    comparison: async (options = {}) => comparisonOf(await store.viewCollection(id), options),
    ask: async (sql, ...names) =>
      (await rows(sql)).map((row) => names.map((name) => String(row[name])).join(' ')),
  };
}

test('a pair is judged on what both can sell, and the same from either side', async () => {
  const { store, id, rows, ask, comparison } = await shopsOf([
    ...[8, 9, 10, 20].map((price, number) =>
      offer('a', number, price, 1, { category: number ? "Kids'" : null }),
    ),
    ...[10, 10, 10, 19, 5].map((price, number) => offer("b's", number, price, 1, { category: 'Theirs' })),
    offer('a', 4, 1, 1, { stock: false }),
    offer('a', 0, 9, 1, { sku: 'twin' }),
    offer('a', 5, 3),
  ]);
  const said = async () => (await rows(pairVerdicts(await comparison()))).map(verdictOf);
  // The savings are 20%, 10%, 0 and -5%.
  const [verdict] = await said();
  expect(verdict).toEqual({ shop: 'a', rival: "b's", shared: 4, cheaper: 2, dearer: 1, medianSaving: 5 });
  expect(`${describeVerdict(verdict)} ${describeRest(verdict)}`).toBe(
    "a beats b's: cheaper on 2 of 4 shared products, by 5% at the median. b's is cheaper on 1, and 1 costs the same.",
  );
  expect(describeSetAside(await rows(setAside(await comparison())))).toBe(
    '1 offer is set aside: sold out (1).',
  );
  expect(
    await ask(verdictsByCategory(await comparison(), verdict), 'category', 'shared', 'median_saving_pct'),
  ).toEqual(["Kids' 3 0", 'Theirs 1 20']);

  await store.setOwnSource(id, "b's");
  const [mine] = await said();
  expect(mine).toMatchObject({ shop: "b's", cheaper: 1, dearer: 2, medianSaving: -5 });
  expect(describeVerdict(mine)).toBe(describeVerdict(verdict));
  const sheet = async (filter, order = BY_NAME) =>
    ask(
      productSheet(await comparison(), ['a', "b's"], filter, order),
      'product',
      'a price',
      'a note',
      'own_gap_pct',
    );
  expect(await sheet({ shown: 'undercut' }, { by: { shop: 'a' }, descending: true })).toEqual([
    'Product 1 9.0000 cheapest 11.11',
    'Product 0 8.0000 cheapest 25',
  ]);
  expect(await sheet({ search: "PRÖD b's4" })).toEqual(['Product 4 null sold out null']);
});

test.each([
  [{ shared: 3, cheaper: 0, dearer: 0, medianSaving: 0 }, 'a and b ask the same for all 3 shared products.'],
  [
    { shared: 4, cheaper: 2, dearer: 2, medianSaving: 1 },
    'a and b are level: each is cheaper on 2 of 4 shared products.',
  ],
  [
    { shared: 5, cheaper: 0, dearer: 1, medianSaving: 0 },
    'b is cheaper on 1 of 5 shared products, and a on none. They are level at the median.',
  ],
  [
    { shared: 9, cheaper: 3, dearer: 1, medianSaving: 0 },
    'a is cheaper on 3 of 9 shared products, and b on 1. They are level at the median.',
  ],
])('a verdict with no clear winner says so', (figures, sentence) => {
  expect(describeVerdict({ shop: 'a', rival: 'b', ...figures })).toBe(sentence);
});

test('another pack is compared by unit price, and by nothing else', async () => {
  const { parts, id, ids, ask, comparison } = await shopsOf([
    offer('a', 0, 2, 1, { each: 2, unit: 'l' }),
    offer('b', 1, 9, 1, { each: 1.5, unit: 'l' }),
  ]);
  await parts.journal.note({
    type: 'decide-matches',
    collectionId: id,
    pairs: [[ids.a0, ids.b1]],
    verdict: 'other-pack',
  });
  expect(await ask(pairVerdicts(await comparison()), 'shop')).toEqual([]);
  expect(await ask(pairVerdicts(await comparison({ byUnitPrice: true })), 'median_saving_pct')).toEqual([
    '-25',
  ]);
});

test("a day's verdict is on what was listed then, at that day's rates", async () => {
  const { store, ask, comparison } = await shopsOf([
    ...[1, 2, 3, 20].map((on) => offer('a', 0, 10, on)),
    ...[1, 3].map((on) => offer('b', 0, '16 USD', on)),
    ...[1, 2].map((on) => offer('a', 1, 5, on)),
    ...[1, 2, 3, 20].flatMap((on) => [2, 3, 4, 5, 6].map((number) => offer('a', number, number, on))),
    ...[1, 3].map((on) => offer('b', 1, '16 USD', on)),
  ]);
  await store.setRate({ currency: 'USD', day: epochDay(1), perEuro: 1 });
  await store.setRate({ currency: 'USD', day: epochDay(2), perEuro: 2 });
  const period = { from: epochDay(1), to: epochDay(20), step: 'day' };
  const sql = verdictsOverTime(await comparison(), { shop: 'a', rival: 'b' }, period);
  expect(await ask(sql, 'day', 'shared', 'cheaper', 'median_saving_pct')).toEqual([
    '2024-01-01 2 2 53.125',
    '2024-01-02 2 1 8.75',
    // A product that is missing once is still on offer.
    '2024-01-03 2 1 8.75',
  ]);
});

test('after a short scrape, the charts end on the prices of the verdict and of the cost', async () => {
  const numbers = Array.from({ length: 30 }, (_, number) => number);
  const { ids, rows, ask, comparison } = await shopsOf(
    [1, 2, 3, 4, 5, 6].flatMap((on) => [
      ...numbers.map((number) => offer('a', number, 19 + number, on)),
      ...numbers
        .slice(0, on === 6 ? 3 : 30)
        .map((number) => offer('b', number, (20 + number) / (on === 5 && number < 3 ? 2 : 1), on)),
    ]),
  );
  expect(await ask('FROM days WHERE NOT healthy', 'source', 'day')).toEqual(['b 2024-01-06']);
  const period = { from: epochDay(1), to: epochDay(6), step: 'day' };
  const sql = verdictsOverTime(await comparison(), { shop: 'a', rival: 'b' }, period);
  expect((await ask(sql, 'cheaper', 'shared')).slice(-2)).toEqual(['27 30', '30 30']);
  const contents = chosenContents({ lines: [ids.b0, ids.b20].map((itemId) => ({ itemId, quantity: 1 })) });
  const index = await rows(basketIndex(await comparison(), contents, period));
  expect(index.slice(-2).map((row) => [row.price_index, row.lines])).toEqual([
    [83.33, 2],
    [100, 2],
  ]);
});

test('a product goes by its fullest name', async () => {
  const { store, id, ask, comparison } = await shopsOf([
    offer('a', 0, 1, 1, { name: 'Olive oil' }),
    offer('b', 0, 1, 1, { name: 'Carbonell olive oil 1 l' }),
    offer('c', 0, 1, 1, { name: 'Olive oil - Carbonell (1 l)' }),
  ]);
  await store.setOwnSource(id, 'a');
  expect(await ask(productSheet(await comparison(), []), 'product')).toEqual(['Carbonell olive oil 1 l']);
});

test('the table, the item screen and the alert agree on the cheapest', async () => {
  let seed = 7;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const any = (...choices) => choices[random(choices.length)];
  const days = { a: [26, 28, 30], b: [26, 28, 30], weekly: [10, 17, 24], old: [2, 9, 16] };
  const records = Object.entries(days).flatMap(([shop, scraped]) =>
    Array.from({ length: 70 }, (_, index) => {
      const [usual, currency] = [10 + random(3), any('EUR', 'EUR', 'EUR', 'USD', 'GBP')];
      const fate = any(...Array(14).fill(), 'gone', 'spike', 'lost', 'out');
      const more = { sku: `${shop}${index}`, unit: any('l', 'l', 'l', 'kg') };
      return scraped.flatMap((on, step) => {
        if (fate === 'gone' && step > 0) return [];
        const last = step === 2 && fate;
        const price = last === 'lost' ? null : `${last === 'spike' ? 1 : usual} ${currency}`;
        return offer(shop, index % 60, price, on, {
          ...more,
          each: price,
          stock: last === 'out' ? false : any(true, null),
        });
      });
    }).flat(),
  );
  const { store, id, rows, ask, comparison } = await shopsOf(records);
  await store.setRate({ currency: 'USD', day: epochDay(1), perEuro: 1 });
  await store.setRate({ currency: 'USD', day: epochDay(29), perEuro: 1.1 });
  await store.followField(id, 'unit_price');
  const ids = await ask(productIds(await comparison(), {}, BY_NAME), 'product_id');
  const cells = await rows(productCells(await comparison(), ids));
  expect(ids).toHaveLength(60);
  expect(new Set(cells.map(({ obstacle }) => obstacle))).toEqual(new Set([null, ...OBSTACLES]));
  for (const cell of cells) {
    const { offers } = await store.listOffers(id, cell.item_id);
    const ofShop = offers.filter(({ item }) => item.source === cell.source);
    expect(ofShop.find(({ item }) => item.id === cell.item_id).obstacle).toBe(cell.obstacle);
    expect(ofShop.some(({ isCheapest }) => isCheapest)).toBe(cell.is_cheapest);
  }

  const verdicts = (await rows(pairVerdicts(await comparison()))).map(verdictOf);
  expect(verdicts.length).toBeGreaterThan(2);
  for (const verdict of verdicts) {
    const period = { from: epochDay(2), to: epochDay(30), step: 'week' };
    expect(verdictOf((await rows(verdictsOverTime(await comparison(), verdict, period))).at(-1))).toEqual(
      verdict,
    );
  }

  // Shop a goes below every rival, and then asks its prices of day 30 again, so it crosses every rival that is below those.
  await store.setOwnSource(id, 'a');
  await store.saveRule(id, { id: 'undercut', trigger: { kind: 'undercut' }, scope: {} });
  const latest = records.filter(({ shop, at }) => shop === 'a' && at === day(30));
  const later = (hour, change) =>
    latest.map((record) => ({ ...record, ...change(record), at: day(30).replace('T00', `T0${hour}`) }));
  const cut = ({ each }) => (/^1\d/.test(each) ? { each: each.replace(/\d+/, (amount) => amount - 3) } : {});
  for (const file of [later(1, cut), later(2, () => ({}))])
    await store.importFiles('shop', [jsonl(file)], { recipe: RECIPE, accept: true });
  const alerted = (await store.listAlerts(id, false, 0, 1000)).rows.filter(({ rival }) => rival);
  const productOf = new Map((await rows('FROM links')).map((row) => [row.item_id, row.product_id]));
  const undercut = await ask(productIds(await comparison(), { shown: 'undercut' }, BY_NAME), 'product_id');
  expect(undercut.length).toBeGreaterThan(5);
  expect(new Set(alerted.map(({ item }) => productOf.get(item.id)))).toEqual(new Set(undercut));
});

test('an offer is stale by the usual gap between its shop’s scrapes', async () => {
  const scraped = {
    latest: [70, 100],
    monthly: [25, 55, 85],
    late: [4, 34, 64],
    stopped: [3, 33, 63],
    'over two days': [24, 25, 54, 55, 84, 85],
    'one outage': [50, 51, 84, 85],
    'now daily': [1, 31, 61, 78, 79, 80, 81, 82, 83, 84, 85],
    once: [85],
    rare: [1, 62],
  };
  const { store, id, ids, ask, comparison } = await shopsOf(
    Object.entries(scraped).flatMap(([shop, days]) => days.map((on) => offer(shop, 0, 10, on))),
  );
  const stale = ['now daily', 'once', 'one outage', 'rare', 'stopped'].map((shop) => `${shop} stale`);
  const expected = [
    ...stale,
    ...['late', 'latest', 'monthly', 'over two days'].map((shop) => `${shop} null`),
  ].sort();
  expect(await ask(setAside(await comparison()), 'source', 'obstacle')).toEqual(expected);
  const { offers } = await store.listOffers(id, ids.latest0);
  expect(offers.map(({ item, obstacle }) => `${item.source} ${obstacle}`).sort()).toEqual(expected);
});

describe('the report', () => {
  /** The card's lines in the workbook's Summary, and its sheets' rows. */
  async function reportOn({ store, id, analytics, rows }, settings) {
    const input = {
      collection: await store.viewCollection(id),
      health: await store.viewHealth(id),
      settings,
      today: 0,
    };
    const card = overviewOf(input, 10).cards.find((one) => one.id === 'comparison');
    const content = await card.load((sql) => analytics.query(id, sql, 1000));
    const [summary, ...sheets] = sheetsOf({
      title: '',
      scope: [],
      notices: [],
      sections: [{ ...card, ...content }],
    });
    const [pairs, products] = await Promise.all(sheets.map(({ sql }) => rows(sql)));
    return {
      text: summary.rows.flat().join('\n'),
      pairs: pairs?.map(({ shop, rival, shared, cheaper }) => `${shop}-${rival} ${cheaper}/${shared}`),
      products: products?.map(({ product }) => product),
    };
  }

  test('compares what its source, category, view and last day leave', async () => {
    const shops = await shopsOf(
      [1, 2, 3, 4].flatMap((on) => [
        offer('a', 0, on < 3 ? 9 : 11, on, { category: 'Dairy' }),
        offer('b', 0, 10, on, { category: 'Milk' }),
        offer('c', 0, 10, on, { stock: on < 3 }),
        offer('a', 1, 5, on),
        offer('b', 1, 6, on, { name: 'Green tea' }),
        offer('b', 2, 7, on),
        offer('c', 2, 8, on),
        offer('b', 3, 7, on, { stock: false }),
        offer('c', 3, 8, on),
        ...(on === 1 ? [offer('a', 4, 1, on)] : []),
        offer('b', 4, 2, on),
        ...[10, 11, 12, 13, 14, 15, 16, 17].map((number) => offer('a', number, number, on)),
      ]),
    );
    await shops.store.saveView(shops.id, { id: 'tea', name: 'Tea', filter: { search: 'tea' } });
    const all = await reportOn(shops, {});
    expect(all.pairs).toEqual(['a-b 1/2', 'b-c 1/1']);
    expect(all.text).toContain('3 offers are set aside: gone (1) and sold out (2).');

    const ofSource = await reportOn(shops, { source: 'a' });
    expect(ofSource).toMatchObject({ pairs: ['a-b 1/2'], products: ['Product 0', 'Product 1', 'Product 4'] });
    expect(ofSource.text).toContain(
      '1 offer is set aside at a: gone (1). 1 offer is set aside at its rivals: sold out (1).',
    );
    expect((await reportOn(shops, { category: 'Milk', source: 'a' })).pairs).toEqual(['a-b 0/1']);
    expect(await reportOn(shops, { view: 'tea' })).toMatchObject({
      pairs: ['a-b 1/1'],
      products: ['Product 1'],
    });
    expect((await reportOn(shops, { category: 'Toys' })).text).toContain(
      'No product that passes the filters is linked',
    );

    const past = await reportOn(shops, { to: epochDay(2) });
    expect(past.pairs).toEqual(['a-b 3/3', 'b-c 1/2', 'a-c 1/1']);
    expect(past.text).toMatch(/up to (Jan 2,|2 Jan) 2024/);
    expect((await reportOn(shops, { to: epochDay(3) })).pairs).toEqual(all.pairs);
  });

  test('has a card for each basket, at the prices of its last day', async () => {
    const { store, id, analytics } = await shopsOf(
      [1, 2].flatMap((on) => [offer('a', 0, on * 2, on), offer('b', 0, 3, on), offer('b', 1, 1, on)]),
    );
    async function said(settings = {}) {
      const [collection, health] = [await store.viewCollection(id), await store.viewHealth(id)];
      const readLookup = ({ name, rowCount }) => store.lookupRows(id, name, 0, rowCount);
      const card = overviewOf({ collection, health, settings, today: 0, readLookup }, 10).cards.find(
        ({ title }) => title.startsWith('Basket'),
      );
      return card && plainTextOf((await card.load((sql) => analytics.query(id, sql, 1000))).blocks[0].text);
    }
    expect(await said()).toBeUndefined();
    await store.setLookup({ id }, 'weights', new File(['what,weight\nProduct 0,3\nProduct 1,1\n'], 'w.csv'));
    const weights = {
      table: 'weights',
      keyColumn: 'what',
      weightColumn: 'weight',
      field: 'name',
      matching: 'exact',
      pick: 'cheapest',
    };
    await store.saveBasket(id, { id: 'week', name: 'Week', lines: [], weights });
    expect(await said()).toBe(
      'b is cheapest at €9.00, against €12.00 at a, like for like. That covers 1 of 2 lines, 75% by quantity.',
    );
    expect(await said({ to: epochDay(1) })).toContain('a is cheapest at €6.00');
    await store.saveBasket(id, {
      id: 'week',
      name: 'Week',
      lines: [],
      weights: { ...weights, table: 'old' },
    });
    expect(await said()).toContain('The table old has been deleted');
  });

  test('says why linked products give no verdict', async () => {
    const shops = await shopsOf([offer('a', 0, 1, 20), offer('old', 0, 1, 1), offer('b', 0, '1 GBP', 20)]);
    const { text, products } = await reportOn(shops, {});
    expect(text).toContain('2 offers are set aside: stale (1) and no rate (1).');
    expect([text.includes('linked'), products]).toEqual([false, ['Product 0']]);
  });
});

describe('a basket', () => {
  const basketOf = (ids, quantities) =>
    chosenContents({
      lines: Object.entries(quantities).map(([key, quantity]) => ({ itemId: ids[key] ?? key, quantity })),
    });

  test('costs an exact amount at each shop, and is compared on what all have', async () => {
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

  test('has an index that only prices move', async () => {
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

  test('takes its lines from a table of weights, matched as a lookup is', async () => {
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
});
