import type { Attempt } from '../core/fetching/attempt.ts';
import { siteOf } from '../core/fetching/holds.ts';
import { backOffMs, POLICIES } from '../core/fetching/policies.ts';

const FAILURES_TO_GIVE_UP = 5;

/** Counts each site's failures in a row, so that one which is down is not paid for page after page. */
export class FailingSites {
  readonly #failures = new Map<string, Attempt[]>();

  add(attempt: Attempt): void {
    const { url, outcome } = attempt;
    if (outcome === 'ok' || !POLICIES[outcome].isSiteWide) this.#failures.delete(siteOf(url));
    else this.#failures.set(siteOf(url), [...this.#of(url), attempt]);
  }

  /** How long to wait before asking the site again, in case its trouble is passing. */
  pauseFor(url: string): number {
    const passing = this.#of(url).filter(
      ({ outcome }) => outcome === 'timeout' || outcome === 'provider error',
    );
    return passing.length > 0 ? backOffMs(passing.length - 1) : 0;
  }

  reasonToGiveUp(url: string): string | undefined {
    const failures = this.#of(url);
    if (failures.length < FAILURES_TO_GIVE_UP) return undefined;
    return `${siteOf(url)} failed ${FAILURES_TO_GIVE_UP} times in a row`;
  }

  #of(url: string): Attempt[] {
    return this.#failures.get(siteOf(url)) ?? [];
  }
}
