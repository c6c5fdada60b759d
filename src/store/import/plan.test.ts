import { describe, expect, test } from 'vitest';
import { catalogue, day, jsonl, openShop, SHOP_RECIPE, UNTIMED } from '../testing/harness.ts';
import { dropped, headOf } from './samples.ts';

describe('a later file', () => {
  const at = (number) => () => ({ _scraped_at: day(number) });
  const onSite = (host, number) => (index) => ({
    url: `https://${host}/p/${index}`,
    _scraped_at: day(number),
  });

  async function shopWith(records) {
    const shop = await openShop();
    await shop.addUnaided(jsonl(records));
    return shop;
  }

  test('of the same shape goes straight in', async () => {
    const shop = await shopWith(catalogue(20, at(1)));
    expect((await shop.preview(jsonl(catalogue(22, at(2))))).isRoutine).toBe(true);
  });

  test('with mostly unseen keys is previewed, and is recognised once it is a shop of its own', async () => {
    const shop = await shopWith(catalogue(20, at(1)));
    const other = (number) =>
      jsonl(
        catalogue(20, (index) => ({ sku: `Z-${index}`, ...at(number)() })),
        'zenith.jsonl',
      );
    const { asked, answer } = await shop.preview(other(1));
    expect(asked).toEqual(['source']);
    await answer('other shop');
    const next = await shop.preview([other(2), jsonl(catalogue(20, at(2)))]);
    expect(next.isRoutine).toBe(true);
    expect(await next.answer()).toMatchObject({ unchanged: 40 });
    expect((await shop.store.viewCollection(await shop.id())).sources).toMatchObject([
      { name: 'default', items: 20 },
      { name: 'zenith', items: 20 },
    ]);
  });

  test('from a new host is previewed, and gets that country’s dollar', async () => {
    const shop = await shopWith(catalogue(20, onSite('kettles.com', 1)));
    const canadian = (number) => jsonl(catalogue(20, onSite('kettles.ca', number)));
    expect(await shop.preview(canadian(1))).toMatchObject({
      isRoutine: false,
      fileSets: [{ cautions: [{ kind: 'other-shop' }] }],
    });
    await shop.addUnaided(canadian(1));
    expect((await shop.preview(canadian(2))).isRoutine).toBe(true);
    const currencies = (await shop.rows('items')).map(({ source, price }) => `${source} ${price.slice(-3)}`);
    expect(new Set(currencies)).toEqual(new Set(['kettles.com USD', 'kettles.ca CAD']));
  });

  test('with a renamed field is said to have one, and invents no changes', async () => {
    const shop = await shopWith(catalogue(20, at(1)));
    const report = await shop.addUnaided(
      jsonl(catalogue(20, at(2)).map(({ price, ...rest }) => ({ ...rest, cost: price }))),
    );
    expect(report).toMatchObject({
      unchanged: 20,
      notes: [expect.stringMatching(/renamed "price" to "cost"/)],
    });
  });

  test('with no URL joins the collection’s existing source', async () => {
    const shop = await openShop();
    await shop.add(jsonl(catalogue(2, onSite('www.kettles.com', 1))), {
      ...UNTIMED,
      name: 'list',
      fields: { ...UNTIMED.fields, url: { from: 'url', type: 'url' } },
    });
    await shop.add(jsonl([{ sku: 'K-0', price: 5, at: day(2) }]));
    expect(await shop.rows('items')).toMatchObject([
      { source: 'kettles.com', url: 'https://www.kettles.com/p/0' },
      {},
    ]);
  });
});

describe('sources', () => {
  const shelf = (count, prefix, number, more = () => ({})) =>
    catalogue(count, (index) => ({ sku: `${prefix}-${index}`, at: day(number), ...more(index) }));
  const sourcesOf = async ({ store, id }) =>
    (await store.viewCollection(await id())).sources.map(({ name, items }) => `${name}: ${items}`);

  test('a scraper that names none keeps its own when a larger shop arrives', async () => {
    const shop = await openShop();
    await shop.addUnaided(jsonl(shelf(10, 'K', 1), 'small.jsonl'));
    await shop.add(
      jsonl(
        shelf(30, 'K', 1).map(({ sku, ...rest }) => ({ ...rest, code: sku })),
        'large.jsonl',
      ),
      {
        ...SHOP_RECIPE,
        source: { constant: 'large' },
        fields: { sku: { from: 'code', type: 'text' }, price: SHOP_RECIPE.fields.price },
      },
    );
    await shop.addUnaided(jsonl(shelf(12, 'K', 2), 'small.jsonl'));
    expect(await sourcesOf(shop)).toEqual(['large: 30', 'default: 12']);
  });

  test('one that names none joins one in the same drop', async () => {
    const shop = await openShop();
    const details = shelf(10, 'K', 2).map(({ sku, at }, index) => ({
      sku,
      at,
      colour: `shade ${index}`,
      weight: index,
      maker: 'Acme',
    }));
    await shop.addUnaided([
      jsonl(details, 'details.jsonl'),
      jsonl(
        shelf(10, 'K', 1, () => ({ store: 'Kettle Land' })),
        'list.jsonl',
      ),
    ]);
    expect(await sourcesOf(shop)).toEqual(['Kettle Land: 10']);
  });

  test('two new shops in one drop are asked about apart', async () => {
    const shop = await openShop();
    await shop.addUnaided(jsonl(shelf(10, 'K', 1), 'north.jsonl'));
    const { open } = await shop.preview([
      jsonl(shelf(10, 'E', 1), 'east.jsonl'),
      jsonl(shelf(10, 'W', 1), 'west.jsonl'),
    ]);
    expect(open.map(({ answers }) => answers.at(-1).sourceName)).toEqual(['east', 'west']);
  });

  test('every renaming in a drop is followed, whichever shop made it', async () => {
    const scrape = (host, number, priceName) =>
      jsonl(
        shelf(10, 'K', number, (index) => ({ url: `https://${host}/${index}` })).map(
          ({ price, ...rest }) => ({ ...rest, [priceName]: price }),
        ),
        `${host}-${number}.jsonl`,
      );
    const shop = await openShop();
    await shop.addUnaided(scrape('x.com', 1, 'price'));
    await shop.addUnaided([
      scrape('x.com', 2, 'sale_price'),
      scrape('x.com', 3, 'current_price'),
      scrape('y.com', 3, 'price'),
      scrape('z.com', 3, 'cost'),
    ]);
    const prices = await shop.prices();
    expect([prices.length, prices.includes(null)]).toEqual([30, false]);
  });
});

test('a key that the second snapshot shows to be unstable is asked about', async () => {
  const shop = await openShop();
  const snapshot = (number) =>
    jsonl(
      catalogue(40, (index) => ({ sku: `slot-${(index + number) % 40}`, at: day(number) })),
      `${number}.jsonl`,
    );
  await shop.add(snapshot(1), {
    ...SHOP_RECIPE,
    fields: { ...SHOP_RECIPE.fields, name: { from: 'name', type: 'text' } },
  });
  const { asked, answer } = await shop.preview(snapshot(2));
  expect(asked).toEqual(['key']);
  expect(await answer('use:name')).toMatchObject({ new: 0, unchanged: 40 });
  expect((await shop.rows('items')).map(({ key }) => key)).toContain('Kettle model 7');
});

test('a sample of very large records is bounded by size, not by count', async () => {
  const shop = await openShop();
  await shop.store.createCollection('id', 'shop');
  const page = 'x'.repeat(100_000);
  const [{ incomingFiles }] = (await shop.preview(jsonl(catalogue(30, () => ({ page }))))).fileSets;
  expect(incomingFiles[0].sample.length).toBeLessThan(30);
  const sampled = await headOf(dropped(shop.storage, incomingFiles[0]));
  expect(sampled.records.length).toBeLessThan(30);
});

test.each([0, '0.00', '$0'])(
  'a sale price of %j means that there is no sale, from the start or later',
  async (none) => {
    const scrape = (number, onSale) =>
      jsonl(
        catalogue(20, (index) => ({
          at: day(number),
          ...(onSale && { sale_price: index < onSale ? `$${15 + index}.99` : none }),
        })),
        `scrape-${number}.jsonl`,
      );
    for (const files of [[scrape(1, 5)], [scrape(1, 18)], [scrape(1), scrape(2, 5)]]) {
      const shop = await openShop();
      for (const file of files) await shop.addUnaided(file);
      const prices = await shop.prices('items');
      expect([prices[0], prices[19]]).toEqual([15.99, 39.99]);
    }
  },
);
