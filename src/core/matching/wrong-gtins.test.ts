import { expect, test } from 'vitest';
import { Rates } from '../rates/rates.ts';
import { agreeingParts } from './wrong-gtins.ts';

const RATES = new Rates(new Map([['JPY', { days: [0], perEuro: [160] }]]));

test.each([
  ['a | b', ['Acme Kettle 500 g', 90], ['Acme Spaghetti 500 g', 2]],
  ['a b', ['Kettle', 90], ['Чайник', 20]],
  ['a b', ['Kettle', 90], ['Kettles, box of 6', 540]],
  ['a b', ['Kettle', 90], ['やかん', 14000, 'JPY']],
  ['a | b', ['Kettle', 90], ['スパゲッティ', 200, 'JPY']],
  ['a b', ['Kettle', 90], ['주전자', 130000, 'KRW']],
  ['a b', ['Kettle', 90], ['', 2]],
  ['a b', ['Kettle', 90], ['Spaghetti']],
  ['a | b c', ['Kettle', 90], ['Spaghetti', 2], ['Spaghetti']],
  ['a c | b', ['Kettle', 90], ['Spaghetti', 2], ['Bouilloire', 80]],
])('one GTIN gives %s for %j and %j, in any order', (parts, ...listings) => {
  const items = listings.map(([name, amount, currency = 'EUR'], at) => ({
    ...{ id: 'abc'[at], names: [name], brands: at === 0 ? ['Acme'] : [] },
    prices: amount ? [{ amount, currency }] : [],
  }));
  for (const given of [items, items.toReversed()])
    expect(
      agreeingParts(given, RATES)
        .map((part) => part.join(' '))
        .join(' | '),
    ).toBe(parts);
});
