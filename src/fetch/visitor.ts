import { type Attempt, type Cause, STORED, TRIAL } from '../core/fetching/attempt.ts';
import type { Fetcher } from '../core/fetching/fetcher.ts';
import type { About } from '../core/fetching/page-view.ts';
import { backOffMs, LONGEST_HOLD_MS, LONGEST_WAIT_MS, POLICIES } from '../core/fetching/policies.ts';
import { failedReading, type PageReading } from '../core/fetching/read-page.ts';
import type { Spending } from '../core/fetching/spending.ts';
import type { RunNote } from '../core/fetching/views.ts';
import { counted } from '../core/wording.ts';
import type { FetchLog } from '../store/api/fetching.ts';
import type { Network, Provider, Refusal, Reply } from './providers/provider.ts';
import type { Site } from './site.ts';
import type { StoredPages } from './stored-pages.ts';

/** Ends a run, and leaves the current page in the queue for when it resumes. */
export class Stop extends Error {
  constructor(
    readonly state: RunNote['state'],
    message = '',
    override readonly cause?: Cause,
  ) {
    super(message);
  }
}

export interface VisitorParts {
  fetcher: Fetcher;
  run: number;
  site(): Site;
  provider: Provider;
  listPrices: number[];
  spending: Spending;
  pages: StoredPages;
  log: FetchLog;
  wait: Network['wait'];
  abandon?: AbortSignal;
  /** Is given each reading before it is logged. */
  onReading?(reading: PageReading): void;
  /** Is asked at the last moment, since a request may have waited for others that have failed. */
  reasonToLeave?(url: string): string | undefined;
}

export interface Target {
  url: string;
  via?: Attempt['via'];
  /** The proxy to begin with. */
  tier?: number;
}

export interface Visit extends PageReading {
  tier: number;
  refusal?: Refusal;
}

/** A page that was not asked for, and why. */
interface Left {
  left: string;
}

export function refusedReading(about: About, refusal: Refusal): PageReading {
  const { failure: outcome, note, cause, refusedHost, isFatal, retryAfterMs = 0 } = refusal;
  const retryAt =
    retryAfterMs > LONGEST_WAIT_MS ? about.at + Math.min(retryAfterMs, LONGEST_HOLD_MS) : undefined;
  return failedReading({ ...about, cause, refusedHost, retryAt, isFatal }, { outcome, note });
}

/** Gets single pages, within the spending cap, and logs every attempt. */
export class Visitor {
  #pause: Promise<void> | undefined;
  #successes = 0;

  constructor(private readonly parts: VisitorParts) {}

  /** A fresh stored page, if the rules work on it. A test is also shown one on which they fail. */
  async reuse(target: Target, storedAfter: number): Promise<PageReading | undefined> {
    const { pages, site, run } = this.parts;
    const stored = pages.fresh(target.url, storedAfter);
    const content = stored && (await pages.read({ url: target.url, at: stored.at }));
    if (!stored || !content) return undefined;
    const reading = site().read(content, { ...this.#about(target), at: stored.at, provider: STORED });
    if (run === TRIAL) return reading.isUsable ? reading : undefined;
    return reading.attempt.outcome === 'ok' ? this.#logFree(reading) : undefined;
  }

  /** Tries dearer proxies and sits out rate limits, and gives the last attempt. */
  async visit(target: Target, signal: AbortSignal): Promise<Visit | Left> {
    let [tier, waits, successes] = [target.tier ?? 0, 0, this.#successes];
    for (;;) {
      const visit = await this.attempt({ ...target, tier }, signal, waits);
      if ('left' in visit) return visit;
      const {
        attempt: { outcome, retryAt },
        refusal,
      } = visit;
      if (outcome === 'ok' || refusal?.isFinal || retryAt) return visit;
      if (refusal?.isFatal) throw new Stop('stopped', refusal.note, refusal.cause);
      // A page that only had to wait its turn has not used up a try.
      if (this.#successes > successes) [waits, successes] = [0, this.#successes];
      if (POLICIES[outcome].escalates && tier + 1 < this.parts.listPrices.length) tier++;
      else if (outcome !== 'rate limited' || waits++ >= POLICIES[outcome].retries) return visit;
    }
  }

  /** One request. A paid one that has been sent is completed, even if `signal` aborts. */
  async attempt(target: Target, signal: AbortSignal, waits = 0): Promise<Visit | Left> {
    const { fetcher, listPrices, spending, log, abandon } = this.parts;
    const listPrice = listPrices[target.tier ?? 0] ?? 0;
    if (listPrice === 0) {
      return (
        (await this.#whenReady(target, signal)) ??
        this.#logFree(await this.#send(target, this.#about(target), signal, signal, waits))
      );
    }
    const rate = { provider: fetcher.provider, listPrice };
    const reservation = await spending.reserve(rate, fetcher.dailyCap);
    if (!reservation) {
      const left = await this.#whenReady(target, signal);
      if (left) return left;
      const cost = counted(spending.expected(rate), 'credit');
      throw new Stop(
        'capped',
        `The next page may cost ${cost}, and would pass today's cap of ${fetcher.dailyCap}.`,
      );
    }
    let billed: number | null = 0;
    let isAnswered = false;
    try {
      const left = await this.#whenReady(target, signal);
      if (left) return left;
      const about = { ...this.#about(target), listPrice, cost: reservation.credits, isCostAssumed: true };
      const note = 'Larder was closed before the reply came. The request may have been billed.';
      return await log.request(failedReading(about, { outcome: 'interrupted', note }).attempt, async () => {
        billed = null;
        const visit = await this.#send(target, about, abandon ?? new AbortController().signal, signal, waits);
        const { cost, isCostAssumed, status } = visit.attempt;
        [billed, isAnswered] = [isCostAssumed ? null : cost, status !== null];
        return this.#toLog(visit);
      });
    } finally {
      reservation.settle(billed, isAnswered);
    }
  }

  async #send(
    target: Target,
    assumed: About,
    signal: AbortSignal,
    pausing: AbortSignal,
    waits: number,
  ): Promise<Visit> {
    const { provider, site, pages, wait, run } = this.parts;
    const { url, tier = 0 } = target;
    const { status, cost, ...reply }: Reply = await provider({ url, tier, start: target.via?.start }, signal);
    const about = {
      ...assumed,
      at: Date.now(),
      status,
      ...(cost !== null && { cost, isCostAssumed: undefined }),
    };
    if (!('failure' in reply)) {
      this.#successes++;
      const reading = site().read(reply, about);
      await pages.keep(reply, reading);
      return { ...reading, tier };
    }
    const { failure, retryAfterMs = 0 } = reply;
    const reading = refusedReading(about, reply);
    // A rate limit applies to every page, so all of them wait.
    if (!reading.attempt.retryAt && run !== TRIAL && (failure === 'rate limited' || retryAfterMs > 0))
      this.#pause = wait(backOffMs(waits, retryAfterMs), pausing).catch(() => {});
    return { ...reading, tier, refusal: reply };
  }

  async #whenReady({ url }: Target, signal: AbortSignal): Promise<Left | undefined> {
    for (let pause: Promise<void> | undefined; pause !== this.#pause; await pause) pause = this.#pause;
    signal.throwIfAborted();
    const left = this.parts.reasonToLeave?.(url);
    return left ? { left } : undefined;
  }

  async #logFree<Reading extends PageReading>(reading: Reading): Promise<Reading> {
    await this.parts.log.append(this.#toLog(reading));
    return reading;
  }

  /** A test's cost is logged, and its records are not. */
  #toLog<Reading extends PageReading>(reading: Reading): Reading {
    this.parts.onReading?.(reading);
    return this.parts.run === TRIAL ? { ...reading, records: [] } : reading;
  }

  #about({ url, via }: Target): About {
    const { fetcher, run, site } = this.parts;
    return {
      url,
      via,
      run,
      source: site().sourceOf(url),
      at: Date.now(),
      status: null,
      cost: 0,
      provider: fetcher.provider,
    };
  }
}
