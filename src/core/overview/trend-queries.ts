/** The two ways to tell where prices are heading. */
import { IS_WHOLE, listedEach } from './listed.ts';
import {
  converted,
  date,
  type Grouping,
  medianOf,
  type Price,
  seriesOf,
  text,
  titleIn,
  unitOf,
  where,
  within,
} from './queries.ts';
import { type Slice, withAnyStatus } from './slice.ts';

export const TREND_SERIES = 8;

/**
 * A chained geometric index. Each item is compared only with itself, so neither a change in what is listed,
 * nor a short scrape, nor a currency can move it.
 */
export const sameItemsTrend = (slice: Slice, price: Price, by: Grouping) => `WITH priced AS (
SELECT item_id, items.source, ${seriesOf(by)} AS series, first_seen::DATE AS since,
  CASE WHEN status = 'live' THEN ${date(slice.to)} ELSE last_seen::DATE END AS until
FROM items${where(withAnyStatus(slice), `item_id IN (SELECT item_id FROM history WHERE ${price.amount} > 0 AND NOT suspect)`, `source IN (SELECT source FROM days WHERE ${within('day', slice)})`)}
), biggest AS (
  SELECT series FROM priced GROUP BY series ORDER BY count(*) DESC, series LIMIT ${TREND_SERIES}
), scraped AS (
  SELECT DISTINCT series, day FROM days JOIN (SELECT DISTINCT source, series FROM priced) USING (source)
  WHERE ${within('day', slice)} AND series IN (FROM biggest)
), listed AS (
  SELECT series, day, sum(items) AS items, sum(items) FILTER (since < day) AS compared
  FROM (SELECT series, since, until, count(*) AS items FROM priced GROUP BY ALL) JOIN scraped USING (series)
  WHERE day BETWEEN since AND until GROUP BY ALL
), moved AS (
  SELECT series, observed_at::DATE AS day, sum(ln(price / old_price)) AS log_change
  FROM moves JOIN priced USING (item_id)
  WHERE price > 0 AND old_price > 0 AND day > greatest(since, ${date(slice.from)}) GROUP BY ALL
)
SELECT day, series, items::INTEGER AS items,
  round(100 * exp(sum(coalesce(log_change / compared, 0)) OVER (PARTITION BY series ORDER BY day)), 2) AS price_index
FROM listed LEFT JOIN moved USING (series, day)
ORDER BY series, day`;

/** The believed prices that were listed on each day. */
const marketPrices = (slice: Slice, price: Price, by: Grouping) => `${listedEach('day', slice, slice)}
SELECT day, ${seriesOf(by)} AS series, item_id, ${titleIn(slice)} AS item, observed_at AS seen_on, ${unitOf(price, 'items')} AS unit,
  ${converted('items', price.field, slice.currency, 'day')} AS converted
FROM listed AS items WHERE items.${price.amount} IS NOT NULL AND NOT suspect`;

/** The prices behind one point of the market's trend. */
export const marketOf = (slice: Slice, price: Price, by: Grouping, series: string, day: number) =>
  `${marketPrices({ ...slice, from: day, to: day }, price, by)} AND ${seriesOf(by)} = ${text(series)}
ORDER BY unit, converted`;

/** The median of each series and unit, on the days when some of its items were scraped. */
export const marketTrend = (slice: Slice, price: Price, by: Grouping) => `WITH prices AS (
${marketPrices(slice, price, by)}
), medians AS (
  SELECT day, series, unit, ${medianOf('converted')} AS median,
    count(converted)::INTEGER AS items, (count(*) - count(converted))::INTEGER AS no_rate
  FROM prices GROUP BY day, series, unit HAVING max(seen_on) = day
), sized AS (
  SELECT *, max(items) OVER (PARTITION BY series, unit) AS size FROM medians
)
SELECT * EXCLUDE (size),
  100 + percent_change(arg_min(median, day) FILTER (median > 0) OVER (PARTITION BY series, unit), median) AS price_index
FROM sized QUALIFY dense_rank() OVER (ORDER BY size DESC, series, unit) <= ${TREND_SERIES}
ORDER BY series, unit, day`;

/** One row, whose `is_market` says whether most items came or went in the range. Growth alone is not enough. */
export const mostComeAndGo = (slice: Slice) => `WITH ends AS (
  SELECT source, min(day) AS first_day, max(day) FILTER (NOT partial) AS last_day
  FROM days WHERE ${within('day', slice)} AND ${IS_WHOLE} GROUP BY source
), turned AS (
SELECT first_seen::DATE > ends.first_day AS came, coalesce(last_seen::DATE < ends.last_day, status <> 'live') AS went
FROM items JOIN ends USING (source)${where(withAnyStatus(slice), 'last_seen::DATE >= ends.first_day', `first_seen::DATE <= ${date(slice.to)}`)}
)
SELECT coalesce(avg((came OR went)::INTEGER) > 0.5 AND avg(went::INTEGER) > 0.1, false) AS is_market FROM turned`;
