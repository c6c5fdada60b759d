import { describe, expect, test } from 'vitest';
import { Page } from '../page.ts';
import { readProducts } from '../read-products.ts';
import { category, GOODS, OTHERS, THEMES, tiles } from '../testing/listing-pages.ts';
import { card as marked, product, script } from '../testing/pages.ts';

const read = (html, url = 'https://shop.example/kitchen') => readProducts(new Page(html, url));
const lines = (html, url?) =>
  read(html, url).products.map(({ name, url, price, regular_price, in_stock }) =>
    [
      name,
      url?.split('/').at(-1),
      price,
      regular_price && `was ${regular_price}`,
      in_stock === false && 'out',
    ]
      .filter(Boolean)
      .join(' '),
  );

const EXPECTED = [
  'Steel Kettle kettle 19.00',
  'Oak Tray, large tray 24.50 was 30.00',
  'Wool Cosy cosy out',
  'Mug mug 4.99',
];

test.each(Object.entries(THEMES))('%s: the cards, and no menu, filter, cart or strip', (_, grid) => {
  expect(lines(category(grid))).toEqual(EXPECTED);
});

test('a badge that every card has says nothing, and a class on the price does', () => {
  const cards = GOODS.map(
    ({ name, slug, isOut }) =>
      `<li><a href="/${slug}">${name}</a><dl class="price ${isOut ? 'price--sold-out' : ''}"><dd>$5.00</dd><dd>Sold out</dd></dl>`,
  );
  expect(read(`<ul>${cards.join('')}</ul>`).products.map(({ in_stock }) => in_stock)).toEqual([
    true,
    true,
    false,
    true,
  ]);
});

test('a page on which all is sold out is a listing still', () => {
  const gone = GOODS.map(({ name, slug }) => ({ name, slug, isOut: true }));
  expect(lines(category(tiles(gone)))).toEqual(gone.map(({ name, slug }) => `${name} ${slug} out`));
});

test('a unit price, a range and an amount in the name are not the price', () => {
  const cards = [
    ['Tea', '<i>12,00 €/kg</i> <b>3,00 €</b>'],
    ['Cups', '<b>5,00 € – 9,00 €</b>'],
    ['Gift card 50 €', '<b>45,00 €</b>'],
  ].map(([name, terms], n) => `<div><a href="/${n}">${name}</a><p>${terms}</p></div>`);
  expect(lines(cards.join(''))).toEqual(['Tea 0 3.00', 'Cups 1 5.00', 'Gift card 50 € 2 45.00']);
});

test('markup fills in a card, and yields to the price that the card shows', () => {
  const entries = [
    product('Steel Kettle', 21, { url: '/kettle', sku: 'K' }),
    product('Mug', 4.99, { url: '/mug' }),
  ];
  const list = script({ '@type': 'ItemList', itemListElement: entries }).replaceAll('EUR', 'CAD');
  expect(read(list + category(tiles())).products).toMatchObject([
    { price: '19.00', sku: 'K', currency: 'CAD' },
    { price: '24.50', currency: 'CAD' },
    { in_stock: false },
    { price: '4.99', currency: 'CAD' },
  ]);
});

describe('a listing or a product', () => {
  const FEATURE = '<h2>Copper Pot</h2><p class="price">$89.00</p><button>Add to cart</button>';
  test.each([
    ['with a link', `<div class="featured"><a href="/pot"><img></a>${FEATURE}</div>`],
    ['with no link', `<div>${FEATURE}</div>`],
    ['with markup', `${script(product('Copper Pot', 89, { sku: 'P1' }))}<div>${FEATURE}</div>`],
  ])('a category that features a product %s is a listing', (_, feature) => {
    expect(lines(category(feature + tiles())).slice(-4)).toEqual(EXPECTED);
  });

  test('so is one whose markup calls it a product, and a last page with one card', () => {
    const paged = `${category(tiles())}<a rel="next" href="?page=2">Next</a>`;
    expect(
      lines(script(product('Kitchen', 4.99)) + paged, 'https://shop.example/collections/kitchen'),
    ).toEqual(EXPECTED);
    expect(lines(category(tiles(GOODS.slice(0, 1))), 'https://shop.example/kitchen?page=3')).toEqual(
      EXPECTED.slice(0, 1),
    );
  });

  test('a few cards above a price and its button are no listing', () => {
    expect(
      read(`<h1>Pot</h1>${tiles()}<p class="price">$89.00</p><button>Add to cart</button>`).isListing,
    ).toBe(false);
  });

  const ONE =
    '<ul><li><a href="/products/mug">Mug</a> <b class="price">$4.99</b> <button>Add to cart</button></ul>';
  test.each([
    ['<p class="price">$89.00</p>', OTHERS, 'Copper Pot 89.00'],
    ['<h2>By Hill</h2><p class="price">$89.00</p><button>Add to cart</button>', OTHERS, 'Copper Pot 89.00'],
    ['<div><h2>By Hill</h2><p class="price">$89.00</p></div><h2>Passt dazu</h2>', OTHERS, 'Copper Pot 89.00'],

    ['<p>Sold out</p>', OTHERS, 'Copper Pot out'],
    [`<p>${'A fine pot. '.repeat(80)}</p><p>Sold out</p>`, OTHERS, 'Copper Pot out'],
    ['<button disabled>Sold out</button>', OTHERS, 'Copper Pot out'],
    ['<p>Sold out</p>', ONE, 'Copper Pot out'],
    [
      '<p>Sold out</p>',
      marked('Mug', '$4', '<a itemprop="url" href="/mug"></a>') +
        marked('Cup', '$3', '<a itemprop="url" href="/cup"></a>'),
      'Copper Pot out',
    ],
  ])('a product with %s above other products is not', (terms, others, expected) => {
    expect(lines(`<title>Copper Pot | Hill</title><h1>Copper Pot</h1>${terms}${others}`)).toEqual([expected]);
  });
});

test.each([
  ['https://shop.example/k', '$19', 'USD'],
  ['https://shop.ca/k', '$19', 'CAD'],
  ['https://shop.com.au/k', '$19', 'AUD'],
  ['https://shop.se/k', '19 kr', 'SEK'],
  ['https://shop.dk/k', '19 kr', 'DKK'],
  ['https://shop.example/k', '19 kr', undefined],
  ['https://shop.se/k', '$19', 'USD'],
])('at %s, %s is in %s', (url, price, currency) => {
  const { products } = read(tiles(GOODS.map((good) => ({ ...good, was: '', price }))), url);
  expect(products.map((one) => one.currency)).toEqual(Array(4).fill(currency));
});

test('a listing of hundreds gives them all', () => {
  const goods = Array.from({ length: 600 }, (_, n) => ({
    name: `Pot ${n}`,
    slug: `pot-${n}`,
    price: `$${n + 1}.00`,
  }));
  expect(read(tiles(goods)).products.map(({ price }) => `$${price}`)).toEqual(
    goods.map(({ price }) => price),
  );
});

test("a digit that ends a card's name is no part of its price", () => {
  const rows = [1, 2, 3].map((n) => `<li><a href="/p/${n}">USB hub ${n}</a><b>${n}9 kr</b></li>`);
  expect(lines(`<h1>Hubs</h1><ul>${rows.join('')}</ul>`)).toEqual([
    'USB hub 1 1 19',
    'USB hub 2 2 29',
    'USB hub 3 3 39',
  ]);
});

test('a banner with the lowest price does not make a listing a product', () => {
  expect(lines(`<h1>Kitchen</h1><p>Everything from <b>$4.99</b></p>${tiles()}`)).toEqual(EXPECTED);
});

test.each([
  ['a list', (name, at) => `<li><a href="/p/${at}">${name}</a><p>$${at + 5}</p></li>`, 'ul'],
  ['a table', (name, at) => `<tr><td><a href="/p/${at}">${name}</a><td>$${at + 5}</tr>`, 'table'],
])("in %s, the words of a card's name say nothing of its price", (_, row, tag) => {
  const rows = ['Club chair', 'Delivery van', 'Gift basket'].map(row).join('');
  expect(lines(`<h2>Accessories</h2><${tag}>${rows}</${tag}>`)).toEqual([
    'Club chair 0 5',
    'Delivery van 1 6',
    'Gift basket 2 7',
  ]);
});
