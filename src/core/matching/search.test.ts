import { expect, test } from 'vitest';
import { searchMatches } from './search.ts';
import { catalogue } from './testing/catalogue.ts';

const { items } = catalogue(7, 150, 450);
const mixed = items.map((item, at) => ({ item, place: at % 100 }));
const upTo = (percent: number) => mixed.filter(({ place }) => place < percent).map(({ item }) => item);

const after = (...percents: number[]) =>
  percents.reduce<ReturnType<typeof searchMatches> | undefined>(
    (last, percent) => searchMatches({ memo: last?.memo, items: upTo(percent), products: [], apart: [] }),
    undefined,
  )?.suggestions;

test('once a fifth of the items have come or gone, at once or bit by bit, the search is whole', () => {
  expect(after(90, 100)).not.toEqual(after(100));
  expect(after(70, 100)).toEqual(after(100));
  expect(after(76, 84, 92, 100)).toEqual(after(100));
  expect(after(100, 70)).toEqual(after(70));
});

test('a rejection of a delisted item holds for its product', () => {
  const pair = ['a', 'b'].map((id) => ({ id, source: id, name: 'Sony Turntable PSLX350H' }));
  const found = (apart: [string, string][]) =>
    searchMatches({ items: pair, products: [['a', 'delisted']], apart }).suggestions.recommended.length;
  expect([found([]), found([['delisted', 'b']])]).toEqual([1, 0]);
});
