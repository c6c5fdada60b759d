import type { EntryId } from '../../core/journal/entries.ts';
import { faultsOf, spellEntries } from '../../core/journal/format.ts';
import { everImported, keptBy, neededBy } from '../../core/journal/needed-files.ts';
import { partsOf } from '../../core/journal/parts.ts';
import { withoutLostFiles } from '../../core/journal/restoring.ts';
import { entriesBeyond, stateOf, toRecord } from '../../core/journal/state.ts';
import type { CurrentRates } from '../log/current-rates.ts';
import type { Journal } from '../log/journal.ts';
import {
  journalPath,
  MANIFEST,
  manifestOf,
  rawPathsIn,
  readJournals,
  readManifest,
  refuseOtherFiles,
} from '../log/larder-folder.ts';
import { isSound } from '../log/raw-file.ts';
import type { RawLog } from '../log/raw-log.ts';
import { type Folder, sizeIn } from '../platform/files.ts';
import type { Job } from '../platform/jobs.ts';
import type { Settings } from '../platform/settings.ts';
import type { LazyStorages } from '../storages/lazy-storages.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { damagedImports } from '../tables/problems.ts';
import { type FolderKind, noteBackup } from './last-backup.ts';
import { mergeJournal } from './merge.ts';
import { syncStorages } from './storage-copies.ts';

interface Deps {
  settings: Settings;
  journal: Journal;
  rawLog: RawLog;
  rates: CurrentRates;
  collectionDatabases: CollectionDatabases;
  storages: LazyStorages;
  announceChange(): void;
}

/**
 * Merges a backup folder and this larder in both directions. Must be called within a job. Raw files are copied before
 * the journal entries that name them, so a crash leaves each side consistent. `withdraws` are deletions to undo.
 */
export async function syncFolder(
  deps: Deps,
  folder: Folder,
  kind: FolderKind,
  job: Job,
  withdraws: EntryId[] = [],
): Promise<{ storedHashes: Set<string>; isComplete: boolean; failure: string | null }> {
  const { journal, rawLog } = deps;
  await claimFolder(folder);
  const journals = await readJournals(folder);
  const theirs = journals.flatMap(({ entries }) => entries);
  const merged = stateOf([...journal.entries, ...entriesBeyond(journal.entries, theirs)], withdraws);
  const needed = neededBy(merged);
  // Files that another device has deleted are copied to the folder first, so that they can be restored from there.
  const copied = [...new Set([...keptBy(merged), ...keptBy(journal.state)])];
  const [here, there] = await Promise.all([rawLog.paths(), rawPathsIn(folder)]);
  const doubtful = new Set([
    ...journal.state.rateFiles.keys(),
    ...[...journal.collections.values()].flatMap(({ lookups }) =>
      [...lookups.values()].map(({ sha256 }) => sha256),
    ),
    ...[...journal.collections.keys()]
      .flatMap((id) => deps.collectionDatabases.get(id) ?? [])
      .flatMap(damagedImports)
      .flatMap(partsOf)
      .map(({ sha256 }) => sha256),
  ]);

  // No other device can have a file that was imported here, and deleted before it reached the folder.
  const wasNeeded = neededBy(journal.state);
  const ownOnly = everImported(journal.entries.filter(({ device }) => device === journal.device));
  const isLost = (sha256: string) =>
    ownOnly.has(sha256) && !here.has(sha256) && !there.has(sha256) && !wasNeeded.has(sha256);
  const storedHashes = new Set<string>();
  let lacking = 0;
  for (const [index, sha256] of copied.entries()) {
    job.progress('Copying the raw files', index, copied.length);
    const path = there.get(sha256);
    if (!here.has(sha256) || (doubtful.has(sha256) && !(await rawLog.findSound(sha256)))) {
      const content = path === undefined ? undefined : await folder.read(path);
      // A file that a sync service has not finished downloading is tried again later.
      if (path && content && (await isSound({ path, content }))) {
        await rawLog.adopt({ path, content });
        storedHashes.add(sha256);
      } else if (needed.has(sha256) && !isLost(sha256)) lacking++;
    } else if (path === undefined || !(await sizeIn(folder, path))) {
      // An empty file is what an interrupted write leaves.
      const file = await rawLog.findSound(sha256);
      if (file) await folder.write(file.path, file.content);
      else lacking++;
    }
  }
  await deps.rates.noteChanged(storedHashes);
  const decisions = [
    ...(withdraws.length > 0 ? [{ changes: [], withdraws }] : []),
    ...withoutLostFiles(merged, isLost).map((change) => ({ changes: toRecord(merged, [change]) })),
  ];
  if (entriesBeyond(journal.entries, theirs).length + decisions.length > 0)
    await mergeJournal(deps, theirs, decisions);

  // This device's journal file gets every entry that no other file has, including those restored from a zip.
  const { entries, device } = journal;
  const ownPath = journalPath(device);
  if (entriesBeyond(theirs, entries).length > 0) {
    const elsewhere = journals.flatMap((file) => (file.path === ownPath ? [] : file.entries));
    await folder.write(ownPath, new Blob([spellEntries(entriesBeyond(elsewhere, entries))]));
  }
  const storagesAsOf = await deps.storages.changedAt();
  const hasAllStorages = await syncStorages(deps, folder);
  await noteBackup(deps.settings, kind, { entries: entries.length, lacking, storagesAsOf });
  const [fault] = faultsOf(
    journals.flatMap(({ unreadable }) => unreadable),
    entries,
  );
  const failure = fault ? `A part of its journal cannot be read: ${fault}.` : null;
  return { storedHashes, isComplete: lacking === 0 && hasAllStorages, failure };
}

async function claimFolder(folder: Folder): Promise<void> {
  if (await readManifest(folder)) return;
  refuseOtherFiles(await folder.list(''));
  await folder.write(MANIFEST, manifestOf());
}
