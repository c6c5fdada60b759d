import type { Column } from '../core/recipe/columns.ts';
import { MONEY_TYPE, type SqlColumn, type SqlType, sqlColumnsOf } from '../core/sql-schema.ts';
import type { StoredTable, TableChunks } from '../core/tables.ts';
import { moneyOf, type Value } from '../core/values.ts';
import type { InputValues } from './arrow-input.ts';
import { quoted } from './engine.ts';

export const ITEM_COLUMN = ' item';

/** The column that joins stored tables. No field's name starts with a space, so none can clash with it. */
export const ITEM = quoted(ITEM_COLUMN);

interface StoredColumn<Rows> extends SqlColumn {
  read(rows: Rows): InputValues;
}

export type StoredLayout = { [Table in StoredTable]: StoredColumn<TableChunks[Table]>[] };

/** The columns of DuckDB's copy of each stored table, and where a chunk holds their values. */
export function storedLayout(columns: Column[]): StoredLayout {
  return {
    items: [
      column(ITEM_COLUMN, 'INTEGER', 'item'),
      column('item_id', 'VARCHAR', 'itemId'),
      column('source', 'VARCHAR', 'source'),
      column('key', 'VARCHAR', 'key'),
      ...columns.flatMap(fieldColumns),
      column('content_hash', 'VARCHAR', 'contentHash'),
      column('first_seen', 'TIMESTAMP', 'firstSeen'),
      column('last_seen', 'TIMESTAMP', 'lastSeen'),
      column('days_listed', 'INTEGER', 'daysListed'),
      column('price_change_pct', 'DOUBLE', 'priceChangePct'),
      column('suspect', 'BOOLEAN', 'suspect'),
    ],
    history: [
      column(ITEM_COLUMN, 'INTEGER', 'item'),
      ...columns.filter(({ tracked }) => tracked).flatMap(fieldColumns),
      column('observed_at', 'TIMESTAMP', 'observedAt'),
      column('valid_to', 'TIMESTAMP', 'validTo'),
      column('suspect', 'BOOLEAN', 'suspect'),
      column('raw_file', 'VARCHAR', 'rawFile'),
      column('raw_line', 'INTEGER', 'rawLine'),
    ],
    sightings: [column(ITEM_COLUMN, 'INTEGER', 'item'), column('observed_at', 'TIMESTAMP', 'observedAt')],
    daily: [
      column(ITEM_COLUMN, 'INTEGER', 'item'),
      column('day', 'DATE', 'day'),
      column('changed_at', 'TIMESTAMP', 'changedAt'),
      column('suspect', 'BOOLEAN', 'suspect'),
    ],
    problems: [
      column('raw_file', 'VARCHAR', 'rawFile'),
      column('raw_line', 'INTEGER', 'rawLine'),
      column('field', 'VARCHAR', 'field'),
      column('reason', 'VARCHAR', 'reason'),
      column('text', 'VARCHAR', 'text'),
    ],
    fetches: [
      column('url', 'VARCHAR', 'url'),
      column('source', 'VARCHAR', 'source'),
      column('fetched_at', 'TIMESTAMP', 'at'),
      column('outcome', 'VARCHAR', 'outcome'),
      column('status', 'INTEGER', 'status'),
      column('cost', 'DOUBLE', 'cost'),
      column('provider', 'VARCHAR', 'provider'),
      column('records', 'INTEGER', 'records'),
      column('note', 'VARCHAR', 'note'),
    ],
    absences: [column(ITEM_COLUMN, 'INTEGER', 'item'), column('status', 'VARCHAR', 'status')],
    turnover: [
      column(ITEM_COLUMN, 'INTEGER', 'item'),
      column('day', 'DATE', 'day'),
      column('event', 'VARCHAR', 'event'),
    ],
    days: [
      column('source', 'VARCHAR', 'source'),
      column('day', 'DATE', 'day'),
      column('items', 'INTEGER', 'items'),
      column('healthy', 'BOOLEAN', 'healthy'),
      column('partial', 'BOOLEAN', 'partial'),
      column('fault', 'VARCHAR', 'fault'),
    ],
    coverage: [
      column('source', 'VARCHAR', 'source'),
      column('day', 'DATE', 'day'),
      column('field', 'VARCHAR', 'field'),
      column('filled', 'DOUBLE', 'filled'),
    ],
    figures: [
      column(ITEM_COLUMN, 'INTEGER', 'item'),
      column('since_first_pct', 'DOUBLE', 'sinceFirstPct'),
      column('average_30', MONEY_TYPE, 'average30'),
      column('average_90', MONEY_TYPE, 'average90'),
      column('currency', 'VARCHAR', 'currency'),
      column('out_of_stock_share', 'DOUBLE', 'soldOutShare'),
      column('verdict', 'VARCHAR', 'verdict'),
    ],
    // A macro's arguments are pasted into its subquery, where a plain name here would capture them.
    rates: [
      column(' currency', 'VARCHAR', 'currency'),
      column(' day', 'DATE', 'day'),
      column(' rate', 'DOUBLE', 'perEuro'),
    ],
  };
}

export function createStoredTable(table: string, columns: SqlColumn[]): string {
  const definitions = columns.map(({ name, type }) => `${quoted(name)} ${type}`);
  return `CREATE OR REPLACE TABLE stored.${table} (${definitions.join(', ')});`;
}

function column<Key extends string>(
  name: string,
  type: SqlType,
  key: Key,
): StoredColumn<Record<Key, InputValues>> {
  return { name, type, read: (rows) => rows[key] };
}

function fieldColumns(field: Column, index: number): StoredColumn<{ fields: Value[][] }>[] {
  return sqlColumnsOf(field).map((column) => ({
    ...column,
    read: ({ fields }) => {
      const values = fields[index] ?? [];
      if (field.type !== 'money') return values;
      const part = column.name === field.name ? 'units' : 'currency';
      return values.map((value) => moneyOf(value)?.[part] ?? null);
    },
  }));
}
