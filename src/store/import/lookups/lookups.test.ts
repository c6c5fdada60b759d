import { expect, test } from 'vitest';
import { deletedIn } from '../../../core/journal/deletions.ts';
import { looksLikeLookup } from '../../../core/lookups/recognise.ts';
import { tasks } from '../../api/tasks.ts';
import { clock, exchange } from '../../backup/testing/devices.ts';
import { amountOf, day, jsonl, openShop, SHOP_RECIPE } from '../../testing/harness.ts';
import { Watcher } from '../watch/watcher.ts';

const margin = { formula: `price - lookup('costs', sku, 'cost')`, type: 'money' };
const RECIPE = { ...SHOP_RECIPE, fields: { ...SHOP_RECIPE.fields, margin } };
const SCRAPE = [1, 2].flatMap((number) =>
  ['A', 'B'].map((sku) => ({ sku, price: 10 + number, at: day(number) })),
);

const file = (text, name = 'costs.csv') => new File([text], name);
const costs = (cost, name?) => file(`sku,cost\nA,${cost}\nZ,9\n`, name);

async function withCalls(opening) {
  const shop = await opening;
  return {
    ...shop,
    keep: (table, name = 'costs', options = {}) =>
      shop.store.setLookup({ name: 'shop' }, name, table, options),
    margins: async () =>
      (await shop.tables()).history.flatMap((row) => (row.key === 'A' ? amountOf(row.margin) : [])),
    names: async () => (await shop.store.listLookups(await shop.id())).map(({ name }) => name),
    rawFiles: async () => (await shop.parts.rawLog.paths()).size,
  };
}

async function openWithCosts(recipe = RECIPE, options = {}) {
  const shop = await withCalls(openShop(options));
  await shop.keep(costs(4));
  await shop.add(jsonl(SCRAPE), recipe);
  return shop;
}

async function copyOf(shop) {
  const copy = await withCalls(openShop());
  await copy.store.restore(await shop.store.backup());
  return copy;
}

test('a replaced table holds for all of history, as its forecast says', async () => {
  const shop = await openWithCosts();
  expect(await shop.margins()).toEqual([7, 8]);
  const { changes } = await shop.store.forecastLookup(await shop.id(), 'costs', costs(5.5), {});
  expect(changes).toMatchObject([
    { field: 'margin', records: 2, examples: [{ before: '7 USD', after: '5.5 USD' }, {}] },
  ]);
  expect([await shop.margins(), await shop.rawFiles()]).toEqual([[7, 8], 2]);

  expect(await shop.keep(costs(5.5))).toMatchObject({ outcome: 'replaced', rowCount: 2 });
  expect([await shop.margins(), await shop.rawFiles()]).toEqual([[5.5, 6.5], 2]);
  expect(await (await copyOf(shop)).tables()).toEqual(await shop.tables());
  const preview = await shop.store.previewRecipe(RECIPE, {
    collectionId: await shop.id(),
    recipeId: (await shop.store.viewCollection(await shop.id())).recipes[0].id,
  });
  expect(preview.rows[0].values.at(-1)).toBe('55000 USD');
});

test('a table that no formula uses replays nothing, and nor do the same bytes', async () => {
  const shop = await openWithCosts();
  const revision = async () => (await shop.store.viewCollection(await shop.id())).revision;
  const before = await revision();
  await shop.keep(costs(1), 'other');
  expect(await shop.store.forecastLookup(await shop.id(), 'other', costs(2), {})).toBeNull();
  await shop.keep(costs(2), 'other');
  await shop.store.deleteLookup(await shop.id(), 'other');
  expect(await shop.keep(costs(4, 'copy.csv'))).toMatchObject({ outcome: 'unchanged' });
  expect(await revision()).toBe(before);
});

test('the threads that read a large file have the tables too', async () => {
  let blocks = 0;
  const read = async (task, block) => ++blocks && tasks.readBlock(structuredClone(task), block);
  const shop = await openWithCosts(RECIPE, { blockReaders: { threads: 1, blockSize: 32, read } });
  expect([await shop.margins(), blocks > 0]).toEqual([[7, 8], true]);
});

test('a required lookup leaves out only the records that the table lacks', async () => {
  const shop = await openWithCosts({
    ...RECIPE,
    fields: { ...RECIPE.fields, margin: { ...margin, required: true } },
  });
  expect((await shop.rows('items')).map(({ key }) => key)).toEqual(['A']);
});

test('a cancelled replacement leaves the old table, and a crash after the journal leaves the new', async () => {
  let cancel = (_) => {};
  const onEvent = ({ jobs }) => jobs?.forEach(cancel);
  const shop = await openWithCosts(RECIPE, { onEvent });
  cancel = ({ id, step }) => step?.startsWith('Reading') && shop.store.cancelJob(id);
  await expect(shop.keep(costs(5))).rejects.toMatchObject({ name: 'CancelledError' });
  cancel = () => {};
  const collectionId = await shop.id();
  expect(await shop.store.lookupRows(collectionId, 'costs', 0, 1)).toEqual([['A', '4']]);
  expect([await shop.margins(), await shop.rawFiles()]).toEqual([[7, 8], 2]);

  await shop.keep(costs(6), 'next');
  const [, next] = await shop.store.listLookups(collectionId);
  await shop.parts.journal.record([{ type: 'set-lookup', collectionId, lookup: { ...next, name: 'costs' } }]);
  expect(await (await withCalls(shop.reopen())).margins()).toEqual([5, 6]);
});

test('nothing may break a formula, and a rename takes formulas and baskets along', async () => {
  const shop = await openWithCosts();
  const id = await shop.id();
  await expect(shop.keep(file('sku,net\nA,1\nB,2\n'))).rejects.toThrow('costs has no column "cost"');
  await expect(shop.store.deleteLookup(id, 'costs')).rejects.toThrow('used by the formula of "margin"');
  const weights = {
    table: 'costs',
    keyColumn: 'sku',
    weightColumn: 'cost',
    field: 'sku',
    matching: 'exact',
    pick: 'cheapest',
  };
  await shop.store.saveBasket(id, { id: 'b', name: 'Weekly', lines: [], weights });
  const backup = await shop.store.backup();
  await shop.store.renameLookup(id, 'costs', 'Buying');
  expect((await shop.store.viewCollection(id)).baskets).toMatchObject([
    { weights: { ...weights, table: 'buying' } },
  ]);
  await expect(shop.store.setRecipe(id, RECIPE)).rejects.toThrow('no table "costs"');
  await expect(shop.add(jsonl([{ sku: 'A', price: 12, at: day(3) }], 'b.jsonl'), RECIPE)).rejects.toThrow(
    'no table',
  );
  await shop.store.restore(backup);
  expect([await shop.names(), await shop.margins()]).toEqual([['buying'], [7, 8]]);
});

test('a file is read with its own encoding, title and separator, or refused with the reason', async () => {
  const shop = await withCalls(openShop());
  const text = 'Meine Gewichte\n\nWort;Gewicht\nKäse;1,5\nÖl;2\nÖl;3\n';
  const { notes } = await shop.keep(file(Buffer.from(text, 'latin1')), 'weights');
  expect(await shop.store.lookupRows(await shop.id(), 'weights', 0, 1)).toEqual([['Käse', '1,5']]);
  expect(notes).toEqual([expect.stringContaining('"öl", is in several rows that disagree')]);
  await expect(shop.keep(file(new Uint8Array(21 << 20)))).rejects.toThrow('at most 20 MB');
  await expect(shop.keep(file(''))).rejects.toThrow('costs.csv cannot be a table');
  await expect(shop.keep(costs(1), 'items')).rejects.toThrow('Try my_items');
  const doubtful = (cost) => file(`sku,cost\nA,${cost}\nB,2.500\n`);
  await expect(shop.keep(doubtful('1.217'))).rejects.toThrow('decimals or thousands');
  await shop.keep(doubtful('1.217'), 'costs', { decimal: ',' });
  await shop.keep(doubtful('1.218'));
  expect((await shop.store.listLookups(await shop.id()))[1].columns[1].decimal).toBe(',');
});

test('a version of a table never becomes a scrape unasked', async () => {
  const shop = await openWithCosts();
  expect((await shop.addUnaided(costs(4, 'copy.csv'))).notes).toEqual([
    'copy.csv is your table costs, unchanged.',
  ]);
  await expect(shop.addUnaided(costs(5, 'costs (1).csv'))).rejects.toThrow('a version of your table costs');
  const report = await shop.add(
    [costs(5, 'costs-2024-03-01.csv'), jsonl([{ sku: 'A', price: 12, at: day(3) }])],
    RECIPE,
  );
  expect([report.files.length, report.refused.length]).toEqual([1, 1]);
  expect((await shop.store.planImport({ name: 'shop' }, [costs(5)], {}, true)).fileSets).toHaveLength(1);
});

test.each([
  ['kinds.csv', 'keyword,category\noil,Pantry\nmilk,Dairy\ncheese,Dairy\n', true],
  ['list.csv', 'sku,cost\nA,4.50\nB,5.20\n', true],
  ['my-prices.csv', 'article,price\nA,4.50\nB,5.20\n', true],
  ['rival.csv', 'title,price\nKettle,4.50\nMug,5.20\n', false],
])('whether %s looks like a table', async (name, text, expected) => {
  const shop = await openShop();
  await shop.add(jsonl(SCRAPE));
  const [fileSet] = (await shop.preview(file(text, name))).fileSets;
  expect([looksLikeLookup(fileSet, [SHOP_RECIPE]), looksLikeLookup(fileSet, [])]).toEqual([expected, false]);
});

test('of two replacements the later counts on both devices, and the other can be chosen', async () => {
  const tick = clock();
  const a = await openWithCosts();
  const b = await copyOf(a);
  await a.keep(costs(1));
  tick();
  await b.keep(costs(2));
  await exchange(a, b);
  expect([await a.margins(), await b.margins()]).toEqual([
    [9, 10],
    [9, 10],
  ]);
  const [note] = await b.store.listMergeNotes();
  expect(note.text).toContain('The table costs in shop was changed on two devices');
  await b.store.settleConflict(note.id, 'other');
  expect([await b.margins(), await b.rawFiles()]).toEqual([[10, 11], 2]);
});

test('a table that one device deletes stays for a formula that another has written', async () => {
  const a = await openWithCosts(SHOP_RECIPE);
  const b = await copyOf(a);
  await a.store.deleteLookup(await a.id(), 'costs');
  expect(deletedIn(a.parts.journal.entries)).toMatchObject([{ what: 'The table costs in shop' }]);
  await b.store.setRecipe(await b.id(), RECIPE);
  await b.parts.journal.merge(a.parts.journal.entries);
  await b.store.rebuild(await b.id());
  expect(await b.margins()).toEqual([7, 8]);
});

test('a backup brings back a deleted table as it has it, and does without one that it never had', async () => {
  const shop = await openWithCosts(SHOP_RECIPE);
  const [id, backup] = [await shop.id(), await shop.store.backup()];
  await shop.keep(costs(5));
  await shop.store.deleteLookup(id, 'costs');
  await shop.store.restore(backup);
  expect(await shop.store.lookupRows(id, 'costs', 0, 1)).toEqual([['A', '4']]);

  await shop.keep(costs(6), 'later');
  const formula = `lookup('later', sku, 'cost')`;
  await shop.store.setRecipe(id, { ...RECIPE, fields: { ...RECIPE.fields, margin: { ...margin, formula } } });
  await shop.store.deleteCollection(id);
  await shop.store.restore(backup);
  expect([await shop.names(), await shop.margins()]).toEqual([['costs'], [null, null]]);
  expect((await shop.rows('problems'))[0]).toMatchObject({ reason: 'the formula failed' });
});

test('a lost copy stops a replay, until its file comes again', async () => {
  const first = await openWithCosts();
  const [{ sha256 }] = await first.store.listLookups(await first.id());
  await first.storage.files.remove(`raw/${sha256}.gz`);
  const shop = await withCalls(first.reopen());
  await expect(shop.store.rebuild(await shop.id())).rejects.toThrow('Drop costs.csv again');
  await shop.keep(costs(4));
  await shop.store.rebuild(await shop.id());
  expect(await shop.margins()).toEqual([7, 8]);
});

test('a watched folder passes over a table, and holds a new version with all of its rows', async () => {
  const shop = await openWithCosts();
  let text = 'sku,cost\nA,4\nZ,9\n';
  const entry = { kind: 'file', name: 'costs.csv', getFile: async () => file(text) };
  const handle = {
    queryPermission: async () => 'granted',
    async *[Symbol.asyncIterator]() {
      yield [entry.name, entry];
    },
  };
  const [watcher, id] = [new Watcher(shop.parts), await shop.id()];
  await watcher.link(id, handle);
  await watcher.poll();
  expect(await watcher.status(id)).toMatchObject({ waiting: [], refused: [], failure: null });
  text = 'sku,cost\nA,5\nZ,9';
  await watcher.poll();
  expect(await (await watcher.status(id)).waiting[0].text()).toBe(text);
  expect([await shop.margins(), (await shop.store.listImports(id)).length]).toEqual([[7, 8], 1]);
});
