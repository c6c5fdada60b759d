import type { ClientBase } from 'pg';
import type { Collection } from '../../core/journal/collection.ts';
import { TABLES } from './columns.ts';
import type { Lineage, SourceInputs, StoredInputs } from './lineage.ts';

/**
 * Decides what this push may do to each source, writes that to the table `verdicts`, and records each source's inputs.
 */
export async function judgeSources(
  client: ClientBase,
  { id, members, name }: Pick<Collection, 'id' | 'members' | 'name'>,
  lineage: Lineage,
) {
  const { rows } = await client.query<StoredInputs>(
    `SELECT collection, source, entries, removed, decided_at::float8 AS "decidedAt" FROM larder_sources
     WHERE collection = $1 OR collection_id = ANY($2)`,
    [name, members],
  );
  const current = new Map(rows.filter((row) => row.collection === name).map((row) => [row.source, row]));
  const elsewhere = new Map<string, StoredInputs>();
  // The database has the collection under another name: its former name, or a newer one that this copy does not know.
  for (const row of rows.filter(({ collection }) => collection !== name))
    if (lineage.knows(row)) await forget(client, row);
    else elsewhere.set(row.source, row);

  // A source that a replay has removed is emptied, and its inputs stay so that an older copy cannot refill it.
  const known = [...current.values()].filter((row) => lineage.knows(row)).map(({ source }) => source);
  const verdicts = [];
  for (const source of new Set([...lineage.sources, ...known])) {
    const stored = current.get(source) ?? elsewhere.get(source);
    const own = lineage.inputsOf(source);
    const verdict = lineage.verdictOn(own, stored);
    verdicts.push({ source, ...verdict });
    if (verdict.mode === 'skip') continue;
    // After a merge the rows come from both sides, and only a copy that knows both may replace them.
    const kept = verdict.mode === 'merge' || !lineage.sources.has(source) ? stored : undefined;
    const inputs = {
      entries: union(own.entries, kept?.entries),
      removed: union(own.removed, stored?.removed),
      decidedAt: Math.round(Math.max(own.decidedAt, kept?.decidedAt ?? 0)),
    };
    if (!isSame(inputs, current.get(source)))
      await client.query(
        `INSERT INTO larder_sources VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (collection, source) DO UPDATE
         SET (collection_id, entries, removed, decided_at) = ($3, $4, $5, $6)`,
        [name, source, id, inputs.entries, inputs.removed, inputs.decidedAt],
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

async function forget(client: ClientBase, { collection, source }: StoredInputs): Promise<void> {
  for (const table of [...TABLES, 'larder_sources'])
    await client.query(`DELETE FROM ${table} WHERE collection = $1 AND source = $2`, [collection, source]);
}

const union = (some: string[], others: string[] = []) => [...new Set([...some, ...others])].sort();

const isSame = (one: SourceInputs, other: SourceInputs | undefined) =>
  one.entries.join() === other?.entries.join() && one.removed.join() === other.removed.join();
