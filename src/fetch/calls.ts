import { LarderError } from '../core/errors.ts';
import type { Attempt } from '../core/fetching/attempt.ts';
import { chosenFrom, dueList } from '../core/fetching/due.ts';
import type { Account, AccountId } from '../core/fetching/providers.ts';
import type { FetcherView, Forecast, RunView } from '../core/fetching/views.ts';
import { listedCountOf } from '../core/journal/collection.ts';
import { urlsInFile, urlsInText } from '../core/web/url-list.ts';
import { allowedHosts, refusedHosts } from './asked-hosts.ts';
import { accountFor, type FetchContext, listPricesFor, Spendings } from './context.ts';
import { correctingCalls } from './correcting.ts';
import { pullApifyDataset } from './providers/apify.ts';
import { privateHostsAmong } from './providers/host-privacy.ts';
import { hasRelay } from './providers/relayed.ts';
import { planExtraction } from './re-extract.ts';
import { Runs } from './runs.ts';
import {
  checked,
  type Draft,
  isSaved,
  lookUp,
  saveFetcher,
  type TrialOptions,
  tryFetcher,
} from './set-up.ts';
import { Site } from './site.ts';
import { StoredPages } from './stored-pages.ts';
import { Watching } from './watch.ts';
import { watchCalls } from './watch-calls.ts';

/** A key that is left out stays, unless it would then go to another address. */
function withKeyOf(stored: Account = {}, edited: Account = stored): Account {
  return { ...edited, key: edited.key ?? (stored.endpoint === edited.endpoint ? stored.key : undefined) };
}

/** Everything that can be asked about fetching, by a tab or by the command. */
export async function fetchCalls(context: FetchContext) {
  const { store } = context;
  const { jobs, settings } = store;
  const spendings = new Spendings(store);
  const runs = await Runs.open(context, spendings);
  const watching = new Watching(context, runs);

  async function setScheduled(fetcherId: string, isOn: boolean): Promise<void> {
    await settings.update('scheduled', (all) => ({ ...all, [fetcherId]: isOn }));
    store.announceChange();
    const collection = [...store.collections().values()].find(({ fetchers }) => fetchers.has(fetcherId));
    if (isOn && collection && collection.fetchers.get(fetcherId)?.fetcher.schedule.mode !== 'manual')
      await runs.startIfIdle(collection.id, fetcherId);
  }

  async function test(collectionId: string, draft: Draft, options: TrialOptions = {}) {
    const account = withKeyOf(await accountFor(context, checked(draft)), options.account);
    return spendings.use(collectionId, draft.id, (spending) =>
      tryFetcher(context, collectionId, draft, { ...options, account, spending }),
    );
  }

  return {
    async list(collectionId: string): Promise<FetcherView[]> {
      const scheduled = (await settings.get('scheduled')) ?? {};
      const views = [...store.collection(collectionId).fetchers.values()].map(
        async ({ id, fetcher, recipeId, ...stored }) => ({
          id,
          fetcher,
          recipeId,
          listed: listedCountOf(stored),
          run: await runs.view(id),
          isScheduled: scheduled[id] === true,
          ruleFailures: store.hasTables(collectionId) ? store.ruleFailures(collectionId, id) : [],
          canUndoExtraction: store.canUndoRewrite(collectionId, id),
        }),
      );
      return Promise.all(views);
    },

    urlsOf: (collectionId: string, fetcherId: string) =>
      store.listedUrls(store.fetcher(collectionId, fetcherId)),
    readUrls: (given: string | Blob) => (typeof given === 'string' ? urlsInText(given) : urlsInFile(given)),
    lookUp: (urls: string[]) => lookUp(store, urls),

    test,

    /** A schedule runs on the device where it was chosen, from its first run on. */
    async save(collectionId: string, draft: Draft): Promise<void> {
      if (await isSaved(store, collectionId, draft)) return;
      const before = store.collection(collectionId).fetchers.get(draft.id)?.fetcher;
      await jobs.run({ title: 'Saving the fetcher', cancellable: true }, (job) =>
        saveFetcher(store, collectionId, draft, job),
      );
      // A run keeps the settings that it began with.
      if ((await runs.view(draft.id))?.state === 'running') await runs.halt(draft.id, 'paused');
      const isChosen =
        !before || (before.schedule.mode === 'manual' && checked(draft).schedule.mode !== 'manual');
      if (isChosen || (await settings.get('scheduled'))?.[draft.id]) await setScheduled(draft.id, true);
    },

    privateHostsAmong: (urls: Parameters<typeof privateHostsAmong>[1]) =>
      privateHostsAmong(context.network, urls),
    allowedHosts: (collectionId: string, fetcherId: string) => allowedHosts(store, collectionId, fetcherId),
    refusedHosts: (collectionId: string, fetcherId: string) => refusedHosts(store, collectionId, fetcherId),

    async allowHost(collectionId: string, id: string, host: string): Promise<void> {
      await jobs.run({ title: 'Saving the fetcher', cancellable: true }, async (job) => {
        const stored = store.fetcher(collectionId, id);
        const urls = await store.listedUrls(stored);
        const before =
          stored.fetcher.privateHosts ?? (await privateHostsAmong(context.network, { trusted: urls }));
        const privateHosts = [...new Set([...before, host])];
        await saveFetcher(
          store,
          collectionId,
          { id, urls, fetcher: { ...stored.fetcher, privateHosts } },
          job,
        );
      });
    },

    async delete(collectionId: string, fetcherId: string): Promise<void> {
      await runs.forget(fetcherId);
      await store.deleteFetcher(collectionId, fetcherId);
    },

    async forecast(collectionId: string, fetcherId: string, everything = false): Promise<Forecast> {
      await jobs.between(() => {});
      const stored = store.fetcher(collectionId, fetcherId);
      const { fetcher, since } = stored;
      const site = await Site.open(store, collectionId, stored);
      const list = dueList(fetcher, await site.pages(), Date.now(), since);
      const { due: wanted, skipped } = chosenFrom(list, everything);
      const pages = new StoredPages(await store.replies(), fetcher);
      const due = wanted.map((page) => ({
        ...page,
        isStored: !everything && pages.fresh(page.url)?.isRead === true,
      }));
      const [listPrice = 0] = listPricesFor(fetcher, await accountFor(context, fetcher));
      return spendings.use(collectionId, fetcherId, async (spending) => ({
        due,
        skipped,
        credit: list.credit,
        cost:
          spending.expected({ provider: fetcher.provider, listPrice }) *
          due.filter(({ isStored }) => !isStored).length,
        spentToday: spending.today,
      }));
    },

    /** Another scraper is to fetch these, so a day of only these pages is no broken scrape. */
    noteDueList: store.noteDueList,

    start: (collectionId: string, fetcherId: string, everything?: boolean) =>
      runs.start(collectionId, fetcherId, everything),
    halt: (fetcherId: string, state: 'paused' | 'cancelled') => runs.halt(fetcherId, state),
    /** Resolves when the run has finished or stopped. */
    async run(
      collectionId: string,
      fetcherId: string,
      everything?: boolean,
      askedAt?: number,
    ): Promise<RunView | null> {
      await runs.start(collectionId, fetcherId, everything, askedAt);
      await runs.whenEnded(fetcherId);
      return runs.view(fetcherId);
    },
    viewRun: (fetcherId: string) => runs.view(fetcherId),
    poll: () => watching.poll(),
    setScheduled,

    forecastExtraction: (collectionId: string, fetcherId: string) =>
      jobs.run({ title: 'Trying the rules', cancellable: true }, async (job) => {
        const { counts, changes, rewrite } = await planExtraction(store, { collectionId, fetcherId }, job);
        const tables = counts.changed > 0 && (await store.forecastRewrite(collectionId, rewrite, job));
        return { ...counts, forecast: tables ? { ...tables, changes } : null };
      }),

    reExtract: (collectionId: string, fetcherId: string) =>
      jobs.run({ title: 'Extracting again', cancellable: true }, async (job) => {
        const { counts, rewrite } = await planExtraction(store, { collectionId, fetcherId }, job);
        await store.commitRewrite(collectionId, rewrite, job);
        return counts;
      }),

    /** Takes a page that was judged to be another for the right one, now and in later runs. */
    trustPage: (collectionId: string, fetcherId: string, trusted: Pick<Attempt, 'url' | 'at'>) =>
      jobs.run({ title: 'Extracting again', cancellable: true }, async (job) => {
        const { counts, rewrite } = await planExtraction(store, { collectionId, fetcherId, trusted }, job);
        if (counts.read === 0) throw new LarderError('This page is no longer stored. Fetch it again first.');
        if (counts.changed === 0) throw new LarderError('The rules find no record on this page.');
        await store.commitRewrite(collectionId, rewrite, job);
      }),

    undoExtraction: (collectionId: string, fetcherId: string) =>
      jobs.run({ title: 'Undoing the extraction', cancellable: false }, (job) =>
        store.undoRewrite(collectionId, fetcherId, job),
      ),

    ...watchCalls(store, watching),

    listAttempts: store.listAttempts,

    ...correctingCalls(store, runs, (collectionId, draft) => test(collectionId, draft, { afresh: true })),

    hasRelay: () => hasRelay(context.network),

    /** A key is never handed back. */
    async viewAccount(id: AccountId) {
      const { key, ...account } = await context.accountOf(id);
      return { ...account, hasKey: Boolean(key) };
    },

    async saveAccount(id: AccountId, account: Account): Promise<void> {
      await settings.update('accounts', (all) => ({ ...all, [id]: withKeyOf(all?.[id], account) }));
      store.announceChange();
    },

    /** `account` is as it is in the form. It is not saved. */
    pullApify: (dataset: string, account?: Account): Promise<File> =>
      jobs.run({ title: 'Pulling from Apify', cancellable: true }, async (job) =>
        pullApifyDataset(dataset, withKeyOf(await context.accountOf('apify'), account), context.network, {
          signal: new AbortController().signal,
          onProgress: (done, total) => job.progress('Downloading the items', done, total),
        }),
      ),
  };
}

export type FetchCalls = Awaited<ReturnType<typeof fetchCalls>>;
