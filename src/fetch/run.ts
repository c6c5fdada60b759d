import { type Attempt, pageOf, reachedPage } from '../core/fetching/attempt.ts';
import { chosenFrom, dueList } from '../core/fetching/due.ts';
import { followOf } from '../core/fetching/fetcher.ts';
import { siteOf } from '../core/fetching/holds.ts';
import { passOver } from '../core/fetching/listing-pass.ts';
import { POLICIES } from '../core/fetching/policies.ts';
import type { PageReading } from '../core/fetching/read-page.ts';
import type { Spending } from '../core/fetching/spending.ts';
import type { RunNote } from '../core/fetching/views.ts';
import type { StoredFetcher } from '../core/journal/collection.ts';
import type { QueuedRequest } from '../core/storages/request.ts';
import { counted } from '../core/wording.ts';
import type { FetchLog } from '../store/api/fetching.ts';
import { openRunProvider } from './asked-hosts.ts';
import { accountFor, type FetchContext, listPricesFor } from './context.ts';
import { drain } from './drain.ts';
import { FailingSites } from './failing-sites.ts';
import { type RunQueue, targetOf } from './run-queue.ts';
import { Site } from './site.ts';
import { StoredPages } from './stored-pages.ts';
import type { Tally } from './tally.ts';
import { type Target, Visitor } from './visitor.ts';

interface RunParts {
  context: FetchContext;
  stored: StoredFetcher;
  note: RunNote;
  queue: RunQueue;
  tally: Tally;
  spending: Spending;
  /** Some of its pages may have been fetched since it was asked for. */
  hasWaited: boolean;
}

/** One run of a fetcher, either new or resumed from its queue. */
export class Run {
  readonly #log: FetchLog;
  readonly #failing = new FailingSites();
  /** By reason, the number of pages that were not asked for. */
  readonly #left = new Map<string, number>();
  /** By page, the last attempt, since the tables lack those of the open log. */
  readonly #latest = new Map<string, Attempt>();
  /** The fetcher's pages, with those that this run has found. */
  #pages = new Map<string, Target>();
  #gaveUp = false;

  private constructor(
    private readonly parts: RunParts,
    private site: Site,
  ) {
    const { context, note, stored } = parts;
    this.#log = context.store.openLog(
      {
        collectionId: note.collectionId,
        fetcherId: stored.id,
        recipeId: stored.recipeId,
      },
      context.pairing?.copySegment,
    );
  }

  /** Resolves when nothing more is due. Whatever ends it, what it has fetched is then in the tables. */
  static async go(parts: RunParts, signal: AbortSignal): Promise<Pick<RunNote, 'reason' | 'gaveUp'>> {
    const run = new Run(parts, await siteFor(parts));
    try {
      await run.#fetchAll(signal);
    } finally {
      await run.#log.seal();
    }
    const reasons = [...run.#left].map(
      ([why, count]) => `${counted(count, 'page was', 'pages were')} left, since ${why}.`,
    );
    return { reason: reasons.join(' ') || undefined, gaveUp: run.#gaveUp };
  }

  async #fetchAll(signal: AbortSignal): Promise<void> {
    const { stored, note, queue, hasWaited } = this.parts;
    const { fetcher, since } = stored;
    this.#pages = await this.site.urls(queue.targets());
    const isResumed = queue.size > 0;
    queue.keepPending((url) => this.#isStillWanted(url));
    let visitor: Visitor | undefined;
    // The planner may look at a few pages first, and decide on the rest by what they show.
    for (let isFirstRound = true; ; isFirstRound = false) {
      const list = dueList(fetcher, await this.site.pages(), Date.now(), since);
      const { due, skipped } = chosenFrom(list, note.everything && isFirstRound);
      const wanted = due.filter(
        ({ url }) =>
          !note.everything ||
          (isResumed || hasWaited ? this.#isStillWanted(url) : !this.#wasTriedDuringWait(url)),
      );
      if (queue.add(wanted) === 0 && queue.isFinished()) {
        for (const { hold } of isFirstRound ? skipped : []) if (hold) this.#leave(hold);
        return;
      }
      // Only now, since no key is needed to find that nothing is due.
      visitor ??= await this.#visitor();
      const visiting = visitor;
      await drain(
        queue.manager,
        fetcher.concurrency,
        (request, ending) => this.#handle(request, visiting, ending),
        signal,
      );
      await this.#logPasses();
      await this.#log.seal();
      if (fetcher.schedule.mode !== 'planner') return;
      this.site = await siteFor(this.parts);
    }
  }

  /** The fetcher may have been edited since a page was queued, and another machine may have fetched it. */
  #isStillWanted(url: string): boolean {
    return this.#pages.has(pageOf(url)) && this.#lastTriedAt(url) < this.parts.note.startedAt;
  }

  /** A run may have waited for another device's. A time that is still to come is from a wrong clock. */
  #wasTriedDuringWait(url: string): boolean {
    const at = this.#lastTriedAt(url);
    return at > this.parts.note.startedAt && at <= Date.now();
  }

  #lastTriedAt(url: string): number {
    const { stored, note } = this.parts;
    const fetchedAt = this.site.known.latestOk(stored.id, pageOf(url))?.at ?? 0;
    const [last] = this.site.known.latestAttempts(stored.id, pageOf(url), 1);
    const triedAt = last && last.run !== note.startedAt && reachedPage(last) ? last.at : 0;
    return Math.max(fetchedAt, triedAt);
  }

  /** Gives the request back if it is to be tried again. */
  async #handle(
    request: QueuedRequest,
    visitor: Visitor,
    signal: AbortSignal,
  ): Promise<QueuedRequest | undefined> {
    const { context, note } = this.parts;
    const target = targetOf(request);
    const { url, via } = target;
    if (this.#log.isFull) await this.#log.seal();
    if (await visitor.reuse(target, note.everything ? note.startedAt : 0)) return undefined;

    const pause = !this.#reasonToLeave(url) && this.#failing.pauseFor(url);
    if (pause) await context.network.wait(pause, signal);
    const visit = await visitor.visit(target, signal);
    if ('left' in visit) {
      this.#gaveUp ||= request.retryCount === 0 && this.#failing.reasonToGiveUp(url) !== undefined;
      return request.retryCount === 0 ? void this.#leave(visit.left) : undefined;
    }
    const { outcome, cause, retryAt } = visit.attempt;
    if (cause === 'no command') {
      this.#leave('the `larder` command is stopped, or no longer knows this browser');
      // Or a schedule would try again every few minutes.
      this.#gaveUp = true;
    }
    if (visit.refusal?.isFinal || retryAt) return undefined;
    this.#failing.add(visit.attempt);
    // A rate limit has been sat out already.
    if (outcome === 'ok' || outcome === 'rate limited' || request.retryCount >= POLICIES[outcome].retries)
      return undefined;
    return { ...request, retryCount: request.retryCount + 1, userData: { via, tier: visit.tier } };
  }

  #reasonToLeave(url: string): string | undefined {
    return this.site.holds.reasonFor(url, Date.now()) ?? this.#failing.reasonToGiveUp(url);
  }

  #leave(reason: string): void {
    this.#left.set(reason, (this.#left.get(reason) ?? 0) + 1);
  }

  /** Links are queued before their page is logged, so that a crash between the two loses none. */
  #take({ attempt, links }: PageReading): void {
    const { stored, queue, tally } = this.parts;
    const { url, via, subject } = attempt;
    const { depth = 0, maxPages = 0, selector } = followOf(stored.fetcher) ?? {};
    const from = new URL(subject?.address ?? url).hostname;
    const onward = { start: via?.start ?? url, depth: (via?.depth ?? 0) + 1, from, selector };
    const found: Target[] = [];
    for (const link of onward.depth <= depth ? links : []) {
      if (this.#pages.size >= maxPages || this.#pages.has(pageOf(link))) continue;
      found.push({ url: link, via: onward });
      this.#pages.set(pageOf(link), { url: link, via: onward });
    }
    queue.add(found);
    tally.add({ ...attempt, page: pageOf(url) });
    this.#latest.set(pageOf(url), attempt);
    this.site.holds.add(attempt);
  }

  /** Notes each listing that this round has fetched some of, and that is now whole. */
  async #logPasses(): Promise<void> {
    const [{ id, fetcher }, { known }] = [this.parts.stored, this.site];
    const attemptsAt = (page: string) => {
      const latest = this.#latest.get(page) ?? known.latestAttempts(id, page, 1)[0];
      const latestOk = latest?.outcome === 'ok' ? latest : known.latestOk(id, page);
      return latest && (this.#pages.has(page) || (fetcher.nextPages && latest.via))
        ? { latest, latestOk }
        : undefined;
    };
    const listings = [...this.#latest.values()].filter(({ links }) => links);
    const starts = new Map(
      listings.map(({ url, via }): [string, string[]] => [siteOf(via?.start ?? url), []]),
    );
    for (const { url, via } of starts.size > 0 ? this.#pages.values() : [])
      if (!via) starts.get(siteOf(url))?.push(url);
    for (const [site, listed] of starts) {
      const pass = passOver(site, listed, attemptsAt, Date.now());
      if (pass) await this.#log.append({ pass });
    }
    this.#latest.clear();
  }

  async #visitor(): Promise<Visitor> {
    const { context, stored, note, spending } = this.parts;
    const { fetcher } = stored;
    const account = await accountFor(context, fetcher);
    const listed = await context.store.listedUrls(stored);
    return new Visitor({
      fetcher,
      run: note.startedAt,
      site: () => this.site,
      provider: await openRunProvider(context, { fetcher, account, listed, site: this.site }),
      listPrices: listPricesFor(fetcher, account),
      spending,
      pages: new StoredPages(await context.store.replies(), fetcher),
      log: this.#log,
      wait: context.network.wait,
      abandon: context.abandon,
      reasonToLeave: (url) => this.#reasonToLeave(url),
      onReading: (reading) => this.#take(reading),
    });
  }
}

const siteFor = ({ context, note, stored }: RunParts) => Site.open(context.store, note.collectionId, stored);
