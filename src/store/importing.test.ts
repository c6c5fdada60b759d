import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { day, jsonl, openShop, pricesOf, SHOP_RECIPE } from './testing/harness.ts';

const UNTIMED = { name: 'shop', key: ['sku'], fields: SHOP_RECIPE.fields };
const catalogue = (count, more) =>
  Array.from({ length: count }, (_, index) => ({
    name: `Kettle model ${index}`,
    sku: `K-${index}`,
    price: `$${20 + index}.99`,
    ...more(index),
  }));

describe('the report', () => {
  test('gives every record one outcome, and counts problems beside them', async () => {
    const shop = await openShop();
    const report = await shop.add(
      jsonl([
        ...pricesOf(['$10', '$10.00', '$12']),
        { sku: 'A', price: '$12', at: day(3) },
        '{"sku": "B", broken',
        { price: '$5', at: day(3) },
        { sku: 'C', price: 'Call for price', at: day(3) },
      ]),
    );
    expect(report).toMatchObject({
      read: 7,
      new: 2,
      changed: 1,
      unchanged: 1,
      repeated: 1,
      rejected: 2,
      problems: 3,
    });
    expect((await shop.rows('problems')).map(({ rawLine, field }) => [rawLine, field])).toEqual([
      [5, null],
      [6, null],
      [7, 'price'],
    ]);
  });

  test('calls a file that comes again, under any name, repeated', async () => {
    const shop = await openShop();
    const records = [...pricesOf([1, 2]), 'oops'];
    await shop.add(jsonl(records));
    const before = await shop.tables();
    const report = await shop.add([jsonl(records, 'dump.jsonl', 5), jsonl(records, 'dump (1).jsonl', 9)]);
    expect(report).toMatchObject({ read: 6, repeated: 4, rejected: 2, new: 0 });
    expect(await shop.tables()).toEqual(before);
  });
});

describe('time', () => {
  const records = [{ sku: 'A', price: 1 }];
  const times = async (shop) =>
    (await shop.rows('sightings')).map(({ observedAt }) => new Date(observedAt).toISOString());

  test('the same bytes under another date in the name are another sighting', async () => {
    const shop = await openShop();
    await shop.add(
      [jsonl(records, 'shop-2024-01-01.jsonl'), jsonl(records, '2024-01-02/shop.jsonl')],
      UNTIMED,
    );
    expect(await times(shop)).toEqual([day(1), day(2)]);
    expect(await shop.storage.files.list('raw')).toHaveLength(1);
  });

  test('a modification time is fixed at first import, unless the user says that it is a later scrape', async () => {
    const shop = await openShop();
    const touched = jsonl(records, 'shop.jsonl', Date.parse(day(2)));
    await shop.add(jsonl(records, 'shop.jsonl', Date.parse(day(1))), UNTIMED);
    expect((await shop.plan(touched)).deliveries).toMatchObject([
      { routine: false, arrivals: [{ onlyTimeDiffers: true }] },
    ]);
    await shop.addUnaided(touched);
    expect(await times(shop)).toEqual([day(1)]);
    await shop.addUnaided(touched, { newScrape: true });
    expect(await times(shop)).toEqual([day(1), day(2)]);
  });
});

describe('the content hash', () => {
  test('ignores time, spelling and untracked fields', async () => {
    const shop = await openShop();
    const hashAfter = async (record) => {
      await shop.add(jsonl([{ sku: 'A', ...record }]));
      return (await shop.rows('items'))[0].contentHash;
    };
    const first = await hashAfter({ price: 24.9, rank: 1, at: day(1) });
    expect(first).toMatch(/^[0-9a-f]{64}$/);
    expect(await hashAfter({ price: '$24.90', rank: 2, at: day(2) })).toBe(first);
    expect(await hashAfter({ price: '$24.91', rank: 2, at: day(3) })).not.toBe(first);
  });
});

describe('the raw log', () => {
  const lines = pricesOf([1, 2, 3]).map((record) => `${JSON.stringify(record)}\n`);
  test.each([
    ['plain text', Buffer.from(lines.join(''))],
    ['gzip with a member per record', Buffer.concat(lines.map((line) => gzipSync(line)))],
  ])('gives back the bytes and the lines of %s', async (_, bytes) => {
    const shop = await openShop();
    const { collectionId, files } = await shop.add(new File([bytes], 'log'));
    const original = await shop.store.originalFile(collectionId, files[0].importId);
    expect(Buffer.from(await original.arrayBuffer())).toEqual(bytes);
    expect(await shop.store.rawLine(collectionId, files[0].importId, 2)).toBe(lines[1].trim());
  });

  test('keeps a file for as long as any collection needs it', async () => {
    const shop = await openShop();
    const first = await shop.add(jsonl(pricesOf([1])));
    const second = await shop.store.importFiles('other', [jsonl(pricesOf([1]))], { recipe: SHOP_RECIPE });
    await shop.store.deleteCollection(first.collectionId);
    expect(await shop.store.rebuild(second.collectionId)).toMatchObject({ items: 1, problems: 0 });
    await shop.store.deleteCollection(second.collectionId);
    expect([await shop.storage.files.list('raw'), shop.storage.databases.list()]).toEqual([[], []]);
  });
});

describe('a file that is not data', () => {
  const image = new File(
    [new Uint8Array([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13])],
    'photo.jsonl',
  );

  test('is refused by name, and changes nothing', async () => {
    const shop = await openShop();
    await expect(shop.addUnaided(image)).rejects.toThrow(/photo\.jsonl was not imported/);
    expect([await shop.store.listCollections(), await shop.storage.files.list('raw')]).toEqual([[], []]);
  });

  test('is left out of a zip whose other files load', async () => {
    const shop = await openShop();
    const zip = zipSync({
      'dumps/2024-01-05.csv': Buffer.from('sku,price\nA,1\nB,2\n'),
      'photo.png': new Uint8Array(await image.arrayBuffer()),
    });
    const report = await shop.add(new File([zip], 'dumps.zip'), UNTIMED);
    expect(report).toMatchObject({ new: 2, refused: [{ name: 'photo.png' }] });
    expect((await shop.rows('items'))[0].firstSeen).toBe(Date.parse(day(5)));
  });

  test('is withdrawn whole when its damage shows only at its end', async () => {
    const shop = await openShop();
    await shop.add(jsonl(pricesOf([1])));
    const before = await shop.tables();
    const bytes = gzipSync(await jsonl(catalogue(100_000, () => ({ at: day(2) }))).text());
    bytes[bytes.length - 6] ^= 1;
    await expect(shop.add(new File([bytes], 'late.jsonl.gz'))).rejects.toThrow(
      /late\.jsonl\.gz was not imported.*damaged/,
    );
    expect(await shop.tables()).toEqual(before);
    expect(await shop.storage.files.list('raw')).toHaveLength(1);
  });
});

test.each(['Looking', 'Reading'])(
  'cancelling while %s withdraws the import, also after a restart',
  async (step) => {
    let cancelling = false;
    const shop = await openShop({
      batchWeight: 1,
      onEvent: ({ jobs: [job] = [] }) =>
        cancelling && job?.step.startsWith(step) && shop.store.cancelJob(job.id),
    });
    await shop.add(jsonl(pricesOf([1, 2])));
    const before = await shop.tables();
    cancelling = true;
    await expect(
      shop.add(
        jsonl(
          catalogue(30_000, () => ({ at: day(3) })),
          'big.jsonl',
        ),
      ),
    ).rejects.toThrow(/cancelled/);
    cancelling = false;
    expect(await shop.tables()).toEqual(before);
    expect(await (await shop.reopen()).tables()).toEqual(before);
    expect(await shop.storage.files.list('raw')).toHaveLength(1);
  },
);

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
    expect((await shop.plan(jsonl(catalogue(22, at(2))))).deliveries).toMatchObject([{ routine: true }]);
  });

  test('with mostly unseen keys is previewed, and is recognised once it is a shop of its own', async () => {
    const shop = await shopWith(catalogue(20, at(1)));
    const other = (number) =>
      jsonl(
        catalogue(20, (index) => ({ sku: `Z-${index}`, ...at(number)() })),
        'zenith.jsonl',
      );
    const [{ routine, arrivals, asOtherShop }] = (await shop.plan(other(1))).deliveries;
    expect(routine).toBe(false);
    await shop.store.deliver({ name: 'shop' }, [{ arrivals, recipe: asOtherShop, recipeId: null }]);
    expect((await shop.plan([other(2), jsonl(catalogue(20, at(2)))])).deliveries).toMatchObject([
      { routine: true, recipe: { name: 'dump' } },
      { routine: true, recipe: { source: { constant: 'zenith' } } },
    ]);
  });

  test('from a new host is previewed, and gets that country’s dollar', async () => {
    const shop = await shopWith(catalogue(20, onSite('kettles.com', 1)));
    const canadian = (number) => jsonl(catalogue(20, onSite('kettles.ca', number)));
    expect((await shop.plan(canadian(1))).deliveries).toMatchObject([
      { routine: false, cautions: [{ kind: 'other-shop' }] },
    ]);
    await shop.addUnaided(canadian(1));
    expect((await shop.plan(canadian(2))).deliveries).toMatchObject([{ routine: true }]);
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

describe('what 1.217 means', () => {
  const priced = (prices, number = 1) =>
    jsonl(
      prices.map((price, index) => ({
        sku: `K-${index}`,
        name: `Kettle model ${index}`,
        price,
        at: day(number),
      })),
    );

  test('is settled by the column even where a given recipe is silent, and holds for later files', async () => {
    const shop = await openShop();
    await shop.add(priced(['1.459', '1.5']));
    await shop.add(priced(['1.469'], 2));
    expect(await shop.prices()).toEqual([1.459, 1.469, 1.5]);
  });

  test('is settled by a value far past the sample', async () => {
    const shop = await openShop();
    await shop.add(priced([...Array(70_000).fill('1.459'), '1.5']));
    expect((await shop.prices('items'))[0]).toBe(1.459);
  });

  test('is never guessed', async () => {
    const shop = await openShop();
    await expect(shop.addUnaided(priced(['1.459', '1.519']))).rejects.toThrow(/"1\.459".*"decimal"/);
    expect(await shop.store.listCollections()).toEqual([]);
  });

  test('follows a file that was saved again in another locale', async () => {
    const shop = await openShop();
    await shop.addUnaided(priced(['1,217', '24.99']));
    expect(await shop.addUnaided(priced(['1.217', '24,99'], 2))).toMatchObject({ unchanged: 2 });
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
    const { deliveries } = await shop.plan([
      jsonl(shelf(10, 'E', 1), 'east.jsonl'),
      jsonl(shelf(10, 'W', 1), 'west.jsonl'),
    ]);
    expect(deliveries.map(({ asOtherShop }) => asOtherShop.source.constant)).toEqual(['east', 'west']);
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

describe('a file with no time that is written afresh each day', () => {
  const onDay = (number, ...prices) =>
    jsonl(
      prices.map((price, index) => ({ sku: `K-${index}`, price })),
      'out.jsonl',
      Date.parse(day(number)),
    );

  test('is a new scrape when it returns to earlier content', async () => {
    const shop = await openShop();
    for (const file of [onDay(1, 10), onDay(2, 8), onDay(3, 10), onDay(3, 10), onDay(1, 10)])
      await shop.add(file, UNTIMED);
    expect(await shop.prices()).toEqual([10, 8, 10]);
  });

  test('is asked about when it repeats content that had grown', async () => {
    const shop = await openShop();
    for (const file of [onDay(1, 10), onDay(2, 10, 20)]) await shop.add(file, UNTIMED);
    expect((await shop.plan(onDay(3, 10, 20))).deliveries).toMatchObject([
      { routine: false, arrivals: [{ onlyTimeDiffers: true }] },
    ]);
    expect((await shop.add(onDay(3, 10, 20), UNTIMED)).notes).toEqual([
      expect.stringContaining('taken as a copy'),
    ]);
  });

  test('is not imported again for the answer about another file', async () => {
    const shop = await openShop();
    await shop.add(onDay(1, 10), UNTIMED);
    await shop.addUnaided(onDay(1, 10), { newScrape: true });
    expect(await shop.store.listCollections()).toMatchObject([{ files: 1 }]);
  });
});
