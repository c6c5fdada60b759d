import { expect, test } from 'vitest';
import { chosenContents } from '../core/comparison/basket-lines.ts';
import { basketIndex } from '../core/comparison/basket-queries.ts';
import { productCells, productIds, productSheet } from '../core/comparison/product-queries.ts';
import { pairVerdicts, setAside, verdictsByCategory, verdictsOverTime } from '../core/comparison/queries.ts';
import { describeRest, describeSetAside, describeVerdict, verdictOf } from '../core/comparison/wording.ts';
import { OBSTACLES } from '../core/offers/cheapest.ts';
import { day, jsonl } from '../store/testing/harness.ts';
import { epochDay } from '../store/testing/scrapes.ts';
import { BY_NAME, offer, RECIPE, shopsOf } from './testing/shops.ts';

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
