import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { catalogue, day, jsonl, openShop, pricesOf, SHOP_RECIPE, UNTIMED } from '../testing/harness.ts';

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
    expect((await shop.preview(touched)).asked).toEqual(['copy']);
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
      bufferSize: 1,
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
    expect((await shop.preview(onDay(3, 10, 20))).asked).toEqual(['copy']);
    expect((await shop.add(onDay(3, 10, 20), UNTIMED)).notes).toEqual([
      expect.stringContaining('taken as: a copy'),
    ]);
  });

  test('is not imported again for the answer about another file', async () => {
    const shop = await openShop();
    await shop.add(onDay(1, 10), UNTIMED);
    await shop.addUnaided(onDay(1, 10), { newScrape: true });
    expect(await shop.store.listCollections()).toMatchObject([{ files: 1 }]);
  });
});

test('a call that is made again, as after a takeover, is reported as it would have been', async () => {
  const { store } = await openShop();
  const add = (batch) => store.importFiles('shop', [jsonl(pricesOf([1, 2]))], { recipe: SHOP_RECIPE, batch });
  const first = await add('one');
  expect(await add('one')).toEqual(first);
  expect([first.new, (await add('two')).repeated]).toEqual([1, 2]);
});
