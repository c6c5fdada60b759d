import type { Attempt, Failure } from './attempt.ts';

export const HOUR = 3_600_000;
const LONGEST_REST = 30 * 24 * HOUR;
const FIRST_BACK_OFF_MS = 1000;
const LONGEST_BACK_OFF_MS = 5 * 60_000;

interface Policy {
  /** Further tries within the run, each after a longer wait. */
  retries: number;
  /** Whether a better proxy may help. */
  escalates: boolean;
  /** The wait before a later run tries again. It doubles with each run that fails. */
  restHours: number;
}

export const POLICIES: Record<Failure, Policy> = {
  'rate limited': { retries: 4, escalates: false, restHours: 0.5 },
  timeout: { retries: 2, escalates: false, restHours: 0.5 },
  'provider error': { retries: 2, escalates: false, restHours: 0.5 },
  blocked: { retries: 0, escalates: true, restHours: 6 },
  captcha: { retries: 0, escalates: true, restHours: 6 },
  empty: { retries: 0, escalates: false, restHours: 20 },
  'not found': { retries: 0, escalates: false, restHours: 20 },
};

export const backOffMs = (retry: number, asked = 0) =>
  Math.min(LONGEST_BACK_OFF_MS, Math.max(asked, FIRST_BACK_OFF_MS * 2 ** retry));

/** When a page whose latest attempts failed may be tried again, and how many runs in a row it has failed. */
export function restAfter(
  attempts: readonly Attempt[],
): { failure: Failure; runs: number; until: number } | undefined {
  const failures = attempts.slice(attempts.findLastIndex(({ outcome }) => outcome === 'ok') + 1);
  const last = failures.at(-1);
  if (!last || last.outcome === 'ok') return undefined;
  const runs = new Set(failures.map(({ run }) => run)).size;
  // A page that is gone twice is delisted, and is looked at again only rarely.
  const doublings = last.outcome === 'not found' && runs > 1 ? runs + 1 : runs - 1;
  return {
    failure: last.outcome,
    runs,
    until: last.at + Math.min(LONGEST_REST, POLICIES[last.outcome].restHours * HOUR * 2 ** doublings),
  };
}
