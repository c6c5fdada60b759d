import { hostOf } from '../core/clean/url.ts';
import { type Attempt, pageOf } from '../core/fetching/attempt.ts';
import type { KnownPage } from '../core/fetching/due.ts';
import type { Fetcher } from '../core/fetching/fetcher.ts';
import type { StoredFetcher } from '../core/journal/state.ts';
import { OBSERVATIONS_KEPT, type Observation } from '../core/planning/facts.ts';
import { DEFAULT_SOURCE } from '../core/recipe/reading.ts';
import type { RawRecord } from '../core/values.ts';
import { absolute } from '../core/web/page.ts';
import { eventLoopYielder, type FetchingStore, type KnownPages } from '../store/api/fetching.ts';

/** Enough to tell how long a page has been failing. */
const RECENT_ATTEMPTS = 16;

/** A fetcher's pages, and what its collection knows of them. */
export class Site {
  private constructor(
    private readonly store: FetchingStore,
    readonly known: KnownPages,
    private readonly stored: Pick<StoredFetcher, 'id' | 'fetcher' | 'list'>,
    private readonly key: readonly string[],
  ) {}

  /** `key` is that of the fetcher's recipe. */
  static async open(
    store: FetchingStore,
    collectionId: string,
    stored: Site['stored'],
    key?: readonly string[],
  ): Promise<Site> {
    const recipe = store.collection(collectionId).recipes.get(stored.id)?.recipe;
    return new Site(store, await store.knownPages(collectionId), stored, key ?? recipe?.key ?? []);
  }

  /** By `pageOf`: the listed pages, the collection's own, and those found by links from either. */
  async urls(): Promise<Map<string, Pick<KnownPage, 'url' | 'via'>>> {
    const { id, fetcher } = this.stored;
    const pages = new Map<string, Pick<KnownPage, 'url' | 'via'>>();
    for (const url of [...(await this.store.listedUrls(this.stored)), ...this.ownUrls(fetcher)])
      if (!pages.has(pageOf(url))) pages.set(pageOf(url), { url });
    const { depth: deepest = 0, maxPages = 0 } = fetcher.follow ?? {};
    for (const { url, ...via } of deepest > 0 ? this.known.foundBy(id) : []) {
      const isWanted = via.depth <= deepest && pages.size < maxPages && pages.has(pageOf(via.start));
      if (isWanted && !pages.has(pageOf(url))) pages.set(pageOf(url), { url, via });
    }
    return pages;
  }

  async pages(): Promise<KnownPage[]> {
    const isPlanned = this.stored.fetcher.schedule.mode === 'planner';
    const yieldToEventLoop = eventLoopYielder();
    const known: KnownPage[] = [];
    for (const [page, { url, via }] of await this.urls()) {
      const item = this.known.itemAt(url);
      const attempts = this.known.latestAttempts(
        this.stored.id,
        page,
        isPlanned && !item ? OBSERVATIONS_KEPT : RECENT_ATTEMPTS,
      );
      const observations = isPlanned ? merged(item?.observations() ?? [], attempts) : [];
      known.push({ url, via, source: sourceOf(url, item), attempts, observations });
      await yieldToEventLoop();
    }
    return known;
  }

  /** A page's source, and the key fields of the one item that it is known to be. */
  identify(url: string): { source: string; item: RawRecord } {
    const item = this.known.itemAt(url);
    return { source: sourceOf(url, item), item: { url, ...item?.fields(this.key) } };
  }

  /** Includes delisted items, since a page that is gone is retried less and less often anyway. */
  ownUrls({ own }: Fetcher): string[] {
    return own ? this.known.itemUrls(own.source).filter((url) => absolute(url)) : [];
  }
}

const sourceOf = (url: string, item: { source: string } | undefined) =>
  item?.source ?? hostOf(url) ?? DEFAULT_SOURCE;

/** An item's sightings, plus the page's fetches that gave no sighting of it, such as those of a listing page. */
function merged(sightings: Observation[], attempts: readonly Attempt[]): Observation[] {
  const times = new Set(sightings.map(({ time }) => time));
  const fetched = attempts.filter(({ outcome }) => outcome === 'ok');
  const others = fetched.flatMap(({ at, digest }, index) => {
    const isFirst = index === 0 && sightings.length === 0 && attempts.length < OBSERVATIONS_KEPT;
    return times.has(at)
      ? []
      : [{ time: at, changed: index > 0 && digest !== fetched[index - 1]?.digest, isFirst }];
  });
  return [...sightings, ...others].sort((a, b) => a.time - b.time).slice(-OBSERVATIONS_KEPT);
}
