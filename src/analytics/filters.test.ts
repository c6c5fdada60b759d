import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { ScopeTest, scopeOf } from '../core/alerts/scope.ts';
import { conditionsOf, describeFilter } from '../core/items/filter-sql.ts';
import { day, jsonl, openShop } from '../store/testing/harness.ts';
import { Analytics } from './analytics.ts';
import { nodeEngines } from './testing/node-engines.ts';

const ODD = `it's "odd"`;
const RECIPE = {
  name: 'shop',
  key: ['id'],
  time: 'at',
  source: { from: 'shop' },
  fields: {
    id: { from: 'id', type: 'text' },
    name: { from: 'name', type: 'text' },
    category: { from: 'category', type: 'text' },
    [ODD]: { from: 'about', type: 'text', track: false },
    price: { from: 'price', type: 'money', decimal: '.' },
    rooms: { from: 'rooms', type: 'number', decimal: '.' },
    in_stock: { from: 'stock', type: 'stock' },
    built: { from: 'built', type: 'time' },
  },
};
const WORDS = [
  'Crème',
  'Łódź',
  'Straße',
  "d'Oliva",
  '50%',
  '56m²',
  'パン',
  'ハン',
  '한우',
  'ΟΔΟΣ',
  '５００ｍｌ',
  'น้ำ',
  'a_b',
];
const TYPED = [
  ...WORDS,
  'creme',
  'LODZ',
  'strasse',
  'ass',
  'm2',
  'οδοσ',
  '500',
  '하',
  'นำ',
  'oliva',
  'liva',
  "'",
  '\\',
  'north',
];
const LONG = `${'😀 '.repeat(90)}Straße ${'x'.repeat(30)}`;
const TEXTS = [...WORDS, `${LONG} d'Oliva パン`, `${LONG} 🥰Crème น้ำ`];
const AMOUNTS = [0, 1.1, 9.99, 10, 12, 19.99];
const TIMES = [1, 2, 3, 4].map((number) => Date.parse(day(number)));
/** Enough for texts to be listed in both of their forms. */
const ITEMS = 2100;

const orNone = (values) => fc.constantFrom(null, ...values);
const record = fc.record({
  name: fc.constantFrom(...WORDS),
  category: orNone(['Tea', 'tea', 'Café']),
  about: orNone(TEXTS),
  price: orNone(AMOUNTS.flatMap((amount) => ['EUR', 'USD', 'GBP'].map((code) => `${amount} ${code}`))),
  rooms: orNone([1, 2.5, 0.1 + 0.2]),
  stock: orNone([true, false]),
  built: orNone([day(1), day(3)]),
  shop: fc.constantFrom('north', 'Süd'),
});
const records = fc.sample(record, { seed: 1, numRuns: ITEMS }).map((one, index) => ({
  ...one,
  id: `K${index}`,
  name: `${one.name} ${index}`,
  about: index < 2000 && one.about ? `${one.about} ${index}` : one.about,
}));

const some = (fields) => fc.record(fields, { requiredKeys: [] });
const on = (field, parts) =>
  some({ ...parts, isEmpty: fc.constantFrom(false, false, true) }).map((asked) => ({ field, ...asked }));
const among = (values) => fc.subarray(values);
const bounds = (values) => ({ min: fc.constantFrom(...values), max: fc.constantFrom(...values) });
const samplesOf = (field) =>
  [...records.slice(0, 12), ...records.slice(-12)].flatMap((one) => one[field] ?? []);
const contains = fc.constantFrom(...TYPED, 'e 1');
const condition = fc.oneof(
  ...[['name'], [ODD, 'about'], ['category'], ['key', 'id']].flatMap(([field, from = field]) => [
    on(field, { contains }),
    on(field, { oneOf: among(samplesOf(from).flatMap((text) => [text, text.toUpperCase()])) }),
  ]),
  on('price', { ...bounds(AMOUNTS), currency: fc.constantFrom('USD', 'GBP', null) }),
  on('price', { oneOf: among(AMOUNTS) }),
  on('rooms', bounds([1, 2.5, 0.3, 0.1 + 0.2, 1e21])),
  on('in_stock', { oneOf: among([true, false]) }),
  ...['built', 'first_seen', 'last_seen'].map((field) => on(field, bounds([...TIMES, -1e20, 1e20]))),
  on('days_listed', bounds([1, 2])),
  on('price_change_pct', bounds([-10, 0, 10])),
  fc.constantFrom({ field: 'gone', isEmpty: true }, { field: 'rooms', kind: 'money', min: 0 }),
);
const filters = fc
  .array(
    fc.oneof(
      {
        weight: 6,
        arbitrary: fc.record({ conditions: fc.array(condition, { minLength: 1, maxLength: 2 }) }),
      },
      { weight: 4, arbitrary: fc.record({ search: fc.constantFrom(...TYPED, 'e 12') }) },
      fc.constantFrom({ source: 'Süd' }, { category: 'tea' }, { stock: 'unknown' }, { stock: 'in' }),
      fc.constantFrom({ status: 'delisted' }, { suspect: 'ever' }, { suspect: 'now' }, { maxPrice: 10 }),
    ),
    { minLength: 1, maxLength: 2 },
  )
  .map((parts) => Object.assign({}, ...parts));

let [shop, collection, analytics] = [];
beforeAll(async () => {
  shop = await openShop();
  const later = records
    .slice(40)
    .map((one, index) => (index % 9 ? one : { ...one, price: '11 USD', name: `Crème ${index}b` }));
  for (const [index, scrape] of [records, later, later].entries())
    await shop.addAnyway(
      jsonl(
        scrape.map((one) => ({ ...one, at: day(index + 1) })),
        `${index}.jsonl`,
      ),
      RECIPE,
    );
  await shop.store.setRate({ currency: 'USD', day: 0, perEuro: 1.2 });
  collection = await shop.store.viewCollection(await shop.id());
  analytics = new Analytics(await nodeEngines(), shop.store);
}, 60_000);

test('the Items screen, SQL and alerts take the same items for a filter', async () => {
  const model = await shop.parts.readModels.of(collection.id);
  const items = [...model.tables.items.each()];
  const keysFound = async (filter) =>
    (await shop.store.findItems(collection.id, filter)).map((number) => items[number - 1].key).sort();
  let telling = 0;
  await fc.assert(
    fc.asyncProperty(filters, async (filter) => {
      const found = await keysFound(filter);
      const where = ['true', ...conditionsOf(filter, collection)].join(' AND ');
      const [{ keys }] = await analytics.rows(
        collection.id,
        `SELECT string_agg(key, ' ' ORDER BY key) AS keys FROM items WHERE ${where}`,
      );
      expect(keys ?? '').toBe(found.join(' '));
      if (found.length > 0 && found.length < ITEMS) telling++;

      const { scope } = scopeOf({ ...filter, search: undefined });
      const scopeTest = new ScopeTest(scope, collection, model.rates);
      const watched = items.filter((item) => scopeTest.passes(item)).map(({ key }) => key);
      expect(watched.sort().join()).toBe((await keysFound(scope)).join());
    }),
    { seed: 5, numRuns: 150, examples: TYPED.map((search) => [{ search }]) },
  );
  expect(telling).toBeGreaterThan(60);
}, 60_000);

test('a condition on a field that is gone or of another type lets nothing pass, and says so', async () => {
  for (const faulty of [
    { field: 'gone', isEmpty: true },
    { field: 'rooms', oneOf: ['3'] },
    { field: 'built', kind: 'number', min: 0 },
  ]) {
    const filter = { conditions: [faulty] };
    expect(await shop.store.findItems(collection.id, filter)).toEqual([]);
    expect(describeFilter(filter, collection)).toContain('no item passes');
  }
});

test('a filter reads well, in SQL and in words', () => {
  const filter = {
    status: 'live',
    conditions: [
      { field: 'category', oneOf: ['Tea', "d'Or"] },
      { field: 'price', max: 12, currency: 'EUR' },
    ],
  };
  expect(conditionsOf(filter, collection)).toEqual([
    `items."category" IN ('Tea', 'd''Or')`,
    `in_currency(items."price", items."price_currency", 'EUR', items.last_seen) <= 12`,
    `items.status = 'live'`,
  ]);
  expect(describeFilter(filter, collection)).toBe(
    "live items where category is Tea or d'Or, price up to 12 EUR",
  );
  expect(describeFilter({}, collection)).toBe('all items');
});
