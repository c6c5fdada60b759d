import { describe, expect, test } from 'vitest';
import { product, script } from '../core/web/testing/pages.ts';
import { memoryFiles } from '../store/platform/memory-files.ts';
import { memoryDatabases } from '../store/platform/wasm-databases.ts';
import { LISTING, openFetcher, rules } from './testing/fetching.ts';

const listingOf = (priceClass, ...prices) =>
  prices
    .map(
      (price, n) =>
        `<li class="product"><a href="/products/p${n}">Pot ${n}</a> <b class="${priceClass}">$${price}.00</b>`,
    )
    .join('');
const withPrice = (selector) => ({ ...LISTING, fields: LISTING.fields.with(2, { name: 'price', selector }) });

describe('extracting again', () => {
  async function afterRenamedClass() {
    const larder = await openFetcher();
    const { shop, save, run, onDay } = larder;
    const urls = [`${shop.origin}/`];
    await save({ urls, rules: LISTING });
    for (const [day, html] of [
      listingOf('price', 10, 20),
      listingOf('price', 11, 20),
      listingOf('amount', 12, 20),
    ].entries()) {
      shop.pages['/'] = html;
      onDay(day + 1);
      await run();
    }
    await save({ urls, rules: withPrice('.amount') });
    return larder;
  }

  test('mends the broken run, keeps the earlier ones, and shows that first', async () => {
    const { calls, prices, bee, rows, onDay, store } = await afterRenamedClass();
    expect(await calls.forecastExtraction('id', 'f-id')).toMatchObject({
      ...{ read: 3, changed: 1, kept: 2 },
      forecast: {
        before: { history: 3 },
        after: { history: 4 },
        changes: expect.arrayContaining([expect.objectContaining({ field: 'price', records: 2 })]),
      },
    });
    expect(await prices()).toEqual([10, 11, 20]);
    await calls.reExtract('id', 'f-id');
    expect([await prices(), bee.spent, (await rows('fetches')).length]).toEqual([[10, 11, 12, 20], 3, 3]);
    expect(await calls.forecastExtraction('id', 'f-id')).toMatchObject({ changed: 0, forecast: null });

    onDay(40);
    expect(await calls.reExtract('id', 'f-id')).toEqual({ read: 0, changed: 0, kept: 0 });
    await store.rebuild('id');
    expect(await prices()).toEqual([10, 11, 12, 20]);
  });

  test('can be undone, step by step, even from a backup', async () => {
    const larder = await afterRenamedClass();
    const { calls, save, shop } = larder;
    const valuesIn = async ({ rows }) =>
      (await rows('history')).map(({ price, text }) => `${price} ${text ?? ''}`);
    const states = [await valuesIn(larder)];
    await calls.reExtract('id', 'f-id');
    states.push(await valuesIn(larder));
    await save({
      urls: [`${shop.origin}/`],
      rules: { ...LISTING, fields: [...withPrice('b').fields, { name: 'text', selector: '' }] },
    });
    expect((await calls.reExtract('id', 'f-id')).changed).toBe(3);

    const other = await larder.reopen({ files: memoryFiles(), databases: await memoryDatabases() });
    await other.store.restore(await larder.store.backup());
    for (const state of states.toReversed()) {
      await other.calls.undoExtraction('id', 'f-id');
      expect(await valuesIn(other)).toEqual(state);
    }
    expect((await other.calls.list('id'))[0].canUndoExtraction).toBe(false);
  });

  test('takes what the new rules find, and keeps what only the old ones did', async () => {
    const { run, save, calls, rows } = await openFetcher(
      { rules: rules({ name: 'h1', price: '.sku', stock: '.stock', code: '.sku' }) },
      { size: 1 },
    );
    await run();
    await save({ rules: rules({ name: 'h1', price: '.price', stock: '.nothing' }) });
    await calls.reExtract('id', 'f-id');
    expect(await rows('history')).toMatchObject([{ price: '109900 USD', in_stock: true, code: 'p1' }]);
    expect(await rows('problems')).toEqual([]);
  });

  test('keeps the user’s verdict on a price', async () => {
    const { run, save, calls, rows, store } = await openFetcher(
      { rules: rules({ price: '.price' }) },
      { size: 2 },
    );
    await run();
    const [{ id }] = (await store.listItems('id', { search: 'p2' }, 0, 1)).rows;
    const [{ rawLine: line, observedAt: time }] = (await rows('history')).filter(
      ({ price }) => price === '119900 USD',
    );
    const [{ id: importId }] = await store.listImports('id');
    await store.markPrice('id', id, { importId, line, time }, true);
    await save({ rules: rules({ price: '.price', name: 'h1' }) });
    await calls.reExtract('id', 'f-id');
    expect((await rows('history')).map(({ name, suspect }) => `${name} ${suspect}`).sort()).toEqual([
      'Product 1 false',
      'Product 2 true',
    ]);
  });
});

describe('edited rules', () => {
  async function edit(first, second, html) {
    const larder = await openFetcher(first, { size: 1 });
    const { shop, run, save, onDay } = larder;
    shop.products.p1.html = html?.[0];
    await run();
    await save(typeof second === 'function' ? await second(larder) : second);
    Object.assign(shop.products.p1, { price: '8.00', html: html?.[1] });
    onDay(2);
    expect((await run()).outcomes).toEqual({ ok: 1 });
    expect(await larder.rows('problems')).toEqual([]);
    return larder;
  }

  test('read amounts as pages print them, and the earlier markup as it was', async () => {
    const markup = script(product('Sofa', '1.459'));
    const html = [markup, `${markup}<p class="price">1.299 €</p>`];
    const { prices } = await edit({}, { rules: rules({ price: '.price' }) }, html);
    expect(await prices()).toEqual([1.459, 1299]);
  });

  test('give a listing’s records a key that they have', async () => {
    const { rows } = await edit({ rules: rules({ name: 'h1', price: '.price' }) }, ({ shop }) => ({
      urls: [`${shop.origin}/`],
      rules: rules({ name: 'a', price: '.price' }, '.product'),
    }));
    expect((await rows('items')).map(({ price }) => price)).toEqual(['109900 USD', '80000 USD']);
  });

  test.each([
    { Title: 'h1', Price: '.price', availability: '.stock', code: '.sku' },
    { label: 'h1', cost: 'p.price', stock: '.stock', reference: '.sku' },
  ])('that are only renamed go on filling their fields: %j', async (fields) => {
    const first = { rules: rules({ name: 'h1', price: '.price', stock: '.stock', code: '.sku' }) };
    const { rows, store } = await edit(first, { rules: rules(fields) });
    const same = { name: 'Product 1', in_stock: true, code: 'p1' };
    expect(await rows('history')).toMatchObject([
      { ...same, price: '109900 USD' },
      { ...same, price: '80000 USD' },
    ]);
    const { columns, recipes } = await store.viewCollection('id');
    expect([columns.length, recipes.length]).toEqual([5, 1]);
  });

  test('blank nothing by leaving a field out, and keep what the user has set in the recipe', async () => {
    const { rows } = await edit({ rules: rules({ price: '.price', code: '.sku' }) }, async ({ store }) => {
      const [{ recipe }] = (await store.viewCollection('id')).recipes;
      await store.setRecipe('id', {
        ...recipe,
        fields: { ...recipe.fields, price: { ...recipe.fields.price, currency: 'CAD' } },
      });
      return { rules: rules({ price: '.price' }) };
    });
    expect(await rows('history')).toMatchObject([
      { code: 'p1', price: '109900 CAD' },
      { code: 'p1', price: '80000 CAD' },
    ]);
  });

  test('leave no recipe behind that has no file', async () => {
    const { save, store } = await openFetcher();
    await save({ rules: LISTING });
    expect((await store.viewCollection('id')).recipes.map(({ recipe }) => recipe.name)).toEqual(['bee']);
  });
});
