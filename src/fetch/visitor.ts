import { dayOf } from '../core/days.ts';
import type { Attempt } from '../core/fetching/attempt.ts';
import { freshFor } from '../core/fetching/due.ts';
import type { Fetcher } from '../core/fetching/fetcher.ts';
import type { Logged } from '../core/fetching/log-lines.ts';
import { backOffMs, POLICIES } from '../core/fetching/policies.ts';
import type { RunNote } from '../core/fetching/views.ts';
import type { Replies, StoredReply } from '../store/api/fetching.ts';
import type { Content, Network, Provider, Refusal, Reply } from './providers/provider.ts';
import { canUse, formOf, type Reading, readReply } from './read-reply.ts';
import type { Site } from './site.ts';

const STORED = 'stored';

/** Ends a run, and leaves the current page in the queue for when it resumes. */
export class Stop extends Error {
  constructor(
    readonly state: RunNote['state'],
    message = '',
  ) {
    super(message);
  }
}

export interface VisitorParts {
  fetcher: Fetcher;
  identify: Site['identify'];
  refusalOf?(url: string, via: Attempt['via']): Promise<string | undefined>;
  provider: Provider;
  costs: number[];
  replies: Replies<Content>;
  wait: Network['wait'];
  log(logged: Logged): Promise<void>;
  run: number;
  /** Stored replies from before this time are not used. */
  storedAfter: number;
  spentToday: number;
}

/** The newest reply that is fresh, and that can answer this fetcher. */
export const usableReply = (
  replies: Replies<Content>,
  fetcher: Fetcher,
  url: string,
  after = 0,
): StoredReply | undefined =>
  replies
    .of(url)
    .find(({ at, form }) => at >= after && Date.now() - at < freshFor(fetcher) && canUse(fetcher, form));

/** Gets single pages as cheaply as it can, by the policy of each outcome and within the spending cap. */
export class Visitor {
  /** Requests in flight count as spent. */
  #spending: { day: number; credits: number };
  #pause: Promise<void> = Promise.resolve();

  constructor(private readonly parts: VisitorParts) {
    this.#spending = { day: dayOf(Date.now()), credits: parts.spentToday };
  }

  /** Logs every attempt, and returns the last. A paid attempt that has begun is completed, even if `signal` aborts. */
  async visit(url: string, via: Attempt['via'], signal: AbortSignal, mayRetry = true): Promise<Reading> {
    const { costs, log, wait } = this.parts;
    const reused = await this.#reuse(url, via);
    if (reused) return log(reused).then(() => reused);

    for (let [tier, retries] = [0, 0]; ; ) {
      await this.#pause;
      signal.throwIfAborted();
      const { reading, refusal } = await this.#attempt(url, via, tier, signal);
      await log(reading);
      const { outcome } = reading.attempt;
      if (!mayRetry || outcome === 'ok' || refusal?.isFinal) return reading;
      if (refusal?.isFatal) throw new Stop('stopped', refusal.note);

      const policy = POLICIES[outcome];
      if (policy.escalates && tier + 1 < costs.length) tier++;
      else if (retries < policy.retries) {
        const waiting = wait(backOffMs(retries++, refusal?.retryAfterMs), signal);
        // A rate limit applies to every page, so all of them wait.
        if (outcome === 'rate limited') this.#pause = waiting.catch(() => {});
        await waiting;
      } else return reading;
    }
  }

  async #reuse(url: string, via: Attempt['via']): Promise<Reading | undefined> {
    const { fetcher, identify, replies, run, storedAfter } = this.parts;
    const stored = usableReply(replies, fetcher, url, storedAfter);
    const content = stored && (await replies.read(stored));
    if (!stored || !content) return undefined;
    const about = {
      url,
      via,
      run,
      source: identify(url).source,
      at: stored.at,
      status: null,
      cost: 0,
      provider: STORED,
    };
    return readReply(content, about, fetcher, identify);
  }

  async #attempt(
    url: string,
    via: Attempt['via'],
    tier: number,
    signal: AbortSignal,
  ): Promise<{ reading: Reading; refusal?: Refusal }> {
    const { fetcher, identify, provider, replies, run } = this.parts;
    const expected = this.parts.costs[tier] ?? 0;
    const spending = this.#reserve(expected);
    const note = await this.parts.refusalOf?.(url, via);
    const { status, cost, ...reply }: Reply = note
      ? { status: null, cost: 0, failure: 'blocked', note, isFinal: true }
      : await provider({ url, tier }, expected > 0 ? new AbortController().signal : signal);
    spending.credits += cost - expected;

    const about = {
      url,
      via,
      run,
      source: identify(url).source,
      at: Date.now(),
      status,
      cost,
      provider: fetcher.provider,
    };
    if ('failure' in reply) {
      const attempt = { ...about, outcome: reply.failure, note: reply.note, records: 0 };
      return { reading: { attempt, records: [], links: [] }, refusal: reply };
    }
    const reading = readReply(reply, about, fetcher, identify);
    if (['ok', 'empty'].includes(reading.attempt.outcome))
      await replies.keep(url, { at: about.at, form: formOf(fetcher) }, reply, fetcher.keepDays);
    return { reading };
  }

  #reserve(credits: number) {
    const { dailyCap } = this.parts.fetcher;
    if (this.#spending.day !== dayOf(Date.now())) this.#spending = { day: dayOf(Date.now()), credits: 0 };
    if (credits > 0 && this.#spending.credits + credits > dailyCap)
      throw new Stop('capped', `The next page would pass today's cap of ${dailyCap} credits.`);
    this.#spending.credits += credits;
    return this.#spending;
  }
}
