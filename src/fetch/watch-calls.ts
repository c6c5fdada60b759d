import { LarderError } from '../core/errors.ts';
import { pageOf } from '../core/fetching/attempt.ts';
import { nextCheckAt } from '../core/fetching/due.ts';
import { linkItemId } from '../core/fetching/link-item.ts';
import { type LinkToWatch, type WatchedLink, watchFetchersOf } from '../core/fetching/watched.ts';
import type { StoredFetcher } from '../core/journal/collection.ts';
import type { PageSource } from '../core/web/site-rules/choice.ts';
import { type SiteRule, siteOf } from '../core/web/site-rules/rule.ts';
import type { FetchingStore } from '../store/api/fetching.ts';
import { Site } from './site.ts';
import type { Watching } from './watch.ts';
import { linksIn, previewOfLink } from './watch-preview.ts';
import { watchedPagesIn } from './watched-pages.ts';

/** What the box for links and the Watching screen ask. A collection's id is undefined until there is one. */
export function watchCalls(store: FetchingStore, watching: Watching) {
  const { lookUps } = watching;
  const rulesOf = (collectionId = '') =>
    store.findCollection(collectionId)?.siteRules ?? new Map<string, SiteRule>();

  return {
    linksIn,

    /** By link, the ids of the collections that watch it, or a link that redirects to it. */
    async watchersOf(urls: string[]): Promise<Record<string, string[]>> {
      const ids = [...store.collections().keys()];
      const lists = await Promise.all(ids.map((id) => watchedPagesIn(store, id)));
      return Object.fromEntries(urls.map((url) => [url, ids.filter((_, index) => lists[index]?.has(url))]));
    },

    /** Fetches the page only the first time. The `picked` rules stand in for the stored ones. */
    async previewLink(url: string, collectionId?: string, picked: Record<string, SiteRule> = {}) {
      const rules = new Map([...rulesOf(collectionId), ...Object.entries(picked)]);
      return previewOfLink(url, await lookUps.of(url).arriving, rules);
    },

    async pageOfLink(url: string, collectionId?: string) {
      const arrival = await lookUps.of(url).arriving;
      if ('failure' in arrival) throw new LarderError(arrival.note);
      const { html, finalUrl, at } = arrival;
      const [page, site]: [PageSource, string] = [{ html, url: finalUrl, time: at }, siteOf(finalUrl)];
      return { page, site, rule: rulesOf(collectionId).get(site) };
    },

    forgetLinks(urls: string[]): void {
      for (const url of urls) lookUps.forget(url);
    },

    allowHostForLinks(urls: string[], host: string): void {
      for (const url of urls) lookUps.allow(url, host);
    },

    watch: (collectionId: string, links: LinkToWatch[]) => watching.watch(collectionId, links),

    /** The item and its history stay. Resolves to the ids of the fetchers that had the link, for `watchAgain`. */
    async stopWatching(collectionId: string, { url }: WatchedLink): Promise<string[]> {
      const ids: string[] = [];
      for (const stored of watchFetchersOf(store.collection(collectionId)))
        if ((await store.listedUrls(stored)).includes(url)) ids.push(stored.id);
      await watching.setListed(collectionId, url, ids, false);
      return ids;
    },

    watchAgain: (collectionId: string, { url }: WatchedLink, fetcherIds: string[]) =>
      watching.setListed(collectionId, url, fetcherIds, true),

    async listWatched(collectionId: string): Promise<WatchedLink[]> {
      const fetchers = watchFetchersOf(store.collection(collectionId));
      const links = await Promise.all(fetchers.map((stored) => linksOf(store, collectionId, stored)));
      // Two devices may each have added one link before they merged.
      const latest = new Map<string, WatchedLink>();
      for (const link of links.flat())
        if ((link.checkedAt ?? 0) >= (latest.get(link.url)?.checkedAt ?? 0)) latest.set(link.url, link);
      return [...latest.values()];
    },
  };
}

async function linksOf(
  store: FetchingStore,
  collectionId: string,
  stored: StoredFetcher,
): Promise<WatchedLink[]> {
  const { id: fetcherId, fetcher } = stored;
  const site = await Site.open(store, collectionId, stored);
  const lastOkOf = (url: string) => site.known.latestOk(fetcherId, pageOf(url));
  /** For a listing whose last check failed, or whose pages are found by `follow`. */
  function productsEverFrom(start: string): number {
    const pages = new Set([pageOf(start)]);
    let products = 0;
    for (const page of pages) {
      const { records = 0, links = [] } = lastOkOf(page) ?? {};
      products += records;
      for (const link of links) pages.add(link);
    }
    return products;
  }
  return (await site.pages())
    .filter(({ via }) => !via)
    .map(({ url, attempts }) => {
      const [last, lastOk] = [attempts.at(-1), lastOkOf(url)];
      const { records, missing } = site.checkOfListing(pageOf(url)) ?? {};
      const { outcome = 'ok', note = '', status = null, cause, refusedHost } = missing?.failed ?? last ?? {};
      const page = missing && missing.via.depth + 1;
      const item = lastOk?.links ? undefined : site.known.viewAt(url);
      return {
        url,
        fetcherId,
        name: lastOk?.subject?.heading ?? lastOk?.subject?.title,
        item,
        itemId: item?.id ?? linkItemId(url),
        products: lastOk?.links && (records ?? productsEverFrom(url)),
        isPartial: missing !== undefined,
        checkedAt: last?.at,
        failure: outcome === 'ok' ? undefined : { outcome, note, status, cause, refusedHost, page },
        dueAt: nextCheckAt(attempts, fetcher.schedule),
      };
    });
}
