import { pipeline } from 'node:stream/promises';
import type { ClientBase } from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import { LarderError } from '../../core/errors.ts';
import type { Collection } from '../../core/journal/state.ts';
import { damagedImports } from '../../store/tables/problems.ts';
import type { Larder } from '../open-larder.ts';
import { columnsOf, quoted, TABLES, type Table } from './columns.ts';
import { CopyRows } from './copy-rows.ts';
import { type Basis, Lineage, type Verdict } from './lineage.ts';
import { type Counts, merge } from './merge.ts';
import { createStaging, createTables, fitColumns } from './schema.ts';

/** Any number that no other program is likely to choose. It spells "larder". */
const LOCK = 0x6c_61_72_64_65_72;

export interface Pushed extends Record<Table, Counts> {
  collection: string;
  /** The sources of which the database has a newer copy, and those of which it has another. */
  skipped: string[];
  merged: string[];
}

interface StoredSource extends Basis {
  collection: string;
  source: string;
}

/**
 * Pushes one collection, as one transaction. Rows are copied in beside other pushes, and then each takes its turn under
 * a single lock, so there is no order of locks to get wrong.
 */
export async function push(
  client: ClientBase,
  { store, keeper }: Pick<Larder, 'store' | 'keeper'>,
  collection: Collection,
  { schema, onStep }: { schema?: string; onStep?(step: string): void } = {},
): Promise<Pushed> {
  const tables = keeper.tablesOf(collection.id);
  const [damaged] = damagedImports(tables);
  if (damaged)
    throw new LarderError(
      `${collection.name} was not pushed: without ${damaged.name}, its rows would be deleted.`,
    );
  const fields = tables.layout.columns;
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
    await client.query(
      `SELECT pg_advisory_xact_lock(${LOCK}); SET LOCAL work_mem = '64MB'; SET LOCAL jit = off`,
    );
    onStep?.('Merging');
    if (schema) await useSchema(client, schema);
    await createTables(client);
    const verdicts = await judgeSources(
      client,
      collection,
      new Lineage(keeper.journal.entries, collection, tables),
    );
    const named = (mode: Verdict['mode']) =>
      verdicts.flatMap((verdict) => (verdict.mode === mode ? [verdict.source] : []));
    const nothing = { items: { written: 0, deleted: 0 }, history: { written: 0, deleted: 0 } };
    const isIdle = verdicts.every(({ mode }) => mode === 'skip');
    if (!isIdle) await fitColumns(client, collection.name, columns);
    const counts = isIdle ? nothing : await merge(client, collection.name, columns);
    await client.query('COMMIT');
    return { collection: collection.name, ...counts, skipped: named('skip'), merged: named('merge') };
  } catch (error) {
    await client.query('ROLLBACK').catch(() => {});
    throw error;
  }
}

async function useSchema(client: ClientBase, schema: string): Promise<void> {
  // Even IF NOT EXISTS needs the right to create one.
  const { rowCount } = await client.query('SELECT FROM pg_namespace WHERE nspname = $1', [schema]);
  await client.query(
    `${rowCount ? '' : `CREATE SCHEMA ${quoted(schema)};`} SET LOCAL search_path = ${quoted(schema)}`,
  );
}

/** Decides what this copy may do to each source, leaves that in the table `verdicts`, and records the new bases. */
async function judgeSources(client: ClientBase, { id, name }: Collection, lineage: Lineage) {
  const { rows } = await client.query<StoredSource>(
    'SELECT collection, source, entries, decided_at::float8 AS "decidedAt" FROM larder_sources WHERE collection = $1 OR collection_id = $2',
    [name, id],
  );
  const [current, renamed] = [
    rows.filter((row) => row.collection === name),
    rows.filter((row) => row.collection !== name),
  ];
  for (const { collection, source } of renamed.filter((row) => lineage.knows(row)))
    for (const table of [...TABLES, 'larder_sources'])
      await client.query(`DELETE FROM ${table} WHERE collection = $1 AND source = $2`, [collection, source]);

  // A source that a replay has done away with is emptied, and its basis stays so that an older copy cannot refill it.
  const gone = current.filter((row) => lineage.knows(row)).map(({ source }) => source);
  const verdicts = [];
  for (const source of new Set([...lineage.sources, ...gone])) {
    const stored = [...current, ...renamed.filter((row) => !lineage.knows(row))].find(
      (row) => row.source === source,
    );
    const own = lineage.basisOf(source);
    const verdict = lineage.verdictOn(own, stored);
    verdicts.push({ source, ...verdict });
    if (verdict.mode === 'skip') continue;
    // After a merge the rows come from both sides, and only a copy that knows both may replace them.
    const kept = verdict.mode === 'merge' || !lineage.sources.includes(source) ? stored : undefined;
    const entries = [...new Set([...own.entries, ...(kept?.entries ?? [])])].sort();
    await client.query(
      `INSERT INTO larder_sources VALUES ($1, $2, $3, $4, $5) ON CONFLICT (collection, source) DO UPDATE
       SET (collection_id, entries, decided_at) = ($3, $4, $5) WHERE larder_sources.entries <> $4`,
      [name, source, id, entries, Math.round(Math.max(own.decidedAt, kept?.decidedAt ?? 0))],
    );
  }
  await client.query(
    'CREATE TEMP TABLE verdicts (source text, mode text, corrects boolean, adds boolean) ON COMMIT DROP',
  );
  await client.query('INSERT INTO verdicts SELECT * FROM json_populate_recordset(NULL::verdicts, $1)', [
    JSON.stringify(verdicts),
  ]);
  return verdicts;
}
