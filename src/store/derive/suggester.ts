import { pairOf } from '../../core/matching/decisions.ts';
import { MATCHER_VERSION } from '../../core/matching/matcher.ts';
import type { Searcher, SearchRequest, SuggestedPairs } from '../../core/matching/search.ts';
import type { Job, Jobs } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { keepMatches, recallMatches } from '../tables/match-cache.ts';
import { readMatchItems } from '../tables/match-items.ts';
import { allGroups } from '../tables/products.ts';
import type { ReadModel } from '../tables/read-model.ts';
import type { ReadModels } from '../tables/read-models.ts';
import type { Tables } from '../tables/tables.ts';

interface Deps {
  jobs: Jobs;
  readModels: ReadModels;
  collectionDatabases: CollectionDatabases;
  searcher?: Searcher;
}

interface Found {
  cacheKey: string;
  suggestions: SuggestedPairs;
}

const TITLE = 'Looking for matches';
const PROGRESS_INTERVAL_MS = 120;

const inThisThread: Searcher = async (request, onProgress) =>
  (await import('../../core/matching/search.ts')).searchMatches(request, onProgress);

const versioned = (key: string) => `${MATCHER_VERSION} ${key}`;

/** Keeps each collection's suggested matches. The search runs elsewhere, while imports and reads go on. */
export class Suggester {
  readonly #found = new WeakMap<Tables, Found>();
  readonly #running = new Map<string, Promise<unknown>>();

  constructor(private readonly deps: Deps) {}

  /** What was last found, which later imports and decisions may have overtaken. */
  latest(tables: Tables): Found | undefined {
    const kept = this.#found.has(tables) ? undefined : recallMatches(tables.database, 'suggestions');
    if (kept?.cacheKey.startsWith(versioned('')))
      this.#found.set(tables, { cacheKey: kept.cacheKey, suggestions: JSON.parse(kept.content) });
    return this.#found.get(tables);
  }

  async refresh(collectionId: string, afresh: boolean): Promise<SuggestedPairs> {
    const { jobs, readModels, collectionDatabases } = this.deps;
    // A cancel ends the wait of every caller.
    while (this.#running.has(collectionId)) await this.#running.get(collectionId);
    const found = afresh ? undefined : this.latest(collectionDatabases.tablesOf(collectionId));
    if (found?.cacheKey === versioned(readModels.cacheKeyOf(collectionId))) return found.suggestions;
    const running = jobs
      .run({ title: TITLE, cancellable: true, runsBeside: true }, (job) =>
        this.#search(collectionId, afresh, job),
      )
      .finally(() => this.#running.delete(collectionId));
    this.#running.set(collectionId, running);
    return running;
  }

  async #search(collectionId: string, afresh: boolean, job: Job): Promise<SuggestedPairs> {
    const { jobs, readModels, collectionDatabases, searcher = inThisThread } = this.deps;
    const { request, memoKey, cacheKey } = await jobs.between(async () => {
      const model = await readModels.of(collectionId);
      const memoKey = versioned(model.statusKey);
      const kept = afresh ? undefined : recallMatches(model.tables.database, 'memo');
      const memo = kept?.cacheKey.startsWith(versioned('')) ? kept.content : undefined;
      const items = kept?.cacheKey === memoKey ? undefined : await readMatchItems(model, job);
      return { request: { memo, items, ...decidedIn(model) }, memoKey, cacheKey: versioned(model.cacheKey) };
    });

    let share = 0;
    const cancelling = new AbortController();
    const reporting = setInterval(() => {
      try {
        job.progress('Comparing items', share, 1);
      } catch (cancelled) {
        cancelling.abort(cancelled);
      }
    }, PROGRESS_INTERVAL_MS);
    const onProgress = (latest: number) => {
      share = latest;
    };
    const { memo, suggestions } = await searcher(request, onProgress, cancelling.signal).finally(() =>
      clearInterval(reporting),
    );

    await jobs.between(() => {
      const tables = collectionDatabases.get(collectionId);
      if (!tables) return;
      this.#found.set(tables, { cacheKey, suggestions });
      if (memo) keepMatches(tables.database, 'memo', { cacheKey: memoKey, content: memo });
      keepMatches(tables.database, 'suggestions', { cacheKey, content: JSON.stringify(suggestions) });
    });
    return suggestions;
  }
}

const decidedIn = (model: ReadModel): Pick<SearchRequest, 'products' | 'apart'> => ({
  products: allGroups(model, 'of').map(({ itemIds }) => itemIds),
  apart: [...model.collection.verdicts].flatMap(([key, verdict]) =>
    verdict === 'same' ? [] : [pairOf(key)],
  ),
});
