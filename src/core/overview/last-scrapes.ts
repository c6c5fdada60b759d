/** Finds each source's last scrape. A day is usually one, but may hold several, or a part of one. */
import { DAY, dayOf, MINUTE } from '../days.ts';
import { LONGEST_PAUSE_IN_A_RUN, type SourceDay } from '../health/judge.ts';
import type { Row } from '../sql/results.ts';
import type { SourceHealth } from '../views.ts';
import { date, perScrape } from './queries.ts';
import type { ScrapeSpan, Slice } from './slice.ts';

const SIGHTINGS_IN_SEVERAL_SCRAPES = 1.5;

export interface LastScrape extends ScrapeSpan {
  /** The source's days with items, up to the scrape's. */
  days: SourceDay[];
  last: SourceDay;
  /** When the scrape before it ended. Undefined for a source's first. */
  previous: number | undefined;
  /** No scrape follows it, so the items' current status speaks of it. */
  isLatest: boolean;
}

/** The last day of each source in the range, taken as one scrape. Old news of a source that has ended is left out. */
export function lastDays(health: readonly SourceHealth[], { from, to }: Slice): LastScrape[] {
  return health.flatMap(({ source, state, days: all }) => {
    const scraped = all.filter(({ items }) => items > 0);
    const days = scraped.filter(({ day }) => day <= to);
    const [last, isLatest] = [days.at(-1), days.length === scraped.length];
    if (!last || last.day < from || (isLatest && state !== 'active' && last.day < to)) return [];
    return {
      source,
      since: last.day * DAY,
      day: last.day,
      days,
      last,
      previous: days.at(-2)?.lastTime,
      isLatest,
    };
  });
}

/** Only for these are the sightings read, which are the largest table. */
export const mayNotBeOneDay = ({ last, previous = -Infinity }: LastScrape) =>
  (last.sightings > SIGHTINGS_IN_SEVERAL_SCRAPES * last.items && last.firstTime < last.lastTime) ||
  last.firstTime - previous <= LONGEST_PAUSE_IN_A_RUN;

/**
 * When each last scrape began. Sightings are cut into runs at pauses, at whole snapshots and at midnight. A scrape
 * begins after a run whose items are mostly seen again, or with a day's first run unless that goes on from the night.
 */
export const scrapeStarts = (scrapes: readonly ScrapeSpan[]) => `WITH seen AS (
  SELECT items.source, item_id, observed_at FROM sightings JOIN items USING (item_id)
  WHERE ${perScrape(scrapes, 'items.source', ({ day }) => `observed_at >= ${date(day - 1)} AND observed_at < ${date(day + 1)}`)}
), times AS (
  SELECT source, observed_at, lag(observed_at) OVER earlier AS previous,
    2 * count(*) > any_value(size) OR observed_at - previous > INTERVAL ${LONGEST_PAUSE_IN_A_RUN / MINUTE} MINUTE AS is_apart
  FROM seen JOIN (SELECT source, count(DISTINCT item_id) AS size FROM seen GROUP BY source) USING (source)
  GROUP BY source, observed_at WINDOW earlier AS (PARTITION BY source ORDER BY observed_at)
), starts AS (
  SELECT source, observed_at AS since, previous, is_apart FROM times
  WHERE previous IS NULL OR is_apart OR previous::DATE < observed_at::DATE
), repeats AS (
  SELECT source, since, avg(is_seen_again::INTEGER) > 0.5 AS is_repeated FROM (
    SELECT seen.source, since, since < max(since) OVER (PARTITION BY item_id) AS is_seen_again
    FROM seen ASOF JOIN starts ON starts.source = seen.source AND seen.observed_at >= since
    GROUP BY seen.source, since, item_id
  ) GROUP BY source, since
), scrapes AS (
  SELECT source, since, previous FROM starts JOIN repeats USING (source, since)
  QUALIFY previous IS NULL OR lag(is_repeated) OVER (PARTITION BY source ORDER BY since)
    OR (is_apart AND previous::DATE < max(since) OVER (PARTITION BY source)::DATE)
)
SELECT * FROM scrapes QUALIFY since = max(since) OVER (PARTITION BY source)`;

/** The same for watched links, whose checks may be seconds apart: the last one has each item's last sighting that day. */
export const checkStarts = (scrapes: readonly ScrapeSpan[]) => `WITH seen AS (
  SELECT items.source, observed_at, max(observed_at) OVER (PARTITION BY item_id) AS latest
  FROM sightings JOIN items USING (item_id)
  WHERE ${perScrape(scrapes, 'items.source', ({ day }) => `observed_at >= ${date(day)} AND observed_at < ${date(day + 1)}`)}
)
SELECT source, since, max(observed_at) FILTER (observed_at < since) AS previous
FROM seen JOIN (SELECT source, min(latest) AS since FROM seen GROUP BY source) USING (source)
GROUP BY source, since`;

/** Corrects the scrapes by the rows of `scrapeStarts`. */
export function withStarts(scrapes: readonly LastScrape[], rows: readonly Row[]): LastScrape[] {
  const starts = new Map(rows.map((row) => [row.source, row]));
  return scrapes.map((scrape) => {
    const row = starts.get(scrape.source);
    if (!row) return scrape;
    const since = Date.parse(String(row.since));
    const previous = row.previous
      ? Date.parse(String(row.previous))
      : scrape.days.findLast(({ day }) => day < dayOf(since))?.lastTime;
    return { ...scrape, since, previous };
  });
}
