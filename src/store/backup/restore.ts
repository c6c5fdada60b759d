import { neededBy } from '../../core/journal/needed-files.ts';
import { decisionsToRestore } from '../../core/journal/restoring.ts';
import { entriesBeyond } from '../../core/journal/state.ts';
import type { CurrentRates } from '../log/current-rates.ts';
import type { Journal } from '../log/journal.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Job } from '../platform/jobs.ts';
import type { Settings } from '../platform/settings.ts';
import type { LazyStorages } from '../storages/lazy-storages.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { noteBackup } from './last-backup.ts';
import { mergeJournal } from './merge.ts';
import { readBackup } from './read-zip.ts';
import { restoreCopies } from './storage-copies.ts';

interface Deps {
  settings: Settings;
  journal: Journal;
  rawLog: RawLog;
  rates: CurrentRates;
  collectionDatabases: CollectionDatabases;
  storages: LazyStorages;
  announceChange(): void;
}

/** Merges a backup into this larder, and resolves to the hashes of the raw files that were copied in. */
export async function restoreBackup(deps: Deps, file: Blob, job: Job): Promise<Set<string>> {
  const { entries, rawFiles, storages } = await readBackup(file, job);
  const { journal, rawLog, settings } = deps;
  const storedHashes = new Set<string>();
  try {
    for (const [sha256, open] of rawFiles) {
      job.progress('Copying the raw files', storedHashes.size, rawFiles.size);
      await rawLog.adopt(await open());
      storedHashes.add(sha256);
    }
    await deps.rates.noteChanged(storedHashes);
    const hadNothingElse =
      entriesBeyond(entries, journal.entries).length === 0 && (await deps.storages.changedAt()) === 0;
    await restoreCopies(deps, storages);
    const storagesAsOf = await deps.storages.changedAt();
    await mergeJournal(deps, entries, decisionsToRestore(journal.entries, entries));
    const lacking = [...neededBy(journal.state)].filter((sha256) => !rawFiles.has(sha256)).length;
    if (hadNothingElse)
      await noteBackup(settings, 'zip', { entries: journal.entries.length, lacking, storagesAsOf });
    return storedHashes;
  } finally {
    await deps.rawLog.release(storedHashes);
  }
}
