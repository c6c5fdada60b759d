import type { ClientBase } from 'pg';
import { LarderError } from '../../core/errors.ts';
import { quoted } from '../../core/sql/quoted.ts';
import { SHELF_SUSPECT } from '../../core/sql/tables.ts';
import { columnsOf, type PgColumn, TABLES, type Table } from './columns.ts';

const KEYS: Record<Table, string> = {
  items: 'collection, item_id',
  history: 'collection, item_id, observed_at',
};

export const keyOf = (table: Table) => KEYS[table];

const definitionsOf = (columns: PgColumn[]) =>
  columns.map(({ name, type }) => `${quoted(name)} ${type}`).join(', ');

export const createStaging = (table: Table, columns: PgColumn[]) =>
  `CREATE TEMP TABLE incoming_${table} (${definitionsOf(columns)}) ON COMMIT DROP`;

/** A table's columns, less `collection`. None if it does not exist. */
export async function storedColumns(client: ClientBase, table: string): Promise<PgColumn[]> {
  const { rows } = await client.query<PgColumn>(
    `SELECT attname AS name, format_type(atttypid, atttypmod) AS type FROM pg_attribute
     WHERE attrelid = to_regclass(format('%I.%I', current_schema(), $1::text)) AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
    [table],
  );
  return rows.filter(({ name }) => name !== 'collection');
}

export async function createTables(client: ClientBase): Promise<void> {
  if ((await storedColumns(client, 'larder_sources')).length > 0) return;
  for (const name of [...TABLES, 'products', 'price_history'])
    if ((await storedColumns(client, name)).length > 0)
      throw new LarderError(
        `The database has a "${name}" that is not Larder's. Choose another schema with --schema.`,
      );
  for (const table of TABLES)
    await client.query(
      `CREATE TABLE ${table} (collection text, ${definitionsOf(columnsOf(table, []))}, PRIMARY KEY (${KEYS[table]}))`,
    );
  await client.query(`CREATE TABLE larder_sources (
    collection text, source text, collection_id text NOT NULL, entries text[] NOT NULL, removed text[] NOT NULL,
    decided_at bigint NOT NULL, PRIMARY KEY (collection, source))`);
  await createViews(client);
}

/**
 * Adds the columns that a collection needs. One whose type a replay has changed is made afresh, provided that it holds
 * nothing but what this push replaces. Nothing is locked unless something has to change.
 */
export async function fitColumns(
  client: ClientBase,
  collection: string,
  wanted: Record<Table, PgColumn[]>,
): Promise<void> {
  const [additions, removals]: [string[], string[]] = [[], []];
  for (const table of TABLES) {
    const types = new Map((await storedColumns(client, table)).map(({ name, type }) => [name, type]));
    for (const { name, type } of wanted[table].filter((column) => types.get(column.name) !== column.type)) {
      additions.push(`ALTER TABLE ${table} ADD COLUMN ${quoted(name)} ${type}`);
      if (!types.has(name)) continue;
      const { rows } = await client.query(
        `SELECT 1 FROM ${table} WHERE ${quoted(name)} IS NOT NULL
         AND NOT (collection = $1 AND source IN (SELECT source FROM verdicts WHERE mode = 'replace')) LIMIT 1`,
        [collection],
      );
      if (rows.length > 0)
        throw new LarderError(
          `The field "${name}" is ${type} here, and ${types.get(name)} in rows that others have pushed. Rename it, or choose another schema with --schema.`,
        );
      removals.push(`ALTER TABLE ${table} DROP COLUMN ${quoted(name)}`);
    }
  }
  if (additions.length === 0) return;
  // In the order in which a query of the views takes its locks, so that a reader cannot deadlock with this.
  await client.query('LOCK products, price_history');
  if (removals.length > 0) await client.query(['DROP VIEW products, price_history', ...removals].join(';'));
  await client.query(additions.join(';'));
  await createViews(client);
}

async function createViews(client: ClientBase): Promise<void> {
  const stored = {
    items: await storedColumns(client, 'items'),
    history: await storedColumns(client, 'history'),
  };
  const field = (table: Table, name: string, type: string) =>
    `${stored[table].some((column) => column.name === name) ? `${table}.${quoted(name)}` : 'NULL'}::${type}`;
  const url = `coalesce(${field('items', 'url', 'text')}, items.source || '/' || items.key) AS url`;
  const offer = (table: Table) => `
    CASE WHEN NOT coalesce(${field(table, SHELF_SUSPECT, 'boolean')}, ${table}.suspect)
      THEN round(${field(table, 'price', 'numeric')} * 100)::bigint END AS price_cents,
    ${field(table, 'price_currency', 'text')} AS currency, ${field(table, 'in_stock', 'boolean')} AS in_stock`;
  await client.query(`
    CREATE OR REPLACE VIEW products AS
    SELECT ${url}, ${field('items', 'sku', 'text')} AS sku, ${field('items', 'name', 'text')} AS name, ${offer('items')},
      content_hash, first_seen, last_seen
    FROM items;
    CREATE OR REPLACE VIEW price_history AS
    SELECT ${url}, ${offer('history')}, history.observed_at FROM items JOIN history USING (collection, item_id)`);
}
