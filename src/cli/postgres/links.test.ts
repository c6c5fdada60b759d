import { expect } from 'vitest';
import { MATCHING_RECIPE, matchingIn, pair, scrapeOf } from '../../store/testing/two-shops.ts';
import { test } from './testing/machines.ts';

const HOSE = { name: 'Hose', gtin: '96385074' };

const decide = (machine, ...args) =>
  machine.open((store, { id }) => matchingIn(store, id).call('decideMatches', ...args));

async function productsIn(database, table = 'links') {
  const rows = await database.query(`SELECT string_agg(key, ' ' ORDER BY key) AS keys
    FROM ${table} LEFT JOIN items USING (collection, item_id) GROUP BY collection, product_id ORDER BY 1`);
  return rows.map(({ keys }) => keys);
}

test('links are those of all machines, and an older copy brings back none that was undone', async ({
  machine,
  database,
}) => {
  const one = await machine().add(
    scrapeOf({ a1: 'A', a2: 'B', a3: HOSE, b1: 'A', b2: 'B' }),
    MATCHING_RECIPE,
  );
  const linked = await decide(one, [pair('a1', 'b1')], 'same');
  const other = await one.copy();
  await decide(other, [pair('a2', 'b2')], 'same');
  const apart = await machine().add(scrapeOf({ c3: HOSE }), MATCHING_RECIPE);
  for (const copy of [other, apart, one]) await copy.push();
  expect(await productsIn(database)).toEqual(['a1 b1', 'a2 b2', 'a3 c3']);

  await one.open((store, { id }) => matchingIn(store, id).undo(linked));
  await decide(one, [pair('a3', 'c3')], 'different');
  expect((await one.push()).text).toContain('deleted 4 rows');
  const versions = await database.versions();
  await other.push();
  expect(await productsIn(database)).toEqual(['a2 b2']);
  expect(await database.versions()).toEqual(versions);
});

test('a GTIN in doubt joins nothing, and a passing price parts nothing', async ({ machine, database }) => {
  const items = { a3: HOSE, b3: { ...HOSE, name: 'Tuyau' }, c3: { ...HOSE, name: 'Spaghetti', price: 2 } };
  const one = await machine().add(
    [scrapeOf(items), scrapeOf({ ...items, b3: { ...items.b3, price: 900 } }, 2)],
    MATCHING_RECIPE,
  );
  await one.push();
  expect(await productsIn(database)).toEqual(['a3 b3']);
});

test('a machine takes back only the rejections that it has seen', async ({ machine, database }) => {
  const one = await machine().add(scrapeOf({ a1: 'A', b1: 'A' }), MATCHING_RECIPE);
  const [other, pairs] = [await one.copy(), [pair('a1', 'b1')]];
  await decide(other, pairs, 'other-pack');
  await decide(other, pairs, 'same', pairs);
  await other.push();
  expect(await productsIn(database)).toEqual(['a1 b1']);
  await decide(one, pairs, 'different');
  await one.push();
  expect(await productsIn(database)).toEqual([]);
});

test('links follow a new name, and leave alone a table of someone else’s', async ({ machine, database }) => {
  await database.query(`CREATE TABLE links AS SELECT 'mine' AS url`);
  const one = await machine().add(scrapeOf({ a3: HOSE, b3: HOSE }), MATCHING_RECIPE);
  await one.push();
  await one.open((store, { id }) => store.renameCollection(id, 'garden'));
  await one.push();
  expect(await productsIn(database, 'larder_links')).toEqual(['a3 b3']);
  expect(await database.query('SELECT * FROM links')).toEqual([{ url: 'mine' }]);
});
