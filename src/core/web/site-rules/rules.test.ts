import { describe, expect, test } from 'vitest';
import { Page } from '../page.ts';
import { readProducts } from '../read-products.ts';
import { product, script } from '../testing/pages.ts';
import { readWith, ruleFrom } from '../testing/site-rules.ts';
import { PriceChooser } from './chooser.ts';
import { combinedRules } from './combine.ts';
import { misreadAmong } from './misread.ts';

const card = (price) =>
  `<li class="tile"><a href="/p/other-${price}"><img src="a.jpg"> Other</a><div class="box"><span class="price">$${price}</span></div></li>`;
const RELATED = `<ul class="more">${card(7)}${card(8)}</ul>`;

const pageOf = (body, { path = 'a', above = '', below = RELATED } = {}) =>
  new Page(
    `<title>Kettle</title>${above}<main class="product"><h1>Kettle</h1>${body}<button>Add to cart</button></main>${below}`,
    `https://www.shop.example/p/${path}`,
  );
const priceBy = (rule, body, options = {}) =>
  readWith(rule, pageOf(body, { path: 'b', ...options })).products[0]?.price;
const box = (inner) => `<div class="box">${inner}</div>`;
const PLAIN = box('<span class="price">$50.00</span>');
const DELIVERY = '<p class="note">Delivery: <b>$4.99</b></p>';

describe('a rule from a plain page', () => {
  const rule = ruleFrom(pageOf(PLAIN + DELIVERY), '50');

  test.each([
    ['another price', box('<span class="price">$1,299.00</span>'), '1299.00'],
    ['a struck price within', box('<span class="price"><del>$50.00</del> $40.00</span>'), '40.00'],
    ['a sale beside it', box('<s><span class="price">$50.00</span></s> <b class="x">$40.00</b>'), '40.00'],
    [
      'a sale that only names tell',
      box('<span class="price old">$50.00</span><span class="price">$40.00</span>'),
      '40.00',
    ],
    [
      'a sale price with its own name',
      box('<span class="price">$50.00</span><i class="sale">$40.00</i>'),
      '40.00',
    ],
    ['a saving', box('<span class="price">$50.00</span> <span class="price">Save $5.00</span>'), '50.00'],
    ['a banner', `<div class="hint"><span>Gift cards $25.00</span></div><div>${PLAIN}</div>`, '50.00'],
    ['a banner about a sale', `<div class="sale">Sale now on: kettles at $30.00</div>${PLAIN}`, '50.00'],
    ['no price but related ones', '', undefined],
    ['only the old price', box('<del class="price">$50.00</del>'), undefined],
    ['only a unit price', box('<span class="price">$5.00 / kg</span>'), undefined],
    [
      'an unexplained lower price',
      box('<span class="price">$50.00</span> <i class="k9x2z">$40.00</i>'),
      undefined,
    ],
    ['a new design', '<p class="cost-now">$60.00</p>', undefined],
  ])('with %s', (_, body, price) => expect(priceBy(rule, body + DELIVERY)).toBe(price));

  test('takes no price from a lone related card that it has never seen', () => {
    const alone = ruleFrom(pageOf(PLAIN, { below: '' }), '50');
    expect(priceBy(alone, `<ul>${card(7)}</ul>`, { below: '' })).toBeUndefined();
  });

  test("asks where it does not fit, unless the markup and the page agree and the markup hasn't erred", () => {
    const redesigned = `<p class="cost-now">$60.00</p>`;
    expect(readWith(rule, pageOf(redesigned + script(product('Kettle', '70'))))).toMatchObject({
      isUnsure: true,
    });
    const marked = redesigned + script(product('Kettle', '60.00'));
    expect(priceBy(rule, marked)).toBe('60.00');
    expect(priceBy(ruleFrom(pageOf(PLAIN + script(product('Kettle', '70'))), '50'), marked)).toBeUndefined();
  });

  test('leaves other sites alone', () => {
    const page = new Page(script(product('Kettle', '60.00')), 'https://outlet.shop.example/a');
    const siteRules = new Map([['shop.example', rule]]);
    expect(readProducts(page, { siteRules }).products).toMatchObject([{ price: '60.00' }]);
  });
});

test('a rule from a sale takes no old price that only a made-up name strikes through', () => {
  const [old, now] = ['<p class="a1B2 z9Y8">$50.00</p>', '<p class="a1B2 q7W6">$40.00</p>'];
  const rule = ruleFrom(pageOf(box(now + old)), '40');
  expect([priceBy(rule, box(old)), priceBy(rule, box('<p class="a1B2">$60.00</p>'))]).toEqual([
    undefined,
    '60.00',
  ]);
});

test('a rule from a sale finds the price of a product that is not on sale', () => {
  const sale = box('<span class="price regular">$50.00</span> <span class="price special">$40.00</span>');
  const rule = ruleFrom(pageOf(sale), '40');
  expect(readWith(rule, pageOf(sale)).products).toMatchObject([{ price: '40.00', regular_price: '50.00' }]);
  expect(priceBy(rule, box('<span class="price regular">$70.00</span>'))).toBe('70.00');
});

test.each([
  ['numbered ids', (n, a, b) => `<p id="fee-${n}">$${a}</p><p id="product-price-${n}">$${b}</p>`],
  [
    'CSS modules',
    (n, a, b) => `<p class="Buy_fee__x${n}Kq">$${a}</p><p class="Buy_amount__A${n}b_">$${b}</p>`,
  ],
  [
    'hashes and labels',
    (n, a, b) => `<p class="css-${n}a">Trade $${a}</p><p class="css-${n}b">Yours $${b}</p>`,
  ],
  [
    'rows of a table',
    (n, a, b) =>
      `<table>${[`<tr><th>Trade<td>$${a}`, `<tr><th>Yours<td>$${b}`].sort(() => (n > 200 ? -1 : 1)).join('')}</table>`,
  ],
  ['nothing but their order', (_, a, b) => `<p>$${a}</p><p>$${b}</p>`],
])('tells two prices apart by %s', (_, body) => {
  expect(priceBy(ruleFrom(pageOf(body(123, 30, 50)), '50'), body(987, 45, 60))).toBe('60');
});

test.each([
  ['1.299,00', (p) => `<p class="price">$${p}</p>`, '1,299', '1,400', '1400', 'text'],
  ['€ 12', (p) => `<p class="price">${p} €</p>`, '12,00', '13,50', '13.50', 'text'],
  ['12,5', (p) => `<p>Weight <b>3.5</b></p><p>Yours for <b>${p}</b></p>`, '12.5', '14.25', '14.25', 'number'],
  ['1,459', (p) => `<p class="price">${p} €</p>`, '1.459', '1.499', '1499', 'text'],
  ['12.50', (p) => `<div class="buy" data-price="${p}"></div>`, '1250', '990', '9.90', 'attribute'],
  ['12.50', (p) => script(product('Kettle', p)), '12.50', '9.90', '9.90', 'markup'],
  [
    '12.50',
    (p) => `<script>s={a:{id:4,priceCents:${p}},also:[{priceCents:700}]}</script>`,
    '1250',
    '990',
    '9.90',
    'script',
  ],
  ['12.50', (p) => `<script>var itemPrice = "${p}";</script>`, '12.50', '9.90', '9.90', 'script'],
])('finds a typed %s, and then another in its place', (typed, body, first, second, price, source) => {
  const rule = ruleFrom(pageOf(body(first)), typed);
  expect([rule.locators[0].source, priceBy(rule, body(second))]).toEqual([source, price]);
});

test('lists the prices with their words, and says why a typed one is missing', () => {
  const chooser = new PriceChooser(pageOf(DELIVERY + PLAIN + script(product('Kettle', '50'))));
  expect(chooser.list().choices.filter(({ source }) => source === 'text')).toMatchObject([
    { text: '$50.00', isChosen: true },
    { text: '$4.99', before: 'Delivery:', isChosen: false },
    { text: '$7', isOtherProduct: true },
    { text: '$8', isOtherProduct: true },
  ]);
  expect(chooser.list('51')).toMatchObject({ choices: [], whyNone: expect.stringMatching(/^51 is nowhere/) });
  expect(chooser.list('cheap').whyNone).toMatch(/^Type one amount/);
});

test('a bracket or a dash alone is no context', () => {
  const page = pageOf('<p>Price: $50.00 ($2.50 / oz)</p><p>$30.00 – $40.00</p>', { below: '' });
  const lines = new PriceChooser(page)
    .list()
    .choices.map(({ before, text, after }) => [before, text, after].join('|'));
  expect(lines.sort()).toEqual(['Price:|$50.00|', '|$2.50|/ oz', '|$30.00|', '|$40.00|']);
});

test('an amount that is alone on its line gets the line above, and no word is cut', () => {
  const long = 'with free delivery for every order that qualifies under the conditions';
  const page = pageOf(`<div><p>Large pack</p><p>$30.00</p><p>$40.00 ${long}</p></div>`, { below: '' });
  const byText = Object.fromEntries(new PriceChooser(page).list().choices.map((one) => [one.text, one]));
  expect([byText['$30.00'].above, byText['$40.00'].after]).toEqual([
    'Large pack',
    'with free delivery for every order that qualifies under…',
  ]);
});

test('a settled currency holds for a shared sign, and yields to one that is stated', () => {
  const rule = ruleFrom(pageOf(PLAIN), '50', undefined, 'CAD');
  const currencyOf = (text) =>
    readWith(rule, pageOf(box(`<span class="price">${text}</span>`))).products[0].currency;
  expect(['$9', '9 €', 'US$9'].map(currencyOf)).toEqual(['CAD', 'EUR', 'USD']);
  expect(ruleFrom(pageOf(PLAIN), 'AUD 50').currency).toBe('AUD');
  expect(ruleFrom(pageOf(PLAIN), '$50').currency).toBeUndefined();
});

describe('a second correction', () => {
  const book = (price, deposit) =>
    `${box(`<span class="price">$${deposit}</span>`)}<p id="total">Pay $${price}</p>`;
  const first = ruleFrom(pageOf(PLAIN), '50');

  test('adds a layout, and each holds on the pages like its own', () => {
    const both = ruleFrom(pageOf(book(90, 10), { path: 'c' }), '90', first);
    expect([priceBy(both, PLAIN), priceBy(both, book(80, 12))]).toEqual(['50.00', '80']);
  });

  test('that contradicts the first holds on its own page, and other pages ask', () => {
    const both = ruleFrom(pageOf(book(90, 10), { path: 'c' }), '90', ruleFrom(pageOf(book(70, 20)), '20'));
    expect(['a', 'c', 'd'].map((path) => priceBy(both, book(80, 12), { path }))).toEqual([
      '12',
      '80',
      undefined,
    ]);
  });

  test('on the same page replaces the first', () => {
    const again = ruleFrom(pageOf(book(90, 10)), '90', ruleFrom(pageOf(book(90, 10)), '10'));
    expect([again.locators.length, priceBy(again, book(80, 12))]).toEqual([1, '80']);
  });
});

test('a price that is picked in one card of a listing is read in every card', () => {
  const names = ['a', 'b', 'c'];
  const cards = names.map(
    (name, n) =>
      `<li><a href="/p/${name}">Item ${name}</a> <b class="price">$${n + 1}0</b> <i class="gross">$${n + 1}2</i></li>`,
  );
  const items = names.map((name, n) => product(`Item ${name}`, `${n + 1}0`, { url: `/p/${name}` }));
  const page = new Page(
    `<h1>All</h1><ul>${cards.join('')}</ul>${script({ '@type': 'ItemList', itemListElement: items })}`,
    'https://shop.example/all',
  );
  expect(readWith(ruleFrom(page, '22'), page).products.map(({ price }) => price)).toEqual(['12', '22', '32']);
});

test.each([
  ['all that came before a correction', [150, 140, 140], { 3: [140, 99] }, [0, 1]],
  ['only since the price was last right', [60, 50, 5, 5], { 4: [5, 50] }, [2]],
  ['nothing where the rules agree', [60, 50], { 2: [40, 40] }, []],
  ['no price that a stored page bears out', [100, 100, 100], { 0: [100, 100], 3: [100, 80] }, []],
  ['what came after the last stored page', [5, 5, 6], { 0: [5, 50] }, [1, 2]],
])('a correction discredits %s', (_, amounts, checked, misread) => {
  const prices = amounts.map((amount, time) => ({ time, amount, isSettled: false }));
  const checks = Object.entries(checked).map(([at, [was, is]]) => ({
    itemId: 'a',
    at: +at,
    was: `${was}`,
    is: `${is}`,
  }));
  expect(misreadAmong(prices, checks).map(({ time }) => time)).toEqual(misread);
});

test('a rule by place takes nothing where only the amount that was passed over is left', () => {
  expect(priceBy(ruleFrom(pageOf('<p>$10</p><p>$50</p>'), '50'), '<p>$10</p>')).toBeUndefined();
});

test('a charge below the price leaves a rule sure', () => {
  const charge = '<div><b>$9.99</b> shipping</div>';
  expect(priceBy(ruleFrom(pageOf(PLAIN), '50'), PLAIN + charge)).toBe('50.00');
});

describe.each([
  ['attribute', '<div class="buy" data-price="50.00"></div>'],
  ['script', '<script>var itemPrice = "50.00";</script>'],
  ['markup', script(product('Kettle', '50.00'))],
])('a rule that reads the %s', (source, hidden) => {
  const rule = ruleFrom(pageOf(hidden), '50');
  const SALE = box('<del>$50.00</del> <ins>$40.00</ins>');

  test('yields to a sale on the page', () => {
    expect(readWith(rule, pageOf(hidden + SALE)).products).toMatchObject([
      { price: '40.00', regular_price: '50.00' },
    ]);
    expect(priceBy(rule, hidden + box('<del>$50.00</del> See the price in the cart'))).toBeUndefined();
    expect(priceBy(rule, hidden + box('<del>$60.00</del> <ins>$50.00</ins>'))).toBe('50.00');
  });

  test('holds if it was picked in spite of a sale', () => {
    const chooser = new PriceChooser(pageOf(hidden + SALE));
    const picked = chooser.pick(chooser.list('50').choices.find((one) => one.source === source));
    expect(priceBy(picked.rule, hidden + SALE)).toBe('50.00');
  });
});

describe.each([
  [
    'markup',
    script(
      product('Kettle', '24.00', {
        offers: [24, 31].map((price, n) => ({
          ...{ '@type': 'Offer', sku: 'ab'[n], price: `${price}.00`, priceCurrency: 'USD' },
          url: `https://www.shop.example/p/b?variant=${n + 1}`,
        })),
      }),
    ),
  ],
  [
    'a script',
    `<script>var meta = ${JSON.stringify({
      product: {
        title: 'Kettle',
        variants: [24, 31].map((price, n) => ({
          id: n + 1,
          option1: 'SL'[n],
          sku: 'ab'[n],
          price: price * 100,
          available: true,
        })),
      },
    })};</script>`,
  ],
])('with variants in %s', (_, variants) => {
  const second = { path: 'b?variant=2' };
  const shown = (price, paid) =>
    `${box(`<span class="price">$${price}</span>`)}<p id="club">Club $${paid}</p>`;

  test('a rule leaves the named variant its price, while the page shows another', () => {
    const rule = ruleFrom(pageOf(PLAIN), '50');
    expect(readWith(rule, pageOf(shown('24.00', 20) + variants, second)).products).toMatchObject([
      { price: '31.00', sku: 'b' },
    ]);
  });

  test("a rule for a price that no variant states is read only beside the named variant's", () => {
    const rule = ruleFrom(pageOf(shown('50.00', 45)), '45');
    expect(priceBy(rule, shown('31.00', 27) + variants, second)).toBe('27');
    expect(priceBy(rule, shown('24.00', 20) + variants, second)).toBeUndefined();
  });

  test('a pick on the very address counts', () => {
    const body = shown('24.00', 20) + variants;
    expect(priceBy(ruleFrom(pageOf(body, second), '24'), body, second)).toBe('24.00');
  });
});

test("two devices' rules together keep to the limits", () => {
  const [locator] = ruleFrom(pageOf(PLAIN), '50').locators;
  const ruleOf = (side) => ({
    locators: [
      ...Array.from({ length: 11 }, (_, n) => ({
        ...locator,
        near: [`.${side}${n}`],
        pages: [`${side}${n}`],
      })),
      { ...locator, pages: Array.from({ length: 20 }, (_, n) => `${side}/${n}`) },
    ],
  });
  const { locators } = combinedRules(undefined, ruleOf('x'), ruleOf('y'));
  expect([locators.length, Math.max(...locators.map(({ pages }) => pages.length))]).toEqual([12, 20]);
});

test("a pick where Larder found no price leaves the site's other pages as they were read", () => {
  const hidden = (cents) => `<div class="buy" data-amount="${cents}"></div>`;
  const rule = ruleFrom(pageOf(hidden(8900)), '89');
  const otherPage = (body) => readWith(rule, pageOf(body, { path: 'b' })).products[0].price;
  expect([hidden(7500), PLAIN, PLAIN + hidden(1)].map(otherPage)).toEqual(['75.00', '50.00', '50.00']);

  // Another device has corrected a price by the same attribute, which no merge may undo.
  const corrected = ruleFrom(pageOf(hidden(9900) + PLAIN, { path: 'c' }), '99');
  for (const merged of [combinedRules(undefined, rule, corrected), combinedRules(undefined, corrected, rule)])
    expect(readWith(merged, pageOf(PLAIN, { path: 'c' })).products[0].price).toBeUndefined();
});

test("a pick that confirms Larder's price leaves the site's other layouts as they were read", () => {
  const chooser = new PriceChooser(pageOf(`${PLAIN}<p>Lid <b>$5.00</b></p>`));
  const { rule } = chooser.pick(chooser.list().choices[0]);
  const other = pageOf('<table><tr><td>Price<td><em>$70.00</em></table>', { path: 'b' });
  expect(readWith(rule, other).products[0].price).toBe('70.00');
});
