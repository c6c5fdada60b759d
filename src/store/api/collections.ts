import type { Basket } from '../../core/comparison/basket.ts';
import { LarderError } from '../../core/errors.ts';
import { isWatchList, watchFetchersOf } from '../../core/fetching/watched.ts';
import type { SavedView } from '../../core/items/filter.ts';
import type { Collection } from '../../core/journal/collection.ts';
import { listedCountOf } from '../../core/journal/collection.ts';
import type { SavedQuery } from '../../core/journal/entries.ts';
import { keptBy } from '../../core/journal/needed-files.ts';
import type { Arrangement } from '../../core/report/arrangement.ts';
import type { CollectionSummary, CollectionView } from '../../core/views.ts';
import { findCollection, freeCollectionName } from '../import/naming.ts';
import { countProblems } from '../tables/problems.ts';
import { reportingCurrency } from '../tables/read-model.ts';
import { countItems, listCurrencies, listSources } from '../tables/sources.ts';
import type { StoreParts } from './parts.ts';

type Deps = Pick<
  StoreParts,
  'jobs' | 'journal' | 'rawLog' | 'collectionDatabases' | 'readModels' | 'deriver' | 'announceChange'
>;

export function collectionCalls(deps: Deps) {
  const { journal, jobs, collectionDatabases } = deps;

  function summaryOf(collection: Collection): CollectionSummary {
    const { id, name, imports } = collection;
    const tables = collectionDatabases.get(id);
    const sources = tables ? listSources(tables) : [];
    return {
      id,
      name,
      watchedLinks: watchFetchersOf(collection).reduce((sum, stored) => sum + listedCountOf(stored), 0),
      isWatchList: isWatchList(collection),
      files: imports.size,
      items: tables ? countItems(tables) : 0,
      problems: tables ? countProblems(tables) : 0,
      suspect: tables ? tables.history.countSuspects() : 0,
      lastSeen: sources.reduce<number | null>(
        (last, { lastSeen }) => Math.max(last ?? lastSeen, lastSeen),
        null,
      ),
    };
  }

  return {
    listCollections: async (): Promise<CollectionSummary[]> =>
      [...journal.collections.values()].map(summaryOf).sort((a, b) => a.name.localeCompare(b.name)),

    async viewCollection(collectionId: string): Promise<CollectionView | null> {
      const collection = journal.find(collectionId);
      if (!collection) return null;
      const { id } = collection;
      const tables = collectionDatabases.get(id);
      return {
        ...summaryOf(collection),
        revision: tables?.revision ?? null,
        columns: tables?.layout.columns ?? [],
        sources: tables ? listSources(tables) : [],
        recipes: [...collection.recipes.values()],
        lookups: [...collection.lookups.values()],
        queries: [...collection.queries.values()],
        rules: [...collection.rules.values()],
        views: [...collection.views.values()],
        baskets: [...collection.baskets.values()],
        ownSource: collection.ownSource,
        arrangement: collection.arrangement,
        hasProvider: [...collection.fetchers.values()].some(({ fetcher }) => fetcher.provider !== 'direct'),
        hasFetched: [...collection.imports.values()].some(({ fetcherId }) => fetcherId),
        fetcherRecipeIds: [...collection.fetchers.values()].map(({ recipeId }) => recipeId),
        currency: tables ? reportingCurrency(collection, tables) : null,
        currencies: tables ? listCurrencies(tables) : [],
        cacheKey: deps.readModels.cacheKeyOf(id),
      };
    },

    /** If no collection has the name yet, waits for running imports, one of which may be creating it. */
    async collectionIdOf(name: string): Promise<string> {
      const find = () => findCollection(journal, { name });
      const collection = find() ?? (await jobs.between(find));
      if (!collection) throw new LarderError(`There is no collection named "${name}".`);
      return collection.id;
    },

    /** The caller chooses the id, so that a call repeated after the owning tab closes creates only one collection. */
    createCollection: (collectionId: string, wanted: string): Promise<void> =>
      jobs.run({ title: `Creating ${wanted}`, cancellable: false }, (job) => {
        const name = freeCollectionName(journal, wanted, collectionId);
        return deps.deriver.change(collectionId, [{ type: 'create-collection', collectionId, name }], job);
      }),

    renameCollection: async (collectionId: string, name: string): Promise<void> =>
      deps.journal.note({
        type: 'rename-collection',
        collectionId,
        name: freeCollectionName(journal, name, collectionId),
      }),

    deleteCollection: (collectionId: string): Promise<void> =>
      jobs.between(async () => {
        const before = journal.state;
        const { id, name } = before.groups.get(collectionId) ?? { id: collectionId };
        // The tables go first: on a full disk, that makes room for the journal's entry.
        collectionDatabases.remove(id);
        await deps.journal.note({ type: 'delete-collection', collectionId });
        await deps.rawLog.release(keptBy(before));
        jobs.dismiss(({ collection }) => collection === name);
        jobs.retryStalled('now');
        deps.announceChange();
      }),

    saveQuery: (collectionId: string, query: SavedQuery) =>
      deps.journal.note({ type: 'save-query', collectionId, query }),

    saveView: (collectionId: string, view: SavedView) =>
      deps.journal.note({ type: 'save-view', collectionId, view }),

    deleteView: (collectionId: string, viewId: string) =>
      deps.journal.note({ type: 'delete-view', collectionId, viewId }),

    saveBasket: (collectionId: string, basket: Basket) =>
      deps.journal.note({ type: 'save-basket', collectionId, basket }),

    deleteBasket: (collectionId: string, basketId: string) =>
      deps.journal.note({ type: 'delete-basket', collectionId, basketId }),

    setOwnSource: (collectionId: string, source: string | null) =>
      deps.journal.note({ type: 'set-own-source', collectionId, source }),

    arrangeCards: (collectionId: string, arrangement: Arrangement) =>
      deps.journal.note({ type: 'arrange-cards', collectionId, arrangement }),

    deleteQuery: (collectionId: string, queryId: string) =>
      deps.journal.note({ type: 'delete-query', collectionId, queryId }),
  };
}
