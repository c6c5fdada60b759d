import { describe, expect, test } from 'vitest';
import { many, propose, readAll, readProposed } from './testing/samples.ts';

const first = (record) => readProposed([{ name: 'Blue mug', ...record }])[0];

describe('the current price', () => {
  test.each([
    [{ old_price: '$30.00', price: '$24.99' }],
    [{ listPrice: '$30.00', salePrice: '$24.99' }],
    [{ price: '$30.00', sale_price: '$24.99' }],
    [{ price: '$30.00', discount_price: '$24.99' }],
    [{ price: '$30.00', price_after_discount: '$24.99' }],
    [{ price_before_discount: '$30.00', price: '$24.99' }],
    [{ was: '$30.00', now: '$24.99' }],
    [{ mrp: '$30.00', selling_price: '$24.99' }],
    [{ 'Precio anterior': '$30.00', Precio: '$24.99' }],
    [{ preço_de: '$30.00', preço_por: '$24.99' }],
    [{ Streichpreis: '$30.00', Verkaufspreis: '$24.99' }],
    [{ 'Cena regularna': '$30.00', 'Cena promocyjna': '$24.99' }],
    [{ actual_price: '$30.00', discounted_price: '$24.99' }],
    [{ Fiyat: '$30.00', 'İndirimli Fiyat': '$24.99' }],
    [{ 'Цена без скидки': '$30.00', 'Цена со скидкой': '$24.99' }],
    [{ harga_asli: '$30.00', harga_diskon: '$24.99' }],
    [{ 原价: '$30.00', 券后价: '$24.99' }],
    [{ 'Eredeti ár': '$30.00', 'Akciós ár': '$24.99' }],
    [{ 정가: '$30.00', 판매가: '$24.99' }],
    [{ 通常価格: '$30.00', 販売価格: '$24.99' }],
    [{ 'css-1x2y': '$30.00', 'css-9k3z': '$24.99' }],
    [{ price1: '$30.00', price2: '$24.99' }],
    [{ prices: { regular: '$30.00', current: '$24.99' } }],
  ])('is told from the regular one in %j', (record) => {
    expect(first(record)).toMatchObject({ price: '24.99 USD', regular_price: '30 USD' });
  });

  test.each([
    [{ shipping_price: '$4.00' }],
    [{ price_per_kg: '$49.98' }],
    [{ unit_price: '$2.50' }],
    [{ discount: '$5.00' }],
    [{ you_save: '$5.00' }],
    [{ Grundpreis: '$49.98' }],
    [{ 배송비: '$3.00' }],
    [{ 'css-7f': '$49.98/kg' }],
    [{ member_price: '$20.00' }],
  ])('is not %j, which stays tracked money', (other) => {
    const records = [{ name: 'Blue mug', ...other, cost: '$24.99' }];
    expect(readProposed(records)[0].price).toBe('24.99 USD');
    const kept = Object.values(propose(records).fields).find(({ from }) => from === Object.keys(other)[0]);
    expect(kept).toMatchObject({ type: 'money' });
    expect(kept.track).toBeUndefined();
  });

  test.each(['price_incl_vat', 'price_per_night', 'unit_price', 'monthly_rent'])(
    'may be a lone %s',
    (name) => {
      expect(first({ [name]: '$24.99', shipping: '$4.00' }).price).toBe('24.99 USD');
    },
  );

  test('is never the shipping cost, even for want of another', () => {
    expect(first({ shipping: '$4.00' }).price).toBeUndefined();
  });

  test('is the regular one while there is no sale', () => {
    const rows = readProposed([
      { name: 'Mug', regular_price: '30.00', sale_price: '' },
      { name: 'Jug', regular_price: '40.00', sale_price: '35.00' },
    ]);
    expect(rows.map(({ price }) => price)).toEqual(['30', '35']);
  });

  test('follows a sale that starts after the sample', () => {
    expect(propose([{ name: 'Mug', price: 30, sale_price: null }]).fields.price.from).toEqual([
      'sale_price',
      'price',
    ]);
  });

  test('is not a zero that stands for no sale', () => {
    const records = many(20, (i) => ({ name: `Mug ${i}`, price: 30, sale_price: i === 3 ? 25 : 0 }));
    expect(readProposed(records)[0].price).toBe('30');
  });

  test('is not a flag or a percentage that mentions it', () => {
    const record = { price_drop_pct: 12, has_price: true, price_id: 77, price_range: '$$', price: 24.99 };
    const { fields } = propose([{ name: 'Mug', ...record }]);
    expect(Object.keys(fields).filter((name) => fields[name].type === 'money')).toEqual(['price']);
    expect(fields.price.from).toBe('price');
  });

  test('is found among unnamed columns', () => {
    const rows = many(30, (i) => ({
      column_1: `${i + 1}`,
      column_2: `Blue mug ${i}`,
      column_3: '4.5',
      column_4: `${i + 3},49`,
    }));
    expect(readProposed(rows)[0]).toMatchObject({ name: 'Blue mug 0', price: '3.49' });
  });

  test('is not made up from measurements', () => {
    const rows = many(50, (i) => ({
      name: `Town ${i}`,
      temperature: ((i * 37) % 300) / 10,
      inhabitants: 1000 + i * 37,
    }));
    expect(propose(rows).fields.price).toBeUndefined();
  });
});

describe('an amount in parts', () => {
  test.each([
    [{ price: { value: 24.99, currency: 'EUR' } }, '24.99 EUR'],
    [{ 'price/value': '24.99', 'price/currency': '€' }, '24.99 EUR'],
    [{ price: { amount: '24.99', currencyCode: 'GBP' } }, '24.99 GBP'],
    [{ Preis: '24,99', Währung: 'CHF' }, '24.99 CHF'],
    [{ 'a-price-symbol': '$', 'a-price-whole': '1,024.', 'a-price-fraction': '99' }, '1024.99 USD'],
    [{ 'andes-money-amount__fraction': '24', 'andes-money-amount__cents': '90' }, '24.9'],
    [{ price_reais: '24', price_centavos: '05' }, '24.05 BRL'],
    [{ euros: '24', cents: '99' }, '24.99 EUR'],
    [{ price_cents: 2499 }, '24.99'],
    [{ price_cents: 99 }, '0.99'],
    [{ priceInCents: '2499', currency: 'USD' }, '24.99 USD'],
    [{ price: { centAmount: 2499, currencyCode: 'EUR', fractionDigits: 2 } }, '24.99 EUR'],
    [{ price: { centAmount: 2499, currencyCode: 'JPY', fractionDigits: 0 } }, '2499 JPY'],
    [{ price: { amount: 2499, divisor: 100, currency_code: 'USD' } }, '24.99 USD'],
    [{ prices: { price: '2499', currency_code: 'EUR', currency_minor_unit: 2 } }, '24.99 EUR'],
    [{ price: { amount: 2499, precision: 2, currency: 'USD' } }, '24.99 USD'],
    [{ price: { units: '24', nanos: 50_000_000, currencyCode: 'USD' } }, '24.05 USD'],
    [{ price: { vat: 21, gross: 24.99 } }, '24.99'],
    [{ 'Prix HT': '20,82 €', 'Prix TTC': '24,99 €' }, '24.99 EUR'],
    [{ Nebenkosten: '150 €', Kaltmiete: '800 €' }, '800 EUR'],
    [{ 'css-1': '10x de R$ 2,50', 'css-2': 'R$ 24,99' }, '24.99 BRL'],
    [{ price: 'You save $5' }, null],
    [{ price_micros: 24_990_000 }, '24.99'],
    [{ price: 2499, price_formatted: '$24.99' }, '24.99 USD'],
    [{ price: 24, price_cents: 2400 }, '24'],
  ])('is put together from %j', (record, price) => {
    expect(first(record).price).toBe(price);
  });

  test('takes its own currency and cents', () => {
    const record = {
      old_price: '30',
      old_price_cents: '50',
      price: '24',
      price_cents: '99',
      shipping: { cost: 4, currency: 'USD' },
      currency: 'EUR',
    };
    expect(first(record)).toMatchObject({
      price: '24.99 EUR',
      regular_price: '30.5 EUR',
      shipping_cost: '4 USD',
    });
  });

  test('in minor units refuses a value that is not whole', () => {
    const recipe = propose([{ name: 'Mug', price_cents: 2499 }]);
    expect(readAll(recipe, [{ name: 'Mug', price_cents: '24.99' }])[0].price).toBeNull();
  });
});

describe('the currency', () => {
  test.each([
    [{ price: '$24.99' }, 'USD'],
    [{ price: '$24.99', url: 'https://shop.ca/mug' }, 'CAD'],
    [{ price: '$24.99', url: 'https://shop.de/mug' }, 'USD'],
    [{ price: '$24.99', site: 'shop.com.au' }, 'AUD'],
    [{ price: '24,99 €', url: 'https://shop.pl/mug' }, 'EUR'],
    [{ price: '249 kr', url: 'https://shop.no/mug' }, 'NOK'],
    [{ price: '249 kr' }, undefined],
    [{ price: 24.99, url: 'https://shop.co.uk/mug' }, 'GBP'],
    [{ price_eur: 24.99, url: 'https://shop.co.uk/mug' }, 'EUR'],
    [{ 'Price (£)': '24.99' }, 'GBP'],
    [{ 'Cena (zł)': '24,99' }, 'PLN'],
    [{ price_top: 24.99 }, undefined],
    [{ price: 24.99, url: 'https://shop.com/mug' }, undefined],
  ])('of %j is %s', (record, currency) => {
    expect(propose([{ name: 'Mug', ...record }]).fields.price.currency).toBe(currency);
  });

  test('is not that of a few foreign prices', () => {
    const records = many(50, (i) => ({ name: `Flat ${i}`, price: i === 7 ? '900 €' : '4000' }));
    expect(propose(records).fields.price.currency).toBeUndefined();
  });
});

test('prices with a decimal comma settle a mileage, but not a weight', () => {
  const { fields } = propose([{ name: 'Fiat', price: '9.500,00 €', km: '120.000', weight: '1.250' }]);
  expect([fields.km.decimal, fields.weight.decimal]).toEqual([',', undefined]);
});
