/** The SQL behind the overview. The user sees and edits it, so it is written to be read. */
import { DAY, dayOf, isoDay } from '../days.ts';
import { conditionsOf } from '../items/filter-sql.ts';
import type { Column } from '../recipe/columns.ts';
import { followedIn, unitIndex } from '../recipe/followed.ts';
import { quoted } from '../sql/quoted.ts';
import type { Scope, ScrapeSpan, Slice } from './slice.ts';

export type Grouping = 'source' | 'category';

export const text = (value: string) => `'${value.replaceAll("'", "''")}'`;
export const date = (day: number) => `DATE '${isoDay(day)}'`;
export const has = ({ columns }: Pick<Slice, 'columns'>, field: string) =>
  columns.some(({ name }) => name === field);
export const NO_CATEGORY = 'No category';

export const titleIn = (slice: Pick<Slice, 'columns'>) =>
  has(slice, 'name') ? 'coalesce(items.name::VARCHAR, items.key)' : 'items.key';

export const currencyColumnOf = ({ name }: Column) => quoted(`${name}_currency`);
/** The column that says what this field's amounts are for, if they are unit prices. */
export const unitIn = (columns: readonly Column[], field: Column): Column | undefined =>
  columns[unitIndex(columns, field)];

/** The followed field, with the names of its columns. */
export interface Price {
  field: Column;
  amount: string;
  currency: string;
  unit: Column | undefined;
}

export function priceIn({ columns }: Pick<Scope, 'columns'>): Price | undefined {
  const field = followedIn(columns);
  return (
    field && {
      field,
      amount: quoted(field.name),
      currency: currencyColumnOf(field),
      unit: unitIn(columns, field),
    }
  );
}

export const unitOf = ({ unit }: Price, table: string) => (unit ? `${table}.unit` : 'NULL::VARCHAR');
/** To follow the other columns of a SELECT over `items`. */
export const andUnit = (scope: Scope) => (priceIn(scope)?.unit ? ', items.unit' : '');

export const converted = (table: string, field: Column, currency: string | null, day: string) =>
  `in_currency(${table}.${quoted(field.name)}, ${table}.${currencyColumnOf(field)}, ${currency === null ? 'NULL' : text(currency)}, ${day})`;

/** Without the fifth decimal, DuckDB would cut the mean of the two middle amounts short. */
export const medianOf = (amount: string) => `round(median(${amount}::DECIMAL(19,5)), 4)`;

function allOf(...conditions: (string | false)[]): string {
  const all = conditions.filter(Boolean);
  return all.length > 0 ? `\nWHERE ${all.join('\n  AND ')}` : '';
}

/** A WHERE clause over `items`, with the scope's filters and any others. */
export const where = ({ source, category, view, ...collection }: Scope, ...conditions: (string | false)[]) =>
  allOf(
    ...conditions,
    source !== undefined && `items.source = ${text(source)}`,
    category !== undefined && `items.category::VARCHAR = ${text(category)}`,
    ...(view ? conditionsOf(view, collection) : []),
  );

export const within = (day: string, { from, to }: Slice) =>
  from === to ? `${day} = ${date(from)}` : `${day} BETWEEN ${date(from)} AND ${date(to)}`;

export const timestamp = (time: number) =>
  time % DAY === 0
    ? date(dayOf(time))
    : `TIMESTAMP '${new Date(time).toISOString().slice(0, -1).replace('T', ' ')}'`;

/** Holds each source to its own scrape's condition, and leaves out other sources. */
export function perScrape(
  scrapes: readonly ScrapeSpan[],
  sourceColumn: string,
  conditionOf: (scrape: ScrapeSpan) => string,
): string {
  const sources = new Map<string, string[]>();
  for (const scrape of scrapes) {
    const [condition, source] = [conditionOf(scrape), text(scrape.source)];
    if (!sources.get(condition)?.push(source)) sources.set(condition, [source]);
  }
  const cases = [...sources].map(
    ([condition, all]) => `${sourceColumn} IN (${all.join(', ')}) AND ${condition}`,
  );
  return `(${cases.join('\n    OR ') || 'false'})`;
}

/** Whether a time is in the slice's scrapes, or else in its days. */
export const during = (time: string, slice: Slice, sourceColumn = 'items.source') =>
  slice.scrapes
    ? perScrape(
        slice.scrapes,
        sourceColumn,
        ({ since, day }) => `${time} >= ${timestamp(since)} AND ${time} < ${date(day + 1)}`,
      )
    : within(`${time}::DATE`, slice);

export const seriesOf = (by: Grouping) =>
  by === 'source' ? 'items.source' : `coalesce(items.category::VARCHAR, ${text(NO_CATEGORY)})`;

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

const IS_MISSING =
  'last_seen::DATE < (SELECT max(day) FROM days WHERE days.source = items.source AND days.healthy AND NOT days.partial)';

/** Live items that their source's last healthy snapshot lacks. They are delisted if the next one lacks them too. */
export const missingOnce = (slice: Slice) => liveItems(slice, IS_MISSING);

/** Where scrapes are a month apart, those that are missing once may be half of the live items. */
export const IS_LISTED = `status = 'live' AND (${IS_MISSING}) IS NOT TRUE`;

export const pricesIn = (slice: Slice, price: Price) =>
  `SELECT item_id, ${titleIn(slice)} AS item, items.source,
  items.${price.amount} AS price, items.${price.currency} AS price_currency${andUnit(slice)},
  ${converted('items', price.field, slice.currency, 'last_seen')} AS converted
FROM items JOIN history USING (item_id)${where(slice, IS_LISTED, 'valid_to IS NULL', 'NOT suspect', `items.${price.amount} IS NOT NULL`)}`;

/** A row for each unit, the commonest first. */
export const medianPrices = (slice: Slice, price: Price) =>
  `SELECT ${unitOf(price, 'prices')} AS unit, count(*) - count(converted) AS unconverted,
  CASE WHEN median(converted) < 1 THEN ${medianOf('converted')} ELSE round(median(converted::DECIMAL(19,5)), 2) END AS median
FROM (${pricesIn(slice, price)}) AS prices GROUP BY 1 ORDER BY count(*) DESC, 1`;

const movesWhere = (slice: Slice, ...conditions: (string | false)[]) =>
  `SELECT item_id, ${titleIn(slice)} AS item, items.source, observed_at,
  moves.old_price, moves.price, moves.currency, moves.change_pct, moves.kind${andUnit(slice)}
FROM moves JOIN items USING (item_id)${where(slice, during('observed_at', slice), ...conditions)}`;

export const movesOf = (slice: Slice, by: Grouping, series: string) =>
  `${movesWhere(slice, `${seriesOf(by)} = ${text(series)}`)}\nORDER BY observed_at DESC, moves.change_pct`;

/** Each item's biggest move. */
export function biggestMoves(slice: Slice, direction: 'drops' | 'rises', withSales: boolean): string {
  const order = `moves.change_pct${direction === 'drops' ? '' : ' DESC'}, observed_at DESC`;
  return `${movesWhere(slice, `moves.change_pct ${direction === 'drops' ? '<' : '>'} 0`, !withSales && `moves.kind = 'price change'`)}
QUALIFY row_number() OVER (PARTITION BY item_id ORDER BY ${order}) = 1
ORDER BY ${order}, item, item_id`;
}

/** Items whose last move in the range took them lower than ever. */
export const allTimeLows = (slice: Slice) =>
  `${movesWhere(slice, `(status = 'live' OR last_seen >= ${date(slice.to)})`)}
QUALIFY moves.all_time_low AND observed_at = max(observed_at) OVER (PARTITION BY item_id)
ORDER BY observed_at DESC, moves.change_pct, item, item_id`;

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
  const followed = priceIn(slice);
  const price = followed?.field.tracked
    ? `, CASE WHEN NOT suspect THEN ${followed.amount} END AS price, ${followed.currency} AS currency`
    : '';
  // Few items change in one scrape, and only their histories need be sorted.
  const ofScrapes =
    slice.scrapes && slice.brokenStock.length === 0
      ? `\n    AND item_id IN (SELECT item_id FROM history WHERE ${during('observed_at', slice, 'source')})`
      : '';
  return `WITH ${believedStock(slice)}, turned AS (
  SELECT item_id, observed_at, in_stock${price}
  FROM believed WHERE in_stock IS NOT NULL AND observed_at::DATE <= ${date(slice.to)}${ofScrapes}
  QUALIFY in_stock <> lag(in_stock) OVER (PARTITION BY item_id ORDER BY observed_at)
)
SELECT item_id, ${titleIn(slice)} AS item, items.source, turned.* EXCLUDE (item_id, in_stock)${andUnit(slice)}
FROM turned JOIN items USING (item_id)${where(slice, during('observed_at', slice))}
QUALIFY ${inStock ? '' : 'NOT '}turned.in_stock AND observed_at = max(observed_at) OVER (PARTITION BY item_id)
ORDER BY observed_at DESC, item, item_id`;
}

/** One row, with a column for each query: its number of rows. */
export const countsOf = (queries: Record<string, string>) =>
  `SELECT ${Object.entries(queries).map(([name, sql]) => `(SELECT count(*) FROM (${sql})) AS "${name}"`)}`;
