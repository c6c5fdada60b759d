import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pairKey } from './decisions.ts';
import { tiesToKeep } from './leaving.ts';
import { catalogueFrom, Products } from './products.ts';

test('when an item leaves, the rest are the same products and packs to each other as before', () => {
  const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
  const pair = fc.shuffledSubarray(ids, { minLength: 2, maxLength: 2 }).map(pairKey);
  const given = [
    fc.subarray(ids, { maxLength: 3 }),
    fc.dictionary(pair, fc.constantFrom('same', 'same', 'other-pack'), { minKeys: 2, maxKeys: 5 }),
  ] as const;
  fc.assert(
    fc.property(...given, (withGtin, said) => {
      const catalogue = catalogueFrom(
        ids.map((id) => ({ id, source: id, gtin: withGtin.includes(id) ? '1' : null })),
      );
      const decisions = { links: [], verdicts: new Map(Object.entries(said)) };
      const before = new Products(decisions, catalogue);
      // A link that an objection holds back may take effect once the item has left.
      fc.pre(
        Object.entries(said).every(
          ([key, verdict]) => verdict !== 'same' || before.of(key[0]) === before.of(key[2]),
        ),
      );
      fc.pre(withGtin.length < 2 || withGtin.every((id) => before.of(id) === before.of(withGtin[0])));
      const rest = before.comparableWith('a').itemIds.filter((id) => id !== 'a');
      const { same, otherPacks } = tiesToKeep(decisions, catalogue, 'a', rest);
      for (const id of rest) decisions.verdicts.set(pairKey(['a', id]), 'different');
      for (const one of same) decisions.verdicts.set(pairKey(one), 'same');
      for (const one of otherPacks) decisions.verdicts.set(pairKey(one), 'other-pack');
      const after = new Products(decisions, catalogue);
      expect(after.comparableWith('a').itemIds).toEqual(['a']);
      for (const id of rest) {
        expect(after.of(id).itemIds).toEqual(before.of(id).itemIds.filter((other) => other !== 'a'));
        expect(after.comparableWith(id).itemIds).toEqual(rest);
      }
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('one shop’s items are not linked for having shared a GTIN with the item that left', () => {
  const catalogue = catalogueFrom(['a1', 'a2', 'b'].map((id) => ({ id, source: id[0], gtin: '1' })));
  expect(tiesToKeep({ links: [], verdicts: new Map() }, catalogue, 'b', ['a1', 'a2'])).toEqual({
    same: [],
    otherPacks: [],
  });
});
