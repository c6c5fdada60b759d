import { expect, test } from 'vitest';
import { adaptRecipe } from './fit.ts';
import { many, propose, readAll, readProposed, sample } from './testing/samples.ts';

const shelf = (more) =>
  many(12, (index) => ({
    sku: `S${index}`,
    name: `Thing number ${'abcdefghijkl'[index]}`,
    price: `€${6 + index}.00`,
    ...more(index),
  }));
const DEALS = ['3 for 2', '', 'Combo for €40'];

test.each(['promotion', 'Offer', 'label'])('deals under "%s" give an effective price', (column) => {
  const rows = readProposed(shelf((index) => ({ [column]: DEALS[index % 3] })));
  expect(rows.slice(0, 3)).toMatchObject([
    { price: '6 EUR', promotion: '3 for 2', effective_price: '4 EUR' },
    { promotion: null, effective_price: '7 EUR' },
    { effective_price: '8 EUR' },
  ]);
});

test.each([
  ['discount', '-20%'],
  ['size', '3x2'],
  ['badge', 'Save €2'],
  ['description', 'With 70% cocoa'],
])('"%s" with "%s" is no deal that is yet to be taken off', (column, text) => {
  expect(propose(shelf(() => ({ [column]: text }))).fields.effective_price).toBeUndefined();
});

test.each([
  ['names', (index) => ({ name: `Oil ${'abcdefghijkl'[index]} 6 x 25 cl` })],
  ['a column', (index) => ({ size: index % 2 ? '750 ml' : '1,5 L' })],
  ['a column called unit', () => ({ unit: '1500 ml' })],
  ['two columns', (index) => ({ quantity: index % 2 ? 750 : 1.5, unit: index % 2 ? 'ml' : 'l' })],
])('sizes in %s give a unit price', (_, sized) => {
  expect(readProposed(shelf(sized))[0]).toMatchObject({ unit_price: '4 EUR', unit: 'l' });
});

test("a shop's own unit price is kept beside the computed one", () => {
  const [row] = readProposed(shelf((index) => ({ size: '500 g', unit_price: `€${index + 1}.20 per 100 g` })));
  expect(row).toMatchObject({ unit_price: '12 EUR', scraped_unit_price: '1.2 EUR' });
});

test.each([
  ['phones', (index) => ({ name: `Phone ${index} 5G 128GB` })],
  ['flats', (index) => ({ name: `Flat of ${40 + index} m²`, size: `${40 + index} m²` })],
  ['cars', (index) => ({ name: `Focus ${index} 1.6L`, mileage: 90_000 + index })],
  ['things in stock', (index) => ({ quantity: index + 2, unit: 'pcs' })],
  ['shirts', (index) => ({ size: ['S', 'M', 'L'][index % 3] })],
])('%s get none', (_, more) => {
  expect(propose(shelf(more)).fields.unit_price).toBeUndefined();
});

test('deals that a scraper adds later count in the unit price too', () => {
  const recipe = propose(shelf(() => ({ size: '2 kg' })));
  const later = shelf((index) => ({ size: '2 kg', promotion: DEALS[index % 3] }));
  const adapted = adaptRecipe(recipe, ['sku', 'name', 'price', 'size'], [sample(later)], []).recipe;
  expect(readAll(adapted, later)[0]).toMatchObject({ effective_price: '4 EUR', unit_price: '2 EUR' });
});

test('a reduction that the price already has is not taken off again', () => {
  const prices = [
    ['€8.00', 'Save 20%'],
    ['€6.69', '33% off'],
    ['€8.00', '3 for 2'],
    ['€10.00', 'Save 20%'],
  ];
  const rows = readProposed(
    shelf((index) => ({
      price: prices[index % 4][0],
      regular_price: '€10.00',
      promotion: prices[index % 4][1],
    })),
  );
  expect(rows.slice(0, 4).map((row) => row.effective_price)).toEqual([
    '8 EUR',
    '6.69 EUR',
    '5.3333 EUR',
    '8 EUR',
  ]);
});

test.each([{ unit: 'kg' }, { unit: 'each' }, { shipping_weight: '3.1 kg' }, { weight: '3.1 kg' }])(
  '%o does not override the size in a name',
  (more) => {
    const [row] = readProposed(
      shelf((index) => ({ name: `Cheddar ${'abcdefghijkl'[index]} 250g`, ...more })),
    );
    expect(row).toMatchObject({ unit_price: '24 EUR', unit: 'kg' });
  },
);

test('a regular price that a scraper adds later keeps a reduction from coming off twice', () => {
  const recipe = propose(shelf((index) => ({ promotion: DEALS[index % 3] })));
  const later = shelf(() => ({ price: '€8.00', was_price: '€10.00', promotion: 'Save 20%' }));
  const adapted = adaptRecipe(recipe, ['sku', 'name', 'price', 'promotion'], [sample(later)], []).recipe;
  expect(readAll(adapted, later)[0].effective_price).toBe('8 EUR');
});
