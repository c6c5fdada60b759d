import type { Rule } from '../core/alerts/rule.ts';
import { type Attempt, pageOf } from '../core/fetching/attempt.ts';
import { type Fetcher, followOf } from '../core/fetching/fetcher.ts';
import type { PageReading } from '../core/fetching/read-page.ts';
import type { RunNote } from '../core/fetching/views.ts';
import { isWatchFetcher, type LinkToWatch } from '../core/fetching/watched.ts';
import { unusedName } from '../core/file-names.ts';
import type { CollectionChange } from '../core/journal/entries.ts';
import type { Job } from '../store/api/fetching.ts';
import type { FetchContext } from './context.ts';
import type { Runs } from './runs.ts';
import { saveFetcher } from './set-up.ts';
import { Site } from './site.ts';
import { StoredPages } from './stored-pages.ts';
import { refusedReading } from './visitor.ts';
import { watchFetcher, watchFetcherId, watchRules } from './watch-fetcher.ts';
import { type LookUp, LookUps } from './watch-look-ups.ts';
import { aboutArrival } from './watch-preview.ts';

type Link = LinkToWatch & { lookUp: LookUp; via?: Attempt['via'] };

/** One press of Watch. Its pages count as one run of the fetcher. */
interface Watch {
  collectionId: string;
  fetcherId: string;
  startedAt: number;
  /** By `pageOf`, the pages that the fetcher has. */
  seen: Set<string>;
}

/** Starts and stops the watching of links. */
export class Watching {
  readonly lookUps: LookUps;
  readonly #unfinished = new Set<Promise<void>>();

  constructor(
    private readonly context: FetchContext,
    private readonly runs: Runs,
  ) {
    this.lookUps = new LookUps(context.network);
  }

  /** Runs the schedules, unless Watch is still waiting for pages, which a run would fetch again. */
  async poll(): Promise<void> {
    if (this.#unfinished.size > 0) return;
    const { store, network } = this.context;
    // A stopped run waits for the user, who would not know that a moment offline had ended the watching.
    const waits = ([id, { state, cause }]: [string, RunNote]) =>
      isWatchFetcher(id) && state === 'stopped' && cause === 'offline';
    const waiting = Object.entries((await store.settings.get('runs')) ?? {}).filter(waits);
    for (const [id, note] of network.isOffline?.() ? [] : waiting)
      await store.settings.update('runs', (notes) => ({ ...notes, [id]: { ...note, state: 'running' } }));
    await this.runs.poll();
  }

  /** Resolves to the fetcher's id, once the pages that have arrived are in the tables. The others follow. */
  async watch(collectionId: string, wanted: LinkToWatch[]): Promise<string> {
    const begun = this.#begin(collectionId, wanted);
    const finished: Promise<void> = begun
      .then(
        ({ watch, slow }) => this.#finish(watch, slow).catch(console.warn),
        () => {},
      )
      .finally(() => this.#unfinished.delete(finished));
    this.#unfinished.add(finished);
    // Or a paired command would find the pages that are still on their way due.
    void this.context.pairing?.exclusively(() => finished);
    return (await begun).watch.fetcherId;
  }

  /** The item and its history stay. */
  setListed(collectionId: string, fetcherId: string, url: string, isListed: boolean): Promise<void> {
    const { store } = this.context;
    return store.jobs.run({ title: 'Saving the watched links', cancellable: false }, async (job) => {
      const stored = store.fetcher(collectionId, fetcherId);
      const others = (await store.listedUrls(stored)).filter((other) => other !== url);
      const urls = isListed ? [...others, url] : others;
      await saveFetcher(store, collectionId, { id: fetcherId, fetcher: stored.fetcher, urls }, job);
    });
  }

  /** The links that a collection watches, each by `pageOf`. */
  async watchedIn(collectionId: string): Promise<Set<string>> {
    const { store } = this.context;
    const fetchers = [...store.collection(collectionId).fetchers.values()].filter(({ id }) =>
      isWatchFetcher(id),
    );
    const lists = await Promise.all(fetchers.map((stored) => store.listedUrls(stored)));
    return new Set(lists.flat().map(pageOf));
  }

  async #begin(collectionId: string, wanted: LinkToWatch[]): Promise<{ watch: Watch; slow: Link[] }> {
    const { jobs, settings } = this.context.store;
    const { fetcherId, added, seen } = await jobs.run(
      { title: 'Saving the watched links', cancellable: false },
      (job) => this.#save(collectionId, wanted, job),
    );
    const watch = { collectionId, fetcherId, seen, startedAt: Date.now() };
    const links = added.map((link) => ({ ...link, lookUp: this.lookUps.take(link.url) }));
    const slow = links.filter(({ lookUp }) => !lookUp.arrived);
    slow.push(
      ...(await this.#log(
        watch,
        links.filter((link) => !slow.includes(link)),
      )),
    );
    // A schedule runs from its first run on. With this note, it also takes over if Larder is closed now.
    await settings.update('runs', (notes) => ({
      [fetcherId]: {
        collectionId,
        startedAt: watch.startedAt,
        endedAt: Date.now(),
        everything: false,
        state: 'finished',
      },
      ...notes,
    }));
    await settings.update('scheduled', (all) => ({ ...all, [fetcherId]: true }));
    this.context.store.announceChange();
    return { watch, slow };
  }

  async #save(collectionId: string, links: LinkToWatch[], job: Job) {
    const { store } = this.context;
    const collection = store.collection(collectionId);
    const fetcherId = watchFetcherId(collection, store.device);
    const before = collection.fetchers.get(fetcherId);
    const watched = await this.watchedIn(collectionId);
    const added = links.filter(({ url }) => !watched.has(pageOf(url)) && watched.add(pageOf(url)));
    const urls = added.map(({ url }) => url);

    // Only the first time, so that a rule which the user has deleted stays so.
    const rules = [...collection.fetchers.keys()].some(isWatchFetcher) ? [] : watchRules();
    const changes = rules.map((rule): CollectionChange => ({ type: 'save-rule', collectionId, rule }));
    if (changes.length > 0) await store.change(collectionId, changes, job);

    const fetcher = watchFetcher(urls, before?.fetcher);
    const names = [...collection.fetchers.values()].flatMap((one) =>
      one === before ? [] : one.fetcher.name,
    );
    const draft = {
      id: fetcherId,
      fetcher: { ...fetcher, name: unusedName(fetcher.name, names) },
      urls: [...(before ? await store.listedUrls(before) : []), ...urls],
    };
    await saveFetcher(store, collectionId, draft, job);
    return { fetcherId, added, seen: watched };
  }

  /** Logs the other pages as they arrive, and then leaves those that failed to the fetcher's provider, if it has one. */
  async #finish(watch: Watch, slow: Link[]): Promise<void> {
    const { collectionId, fetcherId } = watch;
    for (let waiting = slow; waiting.length > 0; ) {
      await Promise.race(waiting.map(({ lookUp }) => lookUp.arriving));
      const arrived = waiting.filter(({ lookUp }) => lookUp.arrived);
      waiting = [...waiting.filter((link) => !arrived.includes(link)), ...(await this.#log(watch, arrived))];
    }
    if (this.context.store.fetcher(collectionId, fetcherId).fetcher.provider === 'direct') return;
    await this.runs.whenEnded(fetcherId);
    await this.runs.start(collectionId, fetcherId);
  }

  /** Gives the next pages of the listings among them, which are then on their way. */
  async #log({ collectionId, fetcherId, startedAt, seen }: Watch, links: Link[]): Promise<Link[]> {
    const { store } = this.context;
    const stored = store.fetcher(collectionId, fetcherId);
    const site = await Site.open(store, collectionId, stored);
    const pages = new StoredPages(await store.replies(), stored.fetcher);
    const log = store.openLog({ collectionId, fetcherId, recipeId: stored.recipeId });
    const onward: Link[] = [];
    for (const { url, via, lookUp } of links) {
      const { arrived } = lookUp;
      if (!arrived) continue;
      // The box forgets only the links that it shows.
      if (via) this.lookUps.forget(url);
      const about = { ...aboutArrival(url, arrived, startedAt, site.sourceOf(url)), via };
      const reading = 'failure' in arrived ? refusedReading(about, arrived) : site.read(arrived, about);
      // Where the user has chosen a provider, that gets its turn at once.
      if (reading.attempt.outcome !== 'ok' && stored.fetcher.provider !== 'direct') continue;
      if ('html' in arrived) await pages.keep({ html: arrived.html, finalUrl: arrived.finalUrl }, reading);
      await log.append(reading);
      const next = nextPageOf(reading, stored.fetcher);
      if (next && !seen.has(pageOf(next.url)) && seen.add(pageOf(next.url)))
        onward.push({ ...next, lookUp: this.lookUps.take(next.url) });
    }
    await log.seal();
    await this.#setTargets(collectionId, links);
    return onward;
  }

  async #setTargets(collectionId: string, links: Link[]): Promise<void> {
    const { store } = this.context;
    const known = await store.knownPages(collectionId);
    const changes = links.flatMap(({ url, target: price }): CollectionChange[] => {
      const itemId = price && known.viewAt(url)?.id;
      if (!itemId) return [];
      const rule: Rule = { id: crypto.randomUUID(), trigger: { kind: 'below', price }, scope: { itemId } };
      return [{ type: 'save-rule', collectionId, rule }];
    });
    if (changes.length === 0) return;
    await store.jobs.run({ title: 'Saving the targets', cancellable: false }, (job) =>
      store.change(collectionId, changes, job),
    );
  }
}

/** One on another host is left to a run, since the user has not asked for that host. */
function nextPageOf(
  { attempt, links: [url] }: PageReading,
  fetcher: Fetcher,
): Pick<Link, 'url' | 'via'> | undefined {
  const { depth = 0, selector } = (!fetcher.follow && followOf(fetcher)) || {};
  const { host, hostname: from } = new URL(attempt.url);
  const via = {
    start: attempt.via?.start ?? attempt.url,
    depth: (attempt.via?.depth ?? 0) + 1,
    from,
    selector,
  };
  return url && new URL(url).host === host && via.depth <= depth ? { url, via } : undefined;
}
