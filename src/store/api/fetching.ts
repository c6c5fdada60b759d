/** The part of the store that fetching uses. Both run in one thread, so the calls are not limited to plain data. */

import { dayOf } from '../../core/days.ts';
import { LarderError } from '../../core/errors.ts';
import type { Logged } from '../../core/fetching/log-lines.ts';
import { isWatchFetcher } from '../../core/fetching/watched.ts';
import type { StoredFetcher } from '../../core/journal/collection.ts';
import type { CollectionChange, UrlList } from '../../core/journal/entries.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { PriceCheck } from '../../core/web/site-rules/misread.ts';
import { withOriginals } from '../derive/deriver.ts';
import { marksOnMisread } from '../derive/misread-prices.ts';
import { type Destination, FetchLog, type SegmentCopier, sealLeftovers } from '../import/fetch-log.ts';
import { recipeChanges } from '../import/naming.ts';
import {
  commitRewrite,
  lastRewrite,
  planLog,
  planRewrite,
  type Rewrite,
  type Rewriter,
  undoRewrite,
  undoSiteRule,
} from '../import/rewrite-logs.ts';
import type { Job } from '../platform/jobs.ts';
import { Replies } from '../storages/replies.ts';
import {
  attemptsOfRun,
  chargesSince,
  countAttempts,
  listAttempts,
  privateRefusals,
  ruleFailures,
} from '../tables/attempts.ts';
import { knownPagesIn } from '../tables/known-pages.ts';
import type { StoreParts } from './parts.ts';

export type { FetchLog, SegmentCopier } from '../import/fetch-log.ts';
export type { Rewrite, Rewriter } from '../import/rewrite-logs.ts';
export { toUserError } from '../platform/errors.ts';
export type { Job } from '../platform/jobs.ts';
export { eventLoopYielder } from '../platform/yield-to-event-loop.ts';
export type { Replies, StoredReply } from '../storages/replies.ts';
export type { Storages } from '../storages/storages.ts';
export type { KnownPages } from '../tables/known-pages.ts';

export function fetchingStore(parts: StoreParts) {
  const { journal, rawLog, jobs, deriver, storages, collectionDatabases, readModels } = parts;
  const tablesOf = (collectionId: string) => collectionDatabases.tablesOf(collectionId);

  async function listedUrls({
    list,
    unlisted = {},
  }: Pick<StoredFetcher, 'list' | 'unlisted'>): Promise<string[]> {
    if (!list) return [];
    const text = await (await rawLog.originalOf(list.sha256))?.text();
    if (text === undefined)
      throw new LarderError("The fetcher's list of URLs is missing. Restore a backup, or paste it again.");
    return text.split('\n').filter((url) => url && !Object.hasOwn(unlisted, url));
  }

  /** A list of watched links only grows, so that removing one merges with another device's additions. */
  async function withRemoved(urls: readonly string[], before: StoredFetcher | undefined) {
    const earlier = await listedUrls({ list: before?.list }).catch(() => []);
    const wanted = new Set(urls);
    const removed = earlier.flatMap((url) => (wanted.has(url) ? [] : [[url, true] as const]));
    return { all: [...new Set([...earlier, ...urls])], unlisted: Object.fromEntries(removed) };
  }

  /** URLs go in a raw file, because a list may be long and the whole journal is read at every start. */
  async function withList(urls: readonly string[], use: (list: UrlList | undefined) => Promise<void>) {
    const file = new Blob(urls.map((url) => `${url}\n`));
    const sha256 = await rawLog.digest(file);
    const list = file.size > 0 ? { sha256, size: file.size, count: urls.length } : undefined;
    try {
      if (list) await rawLog.store(file, [list], () => {});
      await use(list);
    } finally {
      await rawLog.release([sha256]);
    }
  }

  return {
    jobs,
    settings: parts.settings,
    announceChange: parts.announceChange,

    device: journal.device,
    /** Records the changes as one decision. Must be called within a job. */
    change: (collectionId: string, changes: CollectionChange[], job: Job) =>
      deriver.change(collectionId, changes, job),

    collection: (collectionId: string) => journal.collection(collectionId),
    findCollection: (collectionId: string) => journal.find(collectionId),
    collections: () => journal.collections,
    hasTables: (collectionId: string) => collectionDatabases.get(collectionId) !== undefined,

    fetcher(collectionId: string, fetcherId: string): StoredFetcher {
      const stored = journal.collection(collectionId).fetchers.get(fetcherId);
      if (!stored) throw new LarderError('This fetcher no longer exists.');
      return stored;
    },

    listedUrls,

    /** `retired` is a recipe that only earlier logs still use, and that goes with the last. Must be called within a job. */
    async saveFetcher(
      collectionId: string,
      { id: fetcherId, recipeId, fetcher }: Pick<StoredFetcher, 'id' | 'recipeId' | 'fetcher'>,
      {
        recipe,
        retired,
        urls,
      }: { recipe: Recipe; retired?: { recipeId: string; recipe: Recipe }; urls: string[] },
      job: Job,
    ): Promise<void> {
      const collection = journal.collection(collectionId);
      const changes = recipeChanges(collection, [...(retired ? [retired] : []), { recipeId, recipe }]).map(
        (change) =>
          change.type === 'set-recipe' && change.recipeId !== recipeId
            ? { ...change, isRetired: true }
            : change,
      );
      const { all, unlisted } = isWatchFetcher(fetcherId)
        ? await withRemoved(urls, collection.fetchers.get(fetcherId))
        : { all: urls, unlisted: undefined };
      await withList(all, (list) =>
        deriver.change(
          collectionId,
          [...changes, { type: 'set-fetcher', collectionId, fetcherId, recipeId, fetcher, list, unlisted }],
          job,
        ),
      );
      await rawLog.release([collection.fetchers.get(fetcherId)?.list?.sha256 ?? []].flat());
    },

    /** Notes that these due pages were given to another scraper, unless they already were today. */
    noteDueList: (collectionId: string, urls: readonly string[]) =>
      jobs.run({ title: 'Noting the due pages', cancellable: false }, (job) =>
        withList(urls, async (list) => {
          const isNoted = journal
            .collection(collectionId)
            .dueLists.some((one) => dayOf(one.at) === dayOf(Date.now()) && one.list?.sha256 === list?.sha256);
          if (!isNoted) await deriver.change(collectionId, [{ type: 'list-due', collectionId, list }], job);
        }),
      ),

    deleteFetcher: (collectionId: string, fetcherId: string) =>
      jobs.between(async () => {
        const list = journal.collection(collectionId).fetchers.get(fetcherId)?.list;
        await journal.note({ type: 'delete-fetcher', collectionId, fetcherId });
        await rawLog.release(list ? [list.sha256] : []);
      }),

    openLog: (destination: Destination, copy?: SegmentCopier) => new FetchLog(parts, destination, copy),
    sealLeftovers: () => sealLeftovers(parts),

    /** `rewriter` may add to `checks`. The prices that those show to be misread are marked as suspect. */
    planRewrite(
      collectionId: string,
      fetcherId: string,
      rewriter: Rewriter,
      job: Job,
      checks: PriceCheck[] = [],
    ) {
      const collection = journal.collection(collectionId);
      const marks = () => marksOnMisread(tablesOf(collectionId), collection, checks);
      return planRewrite(parts, collection, fetcherId, rewriter, job, marks);
    },
    planLog: (collectionId: string, stored: StoredFetcher, logged: Logged) =>
      planLog(parts, journal.collection(collectionId), stored, logged),
    async savedPage(collectionId: string, importId: string) {
      const file = journal.collection(collectionId).imports.get(importId);
      if (file?.format?.kind !== 'html') throw new LarderError('This page is no longer in the collection.');
      const { pageSourceOf } = await import('../../core/formats/html/records.ts');
      return pageSourceOf(await rawLog.open(file), file.format);
    },
    undoSiteRule: (collectionId: string, site: string, job: Job) =>
      undoSiteRule(parts, collectionId, site, job),
    async forecastRewrite(collectionId: string, { changes, files }: Rewrite, job: Job) {
      const { forecastCounts } = await import('../derive/forecast.ts');
      const changed = journal.collectionAfter(collectionId, changes);
      return forecastCounts(parts, changed, () => withOriginals(parts.storedFiles, files), job);
    },
    commitRewrite: (collectionId: string, rewrite: Rewrite, job: Job) =>
      commitRewrite(parts, collectionId, rewrite, job),
    canUndoRewrite: (collectionId: string, fetcherId: string) =>
      lastRewrite(journal.entries, journal.collection(collectionId), fetcherId) !== undefined,
    undoRewrite: (collectionId: string, fetcherId: string, job: Job) =>
      undoRewrite(parts, collectionId, fetcherId, job),

    storages: () => storages.open(),
    replies: async <Content>() => new Replies<Content>(await storages.open()),
    repliesIfAny: <Content>() => storages.openIfAny().then((open) => open && new Replies<Content>(open)),

    knownPages: async (collectionId: string) => knownPagesIn(await readModels.of(collectionId)),
    chargesSince: (collectionId: string, fetcherId: string, time: number) =>
      chargesSince(tablesOf(collectionId), fetcherId, time),
    attemptsOfRun: (collectionId: string, fetcherId: string, run: number) =>
      attemptsOfRun(tablesOf(collectionId), fetcherId, run),
    privateRefusals: (collectionId: string, fetcherId: string, since: number) =>
      privateRefusals(tablesOf(collectionId), fetcherId, since),
    ruleFailures: (collectionId: string, fetcherId: string) =>
      ruleFailures(tablesOf(collectionId), fetcherId),
    listAttempts: (collectionId: string, start: number, count: number) => ({
      total: countAttempts(tablesOf(collectionId)),
      rows: listAttempts(tablesOf(collectionId), start, count),
    }),
  };
}

export type FetchingStore = ReturnType<typeof fetchingStore>;
