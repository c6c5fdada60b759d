import type { Deletion } from '../../core/journal/deletions.ts';
import type { EntryId } from '../../core/journal/entries.ts';
import type { Deriver } from '../derive/deriver.ts';
import type { CurrentRates } from '../log/current-rates.ts';
import type { Journal } from '../log/journal.ts';
import { JOURNAL, journalPath, MANIFEST, RAW, STORAGES } from '../log/larder-folder.ts';
import type { RawLog } from '../log/raw-log.ts';
import { type Folder, sizeIn } from '../platform/files.ts';
import type { Jobs } from '../platform/jobs.ts';
import type { Settings } from '../platform/settings.ts';
import type { LazyStorages } from '../storages/lazy-storages.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { type FolderKind, forgetFolderBackup } from './last-backup.ts';

export interface Deps {
  settings: Settings;
  jobs: Jobs;
  journal: Journal;
  rawLog: RawLog;
  rates: CurrentRates;
  collectionDatabases: CollectionDatabases;
  deriver: Deriver;
  storages: LazyStorages;
  announceChange(): void;
}

/** An incomplete sync is retried after this many polls, in case a missing file has been completed unnoticed. */
const POLLS_PER_RETRY = 12;
const STORAGE_PAUSE_MS = 3000;
const STORAGE_MAX_WAIT_MS = 5 * 60_000;

const TITLES = { folder: 'Syncing the backup folder', command: "Syncing the command's folder" };

/** Keeps a folder in step with this larder. */
export class BackupFolder {
  /** Why the folder is not up to date. */
  failure: string | null = null;
  #synced = { signature: '', isComplete: true };
  #polls = 0;
  #storagesAsOf = 0;

  constructor(
    private readonly deps: Deps,
    private readonly kind: FolderKind,
  ) {}

  /** After a sync that failed, the next comes with a change, or some polls later. */
  async syncIfChanged(folder: Folder): Promise<void> {
    const isDue =
      (!this.#synced.isComplete || this.failure !== null) && ++this.#polls % POLLS_PER_RETRY === 0;
    if (isDue || (await this.#signatureOf(folder)) !== this.#synced.signature) await this.sync(folder);
  }

  /** The folder then no longer counts as a backup. */
  async noteFailure(failure: string): Promise<void> {
    if (failure === this.failure) return;
    this.failure = failure;
    await forgetFolderBackup(this.deps.settings, this.kind).catch(console.warn);
    this.deps.announceChange();
  }

  listDeleted = async (folder: Folder) => (await import('./deleted.ts')).listDeleted(this.deps, folder);

  async bringBack(folder: Folder, deletion: Deletion): Promise<void> {
    if (!('storageId' in deletion)) return this.sync(folder, { withdraws: [deletion] });
    (await this.deps.storages.open()).catalogue.forgetDrop(deletion.storageId);
    await this.sync(folder);
  }

  emptyDeleted(folder: Folder): Promise<void> {
    return this.sync(folder, {
      andThen: async () => (await import('./deleted.ts')).emptyDeleted(this.deps, folder),
    });
  }

  /** `andThen` runs in the same job, so that it sees the folder just as the sync left it. */
  async sync(
    folder: Folder,
    { withdraws, andThen }: { withdraws?: EntryId[]; andThen?(): Promise<void> } = {},
  ): Promise<void> {
    const { jobs } = this.deps;
    const { caughtUp } = await jobs.run({ title: TITLES[this.kind], cancellable: false }, async (job) => {
      // The signature is taken first, so that a change during the sync triggers another sync.
      this.#synced = { signature: await this.#signatureOf(folder), isComplete: false };
      const outcome = await (await import('./sync.ts')).syncFolder(
        this.deps,
        folder,
        this.kind,
        job,
        withdraws,
      );
      await andThen?.();
      this.#synced.isComplete = outcome.isComplete;
      this.failure = outcome.failure;
      return { caughtUp: this.deps.deriver.catchUp(outcome) };
    });
    await caughtUp;
    this.deps.announceChange();
  }

  /** Changes when the larder or the folder does, or when this device's own files have gone from the folder. */
  async #signatureOf(folder: Folder): Promise<string> {
    const { device, entries } = this.deps.journal;
    const others = (await folder.list(JOURNAL)).filter((name) => !name.startsWith(device)).sort();
    const sizes = await Promise.all(others.map((name) => sizeIn(folder, `${JOURNAL}/${name}`)));
    const copies = (await folder.list(STORAGES)).filter((name) => !name.includes(device)).sort();
    // A storage is copied whole, so while it is being written the sync waits for a pause, or some minutes at most.
    const changedAt = await this.deps.storages.changedAt();
    const isDue =
      Date.now() - changedAt > STORAGE_PAUSE_MS || changedAt - this.#storagesAsOf > STORAGE_MAX_WAIT_MS;
    if (isDue) this.#storagesAsOf = changedAt;
    return JSON.stringify([
      entries.length,
      await Promise.all(
        [MANIFEST, journalPath(device)].map(async (path) => (await sizeIn(folder, path)) !== undefined),
      ),
      (await folder.list(STORAGES)).length,
      others,
      sizes,
      (await folder.list(RAW)).length,
      copies,
      this.#storagesAsOf,
    ]);
  }
}
