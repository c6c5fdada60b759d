import type { StoreParts } from './parts.ts';

type Deps = Pick<StoreParts, 'journal' | 'readModels'>;

const offersCode = () => import('../tables/offers.ts');

export function comparingCalls(deps: Deps) {
  return {
    /** The item and every other that is the same product, by GTIN or by the user's links. */
    listOffers: async (collectionId: string, itemId: string) =>
      (await offersCode()).listOffers(deps, collectionId, itemId),

    /** The items with their prices by day. Unknown ids are skipped. */
    compareItems: async (collectionId: string, itemIds: string[]) =>
      (await offersCode()).compareItems(deps, collectionId, itemIds),

    linkItems: (collectionId: string, itemIds: string[]) =>
      deps.journal.note({ type: 'link-items', collectionId, itemIds }),

    unlinkItem: (collectionId: string, itemId: string) =>
      deps.journal.note({ type: 'unlink-item', collectionId, itemId }),
  };
}
