import { describe, expect } from 'vitest';
import { day, jsonl } from '../../store/testing/harness.ts';
import { RECIPE, test, withFields } from './testing/machines.ts';

/** One day's file of one shop, from its prices by SKU. */
const scrape = (number, prices, shop = 'a') =>
  jsonl(
    Object.entries(prices).map(([sku, price]) => ({ shop, sku, price, stock: true, at: day(number) })),
    `${shop}-${number}.jsonl`,
  );
const at = (number) => new Date(day(number));

describe('a push', () => {
  test('gives the store’s rows, with real types', async ({ machine, database }) => {
    const recipe = withFields({ name: { from: 'name', type: 'text' }, due: { from: 'due', type: 'time' } });
    const kettle = { shop: 'a', sku: '007', name: 'Kettle', due: '2024-03-01T10:20:30.456+01:00' };
    const records = [
      { ...kettle, price: '$20', stock: 'In stock', rank: 1, at: day(1) },
      { ...kettle, price: 15.005, stock: 'Sold out', rank: 0.1 + 0.2, at: day(2) },
    ];
    const one = await machine().add(jsonl(records), recipe);
    expect((await one.push()).text).toBe('shop: wrote 1 item and 2 history rows.');

    const { columns } = await one.open((store, { id }) => store.readTable(id, 'items'));
    const [itemId, contentHash] = [16, 64].map((length) =>
      columns.flat().find((cell) => cell?.length === length),
    );
    const due = new Date(kettle.due);
    const same = { collection: 'shop', item_id: itemId, source: 'a', key: '007', sku: '007' };
    const fields = { ...same, name: 'Kettle', due, price_currency: 'USD', suspect: false };
    const [before, after] = [
      { ...fields, price: '20.0000', in_stock: true },
      { ...fields, price: '15.0050', in_stock: false },
    ];
    const seen = { content_hash: contentHash, first_seen: at(1), last_seen: at(2) };
    const figures = {
      status: 'live',
      days_listed: 2,
      price_change_pct: -24.98,
    };
    expect(await database.query('TABLE items')).toEqual([{ ...after, ...seen, ...figures, rank: 0.1 + 0.2 }]);
    expect(await database.query('TABLE history ORDER BY observed_at')).toEqual([
      { ...before, observed_at: at(1), valid_to: at(2), raw_file: 'dump.jsonl', raw_line: 1 },
      { ...after, observed_at: at(2), valid_to: null, raw_file: 'dump.jsonl', raw_line: 2 },
    ]);
    const types = 'pg_typeof(price), pg_typeof(in_stock), pg_typeof(due), pg_typeof(last_seen)';
    expect(await database.query(`SELECT concat_ws(', ', ${types}) AS types FROM items`)).toEqual([
      { types: 'numeric, boolean, timestamp with time zone, timestamp with time zone' },
    ]);
    expect(await database.query('TABLE products')).toEqual([
      {
        url: 'a/007',
        sku: '007',
        name: 'Kettle',
        price_cents: '1501',
        currency: 'USD',
        in_stock: false,
        ...seen,
      },
    ]);
  });

  test('has a suspect price as null in the views', async ({ machine, database }) => {
    const files = [10, 10, 1000].map((price, index) => scrape(index + 1, { A: price }));
    await (await machine().add(files)).push();
    const offer = { url: 'a/A', currency: 'USD', in_stock: true };
    expect(await database.query('TABLE price_history ORDER BY observed_at')).toEqual([
      { ...offer, price_cents: '1000', observed_at: at(1) },
      { ...offer, price_cents: null, observed_at: at(3) },
    ]);
    expect(await database.query('SELECT price_cents FROM products')).toEqual([{ price_cents: null }]);
  });

  test('keeps the views on the shelf price, whichever field is followed', async ({ machine, database }) => {
    const records = [
      [10, 5],
      [10, 500],
      [1000, 5],
    ].map(([price, fee], index) => ({ shop: 'a', sku: 'A', price, fee, at: day(index + 1) }));
    const one = await machine().add(
      jsonl(records),
      withFields({ shelf_suspect: { from: 'fee', type: 'money' } }),
    );
    for (const [field, suspects] of [
      ['shelf_suspect', [false, true, false]],
      [null, [false, false, false]],
      ['price', [false, false, true]],
    ]) {
      await one.open((store, { id }) => store.followField(id, field));
      await one.push();
      const column = async (sql) => (await database.query(sql)).flatMap(Object.values);
      expect(await column('SELECT suspect FROM history ORDER BY observed_at')).toEqual(suspects);
      expect(await column('SELECT price_cents FROM price_history ORDER BY observed_at')).toEqual([
        '1000',
        '1000',
        null,
      ]);
      expect(await column('SELECT price_cents FROM products')).toEqual([null]);
    }
  });

  test('writes only the rows that have changed', async ({ machine, database }) => {
    const one = await machine().add(scrape(1, { A: 10, B: 20 }), { ...RECIPE, partial: true });
    await one.push();
    const before = await database.versions();
    expect((await one.push()).text).toBe('shop: nothing to change.');
    expect(await database.versions()).toEqual(before);

    await one.add(scrape(2, { A: 11 }), { ...RECIPE, partial: true });
    expect((await one.push()).text).toBe('shop: wrote 1 item and 2 history rows.');
    const after = await database.versions();
    const untouched = before.filter((row) => after.includes(row));
    expect(untouched.map((row) => row.split(' ')[0])).toEqual(['items', 'history']);
    expect(await database.history()).toEqual(['a A 1 $10 until 2', 'a A 2 $11', 'a B 1 $20']);
  });

  test('brings the corrections of a removed file, a replay and a new name', async ({ machine, database }) => {
    const one = await machine().add([scrape(1, { A: 1000 }), scrape(2, { A: 1100, B: 500 })]);
    await one.push();
    await one.remove('a-2.jsonl');
    await one.push();
    expect(await database.history()).toEqual(['a A 1 $1000']);

    const fields = { price: { ...RECIPE.fields.price, scale: 2 }, rank: { from: 'shop', type: 'text' } };
    await one.replay({ ...withFields(fields), source: { constant: 'b' } });
    await one.push();
    expect(await database.items()).toEqual(['b A 10']);
    expect(await database.history()).toEqual(['b A 1 $10']);

    await one.open((store, { id }) => store.renameCollection(id, 'store'));
    await one.push();
    expect(await database.query('SELECT collection, rank FROM items')).toEqual([
      { collection: 'store', rank: 'a' },
    ]);
  });

  test('keeps awkward text and names as they are', async ({ machine, database }) => {
    const long = 'é'.repeat(40);
    const names = [
      'a "b"; c',
      "it's $1",
      'xmin',
      'collection',
      'collection_field',
      'a\0b',
      `${long}1`,
      `${long}2`,
    ];
    const recipe = withFields({
      ...Object.fromEntries(names.map((name) => [name, { from: 'note', type: 'text' }])),
      more: { from: 'more', type: 'json' },
    });
    recipe.source = { constant: 'a\0\\b' };
    const [note, more] = ['\\N \\. \\t "x" \'y\' 🫙', { text: 'a\tb\nc\0' }];
    const record = { sku: '\\N', note, more, at: day(1) };
    const one = await machine().add(jsonl([record], 'a\tb\r\n.jsonl'), recipe, 'it\'s "mine"');
    await one.push('--schema', 'My "schema"');

    const [row] = await database.query('TABLE "My ""schema""".history');
    expect(Object.values(row).filter((value) => value === note)).toHaveLength(names.length);
    expect(row).toMatchObject({ 'a "b"; c': note, xmin_field: note, raw_file: 'a\tb\r\n.jsonl' });
    expect(row).toMatchObject({ collection: 'it\'s "mine"', source: 'a\ufffd\\b', key: '\\N' });
    expect(JSON.parse(row.more)).toEqual(more);
    expect((await one.push('--schema', 'My "schema"')).text).toContain('nothing to change.');
  });

  test('that is cut off changes nothing, and can be made again', async ({ machine, database }) => {
    const one = await machine().add(scrape(1, { A: 10 }));
    await one.push();
    await one.add(scrape(2, { A: 11, B: 20 }));
    // It is stopped at its last write, when items and older history rows have been written already.
    await database.query(`
      CREATE FUNCTION cut_off() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END';
      CREATE TRIGGER cut_off BEFORE INSERT ON history FOR EACH ROW EXECUTE FUNCTION cut_off()`);
    await expect(one.push()).rejects.toThrow(/shop was not pushed.*terminating connection/);
    expect([await database.items(), await database.history()]).toEqual([['a A 10'], ['a A 1 $10']]);

    await database.query('DROP TRIGGER cut_off ON history');
    await one.push();
    expect(await database.history()).toEqual(['a A 1 $10 until 2', 'a A 2 $11', 'a B 2 $20']);
  });

  test('leaves alone a table that is not Larder’s', async ({ machine, database }) => {
    await database.query('CREATE TABLE products AS SELECT 1 AS id');
    const one = await machine().add(scrape(1, { A: 10 }));
    await expect(one.push()).rejects.toThrow('"products" that is not Larder\'s');
    await one.push('--schema', 'scraped');
    expect(await database.query('TABLE products')).toEqual([{ id: 1 }]);
  });

  test('names the cause of a failure, and never the password', async ({ machine, database }) => {
    const one = await machine().add(scrape(1, { A: 10 }));
    const { host } = new URL(database.url);
    for (const [options, cause] of [
      [['--to', `postgres://larder:secret@${host}/missing`], '"missing" does not exist'],
      [['--to', `postgres://stranger:secret@${host}/postgres`], '"stranger" does not exist'],
      [['--to', `postgres://${host}/secret@${host}/postgres`], 'percent-encode'],
      [['--to', `postgres://larder:secret#1@${host}/postgres`], 'percent-encode'],
      [['--to', `mysql://larder:secret@${host}`], 'starts with postgres://'],
      [[`postgres://larder:secret@${host}`], 'did not expect'],
    ]) {
      const { message } = await one.push(...options).catch((error) => error);
      expect(message).toContain(cause);
      expect(message).not.toContain('secret');
    }
  });
});

describe('several machines', () => {
  test('push their own sources at once, to an empty database', async ({ machine, database }) => {
    const shops = ['a', 'b', 'c', 'd'];
    const add = (one, shop, number) =>
      one.add(
        scrape(number, { A: 10 + number }, shop),
        withFields({ [`only_${shop}`]: { from: 'sku', type: 'text' } }),
      );
    const machines = shops.map(() => machine());
    for (const number of [1, 2]) {
      for (const [index, one] of machines.entries()) await add(one, shops[index], number);
      await Promise.all(machines.map((one) => one.push()));
    }
    expect(await database.history()).toEqual(
      shops.flatMap((shop) => [`${shop} A 1 $11 until 2`, `${shop} A 2 $12`]),
    );
    const filled = 'SELECT num_nonnulls(only_a, only_b, only_c, only_d) AS count FROM items';
    expect(await database.query(filled)).toEqual(shops.map(() => ({ count: 1 })));
  });

  test('an older copy undoes neither new data, a removal nor a replay', async ({ machine, database }) => {
    const one = await machine().add(scrape(1, { A: 10 }));
    const older = [];
    for (const change of [
      () => one.add(scrape(2, { A: 11, B: 20 })),
      () => one.remove('a-2.jsonl'),
      () => one.replay({ ...RECIPE, key: ['sku', 'in_stock'] }),
      () => one.replay({ ...RECIPE, source: { constant: 'b' } }),
    ]) {
      older.push(await one.copy());
      await change();
      await one.push();
      const before = await database.history();
      for (const copy of older) await copy.push();
      expect(await database.history()).toEqual(before);
    }
    expect((await older[0].push()).text).toBe('shop: nothing to change. The database has a newer copy of a.');
  });

  test('copies of one larder each correct their own source', async ({ machine, database }) => {
    const first = await machine().add([scrape(1, { A: 10 }), scrape(1, { A: 20 }, 'b')]);
    const second = await first.copy();
    await first.add(scrape(2, { A: 11, B: 5 }));
    await second.add(scrape(2, { A: 21, B: 5 }, 'b'));
    for (const one of [first, second, first]) await one.push();
    expect(await database.items()).toEqual(['a A 11', 'a B 5', 'b A 21', 'b B 5']);

    await first.remove('a-2.jsonl');
    await first.push();
    await second.remove('b-2.jsonl');
    for (const one of [second, first]) await one.push();
    expect(await database.history()).toEqual(['a A 1 $10', 'b A 1 $20']);
  });

  test('strangers that feed one source give the same rows in either order', async ({ machine, database }) => {
    const early = await machine().add([scrape(1, { A: 10, B: 20 }), scrape(2, { A: 11, B: 20 })]);
    const late = await machine().add(scrape(3, { A: 12, C: 30 }));
    for (const order of [
      [early, late, early],
      [late, early, late],
    ]) {
      await database.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
      for (const one of order) await one.push();
      expect(await database.items()).toEqual(['a A 12', 'a B 20', 'a C 30']);
      expect(await database.history()).toEqual([
        ...['a A 1 $10 until 2', 'a A 2 $11 until 3', 'a A 3 $12'],
        ...['a B 1 $20', 'a C 3 $30'],
      ]);
      expect(await database.query("SELECT first_seen FROM items WHERE key = 'A'")).toEqual([
        { first_seen: at(1) },
      ]);
    }
  });

  test('one cannot change the type of a column that another has filled', async ({ machine, database }) => {
    const size = (type) => withFields({ size: { from: 'price', type } });
    await (await machine().add(scrape(1, { A: 10 }), size('number'))).push();
    const other = await machine().add(scrape(1, { A: 20 }, 'b'), size('text'));
    await expect(other.push()).rejects.toThrow('"size" is text here, and double precision in rows');
    expect(await database.query('SELECT size FROM items')).toEqual([{ size: 10 }]);
  });
});
