import type { Account, AccountId } from '../../core/fetching/providers.ts';
import type { RunNote } from '../../core/fetching/views.ts';
import type { PairingNote } from '../../core/pairing-protocol.ts';
import type { UnfinishedWork } from '../../core/views.ts';

export interface BackupNote {
  at: number;
  entries: number;
  lacking: number;
  storagesAsOf?: number;
}

/** What a device remembers for itself. None of it is data, so none of it is in a backup. */
interface Remembered {
  lastBackup: BackupNote;
  lastZip: BackupNote;
  lastCommandSync: BackupNote;
  storagesChangedAt: number;
  /** By collection and batch: whether the batch had alerts when it was imported. */
  announced: Record<string, Record<string, boolean>>;
  accounts: Partial<Record<AccountId, Account>>;
  /** What the `larder` command that serves this app gave for its link. */
  commandSecret: string;
  pairing: PairingNote;
  /** These two are by fetcher. */
  runs: Record<string, RunNote>;
  scheduled: Record<string, boolean>;
  /** The hashes of raw files. */
  damagedFiles: string[];
  unfinished: UnfinishedWork[];
  backupFolder: FileSystemDirectoryHandle;
  /**
   * By collection. `seen` has the size and modification time at which each path was last dealt with, and `revivals`
   * how often the collection had been brought back by then.
   */
  watched: Record<
    string,
    { handle: FileSystemDirectoryHandle; seen: Map<string, string>; revivals?: number }
  >;
}

export interface Settings {
  get<Name extends keyof Remembered>(name: Name): Promise<Remembered[Name] | undefined>;
  /** Atomic, so that overlapping updates all count. */
  update<Name extends keyof Remembered>(
    name: Name,
    change: (value: Remembered[Name] | undefined) => Remembered[Name] | undefined,
  ): Promise<void>;
}

export function memorySettings(): Settings {
  const values: Partial<Remembered> = {};
  return {
    get: async (name) => values[name],
    async update(name, change) {
      values[name] = change(values[name]);
    },
  };
}
