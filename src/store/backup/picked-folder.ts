import { LarderError, messageOf } from '../../core/errors.ts';
import type { LinkedFolder } from '../../core/views.ts';
import { directoryFolder } from '../platform/directory.ts';
import type { Folder } from '../platform/files.ts';
import { BackupFolder, type Deps } from './backup-folder.ts';

/** The backup folder that the user picked. */
export class PickedFolder {
  readonly backup: BackupFolder;

  constructor(private readonly deps: Deps) {
    this.backup = new BackupFolder(deps, 'folder');
  }

  async status(): Promise<LinkedFolder | null> {
    const handle = await this.deps.settings.get('backupFolder');
    if (!handle) return null;
    const needsPermission = (await handle.queryPermission({ mode: 'readwrite' })) !== 'granted';
    return { handle, needsPermission, failure: this.backup.failure };
  }

  async open(): Promise<Folder> {
    const folder = await this.#openIfPermitted();
    if (!folder) throw new LarderError('Larder needs your permission to use the backup folder.');
    return folder;
  }

  /** The folder is remembered only if a first sync with it works. */
  async link(handle: FileSystemDirectoryHandle | undefined): Promise<void> {
    if (handle) await this.backup.sync(directoryFolder(handle));
    await this.deps.settings.update('backupFolder', () => handle);
    if (!handle) this.backup.failure = null;
    this.deps.announceChange();
  }

  async poll(): Promise<void> {
    try {
      const folder = await this.#openIfPermitted();
      if (folder) await this.backup.syncIfChanged(folder);
    } catch (error) {
      const isGone = error instanceof DOMException && error.name === 'NotFoundError';
      await this.backup.noteFailure(isGone ? 'It has been moved or deleted.' : messageOf(error));
    }
  }

  async #openIfPermitted(): Promise<Folder | undefined> {
    const status = await this.status();
    return status && !status.needsPermission ? directoryFolder(status.handle) : undefined;
  }
}
