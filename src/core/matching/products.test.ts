import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pairKey, pairOf } from './decisions.ts';
import { catalogueFrom, Products } from './products.ts';

/** An id's letter is its source. */
function productsFor(gtins, verdicts = {}, links = []) {
  const catalogue = catalogueFrom(Object.entries(gtins).map(([id, gtin]) => ({ id, source: id[0], gtin })));
  const products = new Products({ links, verdicts: new Map(Object.entries(verdicts)) }, catalogue);
  const all = (kind = 'of') =>
    products.all(kind, catalogue.withSharedGtin).map(({ itemIds }) => itemIds.join(' '));
  return { products, all };
}

const BARE = { a: null, b: null, c: null };

test('no chain joins a rejected pair, and the earlier link counts', () => {
  const { products, all } = productsFor(BARE, { 'b c': 'same', 'a b': 'same', 'a c': 'different' });
  expect(all()).toEqual(['b c']);
  expect(products.obstaclesTo(['a', 'b'], 'same')).toEqual([['a', 'c']]);
  expect(products.isOpen(['a', 'b'], 'other-pack')).toBe(false);
});

test('a new item with a GTIN goes with those that kept it, and not with one that was unlinked', () => {
  const gtins = { a: '1', b: '1', c: '1', d: '1' };
  expect(productsFor(gtins, { 'a b': 'different', 'a c': 'different' }).all()).toEqual(['b c d']);
});

test('a GTIN that is left with one source joins nothing', () => {
  const verdicts = { 'a1 b': 'different', 'a2 b': 'different' };
  expect(productsFor({ a1: '1', a2: '1', b: '1' }, verdicts).all()).toEqual([]);
});

test('another pack is comparable, and is another product even with the same GTIN', () => {
  const { all } = productsFor({ a: '1', b: '1', c: null }, { 'a b': 'other-pack', 'b c': 'same' });
  expect([all(), all('comparableWith')]).toEqual([['b c'], ['a b c']]);
});

test('groups keep every rejection, and do not depend on the order of items or of questions', () => {
  const ids = ['a1', 'a2', 'b1', 'b2', 'c1', 'c2', 'd1'];
  const pair = fc.shuffledSubarray(ids, { minLength: 2, maxLength: 2 }).map(pairKey);
  const given = [
    fc.tuple(...ids.map((id) => fc.tuple(fc.constant(id), fc.constantFrom(null, '1', '2')))),
    fc.dictionary(pair, fc.constantFrom('same', 'other-pack', 'different'), { maxKeys: 8 }),
    fc.subarray(ids, { maxLength: 3 }),
  ] as const;
  fc.assert(
    fc.property(...given, (gtins, verdicts, link) => {
      const [one, other] = [gtins, gtins.toReversed()].map(
        (items) => productsFor(Object.fromEntries(items), verdicts, [new Set(link)]).products,
      );
      const groupsIn = (products, order) => order.map((id) => [products.of(id), products.comparableWith(id)]);
      expect(groupsIn(other, ids.toReversed()).reverse()).toEqual(groupsIn(one, ids));
      for (const [key, verdict] of Object.entries(verdicts)) {
        const [a, b] = pairOf(key);
        const isOne = one.of(a).id === one.of(b).id;
        if (verdict === 'same') expect(isOne || one.obstaclesTo([a, b], 'same').length > 0).toBe(true);
        else expect(isOne).toBe(false);
        if (verdict === 'different') expect(one.comparableWith(a).id).not.toBe(one.comparableWith(b).id);
      }
    }),
  );
});
