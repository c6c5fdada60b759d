import { describe, expect, test } from 'vitest';
import { sqlSchema } from '../core/sql/schema.ts';
import { jsonl, openShop, pricesOf } from '../store/testing/harness.ts';
import { Analytics } from './analytics.ts';
import { nodeEngines } from './testing/node-engines.ts';
import { shop, shopWith, storeOf } from './testing/shop.ts';

const engines = await nodeEngines();

const usual = await shop();

/** `reads` are the tables that were asked for, and `beforeChunk` runs before each answer. */
function open(store = usual) {
  const source = {
    ...store,
    reads: [],
    beforeChunk: async (_table) => {},
    async readTable(id, table, request) {
      await source.beforeChunk(table);
      source.reads.push(table);
      return store.readTable(id, table, request);
    },
  };
  const analytics = new Analytics(engines, source);
  const cells = async (sql) => (await analytics.query('shop', sql, 100)).rows;
  return { source, analytics, cells };
}

const schemaOf = async (store) => sqlSchema((await store.describeTables('shop')).columns);

const field = (name, type, tracked = true) => ({ name, type, tracked });

const ODD_FIELDS = [
  [field('item', 'text'), 'it’s'],
  [field('rowid', 'number'), 0.1],
  [field('say "hi"; --', 'json'), { a: 1 }],
  [field('가격', 'money'), '-99999999999999.9999 KRW'],
  [field('constructor', 'time', false), '1999-12-31T23:59:59.999Z'],
  [field('history', 'boolean'), true],
  [field('changed_at', 'url'), 'https://a.example/'],
];
const odd = () =>
  shopWith(
    ODD_FIELDS.map(([column]) => column),
    ODD_FIELDS.map(([, value]) => value),
  );

describe('the schema', () => {
  test.each([
    ['a shop', shop()],
    ['no fields', shopWith([])],
    ['odd field names', odd()],
    ['only an untracked price', shopWith([field('price', 'money', false)])],
    [
      'unusual types',
      shopWith([
        field('price', 'money'),
        field('sku', 'number'),
        field('name', 'time'),
        field('url', 'number'),
      ]),
    ],
  ])('of %s is what DuckDB has', async (_, opening) => {
    const { cells } = open(await opening);
    const schema = await schemaOf(await opening);
    for (const { name, columns } of schema) {
      const described = await cells(`DESCRIBE ${name}`);
      expect(described.map(([name, type]) => ({ name, type }))).toEqual(columns);
    }
    expect((await cells('SHOW TABLES')).flat()).toEqual(schema.map(({ name }) => name).sort());
  });

  test('has the public columns in their order', async () => {
    const lists = (await schemaOf(usual)).map((table) => [
      table.name,
      table.columns.map(({ name }) => name).join(' '),
    ]);
    expect(Object.fromEntries(lists)).toEqual({
      fetches: 'url source fetched_at outcome status cost provider records note',
      coverage: 'source day field filled',
      days: 'source day items added removed changed healthy fault partial',
      moves: 'item_id source key observed_at old_price price currency change_pct kind all_time_low',
      price_figures:
        'item_id source key since_first_pct average_30 average_90 currency out_of_stock_share verdict',
      rates: 'currency day per_euro',
      turnover: 'item_id source key day event',
      links: 'item_id product_id',
      comparable: 'item_id group_id',
      items:
        'item_id source key name url price price_currency in_stock rank id content_hash first_seen last_seen status days_listed price_change_pct',
      history:
        'item_id source key name price price_currency in_stock id observed_at valid_to suspect raw_file raw_line',
      sightings: 'item_id observed_at',
      daily: 'item_id source key day name price price_currency in_stock id suspect',
      problems: 'raw_file raw_line field reason text',
      products: 'url sku name price_cents currency in_stock content_hash first_seen last_seen',
      price_history: 'url price_cents currency in_stock observed_at',
      listings: 'source external_id title price_eur url scraped_date',
    });
  });
});

describe('the tables', () => {
  test('items holds the latest values', async () => {
    const [kettle, mug, sticker] = await open().analytics.rows('shop', 'SELECT * FROM items');
    expect(kettle).toEqual({
      item_id: expect.stringMatching(/^[0-9a-f]{16}$/),
      id: 'kettle',
      source: 'a.example',
      key: 'kettle',
      name: 'Kettle II',
      url: 'https://a.example/kettle',
      price: '19.9950',
      price_currency: 'EUR',
      in_stock: false,
      rank: 1.5,
      content_hash: expect.stringMatching(/^[0-9a-f]{64}$/),
      first_seen: '2026-03-01T08:00:00.000Z',
      last_seen: '2026-03-04T08:00:00.000Z',
      status: 'live',
      days_listed: 3,
      price_change_pct: -13.03,
    });
    expect(mug).toMatchObject({ name: '머그 ☕', url: null, price: '999.0000', rank: null });
    expect(sticker).toMatchObject({ price: '0.0000', price_currency: null, in_stock: null });
  });

  test('history, sightings and problems hold every row', async () => {
    const { cells } = open();
    expect(
      await cells(
        `SELECT price, valid_to, suspect, raw_file, raw_line FROM history WHERE key = 'mug' ORDER BY 1`,
      ),
    ).toEqual([
      ['9.9900', '2026-03-02T09:00:00.000Z', false, '1.jsonl', 2],
      ['999.0000', null, true, '2.jsonl', 3],
    ]);
    expect(
      await cells('SELECT key, count(*) FROM sightings JOIN items USING (item_id) GROUP BY 1 ORDER BY 1'),
    ).toEqual([
      ['kettle', 4],
      ['mug', 3],
      ['sticker', 1],
    ]);
    expect(await cells('FROM problems')).toEqual([['2.jsonl', 6, null, 'Not valid JSON', '{"na']]);
  });

  test('daily has the values of the history row in force', async () => {
    expect(await open().cells('SELECT key, day, price, suspect FROM daily ORDER BY ALL')).toEqual([
      ['kettle', '2026-03-01', '24.9900', false],
      ['kettle', '2026-03-02', '19.9950', false],
      ['kettle', '2026-03-04', '19.9950', false],
      ['mug', '2026-03-01', '9.9900', false],
      ['mug', '2026-03-02', '999.0000', true],
      ['sticker', '2026-03-02', '0.0000', false],
    ]);
  });

  test('a field may have any name', async () => {
    const { cells } = open(await odd());
    const values = [
      'it’s',
      0.1,
      '{"a":1}',
      '-99999999999999.9999',
      'KRW',
      '1999-12-31T23:59:59.999Z',
      true,
      'https://a.example/',
    ];
    expect((await cells('FROM items'))[0].slice(3, 11)).toEqual(values);
    expect((await cells('FROM daily'))[0].slice(4, 11)).toEqual(values.toSpliced(5, 1));
  });
});

test('a collection may have more fields than SQLite has columns', async () => {
  const fields = Array.from({ length: 1200 }, (_, index) => field(`m${index}`, 'money'));
  const store = await shopWith(
    [...fields, field('price', 'money')],
    [...fields.map((_, index) => index), '7 EUR'],
  );
  expect(await open(store).cells('SELECT m1199, price, price_currency FROM history')).toEqual([
    ['1199.0000', '7.0000', 'EUR'],
  ]);
  expect((await store.listItems('shop', { sort: 'm1199' }, 0, 1)).total).toBe(1);
});

describe('the price views', () => {
  test('round to cents, hide suspect prices and make up a missing URL', async () => {
    expect(await open().cells('SELECT url, sku, price_cents, currency FROM products')).toEqual([
      ['https://a.example/kettle', null, 2000, 'EUR'],
      ['a.example/mug', null, null, 'USD'],
      ['https://b.example/sticker', null, 0, null],
    ]);
  });

  test('join on the URL', async () => {
    const sql = `SELECT name, list(h.price_cents ORDER BY observed_at)
      FROM products JOIN price_history h USING (url) GROUP BY 1 ORDER BY 1`;
    expect(await open().cells(sql)).toEqual([
      ['=1+1', [0]],
      ['Kettle II', [2499, 2299, 2000]],
      ['머그 ☕', [999, null]],
    ]);
  });

  test('list the title of the day, and only sound prices in euros', async () => {
    const sql = `SELECT external_id, title, price_eur FROM listings ORDER BY 1, scraped_date LIMIT 4`;
    expect(await open().cells(sql)).toEqual([
      ['kettle', 'Kettle', '24.9900'],
      ['kettle', 'Kettle II', '19.9950'],
      ['kettle', 'Kettle II', '19.9950'],
      ['mug', '머그 ☕', null],
    ]);
  });

  test('take the greatest price', async () => {
    const { cells } = open(await shopWith([field('price', 'money')], ['99999999999999.9999 IDR']));
    expect(await cells('SELECT max(price_cents) FROM products')).toEqual([['10000000000000000']]);
  });
});

describe('the copy', () => {
  const addLamp = (store) =>
    store.importFiles('shop', [jsonl([{ id: 'lamp', at: '2026-03-05', title: 'Lamp' }])], {
      recipe: { name: 'lamps', key: ['id'], time: 'at', fields: { id: { from: 'id', type: 'text' } } },
      accept: true,
    });

  test('loads only the tables that a query names, once', async () => {
    const { source, cells } = open();
    await cells('SELECT 1 AS history_rows');
    expect(source.reads).toEqual([]);
    await cells('FROM Products');
    await cells('FROM "items"');
    expect(source.reads).toEqual(['items', 'absences']);
    await cells(`SELECT in_currency(1, 'USD', 'EUR', today())`);
    expect(source.reads).toEqual(['items', 'absences', 'rates']);
    expect(await cells(`SELECT count(*) FROM query_table('prob' || 'lems')`)).toEqual([[1]]);
  });

  test('follows a change of the columns', async () => {
    const store = await shopWith([field('price', 'money')], [5]);
    const { cells } = open(store);
    await cells('FROM products');
    const fields = { id: { from: 'id', type: 'text' }, cost: { from: 'f0', type: 'number' } };
    await store.setRecipe('shop', { name: 'shop', key: ['id'], time: 'at', fields });
    expect(await cells('SELECT cost FROM items')).toEqual([[5]]);
    await expect(cells('FROM products')).rejects.toThrow('Table with name products does not exist');
  });

  test('never mixes two revisions', async () => {
    const store = await shop();
    const { source, cells } = open(store);
    source.beforeChunk = async (table) => {
      if (table !== 'history') return;
      source.beforeChunk = async () => {};
      await addLamp(store);
    };
    const sql = 'SELECT (SELECT count(*) FROM items), (SELECT count(DISTINCT item_id) FROM history)';
    expect(await cells(sql)).toEqual([[4, 4]]);
  });

  test('keeps nothing of a load that failed', async () => {
    const { source, cells } = open();
    source.beforeChunk = async (table) => {
      if (table === 'history') throw new Error('The disk is gone.');
    };
    await expect(cells('FROM daily')).rejects.toThrow('The disk is gone.');
    source.beforeChunk = async () => {};
    expect(await cells('SELECT count(*) FROM daily')).toEqual([[6]]);
  });

  test('serves an empty collection', async () => {
    const fields = { id: { from: 'id', type: 'text' }, price: { from: 'price', type: 'money' } };
    const store = await storeOf({}, { name: 'shop', key: ['id'], fields });
    const { cells } = open(store);
    for (const { name } of await schemaOf(store)) expect(await cells(`FROM ${name}`)).toEqual([]);
  });

  test('keeps overlapping calls on two collections apart', async () => {
    const { analytics } = open(await shopWith([field('name', 'text')], ['Cook'], 'jobs', await shop()));
    const names = ['shop', 'jobs', 'shop'].map((id) =>
      analytics.rows(id, 'SELECT min(name) AS name FROM daily'),
    );
    expect((await Promise.all(names)).flat()).toEqual([{ name: '=1+1' }, { name: 'Cook' }, { name: '=1+1' }]);
  });

  test('answers while other work holds the queue', async () => {
    const { store, parts, add, id } = await openShop();
    await add(jsonl(pricesOf([5, 6])));
    let release = () => {};
    const work = parts.jobs.between(
      () =>
        new Promise((resolve) => {
          release = resolve;
        }),
    );
    expect(await new Analytics(engines, store).rows(await id(), 'SELECT count(*) AS n FROM history')).toEqual(
      [{ n: 2 }],
    );
    release();
    await work;
  });
});
