import { type Attempt, type Failure, reachedPage } from './attempt.ts';

export const HOUR = 3_600_000;
export const LONGEST_REST = 30 * 24 * HOUR;
const FIRST_BACK_OFF_MS = 1000;
/** A run does not sit out a longer `Retry-After`. */
export const LONGEST_WAIT_MS = 90_000;
/** A longer `Retry-After` is more likely a mistake than meant. */
export const LONGEST_HOLD_MS = 7 * 24 * HOUR;

interface Policy {
  /** Further tries within the run, each after a longer wait. */
  retries: number;
  /** Whether a better proxy may help. */
  escalates: boolean;
  /** The wait before a later run tries again. It doubles with each run that fails. */
  restHours: number;
  /** Whether several in a row mean that the site's other pages would fail too. */
  isSiteWide: boolean;
}

const OF_THE_PAGE: Policy = { retries: 0, escalates: false, restHours: 20, isSiteWide: false };
const PASSING: Policy = { retries: 2, escalates: false, restHours: 0.5, isSiteWide: true };
const REFUSED: Policy = { retries: 0, escalates: true, restHours: 6, isSiteWide: true };

export const POLICIES: Record<Failure, Policy> = {
  'rate limited': { ...PASSING, retries: 4 },
  timeout: PASSING,
  'provider error': PASSING,
  maintenance: { ...PASSING, retries: 0 },
  blocked: REFUSED,
  captcha: REFUSED,
  empty: OF_THE_PAGE,
  'not found': OF_THE_PAGE,
  redirected: OF_THE_PAGE,
  'wrong page': OF_THE_PAGE,
  'rules failed': OF_THE_PAGE,
  interrupted: { ...OF_THE_PAGE, restHours: 0 },
};

export const backOffMs = (retry: number, asked = 0) => Math.max(asked, FIRST_BACK_OFF_MS * 2 ** retry);

/** When a page whose latest attempts failed may be tried again, and how many runs in a row it has failed. */
export function restAfter(
  attempts: readonly Attempt[],
  longest = LONGEST_REST,
): { failure: Failure; runs: number; until: number } | undefined {
  const failures = attempts
    .slice(attempts.findLastIndex(({ outcome }) => outcome === 'ok') + 1)
    .filter(reachedPage);
  const last = failures.at(-1);
  if (!last || last.outcome === 'ok') return undefined;
  const runs = new Set(failures.map(({ run }) => run)).size;
  // A page that is gone twice is delisted, and is looked at again only rarely.
  const doublings = last.outcome === 'not found' && runs > 1 ? runs + 1 : runs - 1;
  return {
    failure: last.outcome,
    runs,
    until:
      last.at + Math.min(longest, LONGEST_REST, POLICIES[last.outcome].restHours * HOUR * 2 ** doublings),
  };
}
