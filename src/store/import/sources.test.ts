import { describe, expect, test } from 'vitest';
import { catalogue, csv, jsonl, openShop, UNTIMED } from '../testing/harness.ts';
import { firstAt, priceList, scattered, times } from '../testing/price-lists.ts';

async function shopWith(...files) {
  const shop = await openShop();
  await shop.addUnaided(files);
  return shop;
}

describe('two shops in one drop', () => {
  test.each([
    ['names', 'harbour_2024-05-01.csv', 'hill_2024-05-02.csv'],
    ['names, on one day', 'prices-harbour-2024-05-01.csv', 'prices-hill-2024-05-01.csv'],
    ['folders', 'scrapes/harbour/2024-05-01.csv', 'scrapes/hill/2024-05-03.csv'],
    ['partitions', 'shop=harbour/dt=2024-05-01/part-0.csv', 'shop=hill/dt=2024-05-01/part-0.csv'],
  ])('are told apart by their %s', async (_, first, second) => {
    const shop = await openShop();
    const report = await shop.addUnaided([priceList(first), priceList(second, scattered)]);
    expect(report).toMatchObject({ new: 24, changed: 0, problems: 0 });
    expect(report.notes.join()).not.toContain('the same "sku"');
    expect(await shop.sources()).toEqual({ harbour: 12, hill: 12 });
  });

  test('keep their files apart from then on, and a third joins them', async () => {
    const shop = await shopWith(
      priceList('shop1_2024-05-01.csv'),
      priceList('shop2_2024-05-01.csv', scattered),
    );
    const report = await shop.addUnaided([
      priceList('shop2_2024-05-02.csv', scattered),
      priceList('shop1_2024-05-02.csv', firstAt(1)),
      priceList('shop3_2024-05-02.csv', times(1.07)),
    ]);
    expect(report).toMatchObject({ new: 12, changed: 1, unchanged: 23 });
    expect(await shop.sources()).toEqual({ shop1: 12, shop2: 12, shop3: 12 });
  });

  test('are told apart where only a few of their many items are the same', async () => {
    const shelf = (name, first, price) =>
      jsonl(
        catalogue(3000, (index) => ({ sku: `K-${first + index}`, name: `Kettle ${first + index}`, price })),
        name,
      );
    const shop = await shopWith(
      shelf('east_2024-05-01.jsonl', 0, 10),
      shelf('west_2024-05-01.jsonl', 2900, 13),
    );
    expect(await shop.sources()).toEqual({ east: 3000, west: 3000 });
  });
});

test("stored items keep their ids when a script's files name a new shop", async () => {
  const shop = await shopWith(priceList('harbour_2024-05-01.csv'));
  await shop.addUnaided([priceList('harbour_2024-05-02.csv'), priceList('hill_2024-05-02.csv', scattered)]);
  expect(await shop.sources()).toEqual({ default: 12, hill: 12 });
});

test('a source that is given as an address is its host', async () => {
  const shop = await openShop();
  await shop.addUnaided(priceList('list.csv'), { source: 'https://www.hill.example/' });
  expect(await shop.sources()).toEqual({ 'hill.example': 12 });
});

test('the categories of one scrape stay one source', async () => {
  const shelf = (prefix) =>
    csv(
      [['sku', 'price'], ...[1, 2, 3, 4, 5, 6].map((at) => [prefix + at, `${at}.99`])],
      `${prefix}_2024-05-01.csv`,
    );
  const shop = await shopWith(shelf('phones'), shelf('laptops'));
  await shop.addUnaided(shelf('cameras'));
  expect(await shop.sources()).toEqual({ default: 18 });
});

describe('a second shop that comes later', () => {
  const hill = (day, change = firstAt(9)) => priceList(`hill_2024-05-0${day}.csv`, change);

  test('is left out by a script, which names the option, while the other files go in', async () => {
    const shop = await shopWith(priceList('harbour_2024-05-01.csv'));
    const report = await shop.addUnaided([hill(2), priceList('harbour_2024-05-02.csv')]);
    expect(report).toMatchObject({
      unchanged: 12,
      refused: [{ name: 'hill_2024-05-02.csv', reason: expect.stringContaining('{"source": "hill"}') }],
    });
  });

  test.each([1.05, 0.7])(
    'is asked about at %s times the prices of a file that names no shop',
    async (factor) => {
      const shop = await shopWith(priceList('products_2024-05-01.csv'));
      expect((await shop.preview(hill(2, times(factor)))).asked).toEqual(['source']);
    },
  );

  test('goes in with that option, which leaves the other files of the call alone, and is remembered', async () => {
    const shop = await shopWith(priceList('harbour_2024-05-01.csv'));
    await shop.addUnaided([priceList('harbour_2024-05-01.csv'), hill(2)], { source: 'Hill & Co' });
    await shop.addUnaided([hill(3), priceList('harbour_2024-05-03.csv')]);
    expect(await shop.sources()).toEqual({ default: 12, 'Hill & Co': 12 });
    expect(await shop.rows('history')).toHaveLength(24);
  });

  test('is asked about once for all of its files, and the answer names both shops', async () => {
    const shop = await shopWith(priceList('harbour_2024-05-01.csv'));
    const { open, answer } = await shop.preview([hill(2), hill(3)]);
    expect(open).toMatchObject([{ kind: 'source', files: ['hill_2024-05-02.csv', 'hill_2024-05-03.csv'] }]);
    await answer('other shop');
    expect(await shop.sources()).toEqual({ harbour: 12, hill: 12 });
  });

  test('leaves the first its name if a rule points at one of its items', async () => {
    const shop = await shopWith(priceList('harbour_2024-05-01.csv'));
    const [{ itemId }] = await shop.rows('items');
    await shop.store.saveRule(await shop.id(), { id: 'r', trigger: { kind: 'changed' }, scope: { itemId } });
    await (await shop.preview(hill(2))).answer('other shop');
    expect(await shop.sources()).toEqual({ default: 12, hill: 12 });
  });

  test('may be the same shop under another name, and is then not asked about again', async () => {
    const shop = await shopWith(priceList('harbour_2024-05-01.csv'));
    await (await shop.preview(hill(2))).answer('accept');
    expect((await shop.preview(hill(3, firstAt(8)))).isRoutine).toBe(true);
  });

  test('is asked about with a recipe too', async () => {
    const shop = await openShop();
    await shop.add(priceList('harbour_2024-05-01.csv'), UNTIMED);
    await expect(shop.add(hill(2, scattered), UNTIMED)).rejects.toThrow('Is it from the same shop?');
  });

  test('under the same name is asked about, and then known by its prices', async () => {
    const list = (day, change) => priceList(`products_2024-05-0${day}.csv`, change);
    const shop = await shopWith(list(1));
    const { asked, answer } = await shop.preview(list(2, scattered));
    expect(asked).toEqual(['moves']);
    await answer({ answer: 'other shop', sourceName: 'hill' });
    expect(await shop.addUnaided([list(3), list(4, scattered)])).toMatchObject({ unchanged: 24 });
  });
});

test('a file that has the name of one shop and the prices of another is asked about', async () => {
  const shop = await shopWith(
    priceList('harbour_2024-05-01.csv'),
    priceList('hill_2024-05-01.csv', scattered),
  );
  const { open, answer } = await shop.preview(priceList('harbour_2024-05-02.csv', scattered));
  expect(open[0].text).toContain('has the prices of hill');
  expect(await answer('source:hill')).toMatchObject({ unchanged: 12 });
});

test.each([
  'Copy of harbour_2024-05-02.csv',
  'downloads/harbour_final_2024-05-02.csv',
  'tmpa8x_k2/export-2024-05-02.csv',
])('%s names no other shop', async (name) => {
  const shop = await shopWith(priceList('harbour_2024-05-01.csv'));
  expect(await shop.addUnaided(priceList(name, firstAt(1)))).toMatchObject({ changed: 1 });
});

describe('amounts that state no currency', () => {
  const shelf = (name, prices) =>
    jsonl(
      prices.map(([host, price], index) => ({
        url: `https://${host}.example/p/${index}`,
        name: `Mug ${index}`,
        price,
      })),
      name,
    );
  const currencies = async (shop) => (await shop.rows('history')).map(({ price }) => price.split(' ')[1]);

  test('take that of their own source', async () => {
    const shop = await shopWith(
      shelf('2024-05-01.jsonl', [
        ['a', '4.50 €'],
        ['a', '5.50'],
        ['a', '6.50'],
        ['b', '£4.50'],
        ['b', '5.50'],
      ]),
    );
    expect(await currencies(shop)).toEqual(['EUR', 'EUR', 'EUR', 'GBP', 'GBP']);
  });

  test('take it from anywhere in a file, and despite a stray other one', async () => {
    const priceAt = (index) => (index < 1100 ? '4.50' : index === 1105 ? '$4.50' : '4.50 €');
    const shop = await shopWith(
      shelf(
        '2024-05-01.jsonl',
        Array.from({ length: 1110 }, (_, index) => ['a', priceAt(index)]),
      ),
    );
    const tables = await shop.tables();
    expect((await currencies(shop)).filter((code) => code !== 'EUR')).toEqual(['USD']);
    await shop.store.rebuild(await shop.id());
    expect(await shop.tables()).toEqual(tables);
  });

  test('take it from a later file, and so invent no change', async () => {
    const shop = await shopWith(
      shelf('2024-05-01.jsonl', [
        ['a', '4.50'],
        ['a', '5.50'],
      ]),
    );
    await shop.addUnaided(
      shelf('2024-05-02.jsonl', [
        ['a', '4.50 €'],
        ['a', '5.50 €'],
      ]),
    );
    expect(await currencies(shop)).toEqual(['EUR', 'EUR']);
  });
});

test("a weekday in a file's name is no shop", async () => {
  const shop = await shopWith(priceList('prijzen maandag 2024-05-06.csv'));
  await shop.addUnaided(priceList('prijzen dinsdag 2024-05-07.csv', firstAt(1)));
  await shop.addUnaided(priceList('prijzen quarta-feira 2024-05-08.csv', firstAt(2)));
  expect(await shop.sources()).toEqual({ default: 12 });
  expect(await shop.times()).toEqual(['2024-05-06', '2024-05-07', '2024-05-08']);
});

test('a shop may be called as another day of the week is', async () => {
  const shop = await shopWith(priceList('globus_2024-05-01.csv'));
  expect((await shop.preview(priceList('freitag_2024-05-02.csv', times(0.8)))).open).toHaveLength(1);
});

test("a sale's name is no shop", async () => {
  const shop = await shopWith(priceList('products_2024-05-01.csv'));
  const report = await shop.addUnaided(priceList('products_2024-11-29_blackfriday.csv', times(0.7)));
  expect(report).toMatchObject({ changed: 12, refused: [] });
});

test("a sale goes in under a name that adds a word to its shop's", async () => {
  const shop = await shopWith(priceList('harbour_2024-05-01.csv'));
  const report = await shop.addUnaided(priceList('harbour_2024-05-02_blackfriday.csv', times(0.7)));
  expect(report).toMatchObject({ changed: 12, refused: [] });
});

test('another shop cannot take the name of the one that it clashes with', async () => {
  const shop = await shopWith(priceList('2024-05-01.csv', undefined, 1));
  const { answer } = await shop.preview(priceList('2024-05-01.csv', scattered, 2));
  await answer({ answer: 'other shop', sourceName: 'default' });
  expect(Object.values(await shop.sources())).toEqual([12, 12]);
});

test.each([
  [
    'an answer',
    async (shop) => (await shop.preview(priceList('lidl_2024-05-02.csv', scattered))).answer('other shop'),
  ],
  [
    'an edit',
    async (shop) => {
      const [{ id }] = await shop.store.listImports(await shop.id());
      await shop.store.editImport(await shop.id(), id, { source: 'aldi' });
    },
  ],
])("a source that %s names takes another device's files along", async (_, name) => {
  const [here, there] = [await shopWith(priceList('aldi_2024-05-01.csv')), await openShop()];
  await there.store.restore(await here.store.backup());
  await name(here);
  await there.addUnaided(priceList('aldi_2024-05-02.csv', firstAt(2)));
  await here.store.restore(await there.store.backup());
  expect(Object.keys(await here.sources())).not.toContain('default');
  expect((await here.prices()).slice(0, 2)).toEqual([2.49, 2]);
});

test.each([
  ['nothing else names it', () => {}, 'north'],
  [
    'a basket has its items',
    (store, id, itemId) =>
      store.saveBasket(id, { id: 'b', name: 'Weekly', lines: [{ itemId, quantity: 1 }] }),
    'default',
  ],
  [
    'a view names it',
    (store, id) => store.saveView(id, { id: 'v', name: 'Mine', filter: { source: 'default' } }),
    'default',
  ],
])('my shop is still mine after a second shop comes, where %s', async (_, refer, name) => {
  const shop = await shopWith(priceList('north_2024-05-01.csv'));
  const [id, [{ itemId }]] = [await shop.id(), await shop.rows('items')];
  await shop.store.setOwnSource(id, 'default');
  await refer(shop.store, id, itemId);
  await (await shop.preview(priceList('south_2024-05-02.csv', scattered))).answer('other shop');
  expect(await shop.sources()).toEqual({ [name]: 12, south: 12 });
  expect((await shop.store.viewCollection(id)).ownSource).toBe(name);
});
