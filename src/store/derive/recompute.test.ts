import { expect, test } from 'vitest';
import { day, jsonl, openShop } from '../testing/harness.ts';

const FIELDS = { sku: { from: 'sku', type: 'text' }, price: { from: 'price', type: 'money' } };
const PRICES = { name: 'prices', key: ['sku'], time: 'at', source: { constant: 'shop' }, fields: FIELDS };
const LISTING = {
  ...PRICES,
  name: 'listing',
  fields: {
    ...FIELDS,
    name: { from: 'name', type: 'text' },
    promotion: { from: 'promotion', type: 'text' },
    unit_price: { formula: 'effective_price / pack_size(name)', type: 'money' },
    effective_price: { formula: 'deal_price(price, promotion)', type: 'money' },
  },
};

test.each([[[0, 1, 2, 3]], [[3, 1, 2, 0]]])(
  'a recipe that reads only the price keeps computed fields right, in the order %j',
  async (order) => {
    const { add, store, id } = await openShop();
    const listed = { sku: 'A', name: 'Oil 500ml', price: '£4', promotion: '2 for £6' };
    const files = [
      [[listed], LISTING],
      [[{ sku: 'A', price: '£4' }], PRICES],
      [[listed], LISTING],
      [
        [
          { sku: 'A', price: '£2' },
          { sku: 'B', price: '£9' },
        ],
        PRICES,
      ],
    ];
    for (const index of order) {
      const [records, recipe] = files[index];
      await add(
        jsonl(
          records.map((one) => ({ ...one, at: day(index + 1) })),
          `${recipe.name}-${index}.jsonl`,
        ),
        recipe,
      );
    }
    await store.followField(await id(), 'unit_price');
    const { columns } = await store.viewCollection(await id());
    const { rows } = await store.listItems(await id(), { sort: 'key' }, 0, 9);
    const valuesOf = (wanted) =>
      rows.map(({ values }) => values[columns.findIndex(({ name }) => name === wanted)]);
    expect([valuesOf('effective_price').sort(), valuesOf('unit_price').filter(Boolean)]).toEqual([
      ['20000 GBP', '90000 GBP'],
      ['40000 GBP'],
    ]);
    expect(rows.find(({ key }) => key === 'A').spark.map(({ amount }) => amount)).toEqual([6, 4]);
  },
);
