import { expect, test } from 'vitest';
import { withFieldFrom } from './field-from.ts';
import { propose, readAll, sample } from './testing/samples.ts';

const moved = (recipe, name, from, records) => withFieldFrom(recipe, name, from, [sample(records)]);

test('a scale goes with the column that needed it, and comes back with it', () => {
  const records = [{ name: 'Mug', price_cents: 2499, trade: 28 }];
  const recipe = moved(propose(records), 'price', 'trade', records);
  expect(readAll(recipe, records)[0].price).toBe('28');
  expect(readAll(moved(recipe, 'price', 'price_cents', records), records)[0].price).toBe('24.99');
});

test("the new column's currency and decimal mark replace the old ones, and limits stay", () => {
  const records = [{ name: 'Mug', price: '$1,299.00', eu: '1.199,00 €' }];
  const recipe = propose(records);
  Object.assign(recipe.fields.price, { min: 1, required: true });
  expect(moved(recipe, 'price', 'eu', records).fields.price).toEqual({
    from: 'eu',
    type: 'money',
    required: true,
    min: 1,
    currency: 'EUR',
    decimal: ',',
  });
});

test('a currency that the user gave stays', () => {
  const records = [{ name: 'Pump', price: 234.9, diesel: 225.9 }];
  const recipe = propose(records);
  recipe.fields.price.currency = 'ISK';
  expect(readAll(moved(recipe, 'price', 'diesel', records), records)[0].price).toBe('225.9 ISK');
});

test('a stock is turned round only while its column says "sold out"', () => {
  const records = [{ name: 'Mug', sold_out: false, ships: true }];
  const recipe = moved(propose(records), 'in_stock', 'ships', records);
  expect(readAll(recipe, records)[0].in_stock).toBe('true');
  expect(readAll(moved(recipe, 'in_stock', 'sold_out', records), records)[0].in_stock).toBe('true');
});
