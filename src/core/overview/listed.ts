/** What was listed on each day. The market trend and Explore both sum it up. */
import type { SourceDay } from '../health/judge.ts';
import { quoted } from '../sql/quoted.ts';
import { date, text, where } from './queries.ts';
import { type Scope, withAnyStatus } from './slice.ts';

export const STEPS = ['day', 'week', 'month'] as const;
export type Step = (typeof STEPS)[number];

/** Partial data never says that an item has gone, so a sighting in it counts for only this long. */
const DAYS_A_SIGHTING_HOLDS = 30;

/** Whether a scrape shows what was listed. New keys break the items' histories, but not a median of the day. */
export const isWhole = ({ healthy, faults }: SourceDay) =>
  healthy || faults.every(({ kind }) => kind === 'replaced');

/** The same, as a condition over `days`. */
export const IS_WHOLE = `(healthy OR fault SIMILAR TO '\\d+% of items were replaced at once')`;

/**
 * Defines `listed`: the columns of `items` as they were on each `day`, with `suspect`, and the day of the sighting as
 * `observed_at`. The scope tests those values, and not the latest, which would keep only the items that lasted.
 */
export function listedEach(step: Step, scope: Scope, range?: { from: number; to: number }): string {
  const untracked = scope.columns
    .filter(({ tracked }) => !tracked)
    .flatMap(({ name, type }) => (type === 'money' ? [name, `${name}_currency`] : [name]));
  const latest = [...untracked.map(quoted), 'first_seen', 'status', 'days_listed', 'price_change_pct'];
  const source = scope.source === undefined ? '' : ` AND source = ${text(scope.source)}`;
  const [inRange, bearsOnRange] = range
    ? [
        ` WHERE day BETWEEN ${date(range.from)} AND ${date(range.to)}`,
        `\n  WHERE day <= ${date(range.to)} AND coalesce(scrapes.next_snapshot > ${date(range.from)}, true)`,
      ]
    : ['', ''];
  return `WITH scrapes AS (
  SELECT source, day, partial, min(day) FILTER (NOT partial) OVER (
    PARTITION BY source ORDER BY day DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
  ) AS next_snapshot
  FROM days WHERE ${IS_WHOLE}${source}
), points AS (
  SELECT max(day) AS day FROM scrapes${inRange} GROUP BY date_trunc('${step}', day)
), seen AS (
  -- A sighting holds until the next one, or until a snapshot of its source lacks the item.
  SELECT daily.* EXCLUDE (day), ${latest.map((name) => `items.${name}`).join(', ')},
    day AS observed_at, least(
      lead(day) OVER (PARTITION BY item_id ORDER BY day),
      coalesce(scrapes.next_snapshot, DATE '9999-12-31'),
      CASE WHEN scrapes.partial THEN day + ${DAYS_A_SIGHTING_HOLDS} END,
      CASE WHEN status <> 'live' AND (scrapes.partial OR scrapes.next_snapshot IS NULL) THEN last_seen::DATE + 1 END
    ) AS valid_to
  FROM daily JOIN scrapes USING (source, day) JOIN items USING (item_id)${bearsOnRange}
), listed AS (
SELECT * FROM (
  SELECT *, day::TIMESTAMP AS last_seen FROM seen JOIN points ON day >= observed_at AND day < valid_to
) AS items${where(withAnyStatus(scope))}
)`;
}
