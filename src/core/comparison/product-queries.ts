/** The table of products against shops. A screen asks for the order of all rows, and then for the cells in view. */
import { wordsOf } from '../items/search.ts';
import { containsSql } from '../items/search-sql.ts';
import { has, text, titleIn } from '../overview/queries.ts';
import { quoted } from '../sql/quoted.ts';
import type { Comparison } from './comparison.ts';
import { latestOffers, SHOP_CELLS, textOrNull } from './offers-sql.ts';

export interface ProductFilter {
  /** Words that the names or keys of a product's items have between them. */
  search?: string | undefined;
  /** Where the user's own shop is undercut or is the cheapest, or where an offer is set aside. */
  shown?: 'undercut' | 'cheapest' | 'aside' | undefined;
}

export interface ProductOrder {
  by: 'product' | 'category' | 'spread' | 'own' | { shop: string };
  descending: boolean;
}

const searchFor = (comparison: Comparison, search = '') =>
  wordsOf(search).map(
    (word) => `bool_or(${containsSql(`${titleIn(comparison)} || ' ' || items.key`, word)})`,
  );

/** Defines `figures`. The spread is the saving at the cheapest shop against the dearest, and the gap is the user's own price over the best rival's. */
function figuresOf({ ownSource }: Comparison): string {
  const own = textOrNull(ownSource);
  return `extremes AS (
  SELECT product_id, bool_or(obstacle IS NOT NULL) AS has_aside, count(*) FILTER (obstacle IS NULL) AS shops,
    min(amount) FILTER (obstacle IS NULL) AS lowest, max(amount) FILTER (obstacle IS NULL) AS highest,
    min(amount) FILTER (obstacle IS NULL AND source = ${own}) AS own,
    min(amount) FILTER (obstacle IS NULL AND source <> ${own}) AS rival
  FROM cells GROUP BY ALL
), figures AS (
  SELECT *, percent_change(rival, own) AS own_gap_pct,
    CASE WHEN shops > 1 THEN coalesce(0 - percent_change(highest, lowest), 0) END AS spread_pct
  FROM extremes JOIN compared USING (product_id)
)`;
}

const CONDITIONS = { undercut: 'own > rival', cheapest: 'own <= rival', aside: 'has_aside' };
const SORTED = {
  product: 'lower(strip_accents(product))',
  category: 'category',
  spread: 'spread_pct',
  own: 'own_gap_pct',
};

function rowsOf(
  comparison: Comparison,
  { search, shown }: ProductFilter,
  { by, descending }: ProductOrder,
  columns: string,
  joined = '',
): string {
  const sorted =
    typeof by === 'string'
      ? SORTED[by]
      : `(SELECT converted FROM cells WHERE cells.product_id = figures.product_id AND source = ${text(by.shop)} AND obstacle IS NULL)`;
  return `WITH ${latestOffers(comparison, { having: searchFor(comparison, search) })}, ${SHOP_CELLS}, ${figuresOf(comparison)}
SELECT ${columns}
FROM figures${joined}${shown ? ` WHERE ${CONDITIONS[shown]}` : ''}
ORDER BY ${sorted}${descending ? ' DESC' : ''} NULLS LAST, figures.product, product_id`;
}

/** The `product_id` of every row, in order. */
export const productIds = (comparison: Comparison, filter: ProductFilter, order: ProductOrder) =>
  rowsOf(comparison, filter, order, 'product_id');

/** A row for each shop of each of these products, with the product's own figures repeated. */
export const productCells = (comparison: Comparison, ids: readonly string[]) =>
  `WITH ${latestOffers(comparison, { only: ids })}, ${SHOP_CELLS}, ${figuresOf(comparison)}
SELECT product_id, product, category, spread_pct, own_gap_pct, source, item_id, price, price_currency, unit, converted,
  seen_on, obstacle, obstacle IS NULL AND amount = lowest AS is_cheapest
FROM figures JOIN cells USING (product_id)`;

/**
 * The whole table, for an export. Each shop has a column for its price in the reporting currency, which is empty where
 * the offer is set aside, and a note that says `cheapest` or why it is set aside.
 */
export function productSheet(
  comparison: Comparison,
  shops: readonly string[],
  filter: ProductFilter = {},
  order: ProductOrder = { by: 'product', descending: false },
): string {
  const ofShops = shops.flatMap((shop, index) => [
    `min(converted) FILTER (source = ${text(shop)} AND obstacle IS NULL) AS price_${index}`,
    `min(coalesce(obstacle, if(amount = lowest, 'cheapest', NULL))) FILTER (source = ${text(shop)}) AS note_${index}`,
  ]);
  const columns = [
    'product',
    has(comparison, 'category') && 'category',
    `${textOrNull(comparison.currency)} AS currency`,
    comparison.price.unit && 'unit',
    ...shops.flatMap((shop, index) => [
      `price_${index} AS ${quoted(`${shop} price`)}`,
      `note_${index} AS ${quoted(`${shop} note`)}`,
    ]),
    'spread_pct',
    comparison.ownSource !== undefined && 'own_gap_pct',
    'product_id',
  ];
  const byShop = ` JOIN (
  SELECT ${['product_id', 'min(unit) FILTER (obstacle IS NULL) AS unit', ...ofShops].join(',\n    ')}
  FROM cells JOIN extremes USING (product_id) GROUP BY product_id
) USING (product_id)`;
  return rowsOf(comparison, filter, order, columns.filter(Boolean).join(', '), byShop);
}
