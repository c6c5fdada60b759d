import { pipeline } from 'node:stream/promises';
import type { ClientBase } from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import type { Collection } from '../../core/journal/collection.ts';
import { Rates } from '../../core/rates/rates.ts';
import { quoted } from '../../core/sql/quoted.ts';
import type { Larder } from '../open-larder.ts';
import { columnsOf, storable, TABLES, type Table } from './columns.ts';
import { CopyRows } from './copy-rows.ts';
import { judgeSources } from './judge-sources.ts';
import { Lineage, type Verdict } from './lineage.ts';
import { pushLinks, storedNames } from './links.ts';
import { type Counts, merge } from './merge.ts';
import { createStaging, createTables, fitColumns } from './schema.ts';

/** Any number that no other program is likely to choose. It spells "larder". */
const LOCK = 0x6c_61_72_64_65_72;

/** Rows that were pushed a moment ago have no statistics yet, and a nested loop over them would take quadratic time. */
const PLANNING = `SET LOCAL enable_nestloop = off; SET LOCAL work_mem = '64MB'; SET LOCAL jit = off`;

export interface Pushed extends Record<Table | 'links', Counts> {
  collection: string;
  /** The sources of which the database has a newer copy, and those of which it has a diverging copy. */
  skipped: string[];
  merged: string[];
}

/**
 * Pushes one collection, as one transaction. Rows are copied in concurrently with other pushes, and then merged under a
 * single lock, so there is no lock order to get wrong.
 */
export async function push(
  client: ClientBase,
  { store }: Pick<Larder, 'store'>,
  collection: Collection,
  { schema, onStep }: { schema?: string; onStep?(step: string): void } = {},
): Promise<Pushed> {
  const name = storable(collection.name);
  const { columns: fields } = await store.describeTables(collection.id);
  const columns = { items: columnsOf('items', fields), history: columnsOf('history', fields) };
  const rows = new CopyRows(store, collection.id, fields);

  await client.query('BEGIN ISOLATION LEVEL READ COMMITTED');
  try {
    for (const table of TABLES) {
      onStep?.(`Copying ${table}`);
      await client.query(createStaging(table, columns[table]));
      await pipeline(rows[table](), client.query(copyFrom(`COPY incoming_${table} FROM STDIN`)));
    }
    onStep?.('Waiting for other pushes');
    await client.query(`SELECT pg_advisory_xact_lock(${LOCK}); ${PLANNING}`);
    onStep?.('Merging');
    if (schema) await useSchema(client, schema);
    await createTables(client);
    const [journal, formerNames] = [await store.readJournal(), await storedNames(client, collection)];
    const verdicts = await judgeSources(
      client,
      { ...collection, name },
      new Lineage(journal, collection, await store.listSourceFiles(collection.id)),
    );
    const named = (mode: Verdict['mode']) =>
      verdicts.flatMap((verdict) => (verdict.mode === mode ? [verdict.source] : []));
    const nothing = { items: { written: 0, deleted: 0 }, history: { written: 0, deleted: 0 } };
    const isIdle = verdicts.every(({ mode }) => mode === 'skip');
    if (!isIdle) await fitColumns(client, name, columns);
    const counts = isIdle ? nothing : await merge(client, name, columns);
    const links = await pushLinks(
      client,
      { ...collection, name },
      journal,
      formerNames,
      await latestRates(store),
    );
    await client.query('COMMIT');
    return { collection: collection.name, ...counts, links, skipped: named('skip'), merged: named('merge') };
  } catch (error) {
    await client.query('ROLLBACK').catch(() => {});
    throw error;
  }
}

async function latestRates(store: Larder['store']): Promise<Rates> {
  const { coverage } = await store.viewRates();
  return new Rates(
    new Map(
      coverage.map(({ currency, lastDay, latest }) => [currency, { days: [lastDay], perEuro: [latest] }]),
    ),
  );
}

async function useSchema(client: ClientBase, schema: string): Promise<void> {
  // Even IF NOT EXISTS needs the right to create one.
  const { rowCount } = await client.query('SELECT FROM pg_namespace WHERE nspname = $1', [schema]);
  await client.query(
    `${rowCount ? '' : `CREATE SCHEMA ${quoted(schema)};`} SET LOCAL search_path = ${quoted(schema)}`,
  );
}
