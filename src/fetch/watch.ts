import type { Rule } from '../core/alerts/rule.ts';
import { pageOf } from '../core/fetching/attempt.ts';
import { linkItemId } from '../core/fetching/link-item.ts';
import { finishedRun, type RunNote } from '../core/fetching/views.ts';
import { isWatchFetcher, type LinkToWatch, pageReached, watchFetchersOf } from '../core/fetching/watched.ts';
import { unusedName } from '../core/file-names.ts';
import type { CollectionChange } from '../core/journal/entries.ts';
import type { Job } from '../store/api/fetching.ts';
import type { FetchContext } from './context.ts';
import { type Runs, rejectionOf } from './runs.ts';
import { saveFetcher } from './set-up.ts';
import { Site } from './site.ts';
import { StoredPages } from './stored-pages.ts';
import { refusedReading } from './visitor.ts';
import { watchFetcher, watchFetcherId, watchRules } from './watch-fetcher.ts';
import { type LookUp, LookUps } from './watch-look-ups.ts';
import { watchedPagesIn } from './watched-pages.ts';

type Link = LinkToWatch & { lookUp: LookUp };

/** One press of Watch. Its pages count as one run of the fetcher. */
interface Watch {
  collectionId: string;
  fetcherId: string;
  startedAt: number;
  /** It has left something to a run: a listing's next pages, or a page for a provider to try. */
  needsRun: boolean;
}

/** Starts and stops the watching of links. */
export class Watching {
  readonly lookUps: LookUps;

  constructor(
    private readonly context: FetchContext,
    private readonly runs: Runs,
  ) {
    this.lookUps = new LookUps(context.network);
  }

  /** Runs the schedules. */
  async poll(): Promise<void> {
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
    const logged = begun.then(
      ({ watch, slow }) => this.#logSlow(watch, slow),
      () => {},
    );
    this.runs.waitFor(collectionId, logged);
    const finished = logged.then(async () => this.#runTheRest((await begun).watch)).catch(console.warn);
    // Or a paired command would find the pages that are still on their way due.
    void this.context.pairing?.exclusively(async ({ lost }) => {
      await logged;
      // The rest may wait for a run, which at the end of its turn waits for this one to end too.
      await Promise.race([finished, rejectionOf(lost)]).catch(() => {});
    });
    return (await begun).watch.fetcherId;
  }

  /** Takes a link out of these fetchers' lists, or puts it back. */
  setListed(
    collectionId: string,
    url: string,
    fetcherIds: readonly string[],
    isListed: boolean,
  ): Promise<void> {
    const { store } = this.context;
    return store.jobs.run({ title: 'Saving the watched links', cancellable: false }, async (job) => {
      for (const id of fetcherIds) {
        const stored = store.fetcher(collectionId, id);
        const others = (await store.listedUrls(stored)).filter((other) => other !== url);
        const urls = isListed ? [...others, url] : others;
        await saveFetcher(store, collectionId, { id, fetcher: stored.fetcher, urls }, job);
      }
    });
  }

  async #begin(collectionId: string, wanted: LinkToWatch[]): Promise<{ watch: Watch; slow: Link[] }> {
    const { jobs, settings } = this.context.store;
    const { fetcherId, added } = await jobs.run(
      { title: 'Saving the watched links', cancellable: false },
      (job) => this.#save(collectionId, wanted, job),
    );
    const watch = { collectionId, fetcherId, startedAt: Date.now(), needsRun: false };
    const links = added.map((link) => ({ ...link, lookUp: this.lookUps.take(link.url) }));
    const slow = links.filter(({ lookUp }) => !lookUp.arrived);
    try {
      await this.#log(
        watch,
        links.filter((link) => !slow.includes(link)),
      );
    } finally {
      // After the pages, since a target is tried at once on the price that its item has.
      await this.#setTargets(collectionId, added);
    }
    // With this note, the schedule takes over if Larder is closed now.
    await settings.update('runs', (notes) => ({
      [fetcherId]: finishedRun(collectionId, watch.startedAt),
      ...notes,
    }));
    await settings.update('scheduled', (all) => ({ [fetcherId]: true, ...all }));
    this.context.store.announceChange();
    return { watch, slow };
  }

  async #save(collectionId: string, links: LinkToWatch[], job: Job) {
    const { store } = this.context;
    const collection = store.collection(collectionId);
    const fetcherId = watchFetcherId(collection, store.device);
    const before = collection.fetchers.get(fetcherId);
    const watched = await watchedPagesIn(store, collectionId);
    const added = links.filter(({ url }) => !watched.has(pageOf(url)) && watched.add(pageOf(url)));
    const urls = added.map(({ url }) => url);

    // Only the first time, so that a rule which the user has deleted stays so.
    const rules = watchFetchersOf(collection).length > 0 ? [] : watchRules();
    const changes = rules.map((rule): CollectionChange => ({ type: 'save-rule', collectionId, rule }));
    if (changes.length > 0) await store.change(collectionId, changes, job);

    const fetcher = watchFetcher(await this.lookUps.privateHostsOf(urls), before?.fetcher);
    const names = [...collection.fetchers.values()].flatMap((one) =>
      one === before ? [] : one.fetcher.name,
    );
    const draft = {
      id: fetcherId,
      fetcher: { ...fetcher, name: unusedName(fetcher.name, names) },
      urls: [...(before ? await store.listedUrls(before) : []), ...urls],
    };
    await saveFetcher(store, collectionId, draft, job);
    return { fetcherId, added };
  }

  /** Never rejects. What it fails to log is due, so a run gets it, or else shows why it cannot. */
  async #logSlow(watch: Watch, slow: Link[]): Promise<void> {
    try {
      for (let waiting = slow; waiting.length > 0; ) {
        await Promise.race(waiting.map(({ lookUp }) => lookUp.arriving));
        const arrived = waiting.filter(({ lookUp }) => lookUp.arrived);
        await this.#log(watch, await this.#withoutRepeats(watch, arrived, waiting));
        waiting = waiting.filter((link) => !arrived.includes(link));
      }
    } catch {
      watch.needsRun = true;
    }
  }

  /** Takes out the links that turn out to redirect to a watched page. One with a target stays, or that would be lost. */
  async #withoutRepeats(
    { collectionId, fetcherId }: Watch,
    links: Link[],
    unlogged: Link[],
  ): Promise<Link[]> {
    const watched = await watchedPagesIn(
      this.context.store,
      collectionId,
      unlogged.map(({ url }) => pageOf(url)),
    );
    const repeats = links.filter(({ url, target, lookUp: { arrived } }) => {
      const page = arrived && 'finalUrl' in arrived ? pageReached(url, arrived.finalUrl) : url;
      return page !== url && !target && watched.has(page);
    });
    for (const { url } of repeats) await this.setListed(collectionId, url, [fetcherId], false);
    return links.filter((link) => !repeats.includes(link));
  }

  async #runTheRest({ collectionId, fetcherId, needsRun }: Watch): Promise<void> {
    if (!needsRun) return;
    const { store, network } = this.context;
    // A run does not know when the look-ups last asked a host.
    const { delaySeconds } = store.fetcher(collectionId, fetcherId).fetcher;
    await network.wait(delaySeconds * 1000, new AbortController().signal);
    await this.runs.whenEnded(fetcherId);
    if ((await this.runs.view(fetcherId))?.state !== 'paused') await this.runs.start(collectionId, fetcherId);
  }

  async #log(watch: Watch, links: Link[]): Promise<void> {
    const { collectionId, fetcherId, startedAt } = watch;
    const { store } = this.context;
    const stored = store.fetcher(collectionId, fetcherId);
    const site = await Site.open(store, collectionId, stored);
    const pages = new StoredPages(await store.replies(), stored.fetcher);
    const log = store.openLog({ collectionId, fetcherId, recipeId: stored.recipeId });
    for (const { url, lookUp } of links) {
      const { arrived } = lookUp;
      if (!arrived) continue;
      const { at, status } = arrived;
      const about = {
        url,
        at,
        status,
        run: startedAt,
        source: site.sourceOf(url),
        cost: 0,
        provider: 'direct',
      };
      const reading = 'failure' in arrived ? refusedReading(about, arrived) : site.read(arrived, about);
      // Where the user has chosen a provider, that gets its turn at once.
      const isForProvider = reading.attempt.outcome !== 'ok' && stored.fetcher.provider !== 'direct';
      watch.needsRun ||= isForProvider || (reading.links.length > 0 && !stored.fetcher.follow);
      if (isForProvider) continue;
      if ('html' in arrived) await pages.keep({ html: arrived.html, finalUrl: arrived.finalUrl }, reading);
      await log.append(reading);
    }
    await log.seal();
  }

  async #setTargets(collectionId: string, links: LinkToWatch[]): Promise<void> {
    const { store } = this.context;
    const known = await store.knownPages(collectionId);
    const changes = links.flatMap(({ url, target: price }): CollectionChange[] => {
      if (!price) return [];
      const itemId = known.viewAt(url)?.id ?? linkItemId(url);
      const rule: Rule = { id: crypto.randomUUID(), trigger: { kind: 'below', price }, scope: { itemId } };
      return [{ type: 'save-rule', collectionId, rule }];
    });
    if (changes.length === 0) return;
    await store.jobs.run({ title: 'Saving the targets', cancellable: false }, (job) =>
      store.change(collectionId, changes, job),
    );
  }
}
