/**
 * Links span sources, so no one machine's copy can replace them. The database keeps the union of all machines'
 * decisions, and each push works the links out from those and the stored items.
 */
import type { ClientBase } from 'pg';
import { apply } from '../../core/journal/apply.ts';
import { type Collection, emptyCollection } from '../../core/journal/collection.ts';
import type { Change, EntryId, JournalEntry } from '../../core/journal/entries.ts';
import { entriesInForce } from '../../core/journal/state.ts';
import { pairOf } from '../../core/matching/decisions.ts';
import { Products } from '../../core/matching/products.ts';
import type { Rates } from '../../core/rates/rates.ts';
import { readCatalogue } from './catalogue.ts';
import type { Counts } from './merge.ts';
import { storedColumns } from './schema.ts';

const TYPES: Change['type'][] = ['link-items', 'unlink-item', 'decide-matches', 'lift-objections'];

/** The names that the database has a collection under. Ask before a push moves its rows. */
export async function storedNames(client: ClientBase, { members }: Collection): Promise<string[]> {
  const { rows } = await client.query<{ collection: string }>(
    'SELECT DISTINCT collection FROM larder_sources WHERE collection_id = ANY($1)',
    [members],
  );
  return rows.map(({ collection }) => collection);
}

export async function pushLinks(
  client: ClientBase,
  { id, name, members }: Pick<Collection, 'id' | 'name' | 'members'>,
  journal: readonly JournalEntry[],
  formerNames: string[],
  rates: Rates,
): Promise<Counts> {
  const table = await createLinkTables(client);
  for (const collection of new Set([name, ...formerNames]))
    await client.query(
      `INSERT INTO larder_matches
       SELECT $1, concat_ws(':', entry->>'clock', entry->>'device', entry->>'at'), $2, entry FROM (
         SELECT jsonb_array_elements($3) UNION SELECT entry FROM larder_matches WHERE collection_id = ANY($4)
       ) AS known (entry) ON CONFLICT DO NOTHING`,
      [collection, id, JSON.stringify(entriesOnMatches(journal, members)), members],
    );
  for (const former of formerNames) if (former !== name) await writeLinks(client, table, former, rates);
  return writeLinks(client, table, name, rates);
}

/** Resolves to the name of the table of links, which gives way to one that is not Larder's. */
async function createLinkTables(client: ClientBase): Promise<string> {
  const exists = async (table: string) => (await storedColumns(client, table)).length > 0;
  if (await exists('larder_matches')) return (await exists('larder_links')) ? 'larder_links' : 'links';
  const table = (await exists('links')) ? 'larder_links' : 'links';
  await client.query(`
    CREATE TABLE ${table} (collection text, item_id text, product_id text NOT NULL, PRIMARY KEY (collection, item_id));
    CREATE TABLE larder_matches (
      collection text, entry_id text, collection_id text NOT NULL, entry jsonb NOT NULL, PRIMARY KEY (collection, entry_id))`);
  return table;
}

/** The entries that decide matches or withdraw such a decision, with nothing else that they hold. */
function entriesOnMatches(journal: readonly JournalEntry[], members: readonly string[]): JournalEntry[] {
  const placeOf = ({ clock, device }: EntryId) => `${clock}:${device}`;
  const changesIn = ({ changes }: JournalEntry) =>
    changes.filter(
      (one) => TYPES.includes(one.type) && 'collectionId' in one && members.includes(one.collectionId),
    );
  const deciding = new Set(journal.filter((entry) => changesIn(entry).length > 0).map(placeOf));
  return journal.flatMap((entry) => {
    const withdraws = entry.withdraws?.filter((other) => deciding.has(placeOf(other))) ?? [];
    return deciding.has(placeOf(entry)) || withdraws.length > 0
      ? { ...entry, changes: changesIn(entry), withdraws }
      : [];
  });
}

async function writeLinks(
  client: ClientBase,
  table: string,
  collection: string,
  rates: Rates,
): Promise<Counts> {
  const run = async (sql: string) => (await client.query(sql, [collection])).rowCount ?? 0;
  const links = (await groupsIn(client, collection, rates)).flatMap(({ id, itemIds }) =>
    itemIds.map((item) => [item, id]),
  );
  await client.query('CREATE TEMP TABLE incoming_links (item_id text, product_id text)');
  await client.query('INSERT INTO incoming_links SELECT * FROM unnest($1::text[], $2::text[])', [
    links.map(([item]) => item),
    links.map(([, product]) => product),
  ]);
  const isSameItem = 'stored.collection = $1 AND stored.item_id = incoming.item_id';
  const deleted = await run(`DELETE FROM ${table} AS stored WHERE collection = $1
    AND NOT EXISTS (SELECT FROM incoming_links AS incoming WHERE incoming.item_id = stored.item_id)`);
  const updated = await run(`UPDATE ${table} AS stored SET product_id = incoming.product_id
    FROM incoming_links AS incoming WHERE ${isSameItem} AND stored.product_id <> incoming.product_id`);
  const inserted = await run(`INSERT INTO ${table} SELECT $1, incoming.* FROM incoming_links AS incoming
    WHERE NOT EXISTS (SELECT FROM ${table} AS stored WHERE ${isSameItem})`);
  await client.query('DROP TABLE incoming_links');
  return { written: updated + inserted, deleted };
}

async function groupsIn(client: ClientBase, collection: string, rates: Rates) {
  const decided = emptyCollection('', collection);
  const { rows: stored } = await client.query<{ entry: JournalEntry }>(
    'SELECT entry FROM larder_matches WHERE collection = $1',
    [collection],
  );
  for (const entry of entriesInForce(stored.map((row) => row.entry)))
    for (const change of entry.changes) if ('collectionId' in change) apply(decided, change, entry);

  const named = [
    ...decided.links.flatMap((link) => [...link]),
    ...[...decided.verdicts.keys()].flatMap(pairOf),
  ];
  const catalogue = await readCatalogue(client, collection, named, rates);
  return new Products(decided, catalogue).all('of', catalogue.withSharedGtin);
}
