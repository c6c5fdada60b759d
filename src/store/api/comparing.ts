import { lazyCalls } from './lazy-calls.ts';
import type { MatchingDeps } from './matching.ts';

const offersCode = () => import('../tables/offers.ts');

export function comparingCalls(deps: MatchingDeps) {
  return {
    /** The item and every other that is the same product, by GTIN or by the user's links. */
    listOffers: async (collectionId: string, itemId: string) =>
      (await offersCode()).listOffers(deps, collectionId, itemId),

    /** The items with their prices by day. Unknown ids are skipped. */
    compareItems: async (collectionId: string, itemIds: string[]) =>
      (await offersCode()).compareItems(deps, collectionId, itemIds),

    /** Makes one of the calls of `matching.ts`. */
    matching: lazyCalls('Matching', async () => (await import('./matching.ts')).matchingCalls(deps)),
  };
}
