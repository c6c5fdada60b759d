import { expect, test } from 'vitest';
import { many, propose, readAll, readProposed } from './testing/samples.ts';

const product = (name, offers) => ({ '@type': 'Product', name, offers });
const offer = {
  '@type': 'Offer',
  price: '9.50',
  priceCurrency: 'EUR',
  availability: 'https://schema.org/InStock',
};

test('one shape of schema.org offers prepares for all three', () => {
  const records = [
    product('A', offer),
    product('B', [offer]),
    product('C', {
      '@type': 'AggregateOffer',
      lowPrice: 9.5,
      highPrice: 20,
      priceCurrency: 'EUR',
      offers: [offer],
    }),
  ];
  for (const record of records) {
    for (const row of readAll(propose([record]), records))
      expect(row).toMatchObject({ price: '9.5 EUR', in_stock: 'true' });
  }
});

test('schema.org is read when flattened', () => {
  const row = {
    name: 'A',
    'offers/0/price': '9.50',
    'offers/0/priceCurrency': 'EUR',
    'offers/1/price': '12',
  };
  expect(readProposed([row])[0]).toEqual({ name: 'A', price: '9.5 EUR' });
});

test('each variant is an item', () => {
  const variant = (i, size) => ({
    id: 4000 + i * 7 + size.length,
    title: size,
    sku: `T${i}-${size}`,
    price: `${size.length}.50`,
    compare_at_price: null,
    available: true,
  });
  const records = many(3, (i) => ({
    id: 900 + i * 3,
    title: `Shirt ${i}`,
    price: '1.50',
    variants: [variant(i, 'S'), variant(i, 'XL')],
  }));
  const recipe = propose(records);
  expect(recipe).toMatchObject({ variants: 'variants', key: ['sku'] });
  expect(readAll(recipe, records)[1]).toMatchObject({
    name: 'Shirt 0',
    sku: 'T0-XL',
    price: '2.5',
    in_stock: 'true',
  });
});

test('related products are no variants', () => {
  const recipe = propose([
    { name: 'Mug', price: 5, related: [{ name: 'Jug', old_price: 9, sale_price: 7 }] },
  ]);
  expect(recipe.variants).toBeUndefined();
  expect(recipe.fields.price.from).toBe('price');
  expect(recipe.fields.regular_price).toBeUndefined();
});

test('a list of specifications is kept whole', () => {
  const specs = [
    { name: 'Colour', value: 'Blue' },
    { name: 'Size', value: '300 ml' },
  ];
  expect(propose([{ title: 'Mug', specs }]).fields).toEqual({
    name: { from: 'title', type: 'text' },
    specs: { from: 'specs', type: 'json' },
  });
});

test('variants that a CSV file spreads over columns are an item each', () => {
  const row = (title, ...cells) => ({
    title,
    'variants/0/sku': cells[0],
    'variants/0/price': cells[1],
    'variants/1/sku': cells[2],
    'variants/1/price': cells[3],
  });
  expect(readProposed([row('Mug', 'M1', '5.50', 'M2', '6.50'), row('Pot', 'P1', '9.50', '', '')])).toEqual([
    { name: 'Mug', sku: 'M1', price: '5.5' },
    { name: 'Mug', sku: 'M2', price: '6.5' },
    { name: 'Pot', sku: 'P1', price: '9.5' },
  ]);
});

test('a product with no variants keeps its own price', () => {
  const variants = [
    { color: 'red', price: 5 },
    { color: 'blue', price: 6 },
  ];
  const items = readProposed([
    { name: 'Mug', price: 5, variants },
    { name: 'Pot', price: 9, variants: [] },
  ]);
  expect(items.map(({ price }) => price)).toEqual(['5', '6', '9']);
});

test('a setting about stock is not the stock', () => {
  const [item] = readProposed([{ name: 'Mug', manage_stock: false, stock_status: 'instock' }]);
  expect(item.in_stock).toBe('true');
});
