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
    '/products/mark-3': page('Steel Kettle 3', '<p class="price">$4.99</p>'),
    '/products/steel-kettle': page('Steel Kettle 2', '<p class="price">$18.50</p>'),
  });
  Object.assign(shop.products.p1, change);
  onDay(2);
  const [outcome] = Object.keys((await run()).outcomes);
  return { ...larder, outcome, alerts: (await store.listAlerts('id', false, 0, 9)).total };
}

const MISHAPS = [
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
    { source: '127.0.0.1', pages: 1, failed: 1, note: 'The rules found no price.' },
  ]);
  await save({ rules: rules({ name: 'h1', price: '.amount' }) });
  await calls.reExtract('id', 'f-id');
  expect(await failures()).toEqual([]);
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
