import { describe, expect, test } from 'vitest';
import { priceDoubt } from './price-doubt.ts';
import { many, propose, readAll, readProposed, sample } from './testing/samples.ts';

const mugs = (make, count = 12) => many(count, (i) => ({ name: `Mug ${i}`, ...make(i) }));
const doubtOf = (records, price) => {
  const recipe = price
    ? {
        name: 'given',
        key: ['name'],
        fields: { name: { from: 'name', type: 'text' }, price: { type: 'money', ...price } },
      }
    : propose(records);
  return priceDoubt(recipe, [sample(records)]);
};

describe('a column of deals', () => {
  test.each([
    ['promo', '2 for $5'],
    ['offer', 'Any 3 for £10'],
    ['deal', 'Buy 1 Get 1 Free'],
    ['special', '2/$7'],
    ['Aktion', '3 für 2'],
    ['oferta', '2ª unidad -50%'],
    ['oferta', '3x2'],
    ['Promoção', 'Leve 3 pague 2'],
    ['aanbieding', '1+1 gratis'],
    ['aanbieding', '2e halve prijs'],
    ['offre', '2 achetés = 1 offert'],
    ['promocja', '2 szt. za 9,99 zł'],
    ['akce', 'Při koupi 2 ks $7.50'],
    ['sale_price', '2 bottles for $15'],
    ['promo_price', 'Save 20%'],
    ['offer', '$7.50 Clubcard Price'],
    ['promotion', '$7.50'],
  ])('called %s is text, though "%s" is rare among its bare amounts', (column, deal) => {
    const cell = (i) => (i === 30 ? deal : i % 6 ? '' : '$8.49');
    const records = mugs((i) => ({ [column]: cell(i), price: `$${10 + i}.99` }), 120);
    const rows = readProposed(records);
    expect([0, 1, 30].map((row) => rows[row].price)).toEqual(['10.99 USD', '11.99 USD', '40.99 USD']);
    expect(Object.values(rows[30])).toContain(deal);
    expect(rows[0].regular_price).toBeUndefined();
    expect(doubtOf(records)).toBeUndefined();
  });

  test('is doubted as the price of a given recipe', () => {
    const records = mugs((i) => ({ price: `${20 + i}.50`, promo: ['2 for 30.00', '18.00', ''][i % 3] }));
    const doubt = doubtOf(records, { from: ['promo', 'price'] });
    expect(doubt.examples[0]).toBe('"2 for 30.00", where "price" has "20.50"');
    expect(doubt.alternatives).toMatchObject([{ choice: 'price', effect: 'Prices from 20.5 to 31.5' }]);
  });

  test('is no part of the key', () => {
    const records = many(20, (i) => ({
      name: `Mug ${i >> 1}`,
      price: '$9.99',
      offer: i % 2 ? '2 for $15' : '',
    }));
    expect(propose(records).key).toEqual(['name']);
  });
});

describe('counts under the heading of the price', () => {
  test.each([(i) => `(${i * 7 + 1})`, (i) => `${i * 7 + 1} reviews`])('give way to the amounts', (count) => {
    const records = mugs((i) => ({ price: count(i), badge_2: `${40 + i},90 €` }));
    expect(readProposed(records)[0].price).toBe('40.9 EUR');
    expect(doubtOf(records)).toBeUndefined();
    expect(doubtOf(records, { from: 'price' }).alternatives[0].choice).toBe('badge_2');
  });

  test('are doubted where they are bare numbers', () => {
    const records = mugs((i) => ({ price: `${1 + ((i * 7) % 36)}`, label: `${300 + i * 10},99 TL` }));
    const { keptEffect, alternatives } = doubtOf(records);
    expect(keptEffect).toBe('Prices from 1 to 36 TRY');
    expect(alternatives[0].effect).toBe('Prices from 300.99 to 410.99 TRY');
    expect(readAll(alternatives[0].recipe, records)[0].price).toBe('300.99 TRY');
  });
});

test.each([
  ['a rating', { from: 'rating' }, (i) => ({ rating: 4 + i / 20, price: 20 + i })],
  ['a column with no marks', { from: 'c3' }, (i) => ({ c3: (i * 37) % 90, price: `$${20 + i}.99` })],
  ['cents', { from: 'price' }, (i) => ({ price: 2099 + i * 100, price_text: `$${20 + i}.99` })],
  ['an instalment', { from: 'price' }, (i) => ({ price: `$${20 + i}.99`, list_price: `$${400 + i}.00` })],
  ['stars', { from: 'price' }, (i) => ({ price: `4.${i % 10}`, rating: `$${90 + i * 30}.99` })],
  [
    'a count beside whole amounts',
    { from: 'price' },
    (i) => ({ price: 1 + i * 7, tag: `₹${1309 + i * 100}` }),
  ],
  ['words', { from: 'price' }, (i) => ({ price: 'Add to cart', note: `$${20 + i}.99` })],
])('%s taken for the price is doubted', (_, price, make) => {
  const records = mugs(make);
  expect(doubtOf(records, price).alternatives[0].choice).toBe(Object.keys(make(0))[1]);
});

test.each([
  ['a delivery charge', (i) => ({ price: 200 + i * 30, shipping: '$4.99' })],
  ['a coupon', (i) => ({ price: 200 + i * 30, coupon: `$${1 + (i % 4)}.50` })],
  ['a price per kilo', (i) => ({ price: 2 + i, price_per_kg: `$${90 - i}.99` })],
  ['the same in another currency', (i) => ({ price: 20 + i, local: `${(20 + i) * 25},50 Kč` })],
  ['a total', (i) => ({ price: `$${50 + i}.00`, total_price: `$${(50 + i) * 7}.00` })],
  ['a turnover', (i) => ({ price: 5 + i * 9, market_cap: `$${90_000 - i * 7000}` })],
  ['a deep sale', (i) => ({ price: `$${30 + i}.00`, old_price: `$${100 + i}.00` })],
  ['a rent', (i) => ({ price: 300_000 + i * 9000, czynsz: `${400 + i * 13},50 zł` })],
  ['a saving in the same cell', (i) => ({ price: `$${30 + i}.99 (20% off)`, old_price: '$60.00' })],
  ['the odd deal', (i) => ({ price: i ? `$${i}.99` : '2 for $5', old_price: '$15.00' })],
])('a price beside %s raises no doubt', (_, make) => {
  const records = mugs(make);
  expect(propose(records).fields.price.from).toBe('price');
  expect(doubtOf(records)).toBeUndefined();
});
