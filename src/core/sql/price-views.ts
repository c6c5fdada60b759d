/** The views of a collection that has a price. They only rearrange the copied tables. */
import type { Column } from '../recipe/columns.ts';
import { canBeOnSale, followedIn, SHELF_PRICE, unitIndex, wordsFor } from '../recipe/followed.ts';
import { computed, type DeclaredTable, MONEY_TYPE, SQL_TYPES } from './declaration.ts';
import { quoted } from './quoted.ts';
import { DAILY, HISTORY, hasShelfSuspect, IDENTITY, ITEM, SHELF_SUSPECT, WITH_ITEMS } from './tables.ts';

export function priceViews(fields: readonly Column[]): Record<string, DeclaredTable> {
  const followed = followedIn(fields);
  return {
    ...(followed && { moves: movesOf(followed, fields) }),
    ...(fields.some(({ name }) => name === SHELF_PRICE) && shelfPriceViews(fields)),
  };
}

const own = (table: string, type: 'VARCHAR' | 'TIMESTAMP', ...names: string[]) =>
  names.map((name) => computed(name, type, `${table}.${name}`));

const movesOf = (followed: Column, fields: readonly Column[]): DeclaredTable => ({
  about: `One row per change from one believed ${wordsFor(followed)} to another in the same currency.`,
  from: `(${movesOver(followed, fields)}) AS moves ${WITH_ITEMS}`,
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
});

/** These mean the shelf price, whichever field is followed. */
function shelfPriceViews(fields: readonly Column[]): Record<string, DeclaredTable> {
  // An untracked shelf price is not judged.
  const suspect = (table: string, ofFollowed: string) => {
    if (hasShelfSuspect(fields)) return `${table}.${quoted(SHELF_SUSPECT)}`;
    return followedIn(fields)?.name === SHELF_PRICE ? `${table}.${quoted(ofFollowed)}` : 'false';
  };
  const wasSuspect = suspect('history', 'suspect');
  const latest = fieldsIn('items', suspect('items', ' suspect'), fields);
  const past = fieldsIn(
    'history',
    wasSuspect,
    fields.filter(({ tracked }) => tracked),
  );
  // Always the latest URL, so that the views join on it.
  const url = computed(
    'url',
    'VARCHAR',
    `coalesce(${latest.field('url').sql}::VARCHAR, items.source || '/' || items.key)`,
  );
  return {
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
          `CASE WHEN NOT ${wasSuspect} THEN in_currency(${past.price}, ${past.currency}, 'EUR', daily.day) END`,
        ),
        url,
        computed('scraped_date', 'DATE', 'daily.day'),
      ],
    },
  };
}

/** The store has decided which rows are moves, and how far they went. This adds their kind, and the lows. */
function movesOver(followed: Column, fields: readonly Column[]): string {
  const column = (name: string) => `history.${quoted(name)}`;
  const [price, currency] = followed.tracked
    ? [column(followed.name), column(`${followed.name}_currency`)]
    : [`NULL::${MONEY_TYPE}`, 'NULL::VARCHAR'];
  // An effective price below the shelf price is a sale too.
  const usual = ['regular_price', SHELF_PRICE]
    .filter((wanted) => canBeOnSale(fields) && fields.some(({ name, tracked }) => name === wanted && tracked))
    .map((name) => `WHEN ${column(name)} > ${price} THEN ${column(name)}`);
  const offSale = usual.length > 0 ? `CASE ${usual.join(' ')} END` : `NULL::${MONEY_TYPE}`;
  const unit = fields[unitIndex(fields)];
  return `
    WITH believed AS (
      SELECT ${ITEM}, observed_at, " old_price" AS old_price, ${price} AS price, ${currency} AS currency,
        " change_pct" AS change_pct, ${offSale} AS off_sale, ${unit?.tracked ? column(unit.name) : 'NULL'} AS unit
      FROM stored.history WHERE NOT suspect AND ${price} IS NOT NULL
    ), paired AS (
      SELECT *, lag(off_sale) OVER earlier AS old_off_sale, min(price) OVER earlier AS old_low
      FROM believed WINDOW earlier AS (
        PARTITION BY ${ITEM}, currency, unit ORDER BY observed_at ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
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
