import { beforeAll, expect, test } from 'vitest';
import { day, jsonl, openShop } from '../testing/harness.ts';

const RECIPE = {
  name: 'shop',
  key: ['name'],
  time: 'at',
  source: { from: 'shop' },
  fields: {
    name: { from: 'name', type: 'text' },
    price: { from: 'price', type: 'money' },
    about: { from: 'about', type: 'text' },
    postage: { from: 'postage', type: 'money' },
    in_stock: { from: 'stock', type: 'stock' },
  },
};

let find = null;
beforeAll(async () => {
  const shop = await openShop();
  const records = [
    { name: 'Crème brûlée torch', price: 19.99, postage: 10, stock: true, shop: 'north' },
    { name: 'apple corer', about: 'Łódź Straße', price: 5, postage: 9, stock: false, shop: 'south' },
    {
      name: 'Torch, 100% steel',
      price: null,
      shop: 'south',
      about: `${'Long-lasting. '.repeat(30)}Inoxydable, déjà poli.`,
    },
  ];
  const { collectionId } = await shop.add(
    jsonl(records.map((record) => ({ ...record, at: day(1) }))),
    RECIPE,
  );
  find = async (filter) => {
    const { rows } = await shop.store.listItems(collectionId, filter, 0, 10);
    return rows.map(({ key }) => key[0]).join('');
  };
});

test.each([
  [{ search: 'TORCH creme' }, 'C'],
  [{ search: 'lodz strasse' }, 'a'],
  [{ search: '%' }, 'T'],
  [{ search: 'torch SOUTH' }, 'T'],
  [{ search: 'inoxyd deja' }, 'T'],
  [{ search: 'deja" NEAR(' }, ''],
  [{ search: "' OR 1 --" }, ''],
  [{ source: 'south' }, 'aT'],
  [{ stock: 'out' }, 'a'],
  [{ stock: 'unknown' }, 'T'],
  [{ minPrice: 19.99, maxPrice: 19.99 }, 'C'],
  [{ sort: 'name' }, 'aCT'],
  [{ sort: 'price' }, 'aCT'],
  [{ sort: 'price', descending: true }, 'CaT'],
  [{ sort: 'postage' }, 'aCT'],
  [{ sort: 'about', descending: true }, 'TaC'],
  [{ conditions: [{ field: 'about', contains: 'xydable, DEJA' }] }, 'T'],
  [{ conditions: [{ field: 'about', isEmpty: true }] }, 'C'],
  [{ conditions: [{ field: 'postage', max: 9 }] }, 'a'],
  [{ sort: 'price; DROP TABLE items' }, 'CaT'],
])('the filter %j', async (filter, initials) => {
  expect(await find(filter)).toBe(initials);
});

test('any stretch of a long sorted list is that stretch of the whole, also after prices change', async () => {
  const shop = await openShop();
  for (const step of [7, 11]) {
    const records = Array.from({ length: 5000 }, (_, index) => ({
      name: `n${index}`,
      price: index % 500 ? 1000 + ((index * step) % 900) : null,
      at: day(step),
    }));
    const { collectionId } = await shop.addAnyway(jsonl(records), RECIPE);
    const expected = records.toSorted((a, b) => b.price - a.price).map(({ name }) => name);
    for (const start of [0, 2040, 4980, 4995]) {
      const { rows, total } = await shop.store.listItems(
        collectionId,
        { sort: 'price', descending: true },
        start,
        20,
      );
      expect([total, rows.map(({ key }) => key)]).toEqual([5000, expected.slice(start, start + 20)]);
    }
  }
});

test('search follows a long text as it changes', async () => {
  const shop = await openShop();
  const found = async (search) => (await shop.store.listItems(await shop.id(), { search }, 0, 1)).total;
  for (const [number, about] of ['oak', 'pine', ''].entries()) {
    await shop.add(
      jsonl([{ name: 'Desk', about: about && `${'x '.repeat(200)}${about}`, at: day(number + 1) }]),
      RECIPE,
    );
    expect([await found('oak'), await found('pine')]).toEqual([
      Number(about === 'oak'),
      Number(about === 'pine'),
    ]);
  }
});
