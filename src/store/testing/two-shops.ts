import { itemIdOf } from '../../core/hashing.ts';
import { day, jsonl } from './harness.ts';

export const MATCHING_RECIPE = {
  name: 'shops',
  key: ['sku'],
  time: 'at',
  source: { from: 'shop' },
  fields: {
    sku: { from: 'sku', type: 'text' },
    name: { from: 'name', type: 'text' },
    gtin: { from: 'gtin', type: 'text' },
    price: { from: 'price', type: 'money', currency: 'USD' },
  },
};

/** A key's letter is its shop. */
export const idOf = (sku) => itemIdOf(sku[0], sku);

export const pair = (a, b) => [idOf(a), idOf(b)];

/** `items` maps keys to names, or to records. */
export const scrapeOf = (items, number = 1) =>
  jsonl(
    Object.entries(items).map(([sku, item]) => ({
      ...{ sku, shop: sku[0], price: 50, at: day(number) },
      ...(typeof item === 'string' ? { name: item } : item),
    })),
    `${Object.keys(items)[0]}-${number}.jsonl`,
  );

/** The store's calls on matches, for one collection. */
export const matchingIn = (store, collectionId) => ({
  call: (name, ...args) => store.matching(name, [collectionId, ...args]),
  undo: (entry) => store.matching('undoDecision', [entry]),
});
