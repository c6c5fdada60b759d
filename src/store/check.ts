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

function integrityOf({ database }: Tables): string {
  try {
    const [first] = database.all<{ integrity_check: string }>('PRAGMA integrity_check(1)');
    // SQLite checks its own structure, but not the bytes of a long value.
    const garbled = `SELECT 1 FROM items WHERE NOT json_valid(packed)
      UNION ALL SELECT 1 FROM claim_pages WHERE NOT json_valid(claims)
      UNION ALL SELECT 1 FROM listing WHERE NOT json_valid(cells) LIMIT 1`;
    if (first?.integrity_check !== 'ok') return String(first?.integrity_check);
    return database.all(garbled).length > 0 ? 'a stored value is garbled' : 'ok';
  } catch (error) {
    if (isCorruption(error)) return messageOf(error);
    throw error;
  }
}
