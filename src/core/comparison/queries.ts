/**
 * The SQL behind "who is cheaper". The Shops screen and the report run the same queries:
 *
 *     const comparison = comparisonOf(collection, { category });  // comparison.ts; undefined if no price is followed
 *     const verdicts = rowsOf(await query(pairVerdicts(comparison))).map(verdictOf);  // wording.ts
 *     verdicts.map((verdict) => describeVerdict(verdict));
 *     describeSetAside(rowsOf(await query(setAside(comparison))));
 *
 * No rows means that no two shops share a product with prices to compare. For a workbook, `productSheet` in
 * `product-queries.ts` has every product against every shop.
 */
import { text } from '../overview/queries.ts';
import type { Comparison } from './comparison.ts';
import { dailyListings, judgedOffers, latestOffers, SHOP_CELLS, sharedProducts } from './offers-sql.ts';
import type { Period } from './period.ts';

export interface Pair {
  shop: string;
  rival: string;
}

/** Defines `prices`: each shop's lowest price of each product. */
const lowestPrices = (by = '') => `prices AS (
  SELECT ${by}product_id, source, min(amount) AS amount FROM offers WHERE obstacle IS NULL GROUP BY ALL
)`;

/**
 * A product's saving is the difference as a share of the higher price, so swapping the shops only changes its sign.
 * The median is over all shared products, ties and losses included.
 */
const FIGURES = `count(*)::INTEGER AS shared,
  count(*) FILTER (a.amount < b.amount)::INTEGER AS cheaper,
  count(*) FILTER (a.amount > b.amount)::INTEGER AS dearer,
  round(median(if(a.amount = b.amount, 0, 100 * (b.amount - a.amount)::DOUBLE / greatest(a.amount, b.amount)::DOUBLE)), 4) AS median_saving_pct`;

const isPair = ({ shop, rival }: Pair) => `a.source = ${text(shop)} AND b.source = ${text(rival)}`;

/**
 * A row for each pair of shops: `shop, rival, shared, cheaper, dearer, median_saving_pct`, all as seen from `shop`. The
 * user's own shop is always `shop`, and its pairs come first. Then come those that share the most.
 */
export function pairVerdicts(comparison: Comparison): string {
  const own = comparison.ownSource === undefined ? undefined : text(comparison.ownSource);
  const once = own
    ? `b.source <> ${own} AND (a.source = ${own} OR a.source < b.source)`
    : 'a.source < b.source';
  const source = comparison.scope?.source;
  const ofSource = source === undefined ? '' : ` AND ${text(source)} IN (a.source, b.source)`;
  return `WITH ${latestOffers(comparison)}, ${lowestPrices()}
SELECT a.source AS shop, b.source AS rival, ${FIGURES}
FROM prices AS a JOIN prices AS b USING (product_id) WHERE ${once}${ofSource}
GROUP BY a.source, b.source ORDER BY ${own ? `a.source <> ${own}, ` : ''}shared DESC, shop, rival`;
}

/** The same figures for one pair, with a row for each `category`. */
export const verdictsByCategory = (comparison: Comparison, pair: Pair) =>
  `WITH ${latestOffers(comparison)}, ${lowestPrices()}
SELECT category, a.source AS shop, b.source AS rival, ${FIGURES}
FROM prices AS a JOIN prices AS b USING (product_id) JOIN compared USING (product_id) WHERE ${isPair(pair)}
GROUP BY ALL ORDER BY shared DESC, category`;

/** Other shops' offers stay, since they have a say in what is stale, in the unit and in the day of the rates. */
const ofBoth = ({ shop, rival }: Pair) => ({
  having: [shop, rival].map((source) => `bool_or(items.source = ${text(source)})`),
});

/** The same figures for one pair, with a row for each `day`: the verdict as it stood at the end of that day. */
export const verdictsOverTime = (comparison: Comparison, pair: Pair, period: Period) =>
  `WITH ${sharedProducts(comparison, ofBoth(pair))}, ${dailyListings(comparison, period)},
${judgedOffers(comparison, 'daily')}, ${lowestPrices('day, ')}
SELECT day, a.source AS shop, b.source AS rival, ${FIGURES}
FROM prices AS a JOIN prices AS b USING (day, product_id) WHERE ${isPair(pair)}
GROUP BY ALL ORDER BY day`;

/** `source, obstacle, offers`: each shop's offers of shared products. Those with a null obstacle are compared. */
export const setAside = (comparison: Comparison) => `WITH ${latestOffers(comparison)}, ${SHOP_CELLS}
SELECT source, obstacle, count(*)::INTEGER AS offers FROM cells GROUP BY ALL ORDER BY source, obstacle`;

/** `category, products`, for the shared products. */
export const sharedCategories = (comparison: Comparison) =>
  `WITH ${sharedProducts({ ...comparison, category: undefined })}
SELECT category, count(*)::INTEGER AS products FROM compared GROUP BY ALL ORDER BY category`;
