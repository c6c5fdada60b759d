/** The SQL behind the overview. The user sees and edits it, so it is written to be read. */
import { isoDay } from '../days.ts';
import type { Slice } from './slice.ts';

export type Grouping = 'source' | 'category';

export const TREND_SERIES = 8;

export const text = (value: string) => `'${value.replaceAll("'", "''")}'`;
export const date = (day: number) => `DATE '${isoDay(day)}'`;
export const has = ({ columns }: Pick<Slice, 'columns'>, field: string) =>
  columns.some(({ name }) => name === field);
export const titleIn = (slice: Slice) =>
  has(slice, 'name') ? 'coalesce(items.name::VARCHAR, items.key)' : 'items.key';

function allOf(...conditions: (string | false)[]): string {
  const all = conditions.filter(Boolean);
  return all.length > 0 ? `\nWHERE ${all.join('\n  AND ')}` : '';
}

/** A WHERE clause over `items`, with the slice's filters and any others. */
export const where = ({ source, category }: Slice, ...conditions: (string | false)[]) =>
  allOf(
    ...conditions,
    source !== undefined && `items.source = ${text(source)}`,
    category !== undefined && `items.category::VARCHAR = ${text(category)}`,
  );

export const within = (day: string, { from, to }: Slice) =>
  from === to ? `${day} = ${date(from)}` : `${day} BETWEEN ${date(from)} AND ${date(to)}`;

const seriesOf = (by: Grouping) =>
  by === 'source' ? 'items.source' : `coalesce(items.category::VARCHAR, 'No category')`;

export const healthOf = (slice: Slice) =>
  `SELECT * FROM days WHERE ${within('day', slice)}${slice.source === undefined ? '' : ` AND source = ${text(slice.source)}`}
ORDER BY healthy, day DESC, source`;

/** With no end by default, since a day on which every fetch failed has no data. Reused replies are not counted. */
export const fetchesIn = ({ from, source }: Pick<Slice, 'from' | 'source'>, to?: number) =>
  `FROM fetches${allOf(
    `provider <> 'stored'`,
    `fetched_at::DATE >= ${date(from)}`,
    to !== undefined && `fetched_at::DATE <= ${date(to)}`,
    source !== undefined && `source = ${text(source)}`,
  )}`;

export const liveItems = (slice: Slice, condition: string | false = false) =>
  `SELECT * FROM items${where(slice, `status = 'live'`, condition)}`;

/** Live items that their source's last healthy snapshot lacks. They are delisted if the next one lacks them too. */
export const missingOnce = (slice: Slice) =>
  liveItems(
    slice,
    'last_seen::DATE < (SELECT max(day) FROM days WHERE days.source = items.source AND days.healthy AND NOT days.partial)',
  );

export const pricesIn = (slice: Slice, currency: string | null) =>
  `SELECT item_id, ${titleIn(slice)} AS item, items.source, history.price, history.price_currency,
  in_currency(history.price, history.price_currency, ${currency === null ? 'NULL' : text(currency)}, last_seen) AS converted
FROM items JOIN history USING (item_id)${where(slice, `status = 'live'`, 'valid_to IS NULL', 'NOT suspect', 'history.price IS NOT NULL')}`;

const movesWhere = (slice: Slice, ...conditions: (string | false)[]) =>
  `SELECT item_id, ${titleIn(slice)} AS item, items.source, observed_at,
  moves.old_price, moves.price, moves.currency, moves.change_pct, moves.kind
FROM moves JOIN items USING (item_id)${where(slice, within('observed_at::DATE', slice), ...conditions)}`;

export const movesOf = (slice: Slice, by: Grouping, series: string) =>
  `${movesWhere(slice, `${seriesOf(by)} = ${text(series)}`)}\nORDER BY observed_at DESC, moves.change_pct`;

/** Each item's biggest move. */
export function biggestMoves(slice: Slice, direction: 'drops' | 'rises', withSales: boolean): string {
  const order = `moves.change_pct${direction === 'drops' ? '' : ' DESC'}, observed_at DESC`;
  return `${movesWhere(slice, `moves.change_pct ${direction === 'drops' ? '<' : '>'} 0`, !withSales && `moves.kind = 'price change'`)}
QUALIFY row_number() OVER (PARTITION BY item_id ORDER BY ${order}) = 1
ORDER BY ${order}, item`;
}

/** Items whose last move in the range took them lower than ever. */
export const allTimeLows = (slice: Slice) =>
  `${movesWhere(slice, `(status = 'live' OR last_seen >= ${date(slice.to)})`)}
QUALIFY moves.all_time_low AND observed_at = max(observed_at) OVER (PARTITION BY item_id)
ORDER BY observed_at DESC, moves.change_pct, item`;

function believedStock({ brokenStock }: Slice): string {
  if (brokenStock.length === 0) return 'believed AS (FROM history)';
  const rows = brokenStock.map(
    ({ source, day, nextSoundDay: next }) =>
      `(${text(source)}, ${date(day)}, ${next === undefined ? 'NULL::DATE' : date(next)})`,
  );
  return `broken (source, day, next_day) AS (VALUES ${rows.join(', ')}), believed AS (
  -- What a broken scrape showed counts from the next sound one, if that shows it too.
  SELECT history.* REPLACE (coalesce(broken.next_day::TIMESTAMP, history.observed_at) AS observed_at)
  FROM history JOIN items USING (item_id)
  LEFT JOIN broken ON broken.source = history.source AND broken.day = history.observed_at::DATE
  WHERE broken.day IS NULL OR coalesce(history.valid_to::DATE - 1, items.last_seen::DATE) >= broken.next_day
)`;
}

/** Items whose stock last turned, in the range, to this. */
export function stockTurns(slice: Slice, inStock: boolean): string {
  const price = has(slice, 'price')
    ? ', CASE WHEN NOT suspect THEN price END AS price, price_currency AS currency'
    : '';
  return `WITH ${believedStock(slice)}, turned AS (
  SELECT item_id, observed_at, in_stock${price}
  FROM believed WHERE in_stock IS NOT NULL AND observed_at::DATE <= ${date(slice.to)}
  QUALIFY in_stock <> lag(in_stock) OVER (PARTITION BY item_id ORDER BY observed_at)
)
SELECT item_id, ${titleIn(slice)} AS item, items.source, turned.* EXCLUDE (item_id, in_stock)
FROM turned JOIN items USING (item_id)${where(slice, within('observed_at::DATE', slice))}
QUALIFY ${inStock ? '' : 'NOT '}turned.in_stock AND observed_at = max(observed_at) OVER (PARTITION BY item_id)
ORDER BY observed_at DESC, item`;
}

/**
 * A chained geometric index. Each item is compared only with itself, so neither a change in what is listed,
 * nor a short scrape, nor a currency can move it.
 */
export const priceTrend = (slice: Slice, by: Grouping) => `WITH priced AS (
SELECT item_id, items.source, ${seriesOf(by)} AS series, first_seen::DATE AS since,
  CASE WHEN status = 'live' THEN ${date(slice.to)} ELSE last_seen::DATE END AS until
FROM items${where(slice, 'item_id IN (SELECT item_id FROM history WHERE price > 0 AND NOT suspect)', `source IN (SELECT source FROM days WHERE ${within('day', slice)})`)}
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

/** One row, with a column for each query: its number of rows. */
export const countsOf = (queries: Record<string, string>) =>
  `SELECT ${Object.entries(queries).map(([name, sql]) => `(SELECT count(*) FROM (${sql})) AS "${name}"`)}`;
