/** The views of a collection that has a price. They only rearrange the copied tables. */
import type { Column } from '../recipe/columns.ts';
import { computed, type DeclaredTable, MONEY_TYPE, SQL_TYPES } from './declaration.ts';
import { DAILY, HISTORY, IDENTITY, ITEM, WITH_ITEMS } from './tables.ts';

type Fields = ReturnType<typeof fieldsIn>;

export function priceViews(fields: readonly Column[]): Record<string, DeclaredTable> {
  const latest = fieldsIn('items', 'items." suspect"', fields);
  const past = fieldsIn(
    'history',
    'history.suspect',
    fields.filter(({ tracked }) => tracked),
  );
  // Always the latest URL, so that the last three views join on it.
  const url = computed(
    'url',
    'VARCHAR',
    `coalesce(${latest.field('url').sql}::VARCHAR, items.source || '/' || items.key)`,
  );
  const own = (table: string, type: 'VARCHAR' | 'TIMESTAMP', ...names: string[]) =>
    names.map((name) => computed(name, type, `${table}.${name}`));
  return {
    moves: {
      about: 'One row per change from one believed price to another in the same currency.',
      from: `(${movesOver(past)}) AS moves ${WITH_ITEMS}`,
      columns: [
        ...IDENTITY,
        ...own('moves', 'TIMESTAMP', 'observed_at'),
        computed('old_price', MONEY_TYPE, 'moves.old_price'),
        computed('price', MONEY_TYPE, 'moves.price'),
        ...own('moves', 'VARCHAR', 'currency'),
        computed('change_pct', 'DOUBLE', 'moves.change_pct'),
        ...own('moves', 'VARCHAR', 'kind'),
        computed('all_time_low', 'BOOLEAN', 'moves.all_time_low'),
      ],
    },
    products: {
      about: 'Items, with the price in cents. A suspect price is null.',
      from: 'stored.items',
      columns: [
        url,
        latest.field('sku'),
        latest.field('name'),
        ...latest.offer,
        ...own('items', 'VARCHAR', 'content_hash'),
        ...own('items', 'TIMESTAMP', 'first_seen', 'last_seen'),
      ],
    },
    price_history: {
      about: 'History, with the price in cents. A suspect price is null.',
      from: HISTORY,
      columns: [url, ...past.offer, ...own('history', 'TIMESTAMP', 'observed_at')],
    },
    listings: {
      about: 'Daily rows, with the price in euros. A suspect price, or one with no rate, is null.',
      from: DAILY,
      columns: [
        ...own('items', 'VARCHAR', 'source'),
        computed('external_id', 'VARCHAR', 'items.key'),
        { ...(past.has('name') ? past : latest).field('name'), name: 'title' },
        computed(
          'price_eur',
          MONEY_TYPE,
          `CASE WHEN NOT history.suspect THEN in_currency(${past.price}, ${past.currency}, 'EUR', daily.day) END`,
        ),
        url,
        computed('scraped_date', 'DATE', 'daily.day'),
      ],
    },
  };
}

/** The store has decided which rows are moves, and how far they went. This adds their kind, and the lows. */
function movesOver({ has, price, currency }: Fields): string {
  const regular = has('regular_price')
    ? `CASE WHEN history.regular_price > ${price} THEN history.regular_price END`
    : `NULL::${MONEY_TYPE}`;
  return `
    WITH believed AS (
      SELECT ${ITEM}, observed_at, " old_price" AS old_price, ${price} AS price, ${currency} AS currency,
        " change_pct" AS change_pct, ${regular} AS off_sale
      FROM stored.history WHERE NOT suspect AND ${price} IS NOT NULL
    ), paired AS (
      SELECT *, lag(off_sale) OVER earlier AS old_off_sale, min(price) OVER earlier AS old_low
      FROM believed WINDOW earlier AS (
        PARTITION BY ${ITEM}, currency ORDER BY observed_at ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
      )
    )
    SELECT *, price < old_low AS all_time_low,
      CASE
        WHEN old_off_sale IS NULL AND off_sale IS NOT NULL AND price < old_price THEN 'sale started'
        WHEN off_sale IS NULL AND old_off_sale IS NOT NULL AND price > old_price THEN 'sale ended'
        WHEN off_sale = old_off_sale THEN 'sale changed'
        ELSE 'price change'
      END AS kind
    FROM paired WHERE old_price IS NOT NULL`;
}

/** A field that the table lacks is null. */
function fieldsIn(table: string, suspect: string, fields: readonly Column[]) {
  const has = (wanted: string) => fields.some(({ name }) => name === wanted);
  function field(wanted: string, otherwise: Column['type'] = 'text') {
    const type = SQL_TYPES[fields.find(({ name }) => name === wanted)?.type ?? otherwise];
    return computed(wanted, type, has(wanted) ? `${table}.${wanted}` : `NULL::${type}`);
  }
  const price = field('price', 'money').sql;
  const currency = has('price') ? `${table}.price_currency` : 'NULL::VARCHAR';
  const offer = [
    computed(
      'price_cents',
      'BIGINT',
      `CASE WHEN NOT ${suspect} THEN (${price}::DECIMAL(21,4) * 100)::BIGINT END`,
    ),
    computed('currency', 'VARCHAR', currency),
    field('in_stock', 'stock'),
  ];
  return { has, field, price, currency, offer };
}
