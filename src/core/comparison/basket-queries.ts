/** A basket's cost and index. A line is numbered from 0, and is judged as one product. */
import { DAYS_TO_STALE_SQL } from '../offers/staleness.ts';
import { text, titleIn } from '../overview/queries.ts';
import { type Contents, ITEM_ID } from './basket-lines.ts';
import type { Comparison } from './comparison.ts';
import {
  dailyListings,
  fullestTitle,
  judgedOffers,
  listingsOf,
  SHOP_CELLS,
  sameProducts,
  textOrNull,
} from './offers-sql.ts';
import type { Period } from './period.ts';

const listOf = (values: readonly (string | number)[], type: string) =>
  `unnest([${values.join(', ')}]::${type}[])`;

/** Defines `lines` and `members`. A line has the items that it names, and the same products at other shops. */
function membersOf(comparison: Comparison, { value, lines }: Contents): string {
  const wanted = lines.flatMap(({ values }, line) => values.map((one) => ({ line, one })));
  const quantities = lines.map(({ quantity }) => text(quantity));
  const [numbers, values] = [wanted.map(({ line }) => line), wanted.map(({ one }) => text(one))];
  // In a table of weights, an item with a row of its own does not count for its partner's too.
  const partners = value === ITEM_ID ? '' : '\n  WHERE partner.item_id NOT IN (SELECT item_id FROM named)';
  return `lines AS (
  SELECT unnest(range(${lines.length})) AS product_id, ${listOf(quantities, 'DECIMAL(18,6)')} AS quantity
), wanted AS (
  SELECT ${listOf(numbers, 'INTEGER')} AS product_id, ${listOf(values, 'VARCHAR')} AS value
), named AS (
  SELECT wanted.product_id, items.item_id FROM wanted JOIN items ON ${value} = wanted.value
), same AS (
  ${sameProducts(comparison)}
), members AS (
  FROM named UNION
  SELECT ours.line, partner.item_id
  FROM (SELECT DISTINCT named.product_id AS line, same.product_id FROM named JOIN same USING (item_id)) AS ours
  JOIN same AS partner USING (product_id)${partners}
)`;
}

/** The average is rounded in whole numbers, since DuckDB would take a decimal's as a float. */
const picked = ({ pick }: Contents, amount: string) =>
  pick === 'cheapest'
    ? `min(${amount})`
    : `(((sum(${amount}) * 20000)::HUGEINT + count(${amount})) // (2 * count(${amount})) * 0.0001)::DECIMAL(18,4)`;

/** Defines `costs`: each line at each shop that can supply it, in the reporting currency. */
const costsOf = (comparison: Comparison, contents: Contents) =>
  `WITH ${membersOf(comparison, contents)}, ${listingsOf(comparison)}, ${judgedOffers(comparison, 'basket')}, costs AS (
  SELECT product_id, source, quantity, count(*)::INTEGER AS items, ${picked(contents, 'converted')} AS each,
    round(each::DECIMAL(28,4) * quantity, 4) AS cost
  FROM offers JOIN lines USING (product_id) WHERE obstacle IS NULL AND converted IS NOT NULL
  GROUP BY product_id, source, quantity
)`;

/** A row for each line and each shop that has it, with the cheapest `item` there. A line that no shop has gets no row. */
export const basketCells = (comparison: Comparison, contents: Contents) =>
  `${costsOf(comparison, contents)}, ${SHOP_CELLS}, titles AS (
  SELECT members.product_id, ${fullestTitle(comparison)} AS title FROM members JOIN items USING (item_id) GROUP BY 1
), priced AS (
  SELECT item_id, ${titleIn(comparison)} AS item FROM items
)
SELECT product_id::INTEGER AS line, title, source, item_id, item, unit, price, price_currency, seen_on, items, each, cost,
  coalesce(obstacle, if(cost IS NULL, 'no rate', NULL)) AS obstacle,
  coalesce(each = min(each) OVER line AND count(*) OVER line > 1, false) AS is_cheapest
FROM cells JOIN titles USING (product_id) JOIN priced USING (item_id)
LEFT JOIN costs USING (product_id, source)
WINDOW line AS (PARTITION BY product_id) ORDER BY line, source`;

/**
 * A row for each shop that can supply any line: its `cost`, and the `lines` and `weight_share` that this covers. The
 * `common_` columns are for the lines that all shops have, but for those that are left out. The cheapest on those comes first.
 */
export function basketCosts(
  comparison: Comparison,
  contents: Contents,
  leftOut: readonly string[] = [],
): string {
  const isIn = leftOut.length > 0 ? `source NOT IN (${leftOut.map(text).join(', ')})` : 'true';
  return `${costsOf(comparison, contents)}, entered AS (
  FROM costs WHERE ${isIn}
), common AS (
  SELECT product_id FROM entered GROUP BY ALL HAVING count(*) = (SELECT count(DISTINCT source) FROM entered)
)
SELECT source, sum(cost) AS cost, count(*)::INTEGER AS lines,
  sum(quantity) / (SELECT sum(quantity) FROM lines) AS weight_share,
  sum(cost) FILTER (is_common) AS common_cost, count(*) FILTER (is_common)::INTEGER AS common_lines,
  sum(quantity) FILTER (is_common) / (SELECT sum(quantity) FROM lines) AS common_weight_share
FROM (SELECT *, ${isIn} AND product_id IN (FROM common) AS is_common FROM costs)
GROUP BY source ORDER BY common_cost, lines DESC, source`;
}

/**
 * Each shop's `price_index`, from 100, with the `lines` and `weight_share` that it listed on the day. Each step compares
 * the same items at the same rates, so neither an item that comes or goes nor an exchange rate is a move. An item keeps
 * its last price through a gap, so that a change during the gap still counts.
 */
export function basketIndex(comparison: Comparison, contents: Contents, period: Period): string {
  const converted = (amount: string) =>
    `in_currency(${amount}, price_currency, ${textOrNull(comparison.currency)}, day)`;
  const series = 'PARTITION BY product_id, item_id, price_currency, unit';
  return `WITH ${membersOf(comparison, contents)}, ${dailyListings(comparison, period)}, scraped AS (
  SELECT source, min(day) AS day, newest FROM (SELECT source, day, max(seen_on) AS newest FROM listings GROUP BY ALL)
  GROUP BY source, newest
), spans AS (
  SELECT product_id, item_id, source, price, price_currency, unit, day AS since,
    coalesce(lead(day) OVER (${series} ORDER BY day), day + 1) AS until
  FROM listings JOIN scraped USING (source, day) JOIN (${DAYS_TO_STALE_SQL}) USING (source, seen_on)
  WHERE price IS NOT NULL AND NOT suspect AND newest - seen_on < days_to_stale
), held AS (
  SELECT spans.*, day, lag(price) OVER (${series} ORDER BY day) AS old_price
  FROM spans JOIN scraped ON scraped.source = spans.source AND day >= since AND day < until
), paired AS (
  SELECT product_id, source, day, since = day AND ${converted('price')} IS NOT NULL AS is_seen,
    ${converted('if(old_price IS NULL, NULL, price)')} AS later, ${converted('old_price')} AS earlier
  FROM held
), by_line AS (
  SELECT product_id, source, day, bool_or(is_seen) AS is_seen,
    ${picked(contents, 'later')} AS later, ${picked(contents, 'earlier')} AS earlier
  FROM paired GROUP BY product_id, source, day
), steps AS (
  SELECT source, day, count(*) FILTER (is_seen)::INTEGER AS lines,
    sum(quantity) FILTER (is_seen) / (SELECT sum(quantity) FROM lines) AS weight_share,
    sum(quantity::DOUBLE * later) AS later, sum(quantity::DOUBLE * earlier) AS earlier
  FROM by_line JOIN lines USING (product_id) GROUP BY source, day
)
SELECT day, source, lines, weight_share,
  round(100 * exp(sum(if(later > 0 AND earlier > 0, ln(later / earlier), 0)) OVER (PARTITION BY source ORDER BY day)), 2) AS price_index
FROM steps QUALIFY lines > 0 ORDER BY source, day`;
}
