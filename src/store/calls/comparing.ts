import type { Keeper } from '../keeper.ts';

const offersCode = () => import('../offers.ts');

export function comparingCalls(keeper: Keeper) {
  return {
    /** The item and every other that is the same product, by GTIN or by the user's links. */
    listOffers: async (collectionId: string, itemId: string) =>
      (await offersCode()).listOffers(keeper, collectionId, itemId),

    /** Those of the items that exist, each with its prices by day. */
    compareItems: async (collectionId: string, itemIds: string[]) =>
      (await offersCode()).compareItems(keeper, collectionId, itemIds),

    linkItems: (collectionId: string, itemIds: string[]) =>
      keeper.note({ type: 'link-items', collectionId, itemIds }),

    unlinkItem: (collectionId: string, itemId: string) =>
      keeper.note({ type: 'unlink-item', collectionId, itemId }),
  };
}
