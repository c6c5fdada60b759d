import pLimit from 'p-limit';
import { LarderError, messageOf } from '../../core/errors.ts';
import type { Deletion } from '../../core/journal/deletions.ts';
import { spellEntries } from '../../core/journal/format.ts';
import { hasRates } from '../../core/journal/larder-wide.ts';
import { neededBy } from '../../core/journal/needed-files.ts';
import { openConflicts } from '../../core/journal/state.ts';
import type { BackupStatus, CheckReport, StorageUse } from '../../core/views.ts';
import { lastBackup } from '../backup/last-backup.ts';
import { PickedFolder } from '../backup/picked-folder.ts';
import type { Watcher } from '../import/watch/watcher.ts';
import { SEGMENTS } from '../log/larder-folder.ts';
import { sizeOfDatabase } from '../platform/databases.ts';
import type { StoreParts } from './parts.ts';

type Deps = Pick<
  StoreParts,
  | 'files'
  | 'settings'
  | 'databases'
  | 'jobs'
  | 'journal'
  | 'rawLog'
  | 'storedFiles'
  | 'rates'
  | 'collectionDatabases'
  | 'deriver'
  | 'storages'
  | 'unfinished'
  | 'announceChange'
>;

export function backupCalls(deps: Deps) {
  const { journal, jobs, settings, unfinished } = deps;
  const picked = new PickedFolder(deps);
  const polls = pLimit(1);

  let loadedWatcher: Watcher | undefined;
  async function watcher() {
    const { Watcher } = await import('../import/watch/watcher.ts');
    loadedWatcher ??= new Watcher(deps);
    return loadedWatcher;
  }
  const watcherIfNeeded = async () =>
    Object.keys((await settings.get('watched')) ?? {}).length > 0 ? watcher() : undefined;

  const totalSize = async (files: Promise<{ size: number } | undefined>[]) =>
    (await Promise.all(files)).reduce((sum, file) => sum + (file?.size ?? 0), 0);
  const storedSize = (hashes: Iterable<string>) =>
    totalSize([...hashes].map(async (sha256) => (await deps.rawLog.find(sha256))?.content));

  return {
    backup: (): Promise<Blob> =>
      jobs.run({ title: 'Making a backup', cancellable: true }, async (job) =>
        (await import('../backup/write-zip.ts')).writeBackup(deps, job),
      ),

    async restore(file: Blob): Promise<void> {
      const about = { title: 'Restoring a backup', cancellable: true };
      const { caughtUp } = await unfinished.run('restore', [file], about, async (job) => ({
        caughtUp: deps.deriver.catchUp({
          storedHashes: await (await import('../backup/restore.ts')).restoreBackup(deps, file, job),
        }),
      }));
      const [failure] = await caughtUp;
      if (failure)
        throw new LarderError(
          `The backup's files are stored, but its items are not there yet. ${messageOf(failure)}`,
        );
    },

    holdsData: async () => neededBy(journal.collections).size > 0 || (await deps.storages.changedAt()) > 0,

    async backupStatus(): Promise<BackupStatus> {
      const last = await lastBackup(settings);
      const hasJournal = journal.collections.size > 0 || hasRates(journal.state);
      const storagesChangedAt = await deps.storages.changedAt();
      const hasNewerData =
        (hasJournal && journal.entries.length > (last?.entries ?? 0)) ||
        storagesChangedAt > (last?.storagesAsOf ?? 0) ||
        (await deps.files.list(SEGMENTS)).length > 0;
      return {
        lastBackupAt: last?.at ?? null,
        hasData: hasJournal || storagesChangedAt > 0,
        hasNewerData,
        lacking: last?.lacking ?? 0,
        lostEntries: journal.lostEntries,
        unreadable: journal.unreadable,
        conflicts: openConflicts(journal.state).length,
        folder: await picked.status(),
        isPaired: await settings.get('pairing').then((note) => note !== undefined && !note.isTakenBack),
      };
    },

    linkBackupFolder: (handle?: FileSystemDirectoryHandle) => picked.link(handle),

    listDeleted: async () => picked.backup.listDeleted(await picked.open()),
    bringBack: async (deletion: Deletion) => picked.backup.bringBack(await picked.open(), deletion),
    emptyDeleted: async () => picked.backup.emptyDeleted(await picked.open()),

    watchFolder: async (collectionId: string, handle?: FileSystemDirectoryHandle) =>
      (await watcher()).link(collectionId, handle),
    watchStatus: async (collectionId: string) => (await watcherIfNeeded())?.status(collectionId) ?? null,
    skipWaitingFiles: async (collectionId: string, names?: string[]) =>
      (await watcherIfNeeded())?.skipWaiting(collectionId, names),

    /** Retries stalled jobs, and checks the watched folders and the backup folder for changes. */
    poll: (): Promise<void> =>
      polls(async () => {
        jobs.retryStalled('if due');
        await (await watcherIfNeeded())?.poll();
        await picked.poll();
      }),

    listUnfinished: () => unfinished.list(),
    dismissUnfinished: (id: string) => unfinished.dismiss(id).then(deps.announceChange),

    async check(): Promise<CheckReport> {
      const { report, caughtUp } = await jobs.run(
        { title: 'Checking the stored data', cancellable: true },
        async (job) => ({
          report: await (await import('../derive/integrity.ts')).checkEverything(deps, job),
          caughtUp: deps.deriver.catchUp(),
        }),
      );
      await caughtUp;
      return report;
    },

    async storageUse(): Promise<StorageUse> {
      const collections = [...journal.collections.values()].map(async (collection) => {
        const { id, name } = collection;
        const raw = await storedSize(neededBy(new Map([[id, collection]])));
        return { id, name, raw, tables: deps.collectionDatabases.get(id)?.size ?? 0 };
      });
      return {
        collections: await Promise.all(collections),
        rates: await storedSize(journal.state.rateFiles.keys()),
        storages: await deps.storages
          .openIfAny()
          .then((open) => (open ? sizeOfDatabase(open.catalogue.database) : 0)),
        journal: new Blob([spellEntries(journal.entries)]).size,
      };
    },
  };
}
