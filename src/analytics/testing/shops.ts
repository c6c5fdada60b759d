import { comparisonOf } from '../../core/comparison/comparison.ts';
import { day, jsonl, openShop } from '../../store/testing/harness.ts';
import { Analytics } from '../analytics.ts';
import { nodeEngines } from './node-engines.ts';

const engines = await nodeEngines();
export const BY_NAME = { by: 'product', descending: false };
export const RECIPE = {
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
export const offer = (shop, number, price, on = 1, more = {}) => ({
  shop,
  sku: `${shop}${number}`,
  name: `Product ${number}`,
  gtin: String(40063810 + number),
  price,
  at: day(on),
  ...more,
});

export async function shopsOf(records) {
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
