/** Brings the stored tables in line with the incoming ones, as far as each source's verdict allows. */
import type { ClientBase } from 'pg';
import { quoted } from '../../core/sql/quoted.ts';
import type { PgColumn, Table } from './columns.ts';
import { keyOf, storedColumns } from './schema.ts';

export interface Counts {
  written: number;
  deleted: number;
}

/** The items whose incoming rows count, and from when. `$1` is the collection, here and below. */
const TAKE = `
  INSERT INTO taken
  SELECT item_id, CASE WHEN verdicts.mode = 'replace' THEN '-infinity' ELSE incoming.first_seen END
  FROM incoming_items AS incoming JOIN verdicts USING (source)
  LEFT JOIN (SELECT item_id, last_seen FROM items WHERE collection = $1) AS stored USING (item_id)
  WHERE verdicts.mode = 'replace' OR verdicts.mode = 'merge' AND CASE
    WHEN stored.last_seen IS NULL THEN verdicts.adds
    ELSE incoming.last_seen > stored.last_seen OR incoming.last_seen = stored.last_seen AND verdicts.corrects
  END`;

const REPLACED = `source IN (SELECT source FROM verdicts WHERE mode = 'replace')`;
const MERGED = `source IN (SELECT source FROM verdicts WHERE mode = 'merge')`;

const DELETE_ITEMS = `
  DELETE FROM items WHERE collection = $1 AND ${REPLACED}
  AND NOT EXISTS (SELECT FROM incoming_items AS incoming WHERE incoming.item_id = items.item_id)`;

const DELETE_HISTORY = `
  DELETE FROM history WHERE collection = $1
  AND NOT EXISTS (SELECT FROM incoming_history AS incoming WHERE (incoming.item_id, incoming.observed_at) = (history.item_id, history.observed_at))
  AND (${REPLACED} OR EXISTS (SELECT FROM taken WHERE taken.item_id = history.item_id AND history.observed_at >= taken.since))`;

/**
 * Where two copies each have part of an item's history, recomputes `valid_to` and `first_seen` over the merged rows.
 */
const LINK_UP = [
  `UPDATE history SET valid_to = linked.next FROM (
     SELECT item_id, observed_at, lead(observed_at) OVER (PARTITION BY item_id ORDER BY observed_at) AS next
     FROM history WHERE collection = $1 AND ${MERGED}
   ) AS linked
   WHERE collection = $1 AND (history.item_id, history.observed_at) = (linked.item_id, linked.observed_at)
   AND valid_to IS DISTINCT FROM linked.next`,
  `UPDATE items SET first_seen = earliest.time FROM (
     SELECT item_id, min(observed_at) AS time FROM history WHERE collection = $1 AND ${MERGED} GROUP BY item_id
   ) AS earliest
   WHERE collection = $1 AND items.item_id = earliest.item_id AND first_seen <> earliest.time`,
];

export async function merge(
  client: ClientBase,
  collection: string,
  incoming: Record<Table, PgColumn[]>,
): Promise<Record<Table, Counts>> {
  const run = async (sql: string) => (await client.query(sql, [collection])).rowCount ?? 0;
  await client.query('CREATE TEMP TABLE taken (item_id text, since timestamptz) ON COMMIT DROP');
  await run(TAKE);

  const names = (table: Table) => incoming[table].map(({ name }) => quoted(name));
  const earlierPast = await run(`
    INSERT INTO history (collection, ${names('history')})
    SELECT $1, incoming.* FROM incoming_history AS incoming
    JOIN items ON items.collection = $1 AND items.item_id = incoming.item_id
    WHERE incoming.${MERGED} AND incoming.observed_at < items.first_seen AND NOT EXISTS (SELECT FROM taken WHERE taken.item_id = incoming.item_id)`);
  const counts = {
    items: { deleted: await run(DELETE_ITEMS), written: 0 },
    history: { deleted: await run(DELETE_HISTORY), written: earlierPast },
  };
  for (const table of ['items', 'history'] as const)
    for (const sql of upsertOf(table, names(table), await storedColumns(client, table)))
      counts[table].written += await run(sql);
  for (const sql of LINK_UP) await run(sql);
  return counts;
}

/** Two statements and not ON CONFLICT, which would lock, and so dirty, every row that it leaves as it is. */
function upsertOf(table: Table, names: string[], stored: PgColumn[]): string[] {
  const key = keyOf(table).split(', ').slice(1);
  const isSameRow = `stored.collection = $1 AND ${key.map((name) => `stored.${name} = incoming.${name}`).join(' AND ')}`;
  const isTaken = 'incoming.item_id IN (SELECT item_id FROM taken)';
  // A column that the collection no longer has is emptied.
  const columns = stored.map(({ name }) => quoted(name));
  const values = stored.map(({ name, type }) =>
    names.includes(quoted(name)) ? `incoming.${quoted(name)}` : `NULL::${type}`,
  );
  return [
    `UPDATE ${table} AS stored SET (${columns}) = (${values}) FROM incoming_${table} AS incoming
     WHERE ${isSameRow} AND ${isTaken} AND (${columns.map((name) => `stored.${name}`)}) IS DISTINCT FROM (${values})`,
    `INSERT INTO ${table} (collection, ${names}) SELECT $1, incoming.* FROM incoming_${table} AS incoming
     WHERE ${isTaken} AND NOT EXISTS (SELECT FROM ${table} AS stored WHERE ${isSameRow})`,
  ];
}
