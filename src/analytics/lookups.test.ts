import { expect, test } from 'vitest';
import { checkedLookupName } from '../core/lookups/names.ts';
import { Analytics } from './analytics.ts';
import { nodeEngines } from './testing/node-engines.ts';
import { shop } from './testing/shop.ts';

const store = await shop();
const engines = await nodeEngines();
const analytics = new Analytics(engines, store);
const keep = (text) => store.setLookup({ id: 'shop' }, 'costs', new File([text], 'costs.csv'));
const rows = (sql) => analytics.rows('shop', sql);

test('a table is in SQL by its name, with exact amounts, until it is replaced, renamed or deleted', async () => {
  await keep('id;Cost "net";shelf;stock;since\nkettle;0,1 €;007;3;2024-03-01\nmug;-1,2 €;012;;2024-03-02\n');
  expect((await rows('DESCRIBE costs')).map((row) => `${row.column_name} ${row.column_type}`)).toEqual([
    'id VARCHAR',
    'Cost "net" DECIMAL(18,4)',
    'Cost "net"_currency VARCHAR',
    'shelf VARCHAR',
    'stock BIGINT',
    'since TIMESTAMP',
  ]);
  expect(
    await rows(
      'SELECT sum("Cost ""net""")::VARCHAR AS sum, min(shelf) AS shelf, sum(stock)::INT AS stock FROM items JOIN Costs USING (id)',
    ),
  ).toEqual([{ sum: '-1.1000', shelf: '007', stock: 3 }]);

  const { cacheKey } = await store.viewCollection('shop');
  await keep('id,note\nkettle,new\nmug,old\n');
  expect((await store.viewCollection('shop')).cacheKey).not.toBe(cacheKey);
  expect(await rows('FROM costs LIMIT 1')).toEqual([{ id: 'kettle', note: 'new' }]);
  await store.renameLookup('shop', 'costs', 'заметки');
  await expect(rows('FROM costs')).rejects.toThrow('costs');
  expect(await rows('FROM заметки')).toHaveLength(2);
  await store.deleteLookup('shop', 'заметки');
  await expect(rows('FROM заметки')).rejects.toThrow('заметки');
});

test('links follow each decision, and a table that had the name first keeps it', async () => {
  const ids = (await rows('SELECT item_id FROM items ORDER BY 1 LIMIT 2')).map(({ item_id }) => item_id);
  expect(await rows('FROM links')).toEqual([]);
  await store.matching('decideMatches', ['shop', [ids], 'same']);
  const links = ids.map((item_id) => ({ item_id, product_id: ids[0] }));
  expect(await rows('FROM links')).toEqual(links);

  await keep('id,note\nkettle,mine\nmug,mine\n');
  const [lookup] = await store.listLookups('shop');
  const source = {
    ...store,
    listLookups: async () => [{ ...lookup, name: 'links' }],
    readLookup: () => store.readLookup('shop', lookup),
  };
  const older = new Analytics(engines, source);
  expect(await older.rows('shop', 'FROM links LIMIT 1')).toEqual([{ id: 'kettle', note: 'mine' }]);
  expect(await older.rows('shop', 'FROM larder.links')).toEqual(links);
});

test('no table can have a name that DuckDB would not take', async () => {
  const words = await rows(
    `SELECT keyword_name AS name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')`,
  );
  const isAllowed = ({ name }) => {
    try {
      return checkedLookupName(name);
    } catch {
      return false;
    }
  };
  expect(words.length).toBeGreaterThan(50);
  expect(words.filter(isAllowed)).toEqual([]);
});
