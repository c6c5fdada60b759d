import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { columnsOf } from '../recipe/columns.ts';
import { runs } from '../testing/runs.ts';
import { adaptRecipe, fitOf } from './fit.ts';
import { reviewRecipe } from './review.ts';
import { pathsOf } from './shape.ts';
import { daily, many, propose, proposeFor, readProposed, sample } from './testing/samples.ts';

const fromOf = ({ fields }) =>
  Object.fromEntries(Object.entries(fields).map(([name, { from }]) => [name, from]));

test('one ordinary record is enough', () => {
  const record = {
    name: 'Mug',
    price: '$24.99',
    sku: '007',
    stock: 'In stock',
    _scraped_at: '2024-03-01T10:00:00Z',
  };
  expect(propose([record])).toEqual({
    name: 'test',
    key: ['sku'],
    time: '_scraped_at',
    fields: {
      name: { from: 'name', type: 'text' },
      sku: { from: 'sku', type: 'text' },
      price: { from: 'price', type: 'money', decimal: '.', currency: 'USD' },
      in_stock: { from: 'stock', type: 'stock' },
    },
  });
});

describe('meanings', () => {
  test.each([
    [['Nombre del producto', 'Precio', 'Enlace', 'Disponibilidad'], 'Agotado'],
    [['Produto', 'Preço', 'Link', 'Estoque'], 'Esgotado'],
    [['Artikelbezeichnung', 'Preis', 'Adresse', 'Verfügbarkeit'], 'Ausverkauft'],
    [['Nazwa', 'Cena', 'Odnośnik', 'Dostępność'], 'Niedostępny'],
    [['상품명', '가격', '링크', '재고'], '품절'],
    [['商品名', '価格', 'リンク', '在庫'], '売り切れ'],
    [['sc-1k2j', 'css-9x', 'jss12 href', 'tw-3'], 'Out of stock'],
    [['column_1', 'column_2', 'column_3', 'column_4'], 'Sold out'],
  ])('are found under %j', ([name, price, url, stock], status) => {
    const record = (i) => ({
      [stock]: status,
      [url]: `https://shop.eu/${i}`,
      [price]: `1${i},50 €`,
      [name]: `Taza azul ${i}`,
    });
    for (const count of [1, 30]) {
      expect(readProposed(many(count, record))[0]).toEqual({
        name: 'Taza azul 0',
        url: 'https://shop.eu/0',
        price: '10.5 EUR',
        in_stock: 'false',
      });
    }
  });

  test("are the product's own, and not its brand's or its page's", () => {
    const record = (i) => ({
      brand: { name: `Acme ${i}`, url: `https://acme.com/${i}` },
      start_url: 'https://shop.com/mugs',
      image_url: `https://cdn.com/${i}`,
      productTitle: `Mug ${i}`,
      href: `/p/${i}`,
    });
    expect(fromOf(propose(many(5, record)))).toMatchObject({ name: 'productTitle', url: 'href' });
  });

  test('a barcode is known by its check digit', () => {
    const codes = ['4006381333931', '5901234123457', '9780201379624', '0012345678905', '4012345678901'];
    expect(readProposed(codes.map((nr, i) => ({ title: `Mug ${i}`, x: nr })))[3].gtin).toBe('0012345678905');
  });

  test.each([
    [{ isOutOfStock: true }, 'false'],
    [{ sold_out: '0' }, 'true'],
    [{ sold_out: 'Sold out' }, 'false'],
    [{ sold_out: '품절' }, 'false'],
    [{ agotado: 'Falso' }, 'true'],
    [{ available: 'yes' }, 'true'],
    [{ stock_quantity: 0 }, 'false'],
    [{ status: 'https://schema.org/InStock' }, 'true'],
    [{ available_from: '2024-05-01', featured: true, pack: '6 pcs' }, undefined],
  ])('the stock in %j is %s', (record, inStock) => {
    expect(readProposed([{ name: 'Mug', ...record }])[0].in_stock).toBe(inStock);
  });
});

describe('other fields', () => {
  test('get names that SQL takes as they are', () => {
    const record = {
      name: 'Mug',
      Status: 'new',
      'Größe (cm)': '12',
      '2nd colour': 'red',
      産地: '日本',
      group: 'a',
      dims: { netWeight: 3 },
      price: 5,
      price_currency: 'points',
    };
    expect(Object.keys(propose([record]).fields)).toEqual([
      'name',
      'price',
      'scraped_status',
      'grosse_cm',
      'field_2nd_colour',
      '産地',
      'scraped_group',
      'dims_net_weight',
      'price_currency_2',
    ]);
  });

  test('keep leading zeros', () => {
    expect(readProposed([{ name: 'Mug', zip: '10115', shelf: '007' }])[0]).toMatchObject({
      zip: '10115',
      shelf: '007',
    });
  });

  test('are untracked when they are noise by name or by behaviour', () => {
    const record = (i, day) => ({
      sku: `A${i}`,
      name: `Mug ${i}`,
      price: 100 * i + day,
      in_stock: day % 2 === 0,
      brand: `B${i % 4}`,
      position: 50 - i,
      avgRating: 4.5,
      review_count: 9,
      run_id: 'r1',
      watching: `${i + day} people`,
      energy_rating: 'A',
    });
    const { fields } = proposeFor(daily(3, 20, record));
    expect(Object.keys(fields).filter((name) => fields[name].track !== false)).toEqual([
      'name',
      'sku',
      'price',
      'in_stock',
      'brand',
      'energy_rating',
    ]);
  });

  test.each(['(1,204)', '4.5 out of 5 stars', '3 days ago', 'hace 2 horas'])(
    'are untracked when they hold %s',
    (x) => {
      expect(propose([{ name: 'Mug', x }]).fields.x.track).toBe(false);
    },
  );

  test("share the collection's columns, or step aside", () => {
    const earlier = {
      name: 'a',
      key: ['Name'],
      fields: {
        Name: { from: 'n', type: 'text' },
        size: { from: 's', type: 'text' },
        weight: { from: 'w', type: 'number' },
      },
    };
    const recipe = proposeFor([sample([{ name: 'Mug', size: 12, weight: 'heavy' }])], columnsOf([earlier]));
    expect(recipe.key).toEqual(['Name']);
    expect(columnsOf([earlier, recipe]).map(({ name }) => name)).toEqual([
      'Name',
      'size',
      'weight',
      'weight_2',
    ]);
  });
});

describe('the source', () => {
  test.each(['store', 'Site', 'shop_name', 'Nombre de la tienda', 'ショップ名'])(
    'is a constant %s',
    (name) => {
      expect(propose(many(5, (i) => ({ name: `Mug ${i}`, [name]: 'Acme' }))).source).toEqual({ from: name });
    },
  );

  test("is not one of a marketplace's sellers", () => {
    const record = (i) => ({ name: `Mug ${i}`, url: `https://market.com/${i}`, shop: `Seller ${i % 30}` });
    const recipe = propose(many(200, record));
    expect(recipe.source).toBeUndefined();
    expect(recipe.fields.shop).toBeDefined();
  });
});

test('any records give a valid recipe that fits the collection, and that needs no adapting', () => {
  const names = fc.constantFrom(
    'name',
    'Name',
    'price',
    'price_currency',
    'price.value',
    'in_stock',
    'sku',
    'key',
    'store',
    'date',
    'variants',
    'offers',
    'cents',
    'url',
    '',
    ' ',
    'constructor',
    '__proto__',
  );
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom('$5', '1.217', '01/02/2024', 'EUR', 'https://a.de/b', 7),
    fc.constant([{ price: 5 }]),
  );
  const records = fc.array(fc.dictionary(fc.oneof(names, fc.string()), values, { maxKeys: 6 }), {
    maxLength: 5,
  });
  fc.assert(
    fc.property(records, records, (earlier, later) => {
      const first = propose(earlier);
      const samples = [sample(later)];
      const second = proposeFor(samples, columnsOf([first]));
      const columns = columnsOf([first, second]);
      expect(second.key.map((name) => second.fields[name].type)).not.toContain('money');
      reviewRecipe(first, samples);
      expect(fitOf(first, pathsOf(earlier), samples[0])).toBeLessThanOrEqual(1);
      columnsOf([second, adaptRecipe(first, pathsOf(earlier), samples, columns).recipe]);
      expect(adaptRecipe(second, pathsOf(later), samples, columns).recipe).toBe(second);
    }),
    { seed: 1, numRuns: runs(150) },
  );
});
