import { messageOf } from '../core/errors.ts';
import type { CheckReport } from '../core/views.ts';
import { isCorruption } from './faults.ts';
import type { Job } from './jobs.ts';
import type { Keeper } from './keeper.ts';
import type { Tables } from './tables/tables.ts';

/** Checks every database and every raw file. Damaged tables are dropped, for `Keeper.catchUp` to rebuild. */
export async function checkEverything(keeper: Keeper, job: Job): Promise<CheckReport> {
  const imports = [...keeper.journal.collections.values()].flatMap(({ name, imports }) =>
    [...imports.values()].map((arrival) => ({ collection: name, arrival })),
  );
  const damagedFiles: CheckReport['damagedFiles'] = [];
  for (const [index, { collection, arrival }] of imports.entries()) {
    job.progress('Checking the raw files', index, imports.length);
    if (!(await keeper.rawLog.hasSound(arrival))) damagedFiles.push({ collection, name: arrival.name });
  }
  for (const { name, sha256 } of keeper.journal.state.rateFiles.values()) {
    if (await keeper.rawLog.findSound(sha256)) continue;
    damagedFiles.push({ collection: 'Rates', name });
    await keeper.rateCopies.noteChanged([sha256]);
    keeper.announceChange();
  }
  return { databases: dropDamagedTables(keeper), damagedFiles };
}

export function dropDamagedTables({ journal, shelf }: Keeper): CheckReport['databases'] {
  return [...journal.collections.values()].map(({ id, name }) => {
    const tables = shelf.get(id);
    const result = tables ? integrityOf(tables) : 'missing';
    if (result !== 'ok') shelf.remove(id);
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
