import { describe, expect, test } from 'vitest';
import { deletedIn } from '../../core/journal/deletions.ts';
import { mergeJournal } from '../backup/merge.ts';
import { memoryDatabases } from '../platform/wasm-databases.ts';
import { amountOf, day, jsonl, openShop, pricesOf, SHOP_RECIPE, UNTIMED } from '../testing/harness.ts';

const withFields = (fields, more = {}) => ({
  ...SHOP_RECIPE,
  fields: { ...SHOP_RECIPE.fields, ...fields },
  ...more,
});
const withPrice = (settings) => withFields({ price: { ...SHOP_RECIPE.fields.price, ...settings } });
const at = (number) => Date.parse(day(number));

async function shopWith(files, recipe, options) {
  const shop = await openShop(options);
  const { collectionId: id, files: reports } = await shop.add(files, recipe);
  const ids = reports.map(({ importId }) => importId);
  const listed = async () =>
    (await shop.store.listImports(id)).toSorted((a, b) => (a.name < b.name ? -1 : 1));
  return { ...shop, id, ids, listed, edit: (...args) => shop.store.editImport(id, ids[0], ...args) };
}

describe('a file’s source and time', () => {
  const kettle = (price) => [{ sku: 'A', price }];

  test('are listed as the tables hold them, with where the time came from', async () => {
    const shop = await shopWith(jsonl(pricesOf([1, 2, 3]), 'a.jsonl'));
    await shop.add(jsonl([{ sku: 'A', price: 4, at: day(4) }], 'b 2024-01-04.jsonl'));
    await shop.add(jsonl(kettle(5), 'c 2024-01-05.jsonl'));
    await shop.add(jsonl(kettle(6), 'd.jsonl', at(6)));
    expect(await shop.listed()).toMatchObject([
      { heldSources: ['default'], scraped: { first: at(1), last: at(3), days: 3, origin: 'records' } },
      { scraped: { first: at(4), origin: 'records' } },
      { scraped: { first: at(5), origin: 'name' } },
      { scraped: { first: at(6), origin: 'modified' } },
    ]);
  });

  test('can be changed, outlive the tables, and can be put back', async () => {
    const shop = await shopWith(
      [jsonl(kettle(5), '2024-01-05.jsonl'), jsonl(kettle(6), '2024-01-06.jsonl')],
      UNTIMED,
    );
    const before = await shop.tables();
    expect(await shop.edit({ source: ' www.aldi.de ', time: '2024-01-02 14:30' })).toMatchObject({
      items: 2,
    });
    expect((await shop.listed())[0]).toMatchObject({
      time: '2024-01-02T14:30:00.000Z',
      heldSources: ['aldi.de'],
      scraped: { first: Date.UTC(2024, 0, 2, 14, 30), origin: 'set' },
    });
    const reopened = await shop.reopen({ databases: await memoryDatabases() });
    expect(await reopened.tables()).toEqual(await shop.tables());
    await shop.edit({ source: null, time: null });
    expect(await shop.tables()).toEqual(before);
  });

  test('a source can go to several files at once, and what names the old one is counted', async () => {
    const shop = await shopWith(
      pricesOf([1, 2]).map((record) => jsonl([record], `${'x'.repeat(record.price)}.jsonl`)),
    );
    const [{ itemId }] = await shop.rows('items');
    const rule = { id: 'mine', trigger: { kind: 'new' }, scope: { itemId } };
    await shop.parts.journal.note({ type: 'save-rule', collectionId: shop.id, rule });
    await shop.store.saveBasket(shop.id, { id: 'b', name: 'Weekly', lines: [{ itemId, quantity: 1 }] });
    await shop.store.saveView(shop.id, { id: 'v', name: 'Mine', filter: { source: 'default' } });
    expect(await shop.store.referencesTo(shop.id, ['default'])).toEqual({
      links: 0,
      rules: 1,
      levels: 0,
      baskets: 1,
      views: 1,
    });
    await shop.edit({ source: 'aldi' }, { sameSourceFor: shop.ids });
    expect(await shop.rows('items')).toMatchObject([{ source: 'aldi', daysListed: 2 }]);
  });

  test('my shop follows its last file to another source, and back', async () => {
    const shop = await shopWith(
      pricesOf([1, 2]).map((record) => jsonl([record], `${'x'.repeat(record.price)}.jsonl`)),
    );
    await shop.store.setOwnSource(shop.id, 'default');
    const ownAfter = async (...edit) => {
      await shop.edit(...edit);
      return (await shop.store.viewCollection(shop.id)).ownSource;
    };
    expect(await ownAfter({ source: 'aldi' })).toBe('default');
    expect(await ownAfter({ source: 'aldi' }, { sameSourceFor: shop.ids })).toBe('aldi');
    expect(await ownAfter({ source: null }, { sameSourceFor: shop.ids })).toBe('default');
  });

  test.each([
    [{ source: '  ' }, /needs a name/],
    [{ source: 7 }, /needs a name/],
    [{ time: '' }, /cannot be read/],
    [{ time: '01/02/2024' }, /cannot be read/],
    [{ time: '2999-01-01' }, /in the future/],
    [{ time: '2024-02-01' }, /2 days, which would become one scrape/],
    [{ shifts: { price: 9 } }, /1 to 4 places/],
    [{ shifts: { sku: 2 } }, /not a money field/],
    [{ sauce: 'aldi' }, /no setting "sauce"/],
  ])('%j is refused', async (edit, cause) => {
    const shop = await shopWith(jsonl(pricesOf([1, 2])));
    const { entries } = shop.parts.journal;
    await expect(shop.edit(edit)).rejects.toThrow(cause);
    expect(shop.parts.journal.entries).toEqual(entries);
  });

  test('a moved decimal mark can be taken away', async () => {
    const shop = await shopWith(jsonl(pricesOf([2499])));
    await shop.edit({ shifts: { price: 2 } });
    expect(await shop.prices()).toEqual([24.99]);
    await shop.edit({ shifts: null });
    expect(await shop.prices()).toEqual([2499]);
  });

  test('several days become one when that is confirmed', async () => {
    const shop = await shopWith(jsonl(pricesOf([1, 2])));
    expect(await shop.edit({ time: '2024-02-01' }, { merge: true })).toMatchObject({ problems: 1 });
    expect(await shop.prices()).toEqual([2]);
  });

  test('stay as they were when the replay is cancelled', async () => {
    const shop = await shopWith(jsonl(pricesOf([1])), SHOP_RECIPE, {
      onEvent: ({ jobs: [job] = [] }) =>
        job?.title === 'Changing the file' && job.step.startsWith('Reading') && shop.store.cancelJob(job.id),
    });
    const before = await shop.listed();
    await expect(shop.edit({ source: 'aldi' })).rejects.toThrow(/cancelled/);
    expect(await shop.listed()).toEqual(before);
  });
});

describe('a mark', () => {
  const marked = async (shop) =>
    (await shop.store.listSuspects(shop.id, { doubt: 'marked' }, 0, 9)).map(({ price }) => amountOf(price));

  async function mark(shop, row, suspect = true) {
    const [{ itemId }] = await shop.rows('items');
    const { history } = await shop.store.detailItem(shop.id, itemId);
    await shop.store.markPrice(shop.id, itemId, history[row], suspect);
  }

  test.each([
    ['is made now', (shop) => mark(shop, 1)],
    [
      'was stored with no amount',
      async ({ parts, store, id, ids }) => {
        await parts.journal.note({
          type: 'set-mark',
          collectionId: id,
          mark: { importId: ids[0], line: 2, suspect: true },
        });
        await store.rebuild(id);
      },
    ],
  ])('that %s stays with its amount through repairs', async (_, makeMark) => {
    const shop = await shopWith(jsonl(pricesOf([2400, 2800])));
    await makeMark(shop);
    for (const [recipe, expected] of [
      [withPrice({ scale: 2 }), []],
      [SHOP_RECIPE, [2800]],
      [withPrice({ currency: 'CAD' }), [2800]],
      [withFields({ at: { from: 'at', type: 'text' } }, { key: ['sku', 'at'] }), [2800]],
    ]) {
      await shop.store.setRecipe(shop.id, recipe);
      expect(await marked(shop)).toEqual(expected);
    }
  });

  test('holds beside another of the same line and key', async () => {
    const days = pricesOf([10, 11, 12]).map(({ price, at }) => ({ price, at }));
    const recipe = { ...withPrice({ from: 'days.price' }), variants: 'days', time: 'days.at' };
    const shop = await shopWith(jsonl([{ sku: 'A', days }]), recipe);
    for (const row of [1, 2]) await mark(shop, row);
    expect(await marked(shop)).toEqual([12, 11]);
    await mark(shop, 2, false);
    await shop.store.rebuild(shop.id);
    expect(await marked(shop)).toEqual([11]);
  });
});

describe('a recipe', () => {
  const COLOURS = withFields({ colour: { from: 'colour', type: 'text' } }, { name: 'colours' });
  const colours = (sku) => jsonl([{ sku, price: 1, colour: 'red', at: day(1) }], `${sku}.jsonl`);
  const names = async ({ store }, id) =>
    (await store.viewCollection(id)).recipes.map(({ recipe }) => recipe.name);

  test('goes with its last file, and so do its columns', async () => {
    const shop = await shopWith(jsonl(pricesOf([1])));
    const before = await shop.tables();
    const { files } = await shop.add([colours('B'), colours('C')], COLOURS);
    await shop.store.removeImport(shop.id, files[0].importId);
    expect(await names(shop, shop.id)).toEqual(['shop', 'colours']);
    await shop.store.removeImport(shop.id, files[1].importId);
    expect([await names(shop, shop.id), await shop.tables()]).toEqual([['shop'], before]);
    expect(deletedIn(shop.parts.journal.entries)).toMatchObject([
      { what: 'C.jsonl in shop' },
      { what: 'B.jsonl in shop' },
    ]);
  });

  test('is deleted with its files, and a backup brings back what it had', async () => {
    const shop = await shopWith(colours('B'), COLOURS);
    const [before, backup] = [await shop.tables(), await shop.store.backup()];
    await shop.add(colours('C'), COLOURS);
    await expect(shop.store.deleteRecipe(shop.id, 'colors')).rejects.toThrow('It has "colours"');
    await shop.store.deleteRecipe(shop.id, 'colours');
    expect(await shop.store.viewCollection(shop.id)).toMatchObject({
      recipes: [],
      columns: [],
      files: 0,
      items: 0,
    });
    expect(await shop.storage.files.list('raw')).toEqual([]);
    expect(deletedIn(shop.parts.journal.entries)).toMatchObject([
      { what: 'The recipe colours, with B.jsonl and 1 more, in shop' },
    ]);
    await shop.store.restore(backup);
    expect(await shop.tables()).toEqual(before);
  });

  test.each([0, 3])('stays for a file that another device added, %i decisions later', async (decisions) => {
    const [here, there] = [await shopWith(colours('B'), COLOURS), await openShop()];
    await there.store.restore(await here.store.backup());
    for (let count = 0; count < 3; count++)
      await (count < decisions ? there : here).store.renameCollection(here.id, 'shop');
    await there.add(colours('C'), COLOURS);
    await here.store.deleteRecipe(here.id, 'colours');
    await mergeJournal(there.parts, here.parts.journal.entries);
    await there.parts.deriver.catchUp();
    expect(await there.rows('items')).toMatchObject([{ key: 'C', colour: 'red' }]);
  });
});
