import { describe, expect, test } from 'vitest';
import { DEFAULT_RULE } from '../../core/alerts/rule.ts';
import { withField, withFieldRenamed } from '../../core/recipe/edit.ts';
import { catalogue, day, jsonl, openShop, pricesOf, SHOP_RECIPE } from '../testing/harness.ts';
import { clock, dump, exchange } from './testing/devices.ts';

const CHART = { kind: 'line', x: 'day', y: 'price' };
const view = async ({ store, id }) => store.viewCollection(await id());
const namesOf = async ({ store }) =>
  (await store.listCollections()).map(({ name, items, files }) => `${name}: ${items} in ${files}`);
const save = async ({ store, id }, changes) =>
  store.saveQuery(await id(), { id: 'q', name: 'Q', sql: 'FROM items', ...changes });

/** Two devices that have the same collection, and a query in it. */
async function pair() {
  const tick = clock();
  const [a, b] = [await openShop(), await openShop()];
  await a.add(dump('A'));
  await save(a, {});
  await exchange(a, b);
  return { a, b, tick };
}

describe('two edits of one thing', () => {
  test('leave the later query, with the other beside it, whichever device has done more', async () => {
    const { a, b, tick } = await pair();
    for (const sql of ['A 1', 'A 2', 'A 3']) await save(a, { sql });
    tick();
    await save(b, { sql: 'B' });
    await exchange(a, b);
    for (const device of [a, b]) {
      expect((await view(device)).queries).toMatchObject([
        { name: 'Q', sql: 'B' },
        { name: 'Q (other version)', sql: 'A 3' },
      ]);
      expect(await device.store.listMergeNotes()).toMatchObject([
        { kind: 'copy', differences: [{ setting: 'sql', kept: 'B', other: 'A 3' }] },
      ]);
    }
  });

  test('lose no edit of the copy, and are listed again, when the other device goes on', async () => {
    const { a, b, tick } = await pair();
    await save(b, { sql: 'B 1' });
    tick();
    await save(a, { sql: 'A 1' });
    await a.store.restore(await b.store.backup());
    await save(a, { ...(await view(a)).queries[1], sql: 'Edited copy' });
    await a.store.settleConflict((await a.store.listMergeNotes())[0].id, 'kept');
    for (const sku of ['X', 'Y', 'Z']) await b.add(dump(sku));
    tick();
    await save(b, { sql: 'B 2' });
    await exchange(a, b);
    expect((await view(b)).queries.map(({ sql }) => sql).sort()).toEqual(['A 1', 'B 2', 'Edited copy']);
    expect(await b.store.listMergeNotes()).not.toEqual([]);
  });

  test('are combined where they touch different parts', async () => {
    const { a, b } = await pair();
    await save(a, { chart: CHART });
    await save(b, { sql: 'B' });
    await a.store.setRecipe(await a.id(), withField(SHOP_RECIPE, 'at', { from: 'at', type: 'time' }));
    await b.store.setRecipe(
      await b.id(),
      withField(SHOP_RECIPE, 'price', { ...SHOP_RECIPE.fields.price, currency: 'CAD' }),
    );
    await exchange(a, b);
    expect(await view(a)).toMatchObject({
      queries: [{ sql: 'B', chart: CHART }],
      recipes: [{ recipe: { fields: { at: {}, price: { currency: 'CAD' } } } }],
    });
    expect([await a.store.listMergeNotes(), await a.tables()]).toEqual([[], await b.tables()]);
  });

  test('leave the later recipe, until the user chooses the other', async () => {
    const { a, b, tick } = await pair();
    const setCurrency = async ({ store, id }, currency) =>
      store.setRecipe(await id(), withField(SHOP_RECIPE, 'price', { ...SHOP_RECIPE.fields.price, currency }));
    for (const currency of ['AUD', 'NZD']) await setCurrency(a, currency);
    tick();
    await setCurrency(b, 'CAD');
    await exchange(a, b);
    expect((await a.rows('items'))[0].price).toMatch('CAD');
    const [{ id }, ...others] = await b.store.listMergeNotes();
    await b.store.settleConflict(id, 'other');
    await exchange(a, b);
    expect([others, (await a.rows('items'))[0].price, await a.store.listMergeNotes()]).toEqual([
      [],
      '20000 NZD',
      [],
    ]);
  });

  test('keep what does not clash of both recipes, whichever is chosen', async () => {
    const { a, b, tick } = await pair();
    const priced = (currency) => withField(SHOP_RECIPE, 'price', { ...SHOP_RECIPE.fields.price, currency });
    await a.store.setRecipe(await a.id(), withField(priced('AUD'), 'at', { from: 'at', type: 'time' }));
    tick();
    await b.store.setRecipe(await b.id(), { ...priced('CAD'), zone: 'Europe/Paris' });
    await exchange(a, b);
    const both = (currency) => [
      { recipe: { zone: 'Europe/Paris', fields: { at: {}, price: { currency } } } },
    ];
    const [note] = await a.store.listMergeNotes();
    expect([(await view(a)).recipes, note.differences]).toMatchObject([both('CAD'), [{ other: 'AUD' }]]);
    await a.store.settleConflict(note.id, 'other');
    expect((await view(a)).recipes).toMatchObject(both('AUD'));
  });

  test('leave the later name, and offer the other', async () => {
    const { a, b, tick } = await pair();
    const id = await a.id();
    await b.store.renameCollection(id, 'pots');
    tick();
    await a.store.renameCollection(id, 'pans');
    await exchange(a, b);
    expect(await namesOf(b)).toEqual(['pans: 1 in 1']);
    await b.store.settleConflict((await b.store.listMergeNotes())[0].id, 'other');
    expect(await namesOf(b)).toEqual(['pots: 1 in 1']);
  });

  test('are not combined into a formula that lacks its field', async () => {
    const { a, b } = await pair();
    await a.store.setRecipe(await a.id(), withFieldRenamed(SHOP_RECIPE, 'rank', 'place'));
    await b.store.setRecipe(
      await b.id(),
      withField(SHOP_RECIPE, 'next', { type: 'number', formula: 'rank + 1' }),
    );
    await exchange(a, b);
    expect([await a.store.listMergeNotes(), await view(a)]).toMatchObject([
      [{ kind: 'conflict' }],
      { problems: 0 },
    ]);
  });

  test('are not combined into a recipe that is not valid', async () => {
    const { a, b } = await pair();
    const { rank: _, ...fields } = SHOP_RECIPE.fields;
    await a.store.setRecipe(await a.id(), { ...SHOP_RECIPE, fields });
    await b.store.setRecipe(await b.id(), { ...SHOP_RECIPE, key: ['sku', 'rank'] });
    await exchange(a, b);
    expect(await a.store.listMergeNotes()).toMatchObject([{ kind: 'conflict' }]);
  });
});

test('a rule that two devices made is one, and goes with one deletion', async () => {
  const { a, b } = await pair();
  for (const [{ store, id }, ruleId] of [
    [a, 'one'],
    [b, 'two'],
  ])
    await store.saveRule(await id(), { id: ruleId, trigger: { kind: 'new' }, scope: {} });
  await exchange(a, b);
  const [, made, ...others] = (await view(a)).rules;
  await a.store.deleteRule(await a.id(), made.id);
  expect([others, (await view(a)).rules]).toMatchObject([[], [DEFAULT_RULE]]);
});

test('a restore brings back an unpinned chart and the default rule', async () => {
  const { a } = await pair();
  await save(a, { chart: CHART });
  const backup = await a.store.backup();
  await save(a, { sql: 'Newer' });
  await a.store.deleteRule(await a.id(), DEFAULT_RULE.id);
  await a.store.restore(backup);
  expect(await view(a)).toMatchObject({ queries: [{ sql: 'Newer', chart: CHART }], rules: [DEFAULT_RULE] });
});

describe('collections that were made apart under one name', () => {
  const flawed = () => jsonl(pricesOf([1, 'oops'], 'S'), 'shared.jsonl');
  async function namesakes() {
    const [a, b] = [await openShop(), await openShop()];
    await a.add([dump('A'), flawed()]);
    await b.add([dump('B'), flawed()]);
    await exchange(a, b);
    return { a, b };
  }

  test('are one, with one recipe, and a file that both had counts once', async () => {
    const { a, b } = await namesakes();
    expect([await namesOf(a), await b.tables()]).toEqual([['shop: 3 in 3'], await a.tables()]);
    expect(await view(b)).toMatchObject({ problems: 1, recipes: [{ recipe: { name: 'shop' } }] });
    for (const { add } of [a, b])
      expect(await add([flawed(), dump('A'), dump('B')])).toMatchObject({ new: 0, repeated: 6 });
    expect(await namesOf(b)).toEqual(['shop: 3 in 3']);
  });

  test('stay one through an edit, a removal, a new name and a deletion', async () => {
    const { a, b } = await namesakes();
    const id = await b.id();
    await b.store.setRecipe(id, withField(SHOP_RECIPE, 'at', { from: 'at', type: 'time' }));
    await b.store.removeImport(
      id,
      (await b.store.listImports(id)).find(({ name }) => name === 'shared.jsonl').id,
    );
    await b.store.renameCollection(id, 'pots');
    expect([await namesOf(b), (await b.store.viewCollection(id)).recipes.length]).toEqual([
      ['pots: 2 in 2'],
      1,
    ]);
    await b.store.deleteCollection(id);
    expect([await namesOf(b), await b.storage.files.list('raw')]).toEqual([[], []]);
    await b.store.restore(await a.store.backup());
    expect(await namesOf(b)).toEqual(['pots: 3 in 3']);
  });

  test('have one conflict for their one recipe', async () => {
    const { a, b } = await namesakes();
    for (const [{ store, id }, currency] of [
      [a, 'AUD'],
      [b, 'CAD'],
    ])
      await store.setRecipe(
        await id(),
        withField(SHOP_RECIPE, 'price', { ...SHOP_RECIPE.fields.price, currency }),
      );
    await exchange(a, b);
    const [{ id }, ...others] = await a.store.listMergeNotes();
    await a.store.settleConflict(id, 'other');
    expect([others, await namesOf(a), (await view(a)).recipes.length]).toEqual([[], ['shop: 3 in 3'], 1]);
  });

  test('have one recipe though each named the proposed one after another file', async () => {
    const [a, b] = [await openShop(), await openShop()];
    const scrape = (name, number) =>
      jsonl(
        catalogue(9, () => ({ scraped_at: day(number) })),
        `${name}.jsonl`,
      );
    await a.addUnaided([scrape('monday', 1), scrape('tuesday', 2)]);
    await b.addUnaided(scrape('tuesday', 2));
    await exchange(a, b);
    expect([await namesOf(b), (await view(b)).recipes.length]).toEqual([['shop: 9 in 2'], 1]);
  });

  test('get back no removed file when they are kept apart', async () => {
    const { a } = await namesakes();
    const id = await a.id();
    for (const file of await a.store.listImports(id))
      if (file.name !== 'shared.jsonl') await a.store.removeImport(id, file.id);
    await a.store.keepApart(id);
    expect(await namesOf(a)).toEqual(['shop: 1 in 1', 'shop 2: 1 in 1']);
  });

  test.each([0, 3])(
    'stay one, and say so, if a device adds to them unaware that another kept them apart',
    async (edits) => {
      const { a, b } = await namesakes();
      const id = await a.id();
      await a.store.createCollection('other', 'other');
      await exchange(a, b);
      for (let edit = 0; edit < 4; edit++) await (edit < edits ? a : b).store.setCurrency('other', 'EUR');
      await a.store.keepApart(id);
      await b.add(dump('C'));
      await exchange(a, b);
      expect([(await namesOf(a)).sort(), await a.store.listMergeNotes()]).toMatchObject([
        ['other: 0 in 0', 'shop: 4 in 4'],
        [{ kind: 'rejoined' }],
      ]);
      await a.store.keepTogether(id);
      expect(await a.store.listMergeNotes()).toEqual([]);
    },
  );

  test('can be kept apart, and merged again', async () => {
    const { a } = await namesakes();
    const [{ id }] = await a.store.listMergeNotes();
    await a.store.keepApart(id);
    expect(await namesOf(a)).toEqual(['shop: 2 in 2', 'shop 2: 2 in 2']);
    await a.store.mergeCollections(id, await a.store.collectionIdOf('shop 2'));
    expect([await namesOf(a), await a.store.listMergeNotes()]).toEqual([['shop 2: 3 in 3'], []]);
  });
});

test('a collection that another is merged into keeps its currency and its default rule', async () => {
  const { a } = await pair();
  const id = await a.id();
  await a.store.setCurrency(id, 'EUR');
  await a.store.createCollection('other', 'other');
  await a.store.setCurrency('other', 'GBP');
  await a.store.deleteRule('other', DEFAULT_RULE.id);
  await a.store.mergeCollections('other', id);
  expect([await view(a), await a.store.listMergeNotes()]).toMatchObject([
    { currency: 'EUR', rules: [DEFAULT_RULE] },
    [],
  ]);
});

test('one device has no conflict with its own backup', async () => {
  const { a } = await pair();
  await a.store.deleteQuery(await a.id(), 'q');
  await save(a, { sql: 'First' });
  const backup = await a.store.backup();
  await a.store.deleteQuery(await a.id(), 'q');
  await save(a, { sql: 'Second' });
  await a.store.deleteQuery(await a.id(), 'q');
  await a.store.restore(backup);
  expect([(await view(a)).queries.length, await a.store.listMergeNotes()]).toEqual([1, []]);
});

describe('the journal', () => {
  test('reads a zone that is only an offset, whatever the engine makes of it', async () => {
    const shop = await openShop();
    await shop.add(jsonl([{ sku: 'A', price: 1, at: '2024-01-02 10:00' }]), {
      ...SHOP_RECIPE,
      zone: '+02:00',
    });
    expect(await (await shop.reopen()).times()).toEqual(['2024-01-02T08:00']);
  });

  test('takes no entry that it could not read back, and no pattern that only some engines know', async () => {
    const { a } = await pair();
    await expect(save(a, { id: 'not an id' })).rejects.toThrow(/cannot be saved/);
    await expect(
      a.store.setRecipe(await a.id(), { ...SHOP_RECIPE, source: { fileName: '(?i:shop)' } }),
    ).rejects.toThrow(/not every device/);
  });

  test('reports a last entry that cannot be read', async () => {
    const { a } = await pair();
    const { files } = a.storage;
    const path = `journal/${(await files.list('journal'))[0]}`;
    await files.write(
      path,
      new Blob([(await (await files.read(path)).text()).replace('save-query', 'save-quest')]),
    );
    expect(await (await a.reopen()).store.backupStatus()).toMatchObject({
      lostEntries: 1,
      unreadable: [expect.stringContaining('changes.0.type')],
    });
  });
});
