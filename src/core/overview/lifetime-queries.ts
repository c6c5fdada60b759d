/** How long listings last. */
import { titleIn, where, within } from './queries.ts';
import { type Slice, withAnyStatus } from './slice.ts';

/**
 * The items that were first seen in the range. `days` is null for those of a source's first snapshot, whose start is
 * not known. It runs to the first healthy snapshot without the item, or else to its last sighting.
 */
export const lifetimes = (slice: Slice) => `WITH snapshots AS (
  SELECT source, day FROM days WHERE healthy AND NOT partial
), starts AS (
  SELECT source, coalesce(min(day) FILTER (healthy AND NOT partial), min(day)) AS day FROM days GROUP BY source
), dated AS (
SELECT item_id, ${titleIn(slice)} AS item, items.source, status, first_seen, last_seen, first_seen::DATE > starts.day AS is_new,
  coalesce(snapshots.day, CASE WHEN status = 'delisted' THEN last_seen::DATE + 1 END) AS gone_on
FROM items JOIN starts USING (source)
ASOF LEFT JOIN snapshots ON snapshots.source = items.source AND snapshots.day > last_seen::DATE${where(withAnyStatus(slice), within('first_seen::DATE', slice))}
)
SELECT * EXCLUDE (is_new), CASE WHEN is_new THEN coalesce(gone_on, last_seen::DATE) - first_seen::DATE END AS days FROM dated`;

/** The Kaplan-Meier estimate: an item that is still listed counts for as long as it has been watched. */
export const survival = (slice: Slice) => `WITH counted AS (
SELECT days, count(*) AS items, count(gone_on) AS gone,
  count(gone_on) FILTER (status = 'out of view') AS out_of_view FROM (
${lifetimes(slice)}
) GROUP BY days
), watched AS (
  SELECT *, sum(items) OVER (ORDER BY days DESC NULLS LAST) AS at_risk FROM counted
)
SELECT days, items::INTEGER AS items, gone::INTEGER AS gone, out_of_view::INTEGER AS out_of_view,
  CASE WHEN days IS NOT NULL THEN round(100 * product(1 - gone / at_risk) OVER (ORDER BY days NULLS LAST), 2) END AS listed_pct
FROM watched ORDER BY days NULLS LAST`;
