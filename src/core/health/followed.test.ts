import { expect, test } from 'vitest';
import { DAY } from '../days.ts';
import { Calendar } from './calendar.ts';
import { CensusTaker } from './census.ts';
import { describeFault, losesPrices } from './faults.ts';

const ITEMS = 20;
const usual = (item) => `${(item + 5) * 10_007} USD`;

/** The faults of a day on which some fields are read in another way than on the day before. */
function faultsOf(fields, followed, broken) {
  const censuses = [{}, broken].flatMap((readers, day) => {
    const place = { source: 'shop', time: day * DAY };
    const taker = new CensusTaker(place, fields, followed);
    for (let item = 0; item < ITEMS; item++)
      taker.accept({ ...place, values: fields.map((name) => (readers[name] ?? usual)(item)) }, item);
    return taker
      .finish()
      .map((census) => ({ ...census, file: day, part: 0, fileName: '', fields, partial: false }));
  });
  const steps = [0, 1].map((day) => ({ day, gap: day, items: ITEMS }));
  return new Calendar(censuses, steps, [], { accepted: new Set(), duePages: {}, followed }).days[1].faults;
}

test.each([
  [() => '0 USD', '100% of rent amounts are zero'],
  [() => '9990000 USD', 'Nearly all rent amounts are the same'],
  [(item) => `${(item + 5) * 1_000_700} USD`, 'Rent amounts are about 100 times higher than usual'],
  [() => null, 'rent is filled in 0% of records, and usually in 100%'],
])('a followed field that breaks is a fault, with or without a shelf price: %#', (rent, text) => {
  for (const fields of [['rent'], ['price', 'rent']])
    expect(faultsOf(fields, 'rent', { rent }).map(describeFault)).toEqual([text]);
});

test('alerts wait where the followed field is emptied, and not for another', () => {
  const faults = faultsOf(['rent', 'deposit'], 'rent', { rent: () => null, deposit: () => null });
  expect(faults.map(losesPrices)).toEqual([true, false]);
});

test('deals and unit prices may come and go beside a shelf price, which is still watched', () => {
  const sparse = ['promotion', 'effective_price', 'unit_price', 'unit'];
  const gone = Object.fromEntries(sparse.map((name) => [name, () => null]));
  const fields = ['price', ...sparse];
  expect(faultsOf(fields, 'unit_price', gone)).toEqual([]);
  expect(faultsOf(fields, 'unit_price', { price: () => '0 USD' })).toEqual([{ kind: 'zero', share: 1 }]);
  expect(faultsOf(['unit_price'], 'unit_price', gone)).toMatchObject([{ kind: 'empty' }]);
});
