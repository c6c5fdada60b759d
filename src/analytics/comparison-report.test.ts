import { expect, test } from 'vitest';
import { overviewOf } from '../display/cards/overview.ts';
import { sheetsOf } from '../display/report/workbook.ts';
import { plainTextOf } from '../display/text.ts';
import { epochDay } from '../store/testing/scrapes.ts';
import { offer, shopsOf } from './testing/shops.ts';

/** The card's lines in the workbook's Summary, and its sheets' rows. */
async function reportOn({ store, id, analytics, rows }, settings) {
  const input = {
    collection: await store.viewCollection(id),
    health: await store.viewHealth(id),
    settings,
    today: 0,
  };
  const card = overviewOf(input, 10).cards.find((one) => one.id === 'comparison');
  const content = await card.load((sql) => analytics.query(id, sql, 1000));
  const [summary, ...sheets] = sheetsOf({
    title: '',
    scope: [],
    notices: [],
    sections: [{ ...card, ...content }],
  });
  const [pairs, products] = await Promise.all(sheets.map(({ sql }) => rows(sql)));
  return {
    text: summary.rows.flat().join('\n'),
    pairs: pairs?.map(({ shop, rival, shared, cheaper }) => `${shop}-${rival} ${cheaper}/${shared}`),
    products: products?.map(({ product }) => product),
  };
}

test('the report compares what its source, category, view and last day leave', async () => {
  const shops = await shopsOf(
    [1, 2, 3, 4].flatMap((on) => [
      offer('a', 0, on < 3 ? 9 : 11, on, { category: 'Dairy' }),
      offer('b', 0, 10, on, { category: 'Milk' }),
      offer('c', 0, 10, on, { stock: on < 3 }),
      offer('a', 1, 5, on),
      offer('b', 1, 6, on, { name: 'Green tea' }),
      offer('b', 2, 7, on),
      offer('c', 2, 8, on),
      offer('b', 3, 7, on, { stock: false }),
      offer('c', 3, 8, on),
      ...(on === 1 ? [offer('a', 4, 1, on)] : []),
      offer('b', 4, 2, on),
      ...[10, 11, 12, 13, 14, 15, 16, 17].map((number) => offer('a', number, number, on)),
    ]),
  );
  await shops.store.saveView(shops.id, { id: 'tea', name: 'Tea', filter: { search: 'tea' } });
  const all = await reportOn(shops, {});
  expect(all.pairs).toEqual(['a-b 1/2', 'b-c 1/1']);
  expect(all.text).toContain('3 offers are set aside: gone (1) and sold out (2).');

  const ofSource = await reportOn(shops, { source: 'a' });
  expect(ofSource).toMatchObject({ pairs: ['a-b 1/2'], products: ['Product 0', 'Product 1', 'Product 4'] });
  expect(ofSource.text).toContain(
    '1 offer is set aside at a: gone (1). 1 offer is set aside at its rivals: sold out (1).',
  );
  expect((await reportOn(shops, { category: 'Milk', source: 'a' })).pairs).toEqual(['a-b 0/1']);
  expect(await reportOn(shops, { view: 'tea' })).toMatchObject({
    pairs: ['a-b 1/1'],
    products: ['Product 1'],
  });
  expect((await reportOn(shops, { category: 'Toys' })).text).toContain(
    'No product that passes the filters is linked',
  );

  const past = await reportOn(shops, { to: epochDay(2) });
  expect(past.pairs).toEqual(['a-b 3/3', 'b-c 1/2', 'a-c 1/1']);
  expect(past.text).toMatch(/up to (Jan 2,|2 Jan) 2024/);
  expect((await reportOn(shops, { to: epochDay(3) })).pairs).toEqual(all.pairs);
});

test('the report has a card for each basket, at the prices of its last day', async () => {
  const { store, id, analytics } = await shopsOf(
    [1, 2].flatMap((on) => [offer('a', 0, on * 2, on), offer('b', 0, 3, on), offer('b', 1, 1, on)]),
  );
  async function said(settings = {}) {
    const [collection, health] = [await store.viewCollection(id), await store.viewHealth(id)];
    const readLookup = ({ name, rowCount }) => store.lookupRows(id, name, 0, rowCount);
    const card = overviewOf({ collection, health, settings, today: 0, readLookup }, 10).cards.find(
      ({ title }) => title.startsWith('Basket'),
    );
    return card && plainTextOf((await card.load((sql) => analytics.query(id, sql, 1000))).blocks[0].text);
  }
  expect(await said()).toBeUndefined();
  await store.setLookup({ id }, 'weights', new File(['what,weight\nProduct 0,3\nProduct 1,1\n'], 'w.csv'));
  const weights = {
    table: 'weights',
    keyColumn: 'what',
    weightColumn: 'weight',
    field: 'name',
    matching: 'exact',
    pick: 'cheapest',
  };
  await store.saveBasket(id, { id: 'week', name: 'Week', lines: [], weights });
  expect(await said()).toBe(
    'b is cheapest at €9.00, against €12.00 at a, like for like. That covers 1 of 2 lines, 75% by quantity.',
  );
  expect(await said({ to: epochDay(1) })).toContain('a is cheapest at €6.00');
  await store.saveBasket(id, {
    id: 'week',
    name: 'Week',
    lines: [],
    weights: { ...weights, table: 'old' },
  });
  expect(await said()).toContain('The table old has been deleted');
});

test('the report says why linked products give no verdict', async () => {
  const shops = await shopsOf([offer('a', 0, 1, 20), offer('old', 0, 1, 1), offer('b', 0, '1 GBP', 20)]);
  const { text, products } = await reportOn(shops, {});
  expect(text).toContain('2 offers are set aside: stale (1) and no rate (1).');
  expect([text.includes('linked'), products]).toEqual([false, ['Product 0']]);
});
