import { describe, expect, test } from 'vitest';
import { memoryDatabases } from '../platform/wasm-databases.ts';
import { amountOf, day, jsonl, openShop, pricesOf, SHOP_RECIPE } from '../testing/harness.ts';

const withPrice = (settings) => ({
  ...SHOP_RECIPE,
  fields: { ...SHOP_RECIPE.fields, price: { ...SHOP_RECIPE.fields.price, ...settings } },
});
const suspects = async (shop) =>
  (await shop.rows('history')).filter(({ suspect }) => suspect).map(({ price }) => amountOf(price));

describe('suspect prices', () => {
  test.each([
    ['a tenfold price that does not last', [10, 10, 100, 10, 10], [100]],
    ['a tenth that is held twice', [50, 5, 5, 50], [5]],
    ['only the middle of three', [10, 100, 10], [100]],
    ['the latest price, while it is young', [10, 10, 100], [100]],
    ['the first price', [100, 10, 10, 10], [100]],
    ['two spikes, and not the return between them', [10, 10, 10, 100, 10, 100, 10, 10, 10], [100, 100]],
    ['zero and less', [10, 0, 0, 0, -1, 10], [0, -1]],
    ['not a new level that is held three times', [10, 10, 10, 100, 100, 100, 10, 10, 10], []],
    ['not a half-price sale', [10, 5, 10], []],
    ['not a step on the way up', [10, 10, 10, 60, 70, 70, 70], []],
    ['not "Free"', [10, 'Free', 10], []],
    ['not a change of currency', ['$10', '€100', '$10'], []],
  ])('%s', async (_, prices, expected) => {
    const shop = await openShop();
    // A file a day, so that each verdict has to be revised as later ones come.
    for (const record of pricesOf(prices)) await shop.add(jsonl([record]));
    expect(await suspects(shop)).toEqual(expected);
    expect((await shop.rows('items'))[0].suspect).toBe((await shop.rows('history')).at(-1).suspect);
  });

  test('a price outside the recipe’s bounds', async () => {
    const shop = await openShop();
    await shop.add(jsonl(pricesOf([4, 5, 9, 10])), withPrice({ min: 5, max: 9 }));
    expect(await suspects(shop)).toEqual([4, 10]);
  });

  test('are left out of the low, the high and the last move', async () => {
    const shop = await openShop();
    await shop.add(jsonl(pricesOf([20, 20, 200, 15, 0, 15])));
    const [{ itemId }] = await shop.rows('items');
    expect(await shop.store.detailItem(await shop.id(), itemId)).toMatchObject({
      low: '150000 USD',
      high: '200000 USD',
      item: { priceChangePct: -25 },
    });
  });

  test('the user’s marks win, and survive a replay and a lost database', async () => {
    const shop = await openShop();
    await shop.add(jsonl(pricesOf([10, 100, 10, 12])));
    const [id, [{ itemId }]] = [await shop.id(), await shop.rows('items')];
    const { history } = await shop.store.detailItem(id, itemId);
    await shop.store.markPrice(id, itemId, history[1], false);
    await shop.store.markPrice(id, itemId, history[3], true);
    expect(await suspects(shop)).toEqual([12]);
    expect(await shop.rows('items')).toMatchObject([{ suspect: true }]);
    await shop.store.setRecipe(id, withPrice({ currency: 'CAD' }));
    expect(await suspects(shop)).toEqual([12]);
    expect(await (await shop.reopen({ databases: await memoryDatabases() })).tables()).toEqual(
      await shop.tables(),
    );
  });
});

describe('a changed recipe', () => {
  const misread = jsonl([...pricesOf(['1.226', '1.226', '1.300']), { id: 'B', price: '7', at: day(1) }]);
  const mended = withPrice({ decimal: ',' });
  mended.fields.sku = { from: ['sku', 'id'], type: 'text' };

  async function misreadShop(options) {
    const shop = await openShop(options);
    await shop.add(misread, withPrice({ decimal: '.' }));
    const [stored] = (await shop.store.viewCollection(await shop.id())).recipes;
    return { shop, id: await shop.id(), recipeId: stored.id };
  }

  test('is forecast without changing anything', async () => {
    const { shop, id, recipeId } = await misreadShop();
    const before = await shop.tables();
    expect(await shop.store.forecastReplay(id, mended, recipeId)).toMatchObject({
      before: { items: 1, history: 2, problems: 1 },
      after: { items: 2, history: 3, problems: 0 },
      changes: [
        { field: 'price', records: 3, examples: [{ key: 'A', before: '1.226 USD', after: '1226 USD' }, {}] },
      ],
    });
    expect(await shop.tables()).toEqual(before);
    expect(shop.storage.databases.list()).toHaveLength(1);
  });

  test('repairs the past, and keeps the earlier version', async () => {
    const { shop, id } = await misreadShop();
    expect(await shop.store.setRecipe(id, mended)).toMatchObject({ read: 4, items: 2, problems: 0 });
    expect(await shop.prices()).toEqual([1226, 1300, 7]);
    const [{ earlier }] = (await shop.store.viewCollection(id)).recipes;
    await shop.store.setRecipe(id, earlier[0].recipe);
    expect(await shop.prices()).toEqual([1.226, 1.3]);
  });

  test('leaves the tables and the recipe as they were when it is cancelled', async () => {
    const { shop, id } = await misreadShop({
      onEvent: ({ jobs: [job] = [] }) =>
        job?.title === 'Replaying' && job.step.startsWith('Reading') && shop.store.cancelJob(job.id),
    });
    const before = [await shop.tables(), await shop.store.viewCollection(id)];
    await expect(shop.store.setRecipe(id, mended)).rejects.toThrow(/cancelled/);
    expect([await shop.tables(), await shop.store.viewCollection(id)]).toEqual(before);
  });

  test('is refused if it is invalid, unknown or at odds with another', async () => {
    const { shop, id } = await misreadShop();
    await expect(shop.store.setRecipe(id, { ...mended, key: ['nothing'] })).rejects.toThrow(
      /"nothing" is not one of the fields/,
    );
    await expect(shop.store.setRecipe(id, { ...mended, name: 'typo' })).rejects.toThrow(
      /no recipe named "typo". It has "shop"/,
    );
    for (const name of ['rank', 'price_currency']) {
      const other = { name: 'other', key: [name], fields: { [name]: { from: 'sku', type: 'text' } } };
      await expect(shop.add(misread, other)).rejects.toThrow(name);
    }
  });
});

test('removing an import takes its effect out of history', async () => {
  const shop = await openShop();
  const [first, second, third] = pricesOf([10, 12, 10]);
  await shop.add(jsonl([first, third]));
  const before = await shop.tables();
  const { collectionId, files } = await shop.add(jsonl([second, { ...second, sku: 'B' }], 'late.jsonl'));
  expect(await shop.prices()).toEqual([10, 12, 10, 12]);
  await shop.store.removeImport(collectionId, files[0].importId);
  expect(await shop.tables()).toEqual(before);
});

test('a rebuild names a damaged raw file and loads the others', async () => {
  const shop = await openShop();
  await shop.add(jsonl(pricesOf([1], 'A'), 'a.jsonl'));
  const [name] = await shop.storage.files.list('raw');
  await shop.add(jsonl(pricesOf([2], 'B'), 'b.jsonl'));
  await shop.storage.files.remove(`raw/${name}`);
  await shop.store.rebuild(await shop.id());
  expect(await shop.tables()).toMatchObject({ items: [{ key: 'B' }], problems: [{ rawFile: 'a.jsonl' }] });
});

test('a mark can be cleared from an earlier sighting of that price', async () => {
  const shop = await openShop();
  const [first, second] = pricesOf([10, 10]);
  for (const [record, suspect] of [
    [second, true],
    [first, false],
  ]) {
    await shop.add(jsonl([record], `${suspect}.jsonl`));
    const [id, [{ itemId }]] = [await shop.id(), await shop.rows('items')];
    await shop.store.markPrice(id, itemId, (await shop.store.detailItem(id, itemId)).history[0], suspect);
    expect(await suspects(shop)).toEqual(suspect ? [10] : []);
  }
});

test('opening finishes a deletion and a mending that a crash cut short', async () => {
  const shop = await openShop();
  const { files } = shop.storage;
  await shop.add(jsonl(pricesOf([1], 'A'), 'kept.jsonl'));
  const removed = await shop.add(jsonl(pricesOf([2], 'B'), 'removed.jsonl'));
  const copies = await Promise.all(
    (await files.list('raw')).map(async (name) => [`raw/${name}`, await files.read(`raw/${name}`)]),
  );
  await files.remove(copies[0][0]);
  await shop.store.removeImport(removed.collectionId, removed.files[0].importId);
  expect(await shop.prices()).toEqual([]);
  for (const copy of copies) await files.write(...copy);
  expect(await (await shop.reopen()).prices()).toEqual([1]);
  expect(await files.list('raw')).toHaveLength(1);
});
