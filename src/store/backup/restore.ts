import { unusedName } from '../../core/file-names.ts';
import { deletionsToUndo } from '../../core/journal/deletions.ts';
import type { Change, JournalEntry } from '../../core/journal/entries.ts';
import { neededBy } from '../../core/journal/needed-files.ts';
import { partsOf } from '../../core/journal/parts.ts';
import { entriesBeyond, stateOf } from '../../core/journal/state.ts';
import type { CurrentRates } from '../log/current-rates.ts';
import type { Decision, Journal } from '../log/journal.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Job } from '../platform/jobs.ts';
import type { Settings } from '../platform/settings.ts';
import type { LazyStorages } from '../storages/lazy-storages.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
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
    await mergeJournal(deps, entries, decisionsFor(journal.entries, entries));
    if (hadNothingElse)
      await settings.update('lastBackup', () => ({
        at: Date.now(),
        entries: journal.entries.length,
        lacking: neededBy(journal.state).size - rawFiles.size,
        storagesAsOf,
      }));
    return storedHashes;
  } finally {
    await deps.rawLog.release(storedHashes);
  }
}

/** The journal entries to add so that merging two journals deletes nothing that either side still has. */
function decisionsFor(ours: readonly JournalEntry[], theirs: readonly JournalEntry[]): Decision[] {
  const [here, there] = [stateOf(ours), stateOf(theirs)];
  const union = [...ours, ...entriesBeyond(ours, theirs)];
  const withdraws = deletionsToUndo([here, there], union);
  const merged = stateOf(union, withdraws);

  // A revived collection may list files and tails that came after the backup, and were deleted with it.
  const kept = new Set([...neededBy(here), ...neededBy(there)]);
  const lost = [...merged.collections.values()].flatMap(({ id: collectionId, imports }) =>
    [...imports.values()].flatMap((log): Change[] => {
      const keepParts = partsOf(log).findIndex(({ sha256 }) => !kept.has(sha256));
      if (keepParts === -1) return [];
      const importId = log.id;
      return [
        keepParts === 0
          ? { type: 'remove-import', collectionId, importId }
          : { type: 'shorten-import', collectionId, importId, tails: keepParts - 1 },
      ];
    }),
  );

  const names = [...here.collections.values()].map(({ name }) => name);
  const renames = [...there.collections.values()]
    .filter(({ id, name }) => !here.collections.has(id) && names.includes(name))
    .map(
      ({ id, name }): Change => ({
        type: 'rename-collection',
        collectionId: id,
        name: unusedName(`${name} (restored)`, names),
      }),
    );
  return [
    ...(withdraws.length > 0 ? [{ changes: [], withdraws }] : []),
    ...[...lost, ...renames].map((change) => ({ changes: [change] })),
  ];
}
