import initSqlite from '@sqlite.org/sqlite-wasm';
import { describe, expect, test } from 'vitest';
import { memoryDatabases } from '../../platform/wasm-databases.ts';
import { amountOf, openShop } from '../../testing/harness.ts';
import { readSqlite } from './sqlite-file.ts';

const sqlite = await initSqlite();

function databaseFile(sql) {
  const database = new sqlite.oo1.DB(':memory:');
  database.exec(sql);
  return new File([sqlite.capi.sqlite3_js_db_export(database)], 'scraped.db');
}

async function historyOf(file, options) {
  const shop = await openShop();
  await shop.addUnaided(file, options);
  const { history, items } = await shop.tables();
  return {
    shop,
    items,
    rows: history.map(({ name, price, observedAt }) => [
      name,
      amountOf(price),
      new Date(observedAt).toISOString().slice(0, 10),
    ]),
  };
}

const TUTORIAL = `
  CREATE TABLE runs (id INTEGER PRIMARY KEY, note TEXT);
  INSERT INTO runs VALUES (1, 'nightly');
  CREATE TABLE products (url TEXT PRIMARY KEY, sku TEXT, name TEXT, price_cents INTEGER, currency TEXT,
    in_stock INTEGER, content_hash TEXT, first_seen TEXT, last_seen TEXT);
  CREATE TABLE price_history (id INTEGER PRIMARY KEY, url TEXT, price_cents INTEGER, currency TEXT,
    in_stock INTEGER, observed_at TEXT);
  INSERT INTO products VALUES
    ('https://shop.example/a', 'A-1', 'Kettle', 1999, 'EUR', 1, 'ab', '2024-01-01 08:00:00', '2024-03-01 08:00:00'),
    ('https://shop.example/b', 'B-1', 'Toaster', 4500, 'EUR', 0, 'cd', '2024-02-01 08:00:00', '2024-03-01 08:00:00');
  INSERT INTO price_history VALUES
    (1, 'https://shop.example/a', 2499, 'EUR', 1, '2024-01-01 08:00:00'),
    (2, 'https://shop.example/a', 1999, 'EUR', 1, '2024-02-10 08:00:00');`;

test('a products table brings its price_history, with its dates and in whole units', async () => {
  const { rows, items, shop } = await historyOf(databaseFile(TUTORIAL));
  expect(rows).toEqual([
    ['Kettle', 24.99, '2024-01-01'],
    ['Kettle', 19.99, '2024-02-10'],
    ['Toaster', 45, '2024-03-01'],
  ]);
  expect(items[0]).toMatchObject({
    source: 'shop.example',
    price: '199900 EUR',
    in_stock: true,
    lastSeen: Date.UTC(2024, 2, 1, 8),
  });
  const [{ id }] = await shop.store.listImports(await shop.id());
  expect(JSON.parse(await shop.store.rawLine(await shop.id(), id, 2))).toMatchObject({
    sku: 'A-1',
    price_cents: 1999,
  });
});

test('a history that points at a row id, beside a current price with no time', async () => {
  const { rows } = await historyOf(
    databaseFile(`
      CREATE TABLE products (id INTEGER PRIMARY KEY, title TEXT, url TEXT, current_price REAL);
      CREATE TABLE price_history (id INTEGER PRIMARY KEY, product_id INTEGER, price REAL, checked_at TEXT);
      INSERT INTO products VALUES (7, 'Kettle', 'https://shop.example/a', 19.5);
      INSERT INTO price_history VALUES (1, 7, 21, '2024-01-01'), (2, 7, 19.5, '2024-01-09');`),
  );
  expect(rows).toEqual([
    ['Kettle', 21, '2024-01-01'],
    ['Kettle', 19.5, '2024-01-09'],
  ]);
});

test('another table can be picked, and a missing one is named', async () => {
  const shop = await openShop();
  const file = databaseFile(TUTORIAL);
  expect(await shop.addUnaided(file, { table: 'price_history' })).toMatchObject({
    read: 2,
    new: 1,
    changed: 1,
  });
  await expect(shop.addUnaided(file, { table: 'offers' })).rejects.toThrow('no table "offers"');
});

test('a cut-off database is refused as one', async () => {
  const cut = new File([databaseFile(TUTORIAL).slice(0, 4096)], 'scraped.db');
  await expect((await openShop()).addUnaided(cut)).rejects.toThrow(
    /scraped\.db was not imported.*incomplete SQLite/,
  );
});

describe('a table that is only called price', () => {
  const file = databaseFile(`
    CREATE TABLE product (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE price (id INTEGER PRIMARY KEY, product_id REFERENCES product, price_cents INTEGER, checked_at TEXT);
    INSERT INTO product VALUES (1, 'Kettle');
    INSERT INTO price VALUES (1, 1, 2499, '2024-01-01'), (2, 1, 1999, '2024-02-10');`);

  test('is the history of its products', async () => {
    expect((await historyOf(file)).rows).toEqual([
      ['Kettle', 24.99, '2024-01-01'],
      ['Kettle', 19.99, '2024-02-10'],
    ]);
  });

  test('stays out of an import that data format 1 made', async () => {
    const entries = [];
    for await (const batch of readSqlite(await memoryDatabases(), file, 'product', undefined))
      entries.push(...batch);
    expect(entries).toEqual([{ line: 1, record: { id: 1, name: 'Kettle' } }]);
  });
});

test.each(['price_alerts', 'competitor_prices', 'price_alert_history', 'price_tiers'])(
  '%s is not the history of the products',
  async (name) => {
    const file = databaseFile(`
      CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, price REAL, scraped_at TEXT);
      CREATE TABLE ${name} (id INTEGER PRIMARY KEY, product_id INTEGER, price REAL, created_at TEXT);
      INSERT INTO products VALUES (1, 'Kettle', 24.99, '2024-03-01');
      INSERT INTO ${name} VALUES (1, 1, 15, '2024-04-01');`);
    expect((await historyOf(file)).rows).toEqual([['Kettle', 24.99, '2024-03-01']]);
  },
);
