/** How far an offer may lag behind the latest of its product. The rule is here twice, and a test holds the two together. */
import type { SourceDay } from '../health/judge.ts';

const RECENT_GAPS = 7;
/** A scrape may be six days late. */
const DAYS_OF_GRACE = 7;
export const LEAST_DAYS_TO_STALE = 7 + DAYS_OF_GRACE;
/** Prices that are more than a month apart say little, however rarely a shop is scraped. */
export const MOST_DAYS_TO_STALE = 31 + DAYS_OF_GRACE;

/**
 * For each day on which a source was scraped, the lag at which an offer last seen then is stale. It goes by the usual
 * gap up to that day, so no later scrape changes it. That is the second longest, since one outage is no habit.
 */
export function daysToStaleByDay(all: readonly Pick<SourceDay, 'day' | 'items'>[]): Map<number, number> {
  const days = all.filter(({ items }) => items > 0).map(({ day }) => day);
  const gaps = days.slice(1).map((day, index) => day - (days[index] ?? day));
  return new Map(
    days.map((day, index) => {
      const [longest = 0, usual = longest] = gaps
        .slice(Math.max(0, index - RECENT_GAPS), index)
        .sort((a, b) => b - a);
      return [day, Math.min(Math.max(usual + DAYS_OF_GRACE, LEAST_DAYS_TO_STALE), MOST_DAYS_TO_STALE)];
    }),
  );
}

/** The same as a query for `source, seen_on, days_to_stale`. */
export const DAYS_TO_STALE_SQL = `SELECT source, day AS seen_on,
    least(greatest(coalesce(gaps[2], gaps[1], 0) + ${DAYS_OF_GRACE}, ${LEAST_DAYS_TO_STALE}), ${MOST_DAYS_TO_STALE}) AS days_to_stale
  FROM (
    SELECT source, day,
      list_sort(list(gap) OVER (PARTITION BY source ORDER BY day ROWS ${RECENT_GAPS - 1} PRECEDING), 'DESC', 'NULLS LAST') AS gaps
    FROM (SELECT source, day, day - lag(day) OVER (PARTITION BY source ORDER BY day) AS gap FROM main.days WHERE items > 0)
  )`;
