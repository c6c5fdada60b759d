import { dueList } from '../core/fetching/due.ts';
import type { Account, AccountId } from '../core/fetching/providers.ts';
import type { FetcherView, Forecast, RunView } from '../core/fetching/views.ts';
import { urlsInFile, urlsInText } from '../core/web/url-list.ts';
import { costsFor, type FetchContext } from './context.ts';
import { pullApifyDataset } from './providers/apify.ts';
import type { Content } from './providers/provider.ts';
import { hasRelay } from './providers/relayed.ts';
import { reExtract } from './re-extract.ts';
import { spentToday } from './run.ts';
import { Runs } from './runs.ts';
import { type Draft, lookUp, saveFetcher, tryFetcher } from './set-up.ts';
import { Site } from './site.ts';
import { usableReply } from './visitor.ts';

/** Everything that can be asked about fetching, by a tab or by the command. */
export async function fetchCalls(context: FetchContext) {
  const { store } = context;
  const { jobs, settings } = store;
  const runs = await Runs.open(context);

  async function setScheduled(fetcherId: string, isOn: boolean): Promise<void> {
    await settings.update('scheduled', (all) => ({ ...all, [fetcherId]: isOn }));
    store.announceChange();
  }

  return {
    async list(collectionId: string): Promise<FetcherView[]> {
      const scheduled = (await settings.get('scheduled')) ?? {};
      const views = [...store.collection(collectionId).fetchers.values()].map(
        async ({ id, fetcher, list }) => ({
          id,
          fetcher,
          listed: list?.count ?? 0,
          run: await runs.view(id),
          isScheduled: scheduled[id] === true,
        }),
      );
      return Promise.all(views);
    },

    urlsOf: (collectionId: string, fetcherId: string) =>
      store.listedUrls(store.fetcher(collectionId, fetcherId)),
    readUrls: (given: string | Blob) => (typeof given === 'string' ? urlsInText(given) : urlsInFile(given)),
    lookUp: (urls: string[]) => lookUp(store, urls),
    test: (collectionId: string, draft: Draft, url?: string) => tryFetcher(context, collectionId, draft, url),

    /** A schedule runs on the device where it was set up, from its first run on. */
    async save(collectionId: string, draft: Draft): Promise<void> {
      const isNew = !store.collection(collectionId).fetchers.has(draft.id);
      await jobs.run({ title: 'Saving the fetcher', cancellable: true }, (job) =>
        saveFetcher(store, collectionId, draft, job),
      );
      if (isNew) await setScheduled(draft.id, true);
      // A run keeps the settings that it began with.
      if ((await runs.view(draft.id))?.state === 'running') await runs.halt(draft.id, 'paused');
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
      const { due: wanted, skipped, credit } = dueList(fetcher, await site.pages(), Date.now(), since);
      const replies = await store.replies<Content>();
      const due = [...wanted, ...(everything ? skipped : [])].map((page) => ({
        ...page,
        isStored: !everything && usableReply(replies, fetcher, page.url) !== undefined,
      }));
      const [each = 0] = await costsFor(context, fetcher);
      const cost = each * due.filter(({ isStored }) => !isStored).length;
      return {
        due,
        skipped: everything ? [] : skipped,
        credit,
        cost,
        spentToday: spentToday(store, collectionId, fetcherId),
      };
    },

    start: (collectionId: string, fetcherId: string, everything?: boolean) =>
      runs.start(collectionId, fetcherId, everything),
    halt: (fetcherId: string, state: 'paused' | 'cancelled') => runs.halt(fetcherId, state),
    /** Resolves when the run has finished or stopped. */
    async run(collectionId: string, fetcherId: string, everything?: boolean): Promise<RunView | null> {
      await runs.start(collectionId, fetcherId, everything);
      await runs.whenEnded(fetcherId);
      return runs.view(fetcherId);
    },
    poll: () => runs.poll(),
    setScheduled,

    reExtract: (collectionId: string, fetcherId: string) =>
      jobs.run({ title: 'Extracting again', cancellable: true }, (job) =>
        reExtract(store, collectionId, fetcherId, job),
      ),

    listAttempts: store.listAttempts,

    hasRelay: () => hasRelay(context.network),

    /** A key is never handed back. */
    async viewAccount(id: AccountId) {
      const { key, ...account } = await context.accountOf(id);
      return { ...account, hasKey: Boolean(key) };
    },

    /** A key that is left out stays, unless it would then go to another address. */
    async saveAccount(id: AccountId, account: Account): Promise<void> {
      await settings.update('accounts', (all) => {
        const kept = all?.[id]?.endpoint === account.endpoint ? all?.[id]?.key : undefined;
        return { ...all, [id]: { ...account, key: account.key ?? kept } };
      });
      store.announceChange();
    },

    pullApify: (dataset: string): Promise<File> =>
      jobs.run({ title: 'Pulling from Apify', cancellable: true }, async (job) =>
        pullApifyDataset(dataset, await context.accountOf('apify'), context.network, {
          signal: new AbortController().signal,
          onProgress: (done, total) => job.progress('Downloading the items', done, total),
        }),
      ),
  };
}

export type FetchCalls = Awaited<ReturnType<typeof fetchCalls>>;
