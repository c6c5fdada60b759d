import type { Column, FieldType } from './recipe/columns.ts';

/**
 * A value in a query's result. Safe integers and doubles are numbers; decimals and larger integers are
 * strings; timestamps are ISO strings. Lists are arrays, and structs and maps are objects.
 */
export type Cell = string | number | boolean | null | Cell[] | { [name: string]: Cell };

export type Row = Record<string, Cell>;

export interface ResultColumn {
  name: string;
  /** A `number` column holds a string of digits where an integer is past 2^53. */
  kind: 'text' | 'number' | 'decimal' | 'boolean' | 'time' | 'date' | 'other';
}

export interface QueryResult {
  columns: ResultColumn[];
  rows: Cell[][];
  /** The query has more rows than were asked for. */
  truncated: boolean;
}

export const EXPORT_FORMATS = ['parquet', 'csv', 'jsonl', 'xlsx'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const MONEY_TYPE = 'DECIMAL(18,4)';

export type SqlType =
  'VARCHAR' | 'BOOLEAN' | 'INTEGER' | 'BIGINT' | 'DOUBLE' | 'DATE' | 'TIMESTAMP' | typeof MONEY_TYPE;

export interface SqlColumn {
  name: string;
  type: SqlType;
}

export type SqlTableName =
  | 'items'
  | 'history'
  | 'sightings'
  | 'daily'
  | 'days'
  | 'coverage'
  | 'turnover'
  | 'problems'
  | 'fetches'
  | 'rates'
  | 'moves'
  | 'price_figures'
  | 'products'
  | 'price_history'
  | 'listings';

export interface SqlTable {
  name: SqlTableName;
  kind: 'table' | 'view';
  about: string;
  columns: SqlColumn[];
}

const SQL_TYPES: Record<FieldType, SqlType> = {
  text: 'VARCHAR',
  url: 'VARCHAR',
  json: 'VARCHAR',
  money: MONEY_TYPE,
  number: 'DOUBLE',
  stock: 'BOOLEAN',
  boolean: 'BOOLEAN',
  time: 'TIMESTAMP',
};

const IDENTITY = typed({ item_id: 'VARCHAR', source: 'VARCHAR', key: 'VARCHAR' });

/** What a query can name in a collection with these columns. */
export function sqlSchema(columns: Column[]): SqlTable[] {
  const hasPrice = columns.some(({ name }) => name === 'price');
  return [...tables(columns), ...(hasPrice ? priceViews(columns) : [])];
}

/** A money field is two columns, its amount and then its currency. Any other is one. */
export function sqlColumnsOf({ name, type }: Column): SqlColumn[] {
  const value = { name, type: SQL_TYPES[type] };
  return type === 'money' ? [value, { name: `${name}_currency`, type: 'VARCHAR' }] : [value];
}

function tables(columns: Column[]): SqlTable[] {
  const trackedFields = columns.filter(({ tracked }) => tracked).flatMap(sqlColumnsOf);
  const origin = typed({ raw_file: 'VARCHAR', raw_line: 'INTEGER' });
  return [
    {
      name: 'items',
      kind: 'table',
      about: 'One row per item, with its latest values.',
      columns: [
        ...IDENTITY,
        ...columns.flatMap(sqlColumnsOf),
        ...typed({ content_hash: 'VARCHAR', first_seen: 'TIMESTAMP', last_seen: 'TIMESTAMP' }),
        ...typed({ status: 'VARCHAR', days_listed: 'INTEGER', price_change_pct: 'DOUBLE' }),
      ],
    },
    {
      name: 'history',
      kind: 'table',
      about: 'One row per change in the tracked fields of an item.',
      columns: [
        ...IDENTITY,
        ...trackedFields,
        ...typed({ observed_at: 'TIMESTAMP', valid_to: 'TIMESTAMP', suspect: 'BOOLEAN' }),
        ...origin,
      ],
    },
    {
      name: 'sightings',
      kind: 'table',
      about: 'One row per time an item was seen, changed or not.',
      columns: typed({ item_id: 'VARCHAR', observed_at: 'TIMESTAMP' }),
    },
    {
      name: 'daily',
      kind: 'table',
      about: 'One row per item and UTC day seen, with the values at the last sighting of that day.',
      columns: [...IDENTITY, ...typed({ day: 'DATE' }), ...trackedFields, ...typed({ suspect: 'BOOLEAN' })],
    },
    {
      name: 'days',
      kind: 'table',
      about: 'One row per source and UTC day scraped, with its health.',
      columns: [
        ...typed({ source: 'VARCHAR', day: 'DATE', items: 'INTEGER' }),
        ...typed({ added: 'INTEGER', removed: 'INTEGER', changed: 'INTEGER' }),
        ...typed({ healthy: 'BOOLEAN', fault: 'VARCHAR', partial: 'BOOLEAN' }),
      ],
    },
    {
      name: 'coverage',
      kind: 'table',
      about: 'One row per source, day and field, with the share of records that fill it.',
      columns: typed({ source: 'VARCHAR', day: 'DATE', field: 'VARCHAR', filled: 'DOUBLE' }),
    },
    {
      name: 'turnover',
      kind: 'table',
      about: 'One row per time an item was added, was delisted, went out of view or came back.',
      columns: [...IDENTITY, ...typed({ day: 'DATE', event: 'VARCHAR' })],
    },
    {
      name: 'fetches',
      kind: 'table',
      about: 'One row per attempt to fetch a page. The cost is in the credits of its provider.',
      columns: [
        ...typed({ url: 'VARCHAR', source: 'VARCHAR', fetched_at: 'TIMESTAMP', outcome: 'VARCHAR' }),
        ...typed({
          status: 'INTEGER',
          cost: 'DOUBLE',
          provider: 'VARCHAR',
          records: 'INTEGER',
          note: 'VARCHAR',
        }),
      ],
    },
    {
      name: 'rates',
      kind: 'table',
      about: 'One row per currency and day with a rate. in_currency(amount, from, to, day) converts.',
      columns: typed({ currency: 'VARCHAR', day: 'DATE', per_euro: 'DOUBLE' }),
    },
    {
      name: 'problems',
      kind: 'table',
      about: 'One row per record or value that could not be used.',
      columns: [...origin, ...typed({ field: 'VARCHAR', reason: 'VARCHAR', text: 'VARCHAR' })],
    },
  ];
}

function priceViews(columns: Column[]): SqlTable[] {
  const typeOf = (field: string) => SQL_TYPES[columns.find(({ name }) => name === field)?.type ?? 'text'];
  const offer = typed({ price_cents: 'BIGINT', currency: 'VARCHAR', in_stock: 'BOOLEAN' });
  return [
    {
      name: 'moves',
      kind: 'view',
      about: 'One row per change from one believed price to another in the same currency.',
      columns: [
        ...IDENTITY,
        ...typed({ observed_at: 'TIMESTAMP', old_price: MONEY_TYPE, price: MONEY_TYPE, currency: 'VARCHAR' }),
        ...typed({ change_pct: 'DOUBLE', kind: 'VARCHAR', all_time_low: 'BOOLEAN' }),
      ],
    },
    {
      name: 'price_figures',
      kind: 'view',
      about: 'One row per item, with its time-weighted average prices and the verdict on its current one.',
      columns: [
        ...IDENTITY,
        ...typed({ since_first_pct: 'DOUBLE', average_30: MONEY_TYPE, average_90: MONEY_TYPE }),
        ...typed({ currency: 'VARCHAR', out_of_stock_share: 'DOUBLE', verdict: 'VARCHAR' }),
      ],
    },
    {
      name: 'products',
      kind: 'view',
      about: 'Items, with the price in cents. A suspect price is null.',
      columns: [
        ...typed({ url: 'VARCHAR', sku: typeOf('sku'), name: typeOf('name') }),
        ...offer,
        ...typed({ content_hash: 'VARCHAR', first_seen: 'TIMESTAMP', last_seen: 'TIMESTAMP' }),
      ],
    },
    {
      name: 'price_history',
      kind: 'view',
      about: 'History, with the price in cents. A suspect price is null.',
      columns: [...typed({ url: 'VARCHAR' }), ...offer, ...typed({ observed_at: 'TIMESTAMP' })],
    },
    {
      name: 'listings',
      kind: 'view',
      about: 'Daily rows, with the price in euros. A suspect price, or one with no rate, is null.',
      columns: [
        ...typed({ source: 'VARCHAR', external_id: 'VARCHAR', title: typeOf('name') }),
        ...typed({ price_eur: MONEY_TYPE, url: 'VARCHAR', scraped_date: 'DATE' }),
      ],
    },
  ];
}

function typed(types: Record<string, SqlType>): SqlColumn[] {
  return Object.entries(types).map(([name, type]) => ({ name, type }));
}
