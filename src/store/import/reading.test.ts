import initSqlite from '@sqlite.org/sqlite-wasm';
import { describe, expect, test } from 'vitest';
import { catalogue, csv, day, jsonl, openShop } from '../testing/harness.ts';

const bytes = (text, name) => new File([Buffer.from(text, 'latin1')], name);
const namesIn = async (shop) => (await shop.rows('items')).map(({ name }) => name);

test('a growing file with short rows has the same items after a rebuild', async () => {
  const rows = Array.from({ length: 40 }, (_, at) => [
    day(1),
    `K${at}`,
    `${at}.50`,
    ...(at === 9 || at > 29 ? [] : ['new']),
  ]);
  const shop = await openShop();
  for (const count of [20, 40])
    await shop.addUnaided(csv([['scraped_at', 'sku', 'price', 'tag'], ...rows.slice(0, count)], 'log.csv'));
  const tables = await shop.tables();
  await shop.store.rebuild(await shop.id());
  expect(await shop.tables()).toEqual(tables);
  expect(tables.items).toHaveLength(40);
});

test('a growing file may have its first accent late', async () => {
  const rows = ['scraped_at,name,price\n2024-05-01,Tea,1.50\n', '2024-05-02,Caf\xe9,2.50\n'];
  const shop = await openShop();
  for (const count of [1, 2]) await shop.addUnaided(bytes(rows.slice(0, count).join(''), 'log.csv'));
  expect([await namesIn(shop), await shop.store.listCollections()]).toMatchObject([
    ['Tea', 'Café'],
    [{ files: 1 }],
  ]);
});

test('a log in UTF-8 stays so when other bytes follow', async () => {
  const rows = [
    'scraped_at,name,price\n2024-05-01,Cr\xc3\xa8me,1.50\n',
    '2024-05-02,P\xe2t\xe9 d\xe9j\xe0 \xe9t\xe9,2.50\n',
  ];
  const shop = await openShop();
  for (const count of [1, 2]) await shop.addUnaided(bytes(rows.slice(0, count).join(''), 'log.csv'));
  expect((await namesIn(shop))[0]).toBe('Crème');
});

describe('text', () => {
  const polish = (date) =>
    bytes(
      'name;price\nMas\xb3o \x9cwie\xbfe;7,49\nJab\xb3ka \xbf\xf3\xb3te;3,99\nM\xb9ka i w\xeadliny;4,29\n',
      `ceny_${date}.csv`,
    );

  test('that Windows-1252 garbles is asked about, and the choice holds for later files that are no UTF-8', async () => {
    const shop = await openShop();
    await expect(shop.addUnaided(polish('2024-05-01'))).rejects.toThrow('{"encoding": "windows-1250"}');
    const inUtf8 = (date) => new File(['name;price\nMasło świeże;7,99\n'], `ceny_${date}.csv`);
    await shop.addUnaided([polish('2024-05-01'), inUtf8('2024-04-30')], { encoding: 'windows-1250' });
    await shop.addUnaided(inUtf8('2024-05-02'));
    await shop.addUnaided(polish('2024-05-03'));
    await shop.store.rebuild(await shop.id());
    expect(await namesIn(shop)).toEqual(['Masło świeże', 'Jabłka żółte', 'Mąka i wędliny']);
  });

  test.each([
    [
      'Windows-1252',
      'name,price\nCr\xe8me br\xfbl\xe9e,\xa34\nTroms\xf8 pi\xf1a,\xa35\n',
      ['Crème brûlée', 'Tromsø piña'],
    ],
    [
      'UTF-8 above Latin-1',
      'name,price\nCr\xc3\xa8me,1\nCaf\xe9,2\nP\xe2t\xe9,3\n',
      ['Crème', 'Caf\ufffd', 'P\ufffdt\ufffd'],
    ],
    [
      'the encoding that XML declares',
      '<?xml version="1.0" encoding="ISO-8859-2"?><a><item><name>Mas\xb3o</name><price>1</price></item></a>',
      ['Masło'],
    ],
  ])('in %s needs no question', async (_, text, names) => {
    const shop = await openShop();
    const { notes } = await shop.addUnaided(bytes(text, 'list'));
    expect(await namesIn(shop)).toEqual(names);
    expect(notes.join().includes('not valid text')).toBe(names.join().includes('\ufffd'));
  });
});

test("a database's second table is no change of the first one's scraper", async () => {
  const sqlite = await initSqlite();
  const database = new sqlite.oo1.DB(':memory:');
  database.exec(`CREATE TABLE fruit (sku, name, price); INSERT INTO fruit VALUES ('F1', 'Pear', 1.5);
    CREATE TABLE tools (code, title, cost, rrp); INSERT INTO tools VALUES ('T1', 'Saw', 9.5, 12.5);`);
  const file = new File([sqlite.capi.sqlite3_js_db_export(database)], 'stock.db');
  const shop = await openShop();
  for (const table of ['fruit', 'tools']) await shop.addUnaided(file, { table });
  expect(await namesIn(shop)).toEqual(['Pear', 'Saw']);
});

test('a chosen header is stored with the import', async () => {
  const shop = await openShop();
  const file = csv(
    [
      ['name', 'price'],
      ['title', 'cost'],
      ['Tea', 1.5],
    ],
    'list.csv',
  );
  await shop.addUnaided(file, { headerLine: 2 });
  await shop.store.rebuild(await shop.id());
  expect(await namesIn(shop)).toEqual(['Tea']);
});

describe('a file of dates and prices', () => {
  const history = (name) =>
    csv(
      [
        ['date', 'price'],
        ['2024-05-01', 9.5],
        ['2024-05-02', 8.5],
      ],
      name,
    );

  test('is one item, named by the file or else by its folder', async () => {
    const shop = await openShop();
    await shop.addUnaided(
      ['phone-14.csv', 'phone-15.csv', 'toaster/prices.csv', 'iron_2024-05-02.csv'].map(history),
    );
    expect((await namesIn(shop)).sort()).toEqual(['iron', 'phone-14', 'phone-15', 'toaster']);
    expect(await shop.rows('history')).toHaveLength(8);
  });

  test('stays as it is for a recipe that was written for it so', async () => {
    const shop = await openShop();
    const fields = { date: { from: 'date', type: 'text' }, price: { from: 'price', type: 'money' } };
    await shop.addAnyway(history('kettle.csv'), { name: 'days', key: ['date'], fields });
    expect((await shop.rows('items')).map(({ key }) => key)).toEqual(['2024-05-01', '2024-05-02']);
  });
});

test('bookkeeping files are passed over, even alone', async () => {
  const shop = await openShop();
  const markers = ['out/_SUCCESS', 'out/_delta_log/0.json', 'out/Thumbs.db'].map(
    (name) => new File(['{"a":1}'], name),
  );
  expect(await shop.addUnaided(markers)).toMatchObject({ read: 0, refused: [] });
  expect(await shop.store.listCollections()).toEqual([]);
});

test('a field that a known scraper adds is kept', async () => {
  const shop = await openShop();
  await shop.addUnaided(jsonl(catalogue(5, () => ({ scraped_at: day(1) }))));
  await shop.addUnaided(jsonl(catalogue(5, () => ({ scraped_at: day(2), brand: 'Acme' }))));
  expect((await shop.rows('items'))[0].brand).toBe('Acme');
});

test('the summary counts whole files, and finds the doubtful rows', async () => {
  const shop = await openShop();
  const month = (name, odd) =>
    jsonl(
      catalogue(1500, (index) => (index === 1200 ? odd : {})),
      name,
    );
  const { fileSets } = await shop.preview([
    month('2024_01.jsonl', { price: 'ask' }),
    month('2024_02.jsonl', { price: '$0' }),
  ]);
  expect(await shop.store.summariseImport(fileSets, 'whole')).toMatchObject({
    isWhole: true,
    items: 1500,
    scrapes: 2,
    currencies: ['USD'],
    doubtful: [
      { file: '2024_01.jsonl', line: 1201, value: 'ask' },
      { file: '2024_02.jsonl', line: 1201, value: { price: '0 USD' } },
    ],
  });
  expect(await shop.store.summariseImport(fileSets, 'samples')).toMatchObject({
    isWhole: false,
    items: 1000,
  });
});

describe('a small file with no recipe', () => {
  const textFile = (name, ...lines) => new File([lines.join('\n')], name);

  test('is asked about its bare prices of three decimals, which may be those of fuel', async () => {
    const file = textFile('diesel.csv', 'id;name;price', '1;North;1,719', '2;South;1,730', '3;East;1,741');
    const shop = await openShop();
    await expect(shop.addUnaided(file)).rejects.toThrow('"decimal"');
    await shop.addUnaided(file, { decimal: ',' });
    expect(await shop.prices()).toEqual([1.719, 1.73, 1.741]);
  });

  test("is one item's prices, whatever its time of day is called", async () => {
    const shop = await openShop();
    const rows = [5490, 5490, 4990].map((price, index) => `2024-11-2${index};07:0${index};${price} kr`);
    await shop.addUnaided(textFile('robot.csv', 'Datum;Tid;Pris', ...rows));
    expect([await shop.prices(), (await shop.times())[2]]).toEqual([[5490, 4990], '2024-11-22T07:02']);
  });

  test('keeps a row that uses a blank last column', async () => {
    const rows = ['1;Jam;€ 3,99;new', '2;Tea;€ 6,99;', '3;Oil;€ 3,29;', '4;Ham;€ 2,75;'];
    const report = await (await openShop()).addUnaided(textFile('list.csv', ';Product;Price;', ...rows));
    expect(report).toMatchObject({ new: 4, rejected: 0 });
  });

  test('has no items for its reviews and sellers, though they have a name and an address', async () => {
    const records = catalogue(6, (index) => ({
      sku: undefined,
      url: `https://shop.example/p/${index}`,
    })).flatMap((product) => [
      product,
      { url: `${product.url}/reviews/1`, name: 'A buyer', stars: 4, text: 'Came quickly.' },
    ]);
    const seller = { url: 'https://shop.example/seller/12', name: 'Harbour Goods', sales: 1820 };
    expect(await (await openShop()).addUnaided(jsonl([...records, seller]))).toMatchObject({
      new: 6,
      rejected: 7,
    });
  });
});
