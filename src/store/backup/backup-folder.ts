import { messageOf } from '../../core/errors.ts';
import type { EntryId } from '../../core/journal/entries.ts';
import type { LinkedFolder } from '../../core/views.ts';
import type { Deriver } from '../derive/deriver.ts';
import type { CurrentRates } from '../log/current-rates.ts';
import type { Journal } from '../log/journal.ts';
import { JOURNAL, journalPath, MANIFEST, RAW, STORAGES } from '../log/larder-folder.ts';
import type { RawLog } from '../log/raw-log.ts';
import { directoryFolder } from '../platform/directory.ts';
import type { Folder } from '../platform/files.ts';
import type { Jobs } from '../platform/jobs.ts';
import type { Settings } from '../platform/settings.ts';
import type { LazyStorages } from '../storages/lazy-storages.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { forgetFolderBackup } from './last-backup.ts';

interface Deps {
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

/** Keeps the folder that the user picked in step with this larder. */
export class BackupFolder {
  #failure: string | null = null;
  #synced = { signature: '', isComplete: true };
  #polls = 0;
  #storagesAsOf = 0;

  constructor(private readonly deps: Deps) {}

  async status(): Promise<LinkedFolder | null> {
    const handle = await this.deps.settings.get('backupFolder');
    if (!handle) return null;
    const needsPermission = (await handle.queryPermission({ mode: 'readwrite' })) !== 'granted';
    return { handle, needsPermission, failure: this.#failure };
  }

  /** Undefined if no folder is linked, or the browser does not currently permit access to it. */
  async open(): Promise<Folder | undefined> {
    const status = await this.status();
    return status && !status.needsPermission ? directoryFolder(status.handle) : undefined;
  }

  /** The folder is remembered only if a first sync with it works. */
  async link(handle: FileSystemDirectoryHandle | undefined): Promise<void> {
    if (handle) await this.sync(directoryFolder(handle));
    await this.deps.settings.update('backupFolder', () => handle);
    if (!handle) this.#failure = null;
    this.deps.announceChange();
  }

  async syncIfChanged(): Promise<void> {
    const failureBefore = this.#failure;
    try {
      const folder = await this.open();
      const isDue =
        (!this.#synced.isComplete || this.#failure !== null) && ++this.#polls % POLLS_PER_RETRY === 0;
      if (folder && (isDue || (await this.#signatureOf(folder)) !== this.#synced.signature))
        await this.sync(folder);
    } catch (error) {
      const isGone = error instanceof DOMException && error.name === 'NotFoundError';
      this.#failure = isGone ? 'It has been moved or deleted.' : messageOf(error);
      if (this.#failure !== failureBefore) await forgetFolderBackup(this.deps.settings).catch(console.warn);
    }
    if (this.#failure !== failureBefore) this.deps.announceChange();
  }

  /** `andThen` runs in the same job, so that it sees the folder just as the sync left it. */
  async sync(
    folder: Folder,
    { withdraws, andThen }: { withdraws?: EntryId[]; andThen?(): Promise<void> } = {},
  ): Promise<void> {
    const { jobs } = this.deps;
    const { caughtUp } = await jobs.run(
      { title: 'Syncing the backup folder', cancellable: false },
      async (job) => {
        // The signature is taken first, so that a change during the sync triggers another sync.
        this.#synced = { signature: await this.#signatureOf(folder), isComplete: false };
        const outcome = await (await import('./sync.ts')).syncFolder(this.deps, folder, job, withdraws);
        await andThen?.();
        this.#synced.isComplete = outcome.isComplete;
        this.#failure = outcome.failure;
        return { caughtUp: this.deps.deriver.catchUp(outcome) };
      },
    );
    await caughtUp;
    this.deps.announceChange();
  }

  /** Changes when the larder or the folder does, or when this device's own files have gone from the folder. */
  async #signatureOf(folder: Folder): Promise<string> {
    const { device, entries } = this.deps.journal;
    const others = (await folder.list(JOURNAL)).filter((name) => !name.startsWith(device)).sort();
    const sizes = await Promise.all(
      others.map(async (name) => (await folder.read(`${JOURNAL}/${name}`))?.size),
    );
    const copies = (await folder.list(STORAGES)).filter((name) => !name.includes(device)).sort();
    // A storage is copied whole, so while it is being written the sync waits for a pause, or some minutes at most.
    const changedAt = await this.deps.storages.changedAt();
    const isDue =
      Date.now() - changedAt > STORAGE_PAUSE_MS || changedAt - this.#storagesAsOf > STORAGE_MAX_WAIT_MS;
    if (isDue) this.#storagesAsOf = changedAt;
    return JSON.stringify([
      entries.length,
      await Promise.all(
        [MANIFEST, journalPath(device)].map(async (path) => (await folder.read(path)) !== undefined),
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
