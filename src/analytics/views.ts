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
  return statements.join('\n');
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
    items: { from: 'stored.items', base: 'items', expressions: { status: `'live'` } },
    history: { from: HISTORY, base: 'history', expressions: IDENTITY },
    sightings: { from: `stored.sightings ${WITH_ITEMS}`, base: 'sightings', expressions: IDENTITY },
    daily: {
      from: DAILY,
      base: 'history',
      expressions: { ...IDENTITY, day: 'daily.day', suspect: 'daily.suspect' },
    },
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
        price_eur: `CASE WHEN ${past.offer.currency} = 'EUR' AND NOT daily.suspect THEN ${past.price} END`,
        url,
        scraped_date: 'daily.day',
      },
    },
  };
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
