/** Recognises a scraper that stops at a fixed number of rows. */

const SNAPSHOTS_TO_SHOW_A_CAP = 3;
const LEAST_CAP = 10;
/** A scraper may drop a few repeats from its fixed number of rows. */
const JITTER = 0.01;
const LEAST_ROUND_CAP = 500;
const ROUND_JITTER = 0.005;

/**
 * Whether the last `latest` snapshots end at or just under a count that most reach and hardly any pass.
 * The lengths are in rows, and in order.
 */
export function isCapped(lengths: readonly number[], latest: number): boolean {
  const enough = Math.max(SNAPSHOTS_TO_SHOW_A_CAP, lengths.length / 2);
  const countOf = (passes: (length: number) => boolean) => lengths.filter(passes).length;
  const isUnder = (cap: number, jitter: number) => (length: number) =>
    length <= cap && length >= cap * (1 - jitter);
  const endsAt = (cap: number) => lengths.slice(-latest).every(isUnder(cap, JITTER));

  const isExact = lengths.some(
    (cap) =>
      cap >= LEAST_CAP &&
      endsAt(cap) &&
      countOf((length) => length === cap) >= enough &&
      countOf((length) => length > cap) <= Number(lengths.at(-latest - 1) === cap),
  );
  // Some scrapers never quite reach their cap, so a round number just above the longest snapshot counts too.
  const longest = Math.max(...lengths);
  const unit = 5 * 10 ** (String(Math.round(longest)).length - 2);
  const round = Math.ceil(longest / unit) * unit;
  const isRound =
    round >= LEAST_ROUND_CAP && endsAt(round) && countOf(isUnder(round, ROUND_JITTER)) >= enough;
  return isExact || isRound;
}
