import type { Column } from '../core/recipe/columns.ts';
import { MONEY_TYPE, type SqlTableName, sqlSchema } from '../core/sql-schema.ts';
import { quoted } from './engine.ts';
import { ITEM } from './stored-tables.ts';

interface View {
  from: string;
  /** The stored table that holds each column with no expression, under the same name. */
  base: string;
  expressions: Record<string, string>;
}

const IDENTITY = { item_id: 'items.item_id', source: 'items.source', key: 'items.key' };
const WITH_ITEMS = `JOIN stored.items USING (${ITEM})`;
const HISTORY = `stored.history ${WITH_ITEMS}`;
const DAILY = `stored.daily ${WITH_ITEMS}
  JOIN stored.history ON history.${ITEM} = daily.${ITEM} AND history.observed_at = daily.changed_at`;

const DAYS = `stored.days
  LEFT JOIN (
    SELECT items.source, turnover.day,
      count(*) FILTER (turnover.event IN ('added', 'returned')) AS added,
      count(*) FILTER (turnover.event = 'delisted') AS removed
    FROM stored.turnover ${WITH_ITEMS} GROUP BY ALL
  ) AS turns USING (source, day)
  LEFT JOIN (
    SELECT items.source, history.observed_at::DATE AS day, count(DISTINCT ${ITEM}) AS changed
    FROM ${HISTORY} WHERE history.observed_at > items.first_seen GROUP BY ALL
  ) AS changes USING (source, day)`;

const CONVERSION = `
  CREATE MACRO per_euro(code, on_day) AS CASE WHEN code = 'EUR' THEN 1 ELSE (
    SELECT arg_max(" rate", " day") FROM stored.rates WHERE " currency" = code AND " day" <= on_day::DATE
  ) END;
  CREATE MACRO in_currency(amount, from_code, to_code, on_day) AS CASE
    WHEN from_code IS NOT DISTINCT FROM to_code THEN amount::${MONEY_TYPE}
    ELSE TRY_CAST(amount * per_euro(to_code, on_day) / per_euro(from_code, on_day) AS ${MONEY_TYPE})
  END;`;

/** Every public table is a view over the `stored` schema, with the columns that `sqlSchema` lists. */
export function createViews(columns: Column[]): string {
  const views = viewsOf(columns);
  const statements = sqlSchema(columns).map((table) => {
    const { from, base, expressions } = views[table.name];
    const computed = new Map(Object.entries(expressions));
    const select = table.columns.map(
      ({ name }) => `${computed.get(name) ?? `${base}.${quoted(name)}`} AS ${quoted(name)}`,
    );
    return `CREATE VIEW ${table.name} AS SELECT ${select.join(', ')} FROM ${from};`;
  });
  return [CONVERSION, ...statements].join('\n');
}

function viewsOf(columns: Column[]): Record<SqlTableName, View> {
  const latest = fieldsIn('items', columns);
  const past = fieldsIn(
    'history',
    columns.filter(({ tracked }) => tracked),
  );
  // Always the latest URL, so that the three price views join on it.
  const url = `coalesce(${latest.text('url')}::VARCHAR, items.source || '/' || items.key)`;
  return {
    items: {
      from: `stored.items LEFT JOIN stored.absences USING (${ITEM})`,
      base: 'items',
      expressions: { status: `coalesce(absences.status, 'live')` },
    },
    history: { from: HISTORY, base: 'history', expressions: IDENTITY },
    sightings: { from: `stored.sightings ${WITH_ITEMS}`, base: 'sightings', expressions: IDENTITY },
    daily: {
      from: DAILY,
      base: 'history',
      expressions: { ...IDENTITY, day: 'daily.day', suspect: 'daily.suspect' },
    },
    days: {
      from: DAYS,
      base: 'days',
      expressions: Object.fromEntries(
        ['added', 'removed', 'changed'].map((count) => [count, `coalesce(${count}, 0)::INTEGER`]),
      ),
    },
    fetches: { from: 'stored.fetches', base: 'fetches', expressions: {} },
    coverage: { from: 'stored.coverage', base: 'coverage', expressions: {} },
    turnover: { from: `stored.turnover ${WITH_ITEMS}`, base: 'turnover', expressions: IDENTITY },
    rates: {
      from: 'stored.rates',
      base: 'rates',
      expressions: { currency: '" currency"', day: '" day"', per_euro: '" rate"' },
    },
    moves: { from: `(${movesOver(past)}) AS moves ${WITH_ITEMS}`, base: 'moves', expressions: IDENTITY },
    price_figures: { from: `stored.figures ${WITH_ITEMS}`, base: 'figures', expressions: IDENTITY },
    problems: { from: 'stored.problems', base: 'problems', expressions: {} },
    products: {
      from: 'stored.items',
      base: 'items',
      expressions: { url, sku: latest.text('sku'), name: latest.text('name'), ...latest.offer },
    },
    price_history: { from: HISTORY, base: 'history', expressions: { url, ...past.offer } },
    listings: {
      from: DAILY,
      base: 'items',
      expressions: {
        external_id: 'items.key',
        title: (past.has('name') ? past : latest).text('name'),
        price_eur: `CASE WHEN NOT daily.suspect THEN in_currency(${past.price}, ${past.offer.currency}, 'EUR', daily.day) END`,
        url,
        scraped_date: 'daily.day',
      },
    },
  };
}

function movesOver({ has, price, offer }: ReturnType<typeof fieldsIn>): string {
  const regular = has('regular_price')
    ? `CASE WHEN history.regular_price > ${price} THEN history.regular_price END`
    : `NULL::${MONEY_TYPE}`;
  return `
    WITH believed AS (
      SELECT ${ITEM}, observed_at, ${price} AS price, ${offer.currency} AS currency, ${regular} AS off_sale
      FROM stored.history WHERE NOT suspect AND ${price} IS NOT NULL
    ), paired AS (
      SELECT *, lag(price) OVER byItem AS old_price, lag(currency) OVER byItem AS old_currency,
        lag(off_sale) OVER byItem AS old_off_sale,
        min(price) OVER (
          PARTITION BY ${ITEM}, currency ORDER BY observed_at ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        ) AS old_low
      FROM believed WINDOW byItem AS (PARTITION BY ${ITEM} ORDER BY observed_at)
    )
    SELECT *, round(100 * (price / nullif(old_price, 0) - 1), 2) AS change_pct, price < old_low AS all_time_low,
      CASE
        WHEN old_off_sale IS NULL AND off_sale IS NOT NULL AND price < old_price THEN 'sale started'
        WHEN off_sale IS NULL AND old_off_sale IS NOT NULL AND price > old_price THEN 'sale ended'
        WHEN off_sale = old_off_sale THEN 'sale changed'
        ELSE 'price change'
      END AS kind
    FROM paired WHERE price <> old_price AND currency IS NOT DISTINCT FROM old_currency`;
}

/** Expressions for the fields that the price views read, null where the table lacks one. */
function fieldsIn(table: string, columns: Column[]) {
  const has = (field: string) => columns.some(({ name }) => name === field);
  const price = has('price') ? `${table}.price` : `NULL::${MONEY_TYPE}`;
  return {
    has,
    price,
    text: (field: string) => (has(field) ? `${table}.${field}` : 'NULL::VARCHAR'),
    offer: {
      price_cents: `CASE WHEN NOT ${table}.suspect THEN (${price}::DECIMAL(21,4) * 100)::BIGINT END`,
      currency: has('price') ? `${table}.price_currency` : 'NULL::VARCHAR',
      in_stock: has('in_stock') ? `${table}.in_stock` : 'NULL::BOOLEAN',
    },
  };
}
