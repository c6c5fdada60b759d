import { expect, test } from 'vitest';
import { mergeNotesOf } from './merge-notes.ts';
import { decisionsToRestore } from './restoring.ts';
import { stateOf, toRecord } from './state.ts';

const ruleOf = (name, page, currency?) => ({
  locators: [
    {
      source: 'text',
      near: [name],
      around: [],
      unlike: [],
      floor: 0,
      roles: [],
      passedOver: [],
      pages: [page],
      example: '$1',
    },
  ],
  currency,
});

/** The journal after a device has made one more change. */
function after(entries, device, change) {
  const at = entries.length * 10 + (device === 'b' ? 1 : 0);
  const changes = toRecord(stateOf(entries), [change]);
  return [...entries, { format: 2, clock: entries.length + 1, device, at, changes }];
}
const created = (device, collectionId) =>
  after([], device, { type: 'create-collection', collectionId, name: 'shop' });
const set = (entries, device, rule, collectionId = 'c') =>
  after(entries, device, { type: 'set-site-rule', collectionId, site: 'shop.example', rule });

function merged(...journals) {
  const state = stateOf([...new Set(journals.flat())]);
  const rule = state.collections.get('c').siteRules.get('shop.example');
  const notes = mergeNotesOf(state).filter(({ kind }) => kind !== 'joined');
  return { names: rule?.locators.map(({ near }) => near[0]), currency: rule?.currency, notes };
}

const start = created('a', 'c');

test("two devices' corrections of different pages add up, also in collections that become one", () => {
  const ours = set(start, 'a', ruleOf('.price', '/1', 'CAD'));
  const both = { names: ['.price', '.total'], currency: 'CAD', notes: [] };
  expect(merged(ours, set(start, 'b', ruleOf('.total', '/2')))).toEqual(both);
  expect(merged(ours, set(created('b', 'd'), 'b', ruleOf('.total', '/2'), 'd'))).toEqual(both);
});

test('of two corrections of one page the later counts, and a note has the other in words', () => {
  expect(
    merged(set(start, 'a', ruleOf('.price', '/1')), set(start, 'b', ruleOf('.total', '/1'))),
  ).toMatchObject({
    names: ['.total'],
    notes: [{ kind: 'conflict', differences: [{ other: 'The amount in the part named “price”' }] }],
  });
});

test('a correction outlives a removal that did not know of it, and a restore brings a removed rule back', () => {
  const shared = set(start, 'a', ruleOf('.price', '/1'));
  const removed = set(shared, 'b', null);
  expect(merged(removed).names).toBeUndefined();
  expect(merged(removed, set(shared, 'a', ruleOf('.total', '/1')))).toMatchObject({
    names: ['.total'],
    notes: [{ kind: 'deletion' }],
  });
  expect(decisionsToRestore(removed, shared)).toMatchObject([{ withdraws: [{ device: 'b' }] }]);
});
