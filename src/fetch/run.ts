import { DAY, dayOf } from '../core/days.ts';
import { type Attempt, type Outcome, pageOf } from '../core/fetching/attempt.ts';
import { dueList, type Verdict } from '../core/fetching/due.ts';
import type { RunNote } from '../core/fetching/views.ts';
import type { StoredFetcher } from '../core/journal/state.ts';
import type { QueuedRequest, RequestManager } from '../core/storages/request.ts';
import type { FetchingStore, FetchLog, Storages } from '../store/api/fetching.ts';
import { type FetchContext, providerFor } from './context.ts';
import { drain } from './drain.ts';
import { Site } from './site.ts';
import { Visitor } from './visitor.ts';

const REQUESTS_PER_ADD = 2000;

export interface Tally {
  spent: number;
  outcomes: Partial<Record<Outcome, number>>;
  lastNote?: string;
}

export const queueOf = ({ catalogue }: Storages, fetcherId: string) =>
  catalogue.openOwn('queue', `fetch run ${fetcherId}`);

export const spentToday = (store: FetchingStore, collectionId: string, fetcherId: string) =>
  store.spentSince(collectionId, fetcherId, dayOf(Date.now()) * DAY);

export function tallyOf(store: FetchingStore, collectionId: string, fetcherId: string, run: number): Tally {
  const rows = store.outcomesOfRun(collectionId, fetcherId, run);
  return {
    spent: rows.reduce((sum, { cost }) => sum + cost, 0),
    lastNote: rows.find(({ note }) => note)?.note ?? undefined,
    outcomes: Object.fromEntries(rows.map(({ outcome, count }) => [outcome, count])),
  };
}

/** One run of a fetcher, either new or resumed from its queue. */
export class Run {
  readonly tally: Tally;
  readonly #log: FetchLog;
  readonly #queue: RequestManager;

  constructor(
    private readonly context: FetchContext,
    private readonly storages: Storages,
    private readonly stored: StoredFetcher,
    private readonly note: RunNote,
  ) {
    const { store } = context;
    this.tally = tallyOf(store, note.collectionId, stored.id, note.startedAt);
    this.#log = store.openLog({ collectionId: note.collectionId, fetcherId: stored.id });
    this.#queue = storages.managerOf(queueOf(storages, stored.id).id, 'fetch run');
  }

  /** Resolves when nothing more is due. Whatever ends it, what it has fetched is then in the tables. */
  async go(signal: AbortSignal): Promise<void> {
    const { fetcher, since } = this.stored;
    let site = await this.#site();
    let visitor: Visitor | undefined;
    try {
      // The planner may look at a few pages first, and decide on the rest by what they show.
      for (let isFirstRound = true; ; isFirstRound = false) {
        const { due, skipped } = dueList(fetcher, await site.pages(), Date.now(), since);
        const added = await this.#enqueue(this.note.everything && isFirstRound ? [...due, ...skipped] : due);
        if (added === 0 && (await this.#queue.isFinished())) return;
        // Only now, since no key is needed to find that nothing is due.
        visitor ??= await this.#visitor(() => site);
        const visiting = visitor;
        const known = new Set([...(await site.urls()).keys(), ...this.#queued()]);
        await drain(
          this.#queue,
          fetcher.concurrency,
          (request, ending) => this.#handle(request, visiting, known, ending),
          signal,
        );
        await this.#log.seal();
        if (fetcher.schedule.mode !== 'planner') return;
        site = await this.#site();
      }
    } finally {
      await this.#log.seal();
    }
  }

  async #handle(
    { url, userData }: QueuedRequest,
    visitor: Visitor,
    known: Set<string>,
    signal: AbortSignal,
  ): Promise<void> {
    const via = userData.via as Attempt['via'];
    const { links, finalUrl = url } = await visitor.visit(url, via, signal);
    const { depth = 0, maxPages = 0 } = this.stored.fetcher.follow ?? {};
    const onward = {
      start: via?.start ?? url,
      depth: (via?.depth ?? 0) + 1,
      from: new URL(finalUrl).hostname,
    };
    const isNew = (link: string) =>
      known.size < maxPages && !known.has(pageOf(link)) && known.add(pageOf(link));
    if (onward.depth <= depth)
      await this.#enqueue(links.filter(isNew).map((link) => ({ url: link, via: onward })));
    if (this.#log.isFull) await this.#log.seal();
  }

  /** Resolves to the number of pages that are new to this run. */
  async #enqueue(pages: Pick<Verdict, 'url' | 'via'>[]): Promise<number> {
    let added = 0;
    for (let start = 0; start < pages.length; start += REQUESTS_PER_ADD) {
      const requests = pages
        .slice(start, start + REQUESTS_PER_ADD)
        .map(({ url, via }) => ({ url, uniqueKey: pageOf(url), userData: { via } }));
      const { processedRequests } = await this.#queue.addRequests(requests);
      added += processedRequests.filter(({ wasAlreadyPresent }) => !wasAlreadyPresent).length;
    }
    return added;
  }

  #queued(): string[] {
    const { id } = queueOf(this.storages, this.stored.id);
    return [...this.storages.queues.chunks(id)].flat().map(({ uniqueKey }) => uniqueKey);
  }

  #site(): Promise<Site> {
    return Site.open(this.context.store, this.note.collectionId, this.stored);
  }

  async #visitor(site: () => Site): Promise<Visitor> {
    const { context, stored, note, tally } = this;
    return new Visitor({
      fetcher: stored.fetcher,
      identify: (url) => site().identify(url),
      async refusalOf(url, via) {
        const from = via?.from ?? site().known.hostThatNamed(url);
        return from === undefined ? undefined : context.refusalOf?.(url, from);
      },
      ...(await providerFor(context, stored.fetcher)),
      replies: await context.store.replies(),
      wait: context.network.wait,
      run: note.startedAt,
      storedAfter: note.everything ? note.startedAt : 0,
      spentToday: spentToday(context.store, note.collectionId, stored.id),
      log: async (logged) => {
        await this.#log.append(logged);
        const { outcome, cost, note } = logged.attempt;
        tally.outcomes[outcome] = (tally.outcomes[outcome] ?? 0) + 1;
        tally.spent += cost;
        tally.lastNote = note ?? tally.lastNote;
      },
    });
  }
}
