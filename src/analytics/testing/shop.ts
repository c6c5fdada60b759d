import { jsonl, openShop } from '../../store/testing/harness.ts';

const at = (time: string) => `2026-03-${time}:00Z`;

const RECIPE = {
  name: 'shop',
  key: ['id'],
  time: 'at',
  source: { from: 'shop' },
  fields: {
    name: { from: 'name', type: 'text' },
    url: { from: 'url', type: 'url', track: false },
    price: { from: 'price', type: 'money', decimal: '.' },
    in_stock: { from: 'stock', type: 'stock' },
    rank: { from: 'rank', type: 'number', track: false },
    id: { from: 'id', type: 'text' },
  },
};

/** A real store with the collection `shop`, whose id is its name. `files` has the records of each file. */
export async function storeOf(files, recipe, id = 'shop', store = undefined) {
  const opened = store ?? (await openShop()).store;
  await opened.createCollection(id, id);
  await opened.setRecipe(id, recipe);
  for (const [name, records] of Object.entries(files))
    await opened.importFiles(id, [jsonl(records, name)], { recipe, accept: true });
  return opened;
}

/** A kettle that gets cheaper twice on 2 March, a mug with no URL whose price spikes, and a free sticker. */
export function shop({ sources = ['a.example', 'a.example', 'b.example'], start = at('01T08:00') } = {}) {
  const [kettleShop, mugShop, stickerShop] = sources;
  const kettle = {
    shop: kettleShop,
    name: 'Kettle',
    url: 'https://a.example/kettle',
    stock: true,
    rank: 1.5,
    id: 'kettle',
  };
  const cheapest = { ...kettle, name: 'Kettle II', price: '19.995 EUR', stock: false };
  const mug = { shop: mugShop, name: '머그 ☕', price: '9.99 USD', stock: true, id: 'mug' };
  const sticker = {
    shop: stickerShop,
    name: '=1+1',
    url: 'https://b.example/sticker',
    price: 'Free',
    rank: -3,
    id: 'sticker',
  };
  const files = {
    '1.jsonl': [
      { ...kettle, price: '24.99 EUR', at: start },
      { ...mug, at: at('01T08:00') },
    ],
    '2.jsonl': [
      { ...kettle, price: '22.99 EUR', at: at('02T00:00') },
      { ...mug, at: at('02T00:00') },
      { ...mug, price: '999 USD', at: at('02T09:00') },
      { ...sticker, at: at('02T09:00') },
      { ...cheapest, at: at('02T23:59') },
      '{"na',
      { ...cheapest, at: at('04T08:00') },
    ],
  };
  return storeOf(files, RECIPE);
}

/** One item, known by its field `id`, with these other fields and values. */
export function shopWith(columns, values = [], ...where) {
  const fields = columns.map(({ name, type, tracked }, index) => [
    name,
    { from: `f${index}`, type, track: tracked },
  ]);
  const record = Object.fromEntries(values.map((value, index) => [`f${index}`, value]));
  const recipe = {
    name: 'shop',
    key: ['id'],
    time: 'at',
    fields: { ...Object.fromEntries(fields), id: { from: 'id', type: 'text' } },
  };
  return storeOf({ '1.jsonl': [{ ...record, id: 'only', at: at('01T08:00') }] }, recipe, ...where);
}
