import { describe, expect, test } from 'vitest';
import { jsonl } from '../store/testing/harness.ts';
import { openFetcher, rules } from './testing/fetching.ts';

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

  test('is extracted again for free after a selector is mended, and then expires without its records', async () => {
    const { run, save, calls, onDay, shop, bee, rows, prices, store } = await openFetcher(
      { rules: rules({ name: 'h1', price: '.sku' }) },
      { size: 1 },
    );
    await run();
    onDay(2);
    shop.products.p1.price = '8.00';
    await run();
    await save({ rules: rules({ name: 'h1', price: '.price', stock: '.stock' }) });
    expect(await calls.reExtract('id', 'f-id')).toEqual({ read: 2, changed: 2 });
    expect(await rows('history')).toMatchObject([
      { price: '109900 USD', in_stock: true, suspect: false },
      { price: '80000 USD', suspect: false },
    ]);
    expect([bee.spent, (await rows('fetches')).length, await rows('problems')]).toEqual([2, 2, []]);

    onDay(33);
    expect(await calls.reExtract('id', 'f-id')).toEqual({ read: 0, changed: 0 });
    await store.rebuild('id');
    expect(await prices()).toEqual([10.99, 8]);
  });
});

describe('listings', () => {
  const listing = {
    each: '.product',
    fields: [
      { name: 'name', selector: 'a' },
      { name: 'url', selector: 'a', attribute: 'href' },
      { name: 'price', selector: '.price' },
    ],
  };

  test.each([
    [{ depth: 9 }, 35, 4],
    [{ depth: 1 }, 20, 2],
    [{ depth: 9, maxPages: 3 }, 30, 3],
  ])('give many records, and their links are followed within %o', async (limits, items, pages) => {
    const { save, run, shop, rows, onDay, forecast } = await openFetcher({}, { size: 35 });
    await save({ urls: [`${shop.origin}/`], rules: listing, follow: { selector: '[rel=next]', ...limits } });
    await run();
    expect([(await rows('items')).length, shop.hits.length]).toEqual([items, pages]);
    onDay(2);
    expect((await forecast()).due).toHaveLength(pages);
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
