/** The part of the store that fetching uses. Both run in one thread, so the calls are not limited to plain data. */
import { LarderError } from '../../core/errors.ts';
import type { Fetcher } from '../../core/fetching/fetcher.ts';
import type { Logged } from '../../core/fetching/log-lines.ts';
import type { StoredFetcher } from '../../core/journal/state.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { type Destination, FetchLog, rewriteLogs, sealLeftovers } from '../import/fetch-log.ts';
import { recipeChanges } from '../import/naming.ts';
import type { Job } from '../platform/jobs.ts';
import { Replies } from '../storages/replies.ts';
import { countAttempts, listAttempts, outcomesOfRun, spentSince } from '../tables/fetches.ts';
import { knownPagesIn } from '../tables/known-pages.ts';
import type { StoreParts } from './parts.ts';

export type { FetchLog } from '../import/fetch-log.ts';
export { toUserError } from '../platform/errors.ts';
export type { Job } from '../platform/jobs.ts';
export { eventLoopYielder } from '../platform/yield-to-event-loop.ts';
export type { Replies, StoredReply } from '../storages/replies.ts';
export type { Storages } from '../storages/storages.ts';
export type { KnownPages } from '../tables/known-pages.ts';

export function fetchingStore(parts: StoreParts) {
  const { journal, rawLog, jobs, deriver, storages, collectionDatabases, readModels } = parts;
  const tablesOf = (collectionId: string) => collectionDatabases.tablesOf(collectionId);

  return {
    jobs,
    settings: parts.settings,
    announceChange: parts.announceChange,

    collection: (collectionId: string) => journal.collection(collectionId),
    collections: () => journal.collections,
    hasTables: (collectionId: string) => collectionDatabases.get(collectionId) !== undefined,

    fetcher(collectionId: string, fetcherId: string): StoredFetcher {
      const stored = journal.collection(collectionId).fetchers.get(fetcherId);
      if (!stored) throw new LarderError('This fetcher no longer exists.');
      return stored;
    },

    async listedUrls({ list }: Pick<StoredFetcher, 'list'>): Promise<string[]> {
      if (!list) return [];
      const text = await (await rawLog.originalOf(list.sha256))?.text();
      if (text === undefined)
        throw new LarderError("The fetcher's list of URLs is missing. Restore a backup, or paste it again.");
      return text.split('\n').filter(Boolean);
    },

    /** Must be called within a job. */
    async saveFetcher(
      { collectionId, fetcherId }: Destination,
      { fetcher, recipe, urls }: { fetcher: Fetcher; recipe: Recipe; urls: string[] },
      job: Job,
    ): Promise<void> {
      const collection = journal.collection(collectionId);
      const changes = recipeChanges(collection, [{ recipeId: fetcherId, recipe }]);
      // The URLs go in a raw file, because a list may be long and the whole journal is read at every start.
      const file = new Blob(urls.map((url) => `${url}\n`));
      const sha256 = await rawLog.digest(file);
      const list = file.size > 0 ? { sha256, size: file.size, count: urls.length } : undefined;
      try {
        if (list) await rawLog.store(file, [list], () => {});
        changes.push({ type: 'set-fetcher', collectionId, fetcherId, fetcher, list });
        await deriver.change(collectionId, changes, job);
      } finally {
        await rawLog.release([sha256, collection.fetchers.get(fetcherId)?.list?.sha256 ?? sha256]);
      }
    },

    deleteFetcher: (collectionId: string, fetcherId: string) =>
      jobs.between(async () => {
        const list = journal.collection(collectionId).fetchers.get(fetcherId)?.list;
        await journal.note({ type: 'delete-fetcher', collectionId, fetcherId });
        await rawLog.release(list ? [list.sha256] : []);
      }),

    openLog: (destination: Destination) => new FetchLog(parts, destination),
    sealLeftovers: () => sealLeftovers(parts),
    rewriteLogs: (
      destination: Destination,
      job: Job,
      rewrite: (logged: Logged) => Promise<Logged | undefined>,
    ) => rewriteLogs(parts, destination, job, rewrite),

    storages: () => storages.open(),
    replies: async <Content>() => new Replies<Content>(await storages.open()),
    repliesIfAny: <Content>() => storages.openIfAny().then((open) => open && new Replies<Content>(open)),

    knownPages: async (collectionId: string) => knownPagesIn(await readModels.of(collectionId)),
    spentSince: (collectionId: string, fetcherId: string, time: number) =>
      spentSince(tablesOf(collectionId), fetcherId, time),
    outcomesOfRun: (collectionId: string, fetcherId: string, run: number) =>
      outcomesOfRun(tablesOf(collectionId), fetcherId, run),
    listAttempts: (collectionId: string, start: number, count: number) => ({
      total: countAttempts(tablesOf(collectionId)),
      rows: listAttempts(tablesOf(collectionId), start, count),
    }),
  };
}

export type FetchingStore = ReturnType<typeof fetchingStore>;
