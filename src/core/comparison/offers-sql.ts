/** The rule of `core/offers/cheapest.ts` as SQL. Each function here gives some clauses of a WITH. */
import { comparesPacks } from '../offers/cheapest.ts';
import { DAYS_TO_STALE_SQL, LEAST_DAYS_TO_STALE } from '../offers/staleness.ts';
import { date, has, NO_CATEGORY, text, titleIn, unitOf, where } from '../overview/queries.ts';
import type { Scope } from '../overview/slice.ts';
import type { Column } from '../recipe/columns.ts';
import type { Comparison } from './comparison.ts';
import type { Period } from './period.ts';

const LOSSES = `('delisted', 'out of view')`;

export const textOrNull = (value: string | null | undefined) =>
  value === null || value === undefined ? 'NULL::VARCHAR' : text(value);

/** Sorts a product's rows of `items`: the user's own shop, and then the others by name. */
function placeOf({ ownSource }: Comparison): string {
  const place = `items.source || ' ' || item_id`;
  return ownSource === undefined ? place : `if(items.source = ${text(ownSource)}, '0', '1') || ${place}`;
}

/** Of a product's rows of `items`, the title with the most letters and digits, which is the likeliest to give the brand and the size. */
export function fullestTitle(comparison: Comparison): string {
  const title = titleIn(comparison);
  const size = `length(regexp_replace(${title}, '[^\\pL\\pN]+', '', 'g'))`;
  return `min({ rank: -${size}, place: ${placeOf(comparison)}, title: ${title} }).title`;
}

/** A query for `item_id, product_id`. */
export const sameProducts = ({ price }: Comparison) =>
  comparesPacks(price.field)
    ? 'SELECT item_id, group_id AS product_id FROM larder.comparable'
    : 'SELECT item_id, product_id FROM larder.links';

/**
 * Defines `compared`, the products that several shops have, each with a name and a category, and `members`, their items.
 * `having` tests a product's rows of `items`, and `only` its id.
 */
export function sharedProducts(
  comparison: Comparison,
  { having = [], only }: { having?: string[]; only?: readonly string[] } = {},
): string {
  const { category, scope } = comparison;
  const ofCategory = has(comparison, 'category')
    ? `coalesce(arg_min(items.category::VARCHAR, ${placeOf(comparison)}), ${text(NO_CATEGORY)})`
    : text(NO_CATEGORY);
  const conditions = [
    'min(items.source) <> max(items.source)',
    ...(category === undefined ? [] : [`${ofCategory} = ${text(category)}`]),
    ...(scope ? testsOf(scope) : []),
    ...having,
  ];
  return `same AS (
  FROM (${sameProducts(comparison)})${only ? ` WHERE product_id IN (${only.map(text).join(', ') || 'NULL'})` : ''}
), compared AS (
  SELECT same.product_id, ${fullestTitle(comparison)} AS product,
    ${ofCategory} AS category
  FROM same JOIN items USING (item_id) GROUP BY same.product_id
  HAVING ${conditions.join(' AND ')}
), members AS (
  FROM same SEMI JOIN compared USING (product_id)
)`;
}

/** Shops name their categories differently, so each filter may be passed by another of the product's items. */
function testsOf({ source, category, view, ...collection }: Scope): string[] {
  return [{ source }, { category }, { view, source: view?.source }]
    .map((filter) => where({ ...collection, ...filter }))
    .filter(Boolean)
    .map((clause) => `bool_or(item_id IN (SELECT item_id FROM items${clause}))`);
}

/** The tracked fields are read from the table `tracked`. */
function factsOf({ columns, price }: Comparison, tracked = 'items'): string {
  const tableOf = (field: Column | undefined) => (field?.tracked ? tracked : 'items');
  const stock = columns.find(
    ({ name, type }) => name === 'in_stock' && (type === 'stock' || type === 'boolean'),
  );
  return `members.product_id, item_id, items.source, ${tableOf(price.field)}.${price.amount} AS price, ${tableOf(price.field)}.${price.currency} AS price_currency,
    ${unitOf(price, tableOf(price.unit))} AS unit, ${stock ? `${tableOf(stock)}.in_stock` : 'NULL::BOOLEAN'} AS in_stock`;
}

/** Defines `listings`: the items of `members` as they are now. */
const latestListings = (comparison: Comparison) => `listings AS (
  SELECT ${factsOf(comparison)},
    items.status = 'live' AS is_live, items.last_seen::DATE AS seen_on,
    item_id IN (SELECT item_id FROM history WHERE valid_to IS NULL AND suspect) AS suspect
  FROM members JOIN items USING (item_id)
)`;

/** Defines `listings`: the items of `members` as they were last seen by the end of a day. */
const pastListings = (comparison: Comparison, day: number) => `listings AS (
  SELECT ${factsOf(comparison, 'seen')},
    item_id IN (
      SELECT item_id FROM turnover WHERE day <= ${date(day)}
      GROUP BY item_id HAVING arg_max(event, day) NOT IN ${LOSSES}
    ) AS is_live, seen.day AS seen_on, seen.suspect
  FROM members JOIN items USING (item_id) JOIN daily AS seen USING (item_id)
  WHERE (item_id, seen.day) IN (SELECT (item_id, max(day)) FROM daily WHERE day <= ${date(day)} GROUP BY item_id)
)`;

/** Defines `listings`: the items of `members` as they are now, or were on the comparison's day. */
export const listingsOf = (comparison: Comparison) =>
  comparison.asOf === undefined ? latestListings(comparison) : pastListings(comparison, comparison.asOf);

/**
 * Defines `listings`: the live items of `members` as they were last seen by the end of each `day`. Every scrape counts,
 * however short, so the last day has the live rows of `latestListings`.
 */
export const dailyListings = (comparison: Comparison, { from, to, step }: Period) => `points AS (
  SELECT max(day) AS day FROM days
  WHERE day BETWEEN ${date(from)} AND ${date(to)} AND days.items > 0
    AND source IN (SELECT items.source FROM members JOIN items USING (item_id))
  GROUP BY date_trunc('${step}', day)
), sighted AS (
  SELECT ${factsOf(comparison, 'seen')},
    seen.day AS seen_on, seen.suspect, items.status,
    lead(seen.day) OVER (PARTITION BY members.product_id, item_id ORDER BY seen.day) AS next_seen_on
  FROM members JOIN items USING (item_id) JOIN daily AS seen USING (item_id)
), standing AS (
  -- The items of a source that has stopped or is retired go with no event.
  SELECT sighted.* EXCLUDE (status, next_seen_on),
    coalesce(least(next_seen_on, losses.day), if(status = 'live', ${date(to + 1)}, seen_on + 1)) AS ends_on
  FROM sighted ASOF LEFT JOIN (FROM turnover WHERE event IN ${LOSSES}) AS losses
    ON losses.item_id = sighted.item_id AND seen_on < losses.day
), listings AS (
  SELECT * EXCLUDE (ends_on), true AS is_live FROM standing JOIN points ON day >= seen_on AND day < ends_on
)`;

/**
 * Defines `offers`: each of `listings` with its `obstacle`, its price as `converted` to the reporting currency, and the
 * `amount` that it is compared by. That is the price itself where the product's offers share a currency.
 */
export function judgedOffers(
  { currency }: Comparison,
  when: 'latest' | 'daily' | 'basket' = 'latest',
): string {
  const product = when === 'daily' ? 'day, product_id' : 'product_id';
  // A basket is bought on one day, so its latest offer speaks for all its lines.
  const newest =
    when === 'basket'
      ? 'listings CROSS JOIN (SELECT max(seen_on) FILTER (is_live) AS newest FROM listings)'
      : `listings JOIN (
    SELECT ${product}, max(seen_on) FILTER (is_live) AS newest FROM listings GROUP BY ALL
  ) USING (${product})`;
  return `allowances AS (
  ${DAYS_TO_STALE_SQL}
), screened AS (
  SELECT *, in_currency(price, price_currency, ${textOrNull(currency)}, coalesce(newest, seen_on)) AS converted, CASE
    WHEN NOT is_live THEN 'gone'
    WHEN newest - seen_on >= coalesce(days_to_stale, ${LEAST_DAYS_TO_STALE}) THEN 'stale'
    WHEN price IS NULL THEN 'no price'
    WHEN suspect THEN 'suspect'
    WHEN NOT in_stock THEN 'sold out'
  END AS flaw
  FROM ${newest} LEFT JOIN allowances USING (source, seen_on)
), norms AS (
  -- The unit of the most shops, and whether its prices share a currency.
  SELECT ${product}, unit AS usual_unit,
    count(price_currency) = count(*) AND min(price_currency) = max(price_currency) AS is_one_currency
  FROM screened WHERE flaw IS NULL GROUP BY ${product}, unit
  QUALIFY row_number() OVER (PARTITION BY ${product} ORDER BY count(DISTINCT source) DESC, unit) = 1
), offers AS (
  SELECT screened.* EXCLUDE (flaw, newest, days_to_stale), if(is_one_currency, price, converted) AS amount, CASE
    WHEN flaw IS NOT NULL THEN flaw
    WHEN unit IS DISTINCT FROM usual_unit THEN 'other unit'
    WHEN amount IS NULL THEN 'no rate'
  END AS obstacle
  FROM screened LEFT JOIN norms USING (${product})
)`;
}

/** Defines `compared` and `offers`, for the shared products as they are now or were on the comparison's day. */
export function latestOffers(comparison: Comparison, filter?: Parameters<typeof sharedProducts>[1]): string {
  return `${sharedProducts(comparison, filter)}, ${listingsOf(comparison)}, ${judgedOffers(comparison)}`;
}

/** Defines `cells`: the offer that stands for a shop in a product, which is its cheapest that is not set aside. */
export const SHOP_CELLS = `cells AS (
  FROM offers QUALIFY row_number() OVER (
    PARTITION BY product_id, source ORDER BY obstacle IS NOT NULL, is_live DESC, amount, item_id
  ) = 1
)`;
