import { messageOf } from '../../core/errors.ts';
import type { CheckReport } from '../../core/views.ts';
import type { CurrentRates } from '../log/current-rates.ts';
import type { Journal } from '../log/journal.ts';
import type { RawLog } from '../log/raw-log.ts';
import { isCorruption } from '../platform/errors.ts';
import type { Job } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import type { Tables } from '../tables/tables.ts';

interface Deps {
  journal: Journal;
  rawLog: RawLog;
  rates: CurrentRates;
  collectionDatabases: CollectionDatabases;
  announceChange(): void;
}

/** Checks every database and every raw file. Damaged tables are dropped, for `Deriver.catchUp` to rebuild. */
export async function checkEverything(deps: Deps, job: Job): Promise<CheckReport> {
  const imports = [...deps.journal.collections.values()].flatMap(({ name, imports }) =>
    [...imports.values()].map((imported) => ({ collection: name, imported })),
  );
  const damagedFiles: CheckReport['damagedFiles'] = [];
  for (const [index, { collection, imported }] of imports.entries()) {
    job.progress('Checking the raw files', index, imports.length);
    if (!(await deps.rawLog.hasSound(imported))) damagedFiles.push({ collection, name: imported.name });
  }
  for (const { name: collection, lookups } of deps.journal.collections.values())
    for (const { fileName: name, sha256 } of lookups.values())
      if (!(await deps.rawLog.findSound(sha256))) damagedFiles.push({ collection, name });
  for (const { name, sha256 } of deps.journal.state.rateFiles.values()) {
    if (await deps.rawLog.findSound(sha256)) continue;
    damagedFiles.push({ collection: 'Rates', name });
    await deps.rates.noteChanged([sha256]);
    deps.announceChange();
  }
  return { databases: dropDamagedTables(deps), damagedFiles };
}

export function dropDamagedTables({ journal, collectionDatabases }: Deps): CheckReport['databases'] {
  return [...journal.collections.values()].map(({ id, name }) => {
    const tables = collectionDatabases.get(id);
    const result = tables ? integrityOf(tables) : 'missing';
    if (result !== 'ok') collectionDatabases.remove(id);
    return { collection: name, result };
  });
}

function integrityOf(tables: Tables): string {
  try {
    return tables.checkIntegrity();
  } catch (error) {
    if (isCorruption(error)) return messageOf(error);
    throw error;
  }
}
