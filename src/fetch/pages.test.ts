import { describe, expect, test } from 'vitest';
import { jsonl } from '../store/testing/harness.ts';
import { LISTING, openFetcher, rules } from './testing/fetching.ts';

describe('a stored page', () => {
  test('serves another collection while it is fresh, unless that needs it rendered', async () => {
    const { run, store, save, calls, bee, onDay, shop } = await openFetcher();
    await run();
    await store.createCollection('other', 'other');
    await save({ rules: rules({ title: 'h1', price: '.price' }) }, 'other');
    onDay(1, 5);
    expect(await calls.forecast('other', 'f-other')).toMatchObject({ cost: 0 });
    expect(await calls.run('other', 'f-other')).toMatchObject({ spent: 0, outcomes: { ok: 3 } });
    expect(bee.spent).toBe(3);

    await store.createCollection('third', 'third');
    await save({ render: true }, 'third');
    expect(await calls.forecast('third', 'f-third')).toMatchObject({ cost: 15 });
    const held = await calls.lookUp([`${shop.urlOf('p1')}?utm_source=x`, shop.urlOf('p9')]);
    expect(
      held.map(({ items, storedAt }) => [items.map(({ collection }) => collection), storedAt !== null]),
    ).toEqual([
      [['shop', 'other'], true],
      [[], false],
    ]);
  });

  test('is paid for once by any number of tests and the first run', async () => {
    const { calls, run, bee, shop, rows } = await openFetcher();
    const draft = (selector) => ({
      id: 'unsaved',
      urls: [shop.urlOf('p1')],
      fetcher: { name: 'x', provider: 'scrapingbee', rules: rules({ price: selector }) },
    });
    expect((await calls.test('id', draft('.nope'))).attempt.outcome).toBe('empty');
    const { records, preview } = await calls.test('id', draft('.price'));
    expect([records[0].price, preview.rows[0].values[0]]).toEqual(['$10.99', '109900 USD']);
    expect([await rows('items'), (await rows('fetches')).length]).toEqual([[], 1]);
    await run();
    expect([bee.spent, (await rows('items')).length]).toEqual([3, 3]);
  });

  test.each([
    ['blank', '<p>Loading…'],
    ['a maintenance page', '<h1>Down for maintenance</h1><p>Back at 10:00'],
    ['of no use to the rules', '<h1>Product 1</h1><p>Ships in 3 days'],
  ])('is not used again if it was %s', async (_, html) => {
    const { run, forecast, shop, prices } = await openFetcher(
      { rules: rules({ name: 'h1', price: '.price' }) },
      { size: 1 },
    );
    shop.products.p1.html = html;
    expect((await run()).outcomes.ok).toBeUndefined();
    shop.products.p1.html = undefined;
    expect((await forecast()).cost).toBe(1);
    await run();
    expect(await prices()).toEqual([10.99]);
  });
});

describe('listings', () => {
  test.each([
    [{ depth: 9 }, 35, 4],
    [{ depth: 1 }, 20, 2],
    [{ depth: 9, maxPages: 3 }, 30, 3],
  ])('give many records, and their links are followed within %o', async (limits, items, pages) => {
    const { save, run, shop, rows, onDay, forecast } = await openFetcher({}, { size: 35 });
    await save({ urls: [`${shop.origin}/`], rules: LISTING, follow: { selector: '[rel=next]', ...limits } });
    await run();
    expect([(await rows('items')).length, shop.hits.length]).toEqual([items, pages]);
    onDay(2);
    expect((await forecast()).due).toHaveLength(pages);
  });

  /** Runs on days 1 to 3, with a change to the shop after the first. Gives the names of the items that are then gone. */
  async function goneAfter(change, settings = {}) {
    const larder = await openFetcher({}, { size: 25 });
    const { save, run, shop, rows, onDay, store } = larder;
    await save({
      urls: [`${shop.origin}/`],
      rules: LISTING,
      follow: { selector: '[rel=next]', depth: 9 },
      ...settings,
    });
    await store.saveRule('id', { id: 'gone', trigger: { kind: 'delisted' }, scope: {} });
    const gone = async () => {
      const { rows: found } = await store.listItems('id', { status: 'delisted' }, 0, 99);
      return found.map(({ key }) => key.split('/').at(-1));
    };
    await run();
    await change(larder);
    onDay(2);
    await run();
    expect(await gone()).toEqual([]);
    onDay(3);
    await run();
    const events = (await rows('turnover')).filter(({ event }) => event === 'delisted');
    expect([events.length, (await store.listAlerts('id', false, 0, 99)).total]).toEqual(
      Array(2).fill((await gone()).length),
    );
    return gone();
  }

  const UNAIDED = { rules: undefined, follow: undefined, nextPages: {} };

  test.each([
    [undefined, 10, 1],
    [{ maxPages: 3 }, 30, 3],
    [{}, 35, 4],
  ])('need no rules, and have their next pages fetched within %o', async (nextPages, items, pages) => {
    const { save, run, shop, rows, onDay } = await openFetcher({}, { size: 35 });
    await save({ urls: [`${shop.origin}/`], nextPages });
    await run();
    onDay(2);
    await run();
    expect([(await rows('items')).length, shop.hits.length]).toEqual([items, 2 * pages]);
  });

  test('with no rules, delist what whole passes lack, and nothing after a pass that was cut short', async () => {
    const withoutP3 = ({ shop }) => delete shop.products.p3;
    expect(await goneAfter(withoutP3, UNAIDED)).toEqual(['p3']);
    expect(await goneAfter(withoutP3, { ...UNAIDED, nextPages: { maxPages: 2 } })).toEqual([]);
  });

  test('leave it to the pages of their products, where those are followed', async () => {
    const { save, run, shop, rows } = await openFetcher();
    await save({ urls: [`${shop.origin}/`], follow: {} });
    await run();
    expect((await rows('sightings')).length).toBe(3);
  });

  test('delist a product that two whole passes lack', async () => {
    expect(await goneAfter(({ shop }) => delete shop.products.p3)).toEqual(['p3']);
  });

  test.each([
    [
      'a page that is linked to is not found',
      ({ shop }) => Object.assign(shop.pages, { '/?page=3': '<h1>Page not found</h1>' }),
    ],
    ['a page fails', ({ shop }) => Object.assign(shop.pages, { '/?page=3': '<p>Loading…' })],
    [
      'most products vanish at once',
      ({ shop }) =>
        Object.keys(shop.products)
          .slice(5)
          .map((sku) => delete shop.products[sku]),
    ],
    [
      'the listing is no longer fetched',
      ({ shop, save }) => save({ urls: [`${shop.origin}/?page=3`], rules: LISTING }),
    ],
  ])('delist nothing when %s', async (_, change) => expect(await goneAfter(change)).toEqual([]));

  test('delist nothing that is only pushed beyond the pages that are followed', async () => {
    const prepend = ({ shop: { products } }) => {
      const all = { p0: { ...products.p1, name: 'Product 0' }, ...products };
      for (const sku of Object.keys(products)) delete products[sku];
      Object.assign(products, all);
    };
    expect(await goneAfter(prepend, { follow: { selector: '[rel=next]', depth: 1 } })).toEqual([]);
  });

  test('delist when so many have left that the last of the listed pages is empty', async () => {
    const leaving = ['p1', 'p2', 'p3', 'p4', 'p25'];
    const leave = async ({ shop, save, run }) => {
      await save({ urls: [1, 2, 3].map((page) => `${shop.origin}/?page=${page}`), rules: LISTING });
      await run(true);
      for (const sku of leaving) delete shop.products[sku];
    };
    expect((await goneAfter(leave)).sort()).toEqual(leaving.toSorted());
  });

  test.each([
    ['/shop/page/1/', '/shop/'],
    ['/sale', '/collections/sale'],
  ])('are taken when %s leads to %s', async (from, to) => {
    const { save, run, shop } = await openFetcher();
    shop.products[from] = { status: 301, headers: { Location: to } };
    shop.pages[to] = '<li class="product"><a href="/p/1">Pot</a> <b class="price">$5</b>';
    await save({ urls: [shop.origin + from], rules: LISTING });
    expect((await run()).outcomes).toEqual({ ok: 1 });
  });

  test('keep the price of a product whose sale has another class, and say so', async () => {
    const { save, run, shop, onDay, prices, calls } = await openFetcher();
    const listing = (...cards) =>
      cards.map((card, n) => `<li class="product"><a href="/p/${n}">Pot ${n}</a> ${card}`).join('');
    const usual = '<b class="price">$19.00</b>';
    shop.pages['/'] = listing(usual, usual, usual, usual);
    await save({ urls: [`${shop.origin}/`], rules: LISTING });
    await run();
    shop.pages['/'] = listing('<b class="sale">$9.00</b>', 'Sold out', usual, usual);
    onDay(2);
    await run();
    expect(await prices('items')).toEqual([19, null, 19, 19]);
    expect((await calls.list('id'))[0].ruleFailures).toMatchObject([
      { note: 'The rules missed the price of 1 record.' },
    ]);
  });

  test('have no link to a file followed', async () => {
    const { save, run, shop } = await openFetcher();
    shop.pages['/'] =
      '<a href="/products/p1">One</a> <a href="/manual.PDF?v=2">Manual</a> <a href="/a.jpg">Photo</a>';
    await save({ urls: [`${shop.origin}/`], follow: {} });
    await run();
    expect(shop.hits).toEqual(['/', '/products/p1']);
  });
});

describe('a collection’s own items', () => {
  const SCRAPER = {
    name: 'scraper',
    key: ['code'],
    time: 'at',
    source: { constant: 'My shop' },
    fields: {
      code: { from: 'code', type: 'text' },
      name: { from: 'name', type: 'text' },
      url: { from: 'url', type: 'url' },
      price: { from: 'price', type: 'money', currency: 'USD' },
    },
  };
  const scraped =
    (days, priceOn = (price) => price) =>
    (larder, shop) => {
      const records = days.flatMap((day) =>
        Object.entries(shop.products).map(([sku, { price }]) => ({
          code: `0${sku}`,
          name: 'As scraped',
          url: shop.urlOf(sku),
          price: priceOn(price, sku, day),
          at: Date.UTC(2023, 11, day, 8),
        })),
      );
      return larder.add(jsonl(records), SCRAPER);
    };

  test('gain history under their own source, key and name', async () => {
    const { run, shop, rows } = await openFetcher({ own: {}, urls: [] }, { before: scraped([30, 31]) });
    shop.products.p1.price = '9.00';
    await run();
    expect(
      (await rows('items')).map(
        ({ source, key, name, daysListed }) => `${source} ${key} ${name} ${daysListed}`,
      ),
    ).toEqual(['0p1', '0p2', '0p3'].map((key) => `My shop ${key} As scraped 3`));
    expect([(await rows('history')).length, (await rows('days')).map(({ healthy }) => healthy)]).toEqual([
      4,
      [true, true, true],
    ]);
  });

  test('are planned within the budget, by what their imported history shows', async () => {
    const month = Array.from({ length: 31 }, (_, index) => index + 1);
    const before = scraped(month, (price, sku, day) => (sku === 'p7' ? 20 + (day % 5) : price));
    const { run, onDay, shop } = await openFetcher(
      { own: {}, urls: [], schedule: { mode: 'planner', pagesPerDay: 4 } },
      { size: 20, before },
    );
    for (let day = 1; day <= 10; day++) {
      shop.products.p7.price = String(30 + day);
      for (const hours of [0, 1]) {
        onDay(day, hours);
        await run();
      }
    }
    expect(shop.hits.length).toBeLessThanOrEqual(40);
    const hitsOf = (sku) => shop.hits.filter((hit) => hit.endsWith(`/${sku}`)).length;
    expect(hitsOf('p7')).toBeGreaterThan(hitsOf('p8'));
  });
});
