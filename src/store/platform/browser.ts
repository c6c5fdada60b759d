import { createStore, get, update } from 'idb-keyval';
import { LarderError, messageOf } from '../../core/errors.ts';
import { memoryFiles } from './memory-files.ts';
import { opfsFiles } from './opfs-files.ts';
import { memorySettings } from './settings.ts';
import type { Storage } from './storage.ts';
import { memoryDatabases, opfsDatabases } from './wasm-databases.ts';

const FOLDER = 'larder';
const RETRY_DELAYS_MS = [25, 50, 100, 200, 400, 800, 1600, 3200, 6400];

export type BrowserStorage = Storage & { durable: boolean };

export const memoryStorage = (): BrowserStorage => ({
  durable: false,
  files: memoryFiles(),
  openDatabases: memoryDatabases,
  settings: memorySettings(),
});

/** OPFS, or memory where the browser refuses it, as some private windows do. The caller holds the owner's lock. */
export async function openBrowserStorage(): Promise<BrowserStorage> {
  const root = await navigator.storage?.getDirectory?.().catch(() => undefined);
  if (!root) return memoryStorage();
  holdHandlesWhileOpening();
  // Only IndexedDB can keep the handle of a folder that the user picked.
  const table = createStore(FOLDER, 'settings');
  return {
    durable: true,
    files: opfsFiles(await root.getDirectoryHandle(FOLDER, { create: true })),
    openDatabases: () => retrying(() => opfsDatabases(`/${FOLDER}/sqlite`)),
    settings: {
      get: (name) => get(name, table),
      update: (name, change) => update<ReturnType<typeof change>>(name, change, table),
    },
  };
}

/**
 * Chromium 156 never answers `createSyncAccessHandle` if the file's handle is garbage-collected meanwhile. SQLite's
 * driver makes that call too, so the method itself is patched.
 */
function holdHandlesWhileOpening(): void {
  const opening = new Set<FileSystemFileHandle>();
  const { createSyncAccessHandle } = FileSystemFileHandle.prototype;
  FileSystemFileHandle.prototype.createSyncAccessHandle = function () {
    opening.add(this);
    return createSyncAccessHandle.call(this).finally(() => opening.delete(this));
  };
}

/** A closing worker gives up its lock a moment before its file handles, and nothing signals the latter. */
async function retrying<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await attempt();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  return attempt().catch((cause) => {
    throw new LarderError(
      `Its files cannot be opened (${messageOf(cause)}). Close other Larder tabs, and reload this one.`,
      { cause },
    );
  });
}
