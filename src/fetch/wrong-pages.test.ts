import { describe, expect, test } from 'vitest';
import { CAPTCHA_PAGE } from '../../e2e/support/providers/shop.ts';
import { offer, product, script } from '../core/web/testing/pages.ts';
import { jsonl } from '../store/testing/harness.ts';
import { openFetcher, rules } from './testing/fetching.ts';

const CSS = { rules: rules({ name: 'h1', price: '.price' }) };
const FOOTER = '<footer>All rights reserved</footer>';
const page = (heading, body = '<p class="price">$19.00</p>') =>
  `<title>${heading} | Hill Shop</title><h1>${heading}</h1>${body}${FOOTER}`;
const OFFERS =
  '<ul><li><a href="/products/mug">Mug</a> <b class="price">$4.99</b> <button>Add to cart</button></ul>';
const movedTo = (Location) => ({ status: 301, headers: { Location } });

/** Fetches a kettle at $19.00, lets the shop change, and fetches it again a day later. */
async function after(change, settings = CSS, first = page('Steel Kettle 2')) {
  const larder = await openFetcher(settings, { size: 1 });
  const { shop, run, onDay, store } = larder;
  shop.products.p1.html = first;
  await run();
  Object.assign(shop.pages, {
    '/': page('Welcome', OFFERS),
    '/kitchen': page('Kitchen', OFFERS),
    '/tea': page('Kettle', '<p class="price">$4.99</p>'.repeat(4)),
    '/products/mark-3': page('Steel Kettle 3', '<p class="price">$4.99</p>'),
    '/products/steel-kettle': page('Steel Kettle 2', '<p class="price">$18.50</p>'),
  });
  Object.assign(shop.products.p1, change);
  onDay(2);
  const [outcome] = Object.keys((await run()).outcomes);
  return { ...larder, outcome, alerts: (await store.listAlerts('id', false, 0, 9)).total };
}

const MISHAPS = [
  ['a category that is named by one word of the product', movedTo('/tea'), 'redirected'],
  ['the same in its place', { html: page('Kettle', '<p class="price">$4.99</p>'.repeat(4)) }, 'wrong page'],
  ['a search for it', { html: page('Search results for Steel Kettle 2', OFFERS) }, 'wrong page'],
  [
    'the markup of another product',
    { html: script(product('Wool Socks', 4.99)) + page('Sorry', OFFERS) },
    'wrong page',
  ],
  [
    'a renamed class, above a recommendation',
    { html: page('Steel Kettle 2', `<p class="amount">$17.00</p>${OFFERS}`) },
    'rules failed',
  ],
  [
    'a renamed class, and a hidden badge',
    {
      html: page(
        'Steel Kettle 2',
        '<p class="amount">$17.00</p><b class="badge">Sold out</b><button>Add to cart</button>',
      ),
    },
    'rules failed',
  ],
  ['a redirect to the home page', movedTo('/'), 'redirected'],
  ['a redirect to a category', movedTo('/kitchen'), 'redirected'],
  ['a redirect to a successor', movedTo('/products/mark-3'), 'redirected'],
  ['a page that says it was not found', { html: page('Page not found', OFFERS) }, 'not found'],
  ['the same in a language that Larder lacks', { html: page('Sivua ei löytynyt', OFFERS) }, 'wrong page'],
  ['a maintenance page', { html: page('We’ll be back soon', '') }, 'maintenance'],
  ['a challenge', { html: CAPTCHA_PAGE }, 'captcha'],
  ['a renamed class', { html: page('Steel Kettle 2', '<p class="amount">$17.00</p>') }, 'rules failed'],
  [
    'a renamed class, and another product sold out',
    {
      html: page(
        'Steel Kettle 2',
        '<p class="amount">$17.00</p><button>Add to cart</button><p>Mug</p><p>Sold out</p>',
      ),
    },
    'rules failed',
  ],
  [
    'a renamed class on what has sold out',
    { html: page('Steel Kettle 2', '<p class="amount">$19.00</p><p>Sold out</p>') },
    'rules failed',
  ],
  [
    'a rule that now matches a label',
    { html: page('Steel Kettle 2', '<i class="price">Our price</i> $17') },
    'rules failed',
  ],
];

test.each(MISHAPS)('%s changes nothing', async (_, change, expected) => {
  const { outcome, prices, rows, alerts } = await after(change);
  expect([outcome, await prices(), (await rows('sightings')).length, alerts]).toEqual([expected, [19], 1, 0]);
});

test.each(MISHAPS)('%s changes nothing through SparkProxy, which hides redirects', async (_, change) => {
  const { outcome, prices } = await after(change, { ...CSS, provider: 'sparkproxy' });
  expect([outcome === 'ok', await prices()]).toEqual([false, [19]]);
});

test.each([
  ['a new address for the same product', movedTo('/products/steel-kettle'), [19, 18.5]],
  ['a reworded name', { html: page('Hill Steel Kettle 2, 1.7 l', '<p class="price">$18.00</p>') }, [19, 18]],
  [
    'no price, since it has sold out',
    { html: page('Steel Kettle 2', '<button disabled>Sold out</button>') },
    [19, null],
  ],
  [
    'the same above a recommendation',
    { html: page('Steel Kettle 2', `<p>Sold out</p>${OFFERS}`) },
    [19, null],
  ],
  [
    'the same with a price of nothing',
    { html: page('Steel Kettle 2', '<p class="price">$0.00</p><p>Sold out</p>') },
    [19, null],
  ],
  ['the same in German', { html: page('Steel Kettle 2', '<p class="price">Ausverkauft</p>') }, [19, null]],
  [
    'a price on request',
    { html: page('Steel Kettle 2', '<p class="price">Price on request</p>') },
    [19, null],
  ],
])('%s is a sighting', async (_, change, expected) => {
  const { outcome, prices } = await after(change);
  expect([outcome, await prices()]).toEqual(['ok', expected]);
});

/** The outcome of each day's page, and the history of the price. */
async function days(settings, ...pages) {
  const { shop, run, onDay, prices } = await openFetcher(settings, { size: 1 });
  const outcomes = [];
  for (const [day, html] of pages.entries()) {
    shop.products.p1.html = html;
    onDay(day + 1);
    outcomes.push(...Object.keys((await run()).outcomes));
  }
  return [outcomes.join(), await prices()];
}

test('a rule that breaks while the product is sold out is noticed when it is back', async () => {
  const pages = [
    page('Pot'),
    page('Pot', '<p>Sold out</p>'),
    page('Pot', '<p class="amount">$17.00</p><p>In stock</p>'),
  ];
  expect(await days(CSS, ...pages)).toEqual(['ok,ok,rules failed', [19, null]]);
});

test('a block with a photo and a link, under a title bar, is the product’s own', async () => {
  const laidOut = (terms) =>
    `<header><h1>Pot</h1></header><div class="product"><img src="a.jpg">${terms}<a href="/shipping">Shipping</a></div>${OFFERS}`;
  const terms = [
    '<p class="price">$19.00</p>',
    '<div class="on-sale"><del>$19.00</del><p class="price">$15.00</p></div>',
    '<button disabled>Sold out</button>',
  ];
  expect(await days(CSS, ...terms.map(laidOut))).toEqual(['ok,ok,ok', [19, 15, null]]);
});

test('words that were there beside the price do not explain its loss', async () => {
  const pages = ['price">$19', 'amount">$17'].map((price) =>
    page('Pot', `<p class="${price}.00</p><b>Sold out</b>`),
  );
  expect(await days(CSS, ...pages)).toEqual(['ok,rules failed', [19]]);
});

test('a lone price rule sees a sale in the title, and a sold-out page', async () => {
  const priced = (price) =>
    `<title>Pot - ${price} | Hill Shop</title><h1>Pot</h1><p class="price">${price}</p>`;
  const pages = [priced('$19.99'), priced('$17.49'), page('Pot', '<p>Sold out</p>')];
  expect(await days({ rules: rules({ price: '.price' }) }, ...pages)).toEqual([
    'ok,ok,ok',
    [19.99, 17.49, null],
  ]);
});

test.each(['Error 404 T-Shirt', 'Be Right Back Mug'])('%s is a product', async (name) => {
  expect(await days(CSS, page(name), page(name))).toEqual(['ok,ok', [19]]);
});

test('a redirect that keeps a number is taken only for a page of that product', async () => {
  const { shop, save, run, onDay, outcomes } = await openFetcher(CSS, { size: 1 });
  const targets = { 10045: '/c/10045', 20045: '/search?q=20045', 30045: '/p/30045/hill-steel-kettle' };
  for (const number of Object.keys(targets))
    shop.products[number] = { ...shop.products.p1, html: page('Steel Kettle') };
  await save({ urls: Object.keys(targets).map(shop.urlOf) });
  await run();
  for (const [number, path] of Object.entries(targets)) {
    Object.assign(shop.products[number], movedTo(path));
    shop.pages[path] = page(path.startsWith('/p/') ? 'Hill Steel Kettle' : 'Kitchen');
  }
  onDay(2);
  await run();
  expect((await outcomes()).filter((line) => !line.endsWith('ok'))).toEqual([
    '10045 redirected',
    '20045 redirected',
  ]);
});

test.each([
  [['p1'], 'delisted'],
  [['p1', 'p2'], 'live'],
])('when %j of two pages go on redirecting, the first is %s', async (skus, status) => {
  const { shop, run, onDay, store } = await openFetcher({}, { size: 2 });
  await run();
  for (const sku of skus) Object.assign(shop.products[sku], movedTo('/'));
  for (const day of [3, 5, 8]) {
    onDay(day);
    await run();
  }
  expect((await store.listItems('id', { search: 'p1' }, 0, 1)).rows[0].status).toBe(status);
});

test('SparkProxy’s pages keep their raised cents and struck-through prices', async () => {
  const html = page('Steel Kettle 2', '<p class="price"><del>$19.00</del> $13<sup>00</sup></p>');
  expect(await (await after({ html }, { ...CSS, provider: 'sparkproxy' })).prices()).toEqual([19, 13]);
});

test('a page that was wrongly doubted can be used anyway, and later ones follow', async () => {
  const { calls, prices, run, onDay, outcome } = await after(movedTo('/products/mark-3'));
  const [attempt] = calls.listAttempts('id', 0, 1).rows;
  await calls.trustPage('id', 'f-id', attempt);
  onDay(3);
  expect([outcome, (await run()).outcomes, await prices()]).toEqual(['redirected', { ok: 1 }, [19, 4.99]]);
});

test('the user is told when the rules have stopped working on a site, until they work again', async () => {
  const { calls, save } = await after({ html: page('Steel Kettle 2', '<p class="amount">$17.00</p>') });
  const failures = async () => (await calls.list('id'))[0].ruleFailures;
  expect(await failures()).toEqual([
    {
      source: '127.0.0.1',
      pages: 1,
      failed: 1,
      note: 'The rules found no price.',
      url: expect.stringMatching(/p1$/),
    },
  ]);
  await save({ rules: rules({ name: 'h1', price: '.amount' }) });
  await calls.reExtract('id', 'f-id');
  expect(await failures()).toEqual([]);
});

describe('with neither rules nor markup', () => {
  const GRID = `<ul>${['Mug', 'Cup', 'Jug'].map((name) => `<li><a href="/products/${name}">${name}</a> <b>$4.99</b>`).join('')}</ul>`;
  const kettle = (terms) => ({ html: page('Steel Kettle 2', terms) });
  const UNSURE = '<p>Brushed steel, for $15.00 or for $12.00</p><button>Add to cart</button>';

  test.each([
    ['a category in its place', { html: page('Kettle', GRID) }, 'wrong page', [19]],
    ['a search for it', { html: page('Search results for Steel Kettle 2', OFFERS) }, 'wrong page', [19]],
    ['another product', { html: page('Wool Socks', '<p class="price">$4.99</p>') }, 'wrong page', [19]],
    ['a redirect to the home page', movedTo('/'), 'redirected', [19]],
    ['a redirect to a category', movedTo('/tea'), 'redirected', [19]],
    ['a redirect to a successor', movedTo('/products/mark-3'), 'redirected', [19]],
    ['a page that was not found', { html: page('Page not found', GRID) }, 'not found', [19]],
    ['the same in another language', { html: page('Sivua ei löytynyt', OFFERS) }, 'wrong page', [19]],
    [
      'a maintenance page',
      { html: page('We’ll be back soon', '<p class="price">$5.00</p>') },
      'maintenance',
      [19],
    ],
    ['no price, above a recommendation', kettle(OFFERS), 'rules failed', [19]],
    ['sold out, above a recommendation', kettle(`<p>Sold out</p>${OFFERS}`), 'ok', [19, null]],
    ['sold out, above several', kettle(`<button disabled>Sold out</button>${GRID}`), 'ok', [19, null]],
    ['a price on request', kettle('<p class="price">Price on request</p>'), 'ok', [19, null]],
    [
      'a new layout',
      kettle(`<p class="amount"><s>$19.00</s> $17.00</p><button>Add to cart</button>${GRID}`),
      'ok',
      [19, 17],
    ],
    ['a new address', movedTo('/products/steel-kettle'), 'ok', [19, 18.5]],
  ])('%s', async (_, change, expected, history) => {
    const { outcome, prices } = await after(change, {});
    expect([outcome, await prices()]).toEqual([expected, history]);
  });

  test('an unsure page asks for the price, and keeps the known one even if it is used anyway', async () => {
    const { calls, prices } = await after(kettle(UNSURE), {});
    const [attempt] = calls.listAttempts('id', 0, 1).rows;
    expect(attempt).toMatchObject({ outcome: 'rules failed', note: expect.stringContaining('not sure') });
    await expect(calls.trustPage('id', 'f-id', attempt)).rejects.toThrow('no record');
    expect(await prices()).toEqual([19]);
  });

  test('a new link that leads to a category does not bring in its products', async () => {
    const { shop, run } = await openFetcher({}, { size: 1 });
    shop.pages['/collections/kitchen'] = page('Kitchen', GRID);
    Object.assign(shop.products.p1, movedTo('/collections/kitchen'));
    expect((await run()).outcomes).toEqual({ redirected: 1 });
  });

  test('a bare $ keeps the currency that its item has', async () => {
    const before = (larder, shop) =>
      larder.addUnaided(jsonl([{ url: shop.urlOf('p1'), name: 'Pot', price: 'CA$21.00', at: '2023-12-01' }]));
    const { shop, run, rows } = await openFetcher({ own: {}, urls: [] }, { size: 1, before });
    shop.products.p1.html = page('Pot');
    await run();
    expect(await rows('items')).toMatchObject([{ price: '190000 CAD' }]);
  });
});

describe('by markup', () => {
  const kettle = (more = {}) => script(product('Kettle', 19, { sku: 'K2', ...more }));
  const sizes = (...skus) =>
    kettle({ offers: skus.map((sku) => offer({ S: 19, M: 25, L: 30 }[sku], { sku })) });

  test.each([
    ['a successor of the same name', kettle(), movedTo('/next'), 'redirected', [19]],
    [
      'other products in its place',
      kettle(),
      { html: script([product('Mug', 4), product('Cup', 3)]) },
      'wrong page',
      [19],
    ],
    ['an offer that has lost its price', kettle(), { html: kettle({ offers: {} }) }, 'rules failed', [19]],
    [
      'a sold-out offer with no price',
      kettle(),
      { html: kettle({ offers: { availability: 'OutOfStock' } }) },
      'ok',
      [19, null],
    ],
    [
      'a new name for the same SKU',
      kettle(),
      { html: kettle({ name: 'Boiler', offers: offer(18) }) },
      'ok',
      [19, 18],
    ],
    [
      'one seller fewer',
      kettle({ offers: [offer(19, { url: '/a' }), offer(21, { url: '/b' })] }),
      { html: kettle({ offers: [offer(21, { url: '/b' })] }) },
      'ok',
      [19, 21],
    ],
    [
      'a new SKU for the same name',
      kettle(),
      { html: kettle({ sku: 'HK-2', offers: offer(18) }) },
      'ok',
      [19, 18],
    ],
    ['variants in another order', sizes('S', 'M', 'L'), { html: sizes('L', 'M', 'S') }, 'ok', [19]],
    ['the followed variant left alone', sizes('S', 'M'), { html: sizes('S') }, 'ok', [19]],
    ['the followed variant gone', sizes('S', 'M'), { html: sizes('M') }, 'wrong page', [19]],
  ])('%s', async (_, first, change, expected, history) => {
    const { shop, run, onDay, prices } = await openFetcher({}, { size: 1 });
    shop.products.p1.html = first;
    shop.pages['/next'] = kettle({ sku: 'K3', offers: offer(5) });
    await run();
    Object.assign(shop.products.p1, change);
    onDay(2);
    expect([(await run()).outcomes, await prices()]).toEqual([{ [expected]: 1 }, history]);
  });
});

describe('a page that has never been fetched', () => {
  test.each([
    ['the home page', movedTo('/'), 'redirected'],
    ['a category', movedTo('/collections/kitchen'), 'redirected'],
    ['a product, from a short link', movedTo('/steel-kettle'), 'ok'],
  ])('and leads to %s', async (_, change, outcome) => {
    const { shop, run } = await openFetcher(CSS, { size: 1 });
    Object.assign(shop.pages, {
      '/': page('Welcome', OFFERS),
      '/collections/kitchen': page('Kitchen', OFFERS),
      '/steel-kettle': page('Kettle'),
    });
    Object.assign(shop.products.p1, change);
    expect((await run()).outcomes).toEqual({ [outcome]: 1 });
  });

  test.each([
    [{ html: page('Steel Kettle 2, brushed') }, 'ok'],
    [{ html: page('Kitchen', OFFERS) }, 'wrong page'],
    [movedTo('/products/mark-3'), 'redirected'],
  ])('is judged by the item that was imported for it: %j', async (change, outcome) => {
    const before = (larder, shop) =>
      larder.addUnaided(
        jsonl([{ url: shop.urlOf('p1'), name: 'Steel Kettle 2', price: '$19.00', at: '2023-12-01' }]),
      );
    const { shop, run, prices } = await openFetcher({ ...CSS, own: {}, urls: [] }, { size: 1, before });
    shop.pages['/products/mark-3'] = page('Steel Kettle 3', '<p class="price">$4.99</p>');
    Object.assign(shop.products.p1, change);
    expect([(await run()).outcomes, [...new Set(await prices())]]).toEqual([{ [outcome]: 1 }, [19]]);
  });
});
