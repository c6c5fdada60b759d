import { describe, expect, test } from 'vitest';
import { Page } from '../page.ts';
import { readProducts } from '../read-products.ts';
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

const GOODS = [
  { name: 'Steel Kettle', slug: 'kettle', price: '$19.00' },
  { name: 'Oak Tray, large', slug: 'tray', price: '$24.50', was: '$30.00' },
  { name: 'Wool Cosy', slug: 'cosy', isOut: true },
  { name: 'Mug', slug: 'mug', price: '$4.99' },
];
const EXPECTED = [
  'Steel Kettle kettle 19.00',
  'Oak Tray, large tray 24.50 was 30.00',
  'Wool Cosy cosy out',
  'Mug mug 4.99',
];

const tile = ({ name, slug, price = '', was = '', isOut = false }) =>
  `<li class="${was ? 'offer' : 'tile'}"><a href="/${slug}"><img src="a.jpg"></a><h3><a href="/${slug}">${name}</a></h3>
  ${was && `<del>${was}</del>`} <b>${price}</b>${isOut ? '<i>Sold out</i>' : ''}</li>`;
const tiles = (goods = GOODS) => `<ul>${goods.map(tile).join('')}</ul>`;
const OTHERS = tiles(
  [1, 2, 3, 4, 5, 6].map((n) => ({ name: `Spoon ${n}`, slug: `spoon-${n}`, price: `$${n}.25` })),
);

const FRAME = `<header><a href="/"><img alt="Hill"></a><p>Free delivery over $50 <a href="/delivery">Details</a></p>
  <nav><ul><li><a href="/gifts-25">Gifts under $25</a><li><a href="/gifts-50">Gifts under $50</a></ul></nav>
  <div class="mini-cart">${OTHERS}</div></header>`;
const FILTERS = `<div><ul><li><a href="/kitchen/cheap">Under $10</a> (3)<li><a href="?price=10-20"><span>$10</span> to <span>$20</span></a>
  <li><a href="/kitchen/dear"><span>Over</span> <span>$20</span></a></ul><p><span>$0</span><span class="price">$250.00</span></p><label><input type="checkbox">Out of stock</label></div>`;
const category = (grid) =>
  `<title>Kitchen | Hill</title>${FRAME}<main><h1>Kitchen</h1>${FILTERS}${grid}<div><h2>Recently viewed</h2>${OTHERS}</div></main>`;

const each = (draw) => GOODS.map((good) => draw({ price: '', was: '', ...good })).join('');

/** Written after the structure of each platform's default theme. */
const THEMES = {
  'plain cards': tiles(),
  'two rows': `<div class="row">${tiles(GOODS.slice(0, 2))}</div><div class="row">${tiles(GOODS.slice(2))}</div>`,
  'two grids': `<section><h2>Brewing</h2>${tiles(GOODS.slice(0, 2))}</section><section><h2>Serving</h2>${tiles(GOODS.slice(2))}</section>`,
  'a table': `<table><tr><th><a href="?sort=name">Name</a><th>Code<th>Price${each(
    ({ name, slug, price, was, isOut }) =>
      `<tr><td><a href="/${slug}">${name}</a><td>HK-${slug.length}<td>${was && `<s>${was}</s>`} ${price}<td>${isOut ? 'Out of stock' : 'In stock'}</tr>`,
  )}</table>`,
  'utility classes, in one link': `<div class="grid grid-cols-4">${each(
    ({ name, slug, price, was, isOut }) =>
      `<a class="group block" href="/${slug}"><img alt=""><span class="absolute top-0">${isOut ? 'Sold out' : 'New'}</span>
      <p class="text-sm">${name}</p><p class="text-xs">Made by hand in our own workshop</p>
      <p class="mt-1"><span>${price}</span> <span class="line-through">${was}</span></p></a>`,
  )}</div>`,
  'hashed classes, under an empty link': `<div class="css-9x">${each(
    ({ name, slug, price, was, isOut }) =>
      `<div class="css-1k${was && 'z'}"><a class="css-q" href="/${slug}"></a><img alt="${name}"><div class="css-b">Hill &amp; Sons</div>
      <div class="css-n">${name}</div><div><span class="css-p">${price}</span><span class="css-w">${was}</span></div>
      <button>${isOut ? 'Sold out' : 'Add to cart'}</button></div>`,
  )}</div>`,
  Shopify: `<div class="facets-vertical"><ul id="product-grid">${each(
    ({ name, slug, price, was, isOut }) =>
      `<li class="grid__item"><div class="card-wrapper"><div class="card__inner"><img alt="${name}">
      <h3 class="card__heading"><a href="/collections/kitchen/products/${slug}">${name}</a></h3>
      <span class="badge">${isOut ? 'Sold out' : was && 'Sale'}</span></div>
      <div class="card__content"><h3 class="card__heading h5"><a href="/collections/kitchen/products/${slug}">${name}</a></h3>
      <div class="price ${was && 'price--on-sale'}"><div class="price__regular"><span class="visually-hidden">Regular price</span>
      <span class="price-item price-item--regular">${price}</span></div><div class="price__sale">
      <span class="visually-hidden">Regular price</span><s class="price-item price-item--regular">${was}</s>
      <span class="visually-hidden">Sale price</span><span class="price-item price-item--sale">${price}</span></div>
      <small class="unit-price hidden">$1.10 / per</small></div></div></div></li>`,
  )}</ul></div>`,
  WooCommerce: `<ul class="products columns-4">${each(
    ({ name, slug, price, was, isOut }) =>
      `<li class="product ${isOut ? 'outofstock' : 'instock'} ${was && 'sale'} product_cat-related-gifts">
      <a class="woocommerce-loop-product__link" href="/product/${slug}">${was && '<span class="onsale">Sale!</span>'}<img>
      <h2 class="woocommerce-loop-product__title">${name}</h2><span class="price">${was && `<del>${was}</del> <span class="screen-reader-text">Original price was: ${was}.</span>`}
      <ins><bdi>${price}</bdi></ins></span></a>
      <a class="button" href="${isOut ? `/product/${slug}` : `?add-to-cart=${slug}`}">${isOut ? 'Read more' : 'Add to cart'}</a></li>`,
  )}</ul>`,
  Magento: `<ol class="products list items">${each(
    ({ name, slug, price, was, isOut }) =>
      `<li class="item product product-item"><div><a class="product photo" href="/${slug}"><img></a><div class="details">
      <strong class="product name"><a class="product-item-link" href="/${slug}">${name}</a></strong><a href="/${slug}#reviews">12 Reviews</a>
      <div class="price-box"><span class="special-price"><span class="price">${price}</span></span>
      ${was && `<span class="old-price"><span>Regular Price</span> <span class="price">${was}</span></span>`}</div>
      ${isOut ? '<div class="stock unavailable">Out of stock</div>' : '<button>Add to Cart</button>'}<a href="#">Add to Wish List</a></div></div></li>`,
  )}</ol>`,
  PrestaShop: `<div class="products row">${each(
    ({ name, slug, price, was, isOut }) =>
      `<div class="product"><article class="product-miniature"><a href="/${slug}"><img alt="${name}"></a><a href="#">Quick view</a>
      <h2 class="product-title"><a href="/${slug}">${name.length > 12 ? `${name.slice(0, 9)}...` : name}</a></h2>
      <div class="product-price-and-shipping">${was && `<span class="regular-price">${was}</span><span class="discount-amount">-$5.50</span>`}
      <span class="price">${price}</span></div><ul class="product-flags">${isOut ? '<li>Out-of-Stock</li>' : ''}</ul></article></div>`,
  )}</div>`,
  BigCommerce: `<ul class="productGrid">${each(
    ({ name, slug, price, was, isOut }) =>
      `<li class="product"><article class="card"><figure><a href="/${slug}"><img></a>
      <a class="button" href="/cart.php?action=add&product_id=1">${isOut ? 'Out of stock' : 'Add to Cart'}</a></figure>
      <p><a href="/hill">Hill</a></p><h3 class="card-title"><a href="/${slug}">${name}</a></h3>
      <div style="${was ? '' : 'display: none;'}">Was: <span class="price price--non-sale">${was}</span></div>
      <div><span class="price price--withoutTax">${price}</span></div></article></li>`,
  )}</ul>`,
  'a marketplace': `<div class="results">${each(
    ({ name, slug, price, was, isOut }) =>
      `<div class="result"><div><a href="/${slug}"><img></a></div><div><a href="/${slug}"><h2><span>${name}</span></h2></a>
      <div><div><a href="/${slug}"><span class="a-price">${price}</span> ${was && `List: <span data-a-strike="true">${was}</span>`}</a></div>
      ${isOut ? '<p>Currently unavailable.</p>' : `<p>$3.99 delivery</p><p>More buying choices $3.10 <a href="/offers/${slug}">(4 used offers)</a></p>`}</div></div></div>`,
  )}</div>`,
};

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
