import { describe, expect, test } from 'vitest';
import { markupOf, offer, script, tags } from '../testing/pages.ts';

const COAT = 'https://shop.example/products/coat';
const SIZES = [
  { id: 1, sku: 'COAT-S', price: 50, availability: 'InStock' },
  { id: 2, sku: 'COAT-M', price: 60, availability: 'OutOfStock' },
  { id: 3, sku: 'COAT-M-TALL', price: 70, availability: 'InStock' },
];
const offerOf = ({ id, price, availability }, more = {}) =>
  offer(price, { url: `/products/coat?variant=${id}`, availability, ...more });
const productOf = (size, more = {}) => ({
  '@type': 'Product',
  sku: size.sku,
  offers: offerOf(size),
  ...more,
});

const SHAPES = {
  offers: (sizes) => ({
    '@type': 'Product',
    name: 'Coat',
    url: COAT,
    sku: sizes[0].sku,
    offers: sizes.map((size) => offerOf(size, { sku: size.sku })),
  }),
  'a group': (sizes) => ({
    '@type': 'ProductGroup',
    name: 'Coat',
    url: COAT,
    offers: { '@type': 'AggregateOffer', lowPrice: 50 },
    hasVariant: sizes.map((size) => productOf(size, { name: `Coat ${size.id}`, url: COAT })),
  }),
  'products side by side': (sizes) => sizes.map((size) => productOf(size, { name: 'Coat' })),
};

describe.each(Object.keys(SHAPES))('variants as %s', (shape) => {
  function read(url, sizes = SIZES, wanted = {}) {
    const first = tags({ 'og:title': 'Coat', 'og:url': COAT, 'product:price:amount': sizes[0].price });
    const [product, ...others] = markupOf(
      `<h1>Coat</h1>${first}${script(SHAPES[shape](sizes))}`,
      url,
      wanted,
    );
    expect(others).toEqual([]);
    return product;
  }

  test.each([
    `${COAT}?variant=2`,
    `${COAT}?variant=2&currency=USD`,
    'https://shop.example/collections/men/products/coat?variant=2',
    `${COAT}?sku=coat-m`,
    `${COAT}/COAT-M`,
    `${COAT}#sku=COAT-M`,
  ])('%s is the second', (url) => {
    expect(read(url)).toMatchObject({ sku: 'COAT-M', price: '60', in_stock: false });
  });

  test('a SKU is not taken for one that it begins with', () => {
    expect(read(`${COAT}/coat-m-tall`).price).toBe('70');
  });

  test('an address that names none keeps to one, whatever their order', () => {
    const { variant, price } = read(COAT);
    expect([variant, price]).toEqual(['COAT-S', '50']);
    expect(read(COAT, SIZES.toReversed(), { followed: [variant] })).toMatchObject({ variant, price });
    expect(read(COAT, SIZES.toReversed(), { price: 60 }).variant).toBe('COAT-M');
  });

  test('an address whose variant is gone says so', () => {
    expect(read(`${COAT}?variant=9`).is_other_variant).toBe(true);
    expect(read(`${COAT}?variant=2`).is_other_variant).toBeUndefined();
  });
});

test('a SKU in the address picks no other product, and none of a listing', () => {
  const of = (name, sku, price, url) => ({ '@type': 'Product', name, sku, url, offers: offer(price) });
  const filter = 'https://shop.example/products/filter-for-k200';
  const both = script([of('Filter', 'F1', 5, filter), of('Kettle K200', 'K200', 89, '/products/kettle')]);
  expect(markupOf(both, filter)).toMatchObject([{ price: '5' }]);
  const listing = script([100, 101, 102].map((sku) => of(`Kettle ${sku}`, sku, 9)));
  expect(markupOf(listing, 'https://shop.example/kettles?limit=100')).toHaveLength(3);
});
