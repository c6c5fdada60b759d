import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stateAfter, stateOf } from './state.ts';

const oneOf = (...values) => fc.constantFrom(...values);
const [importId, recipeId, itemId] = [oneOf('a', 'b'), oneOf('r', 's'), oneOf('x', 'y', 'z')];
const recipe = oneOf('text', 'number').map((type) => ({
  name: 'shop',
  key: ['sku'],
  fields: { sku: { from: 'sku', type } },
}));
const tail = fc.record({ id: oneOf('t', 'u', 'v'), parent: oneOf('a', 'b', 't') });

const CHANGES = {
  'create-collection': { name: oneOf('shop', 'flats') },
  'rename-collection': { name: oneOf('shop', 'flats') },
  'delete-collection': {},
  'merge-collection': { into: oneOf('one', 'two') },
  'set-recipe': { recipeId, recipe },
  'delete-recipe': { recipeId },
  'add-import': {
    import: fc.record({ id: importId, name: oneOf('a.csv'), recipeId, sources: oneOf(['old']) }),
  },
  'edit-import': { importId, edit: oneOf({ source: 'new', renames: 'old' }, { source: null }) },
  'grow-import': { importId, tail },
  'shorten-import': { importId, tails: oneOf(0, 1) },
  'remove-import': { importId },
  'accept-level': { source: oneOf('old'), day: oneOf(1, 2), accepted: fc.boolean() },
  'link-items': { itemIds: fc.tuple(itemId, itemId) },
  'unlink-item': { itemId },
};

const change = fc.oneof(
  ...Object.entries(CHANGES).map(([type, parts]) =>
    fc.record({ type: oneOf(type), collectionId: oneOf('one', 'one', 'two'), ...parts }),
  ),
);

test('a state that is extended entry by entry is that of the whole journal, and leaves the earlier ones as they were', () => {
  fc.assert(
    fc.property(fc.array(fc.array(change, { maxLength: 5 }), { minLength: 10, maxLength: 30 }), (lists) => {
      const entries = lists.map((changes, clock) => ({ clock, device: 'd', at: clock, changes }));
      const states = [stateOf([])];
      for (const entry of entries) states.push(stateAfter(states.at(-1), [entry]));
      expect(states).toEqual(states.map((_, count) => stateOf(entries.slice(0, count))));
    }),
    { seed: 14, numRuns: 200, endOnFailure: true },
  );
});
