import { pageOf } from '../core/fetching/attempt.ts';
import { pageReached, watchFetchersOf } from '../core/fetching/watched.ts';
import type { FetchingStore } from '../store/api/fetching.ts';

/** The links that a collection watches, each by `pageOf`. */
export async function watchedIn(store: FetchingStore, collectionId: string): Promise<Set<string>> {
  const fetchers = watchFetchersOf(store.collection(collectionId));
  const lists = await Promise.all(fetchers.map((stored) => store.listedUrls(stored)));
  return new Set(lists.flat().map(pageOf));
}

/** The watched links, and the pages that they have last led to. `newLinks` have yet to show where they lead. */
export async function watchedPagesIn(
  store: FetchingStore,
  collectionId: string,
  newLinks: readonly string[] = [],
): Promise<Set<string>> {
  const links = await watchedIn(store, collectionId);
  if (links.size === 0 || !store.hasTables(collectionId)) return links;
  const known = await store.knownPages(collectionId);
  const reached = watchFetchersOf(store.collection(collectionId)).flatMap(({ id }) =>
    [...links]
      .filter((link) => !newLinks.includes(link))
      .map((link) => pageReached(link, known.latestOk(id, link)?.subject?.address ?? link)),
  );
  return new Set([...links, ...reached]);
}
