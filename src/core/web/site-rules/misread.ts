/** Which of an item's past prices a changed rule discredits, where their pages cannot be read again. */

/** One page, read under the rule that the item's earlier prices were read under, and under the present one. */
export interface PriceCheck {
  itemId: string;
  at: number;
  /** Decimal strings. */
  was?: string | undefined;
  is: string;
}

export interface PastPrice {
  time: number;
  amount: number;
  /** The user has judged it, or it came from something that no site rule bears on. */
  isSettled: boolean;
}

/**
 * The first price of each run of equal ones that was misread, as far as the next check after it tells, or else the last.
 * A price that equals the corrected one shows that the earlier rule once worked, so those before it stand.
 */
export function misreadAmong<Price extends PastPrice>(
  prices: readonly Price[],
  checks: readonly PriceCheck[],
): Price[] {
  const checkAt = new Map(checks.map((check) => [check.at, check]));
  const checked = checks.map(({ at, is }) => ({ time: at, amount: Number(is), isSettled: true }));
  const unchecked = new Set<PastPrice>(prices.filter(({ time }) => !checkAt.has(time)));
  const runs: PastPrice[][] = [];
  for (const price of [...unchecked, ...checked].sort((a, b) => a.time - b.time)) {
    const run = runs.at(-1);
    if (run?.[0]?.amount === price.amount) run.push(price);
    else runs.push([price]);
  }

  const misread = new Set<PastPrice | undefined>();
  let check = checkAt.get(checks.reduce((last, { at }) => Math.max(last, at), 0));
  let onceWorked = false;
  for (const run of runs.reverse()) {
    const own = run.map(({ time }) => checkAt.get(time)).find(Boolean);
    const amount = run[0]?.amount;
    if (own) [check, onceWorked] = [own, run.some((price) => unchecked.has(price) && price.time < own.at)];
    else if (amount === Number(check?.is)) onceWorked = true;
    else if (check?.was && Number(check.was) !== Number(check.is) && !run.some(({ isSettled }) => isSettled))
      if (!onceWorked || amount === Number(check.was)) misread.add(run[0]);
  }
  return prices.filter((price) => misread.has(price));
}
