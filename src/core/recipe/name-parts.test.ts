import { expect, test } from 'vitest';
import { sourceSetFor } from './file-place.ts';
import { likeliestPattern, partsOfName } from './name-parts.ts';

const sourceOf = (name, fileName) => sourceSetFor({ name }, { source: { fileName } });

test.each([
  ['shop1_2024-03-01.csv', 'shop1', 'shop2_2024-03-02.csv', 'shop2'],
  ['aldi/2024-03-01.csv', 'aldi', 'dumps/lidl/2024-03-02.csv', 'lidl'],
  ['aldi_2024-03-01.csv', 'aldi', 'shop_1_2024-03-02.csv', 'shop_1'],
  ['prices_aldi_20240301.csv', 'aldi', 'prices_best-buy_20240302.csv', 'best-buy'],
  ['aldi_milk_2024.csv', 'aldi', 'lidl_tea_2024.csv', 'lidl'],
  ['2024-03-01-aldi.jsonl.gz', 'aldi', '2024-03-02-amazon.de (2).jsonl', 'amazon.de'],
  ['aldi20240301.csv', 'aldi', 'lidl20240302.csv', 'lidl'],
  ['x/site=a.example/y/0.csv', 'a.example', 'site=b.example/0.csv', 'b.example'],
])('a click in %s on %s reads %s as %s', (name, part, other, source) => {
  const { pattern } = partsOfName(name).find(({ text }) => text === part);
  expect([sourceOf(name, pattern), sourceOf(other, pattern)]).toEqual([part, source]);
  expect(
    partsOfName(name)
      .map(({ text }) => text)
      .join(''),
  ).toBe(name);
});

test('the part that is offered first is the one that differs', () => {
  const names = ['dumps/prices_aldi_2024-03-01.csv', 'dumps/prices_lidl_2024-03-01.csv'];
  expect(names.map((name) => sourceOf(name, likeliestPattern(names)))).toEqual(['aldi', 'lidl']);
});
