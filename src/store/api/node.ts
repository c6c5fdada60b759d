/** The store that the `larder` command opens on a larder folder. */
import { existsSync, openAsBlob } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { markAlertsSent } from '../derive/alerts/sent.ts';
import { noteWhole, refuseIncomplete } from '../log/incomplete-folder.ts';
import { JOURNAL, MANIFEST, RAW, SEGMENTS } from '../log/larder-folder.ts';
import { packer } from '../log/packer.ts';
import { RawLog } from '../log/raw-log.ts';
import { type Files, INCOMING } from '../platform/files.ts';
import { fileDatabases } from '../platform/node/file-databases.ts';
import { fileSettings } from '../platform/node/file-settings.ts';
import { folderFiles, WORKING } from '../platform/node/folder-files.ts';
import { memorySettings } from '../platform/settings.ts';
import { alertsIn } from '../tables/alerts.ts';
import { fetchedFiles } from '../tables/attempts.ts';
import { scrapedFiles } from '../tables/census.ts';
import { damagedImports } from '../tables/problems.ts';
import { fetchingStore } from './fetching.ts';
import type { StoreOptions, StoreParts } from './parts.ts';
import { openStore } from './store.ts';

export { damagedCopy } from '../log/incomplete-folder.ts';
export {
  JOURNAL,
  journalPath,
  MANIFEST,
  RAW,
  refuseOtherFiles,
  SEGMENTS,
  STORAGES,
} from '../log/larder-folder.ts';
export { ifMissing, ignoring } from '../platform/node/error-codes.ts';
export { WORKING } from '../platform/node/folder-files.ts';

export interface FolderPlaces {
  folder: string;
  /** For what belongs to this machine. */
  state: string;
  /** Nothing can be written to `folder`. */
  isReadOnly: boolean;
}

/** The caller holds the lock, and `checkLock` is called before every write. `originals` may mend raw files. */
export async function openFolderStore(
  { folder, state, isReadOnly }: FolderPlaces,
  checkLock: () => void,
  { onEvent, originals = [] }: Pick<StoreOptions, 'onEvent'> & { originals?: readonly Blob[] },
) {
  await mkdir(state, { recursive: true });
  const workingFolder = join(isReadOnly ? state : folder, WORKING);
  const files = folderFiles(
    {
      folder,
      state,
      workingFolder,
      shared: [MANIFEST, JOURNAL, RAW],
      working: [INCOMING, SEGMENTS],
      kept: RAW,
    },
    checkLock,
  );
  const rawLog = new RawLog(files, memorySettings(), packer, () => new Set());
  await refuseIncomplete(files, async (sha256) => {
    for (const original of originals) {
      if ((await rawLog.digest(original).catch(() => '')) !== sha256) continue;
      await rawLog.store(original, [{ sha256, size: original.size }], () => {});
      return true;
    }
    return false;
  });
  if (!isReadOnly) await adoptSegments(files, join(state, SEGMENTS));
  // A copy of the folder must not write to the journal under the name of the original.
  if ((await (await files.read('place'))?.text()) !== folder) {
    await files.remove('device');
    await files.write('place', new Blob([folder]));
  }
  const settings = await fileSettings(files);
  const options = { files, packer, settings, onEvent, openDatabases: () => fileDatabases(state, checkLock) };
  async function close() {
    await settings.close();
    // Without the note, the next command only has more to read.
    await noteWhole(files, files.written).catch(() => {});
  }
  return { store: await openStore(options, commandCalls), close };
}

/** Format 1 kept the log of a killed run in the state. */
async function adoptSegments(files: Files, directory: string): Promise<void> {
  if (!existsSync(directory)) return;
  for (const name of await readdir(directory))
    await files.write(`${SEGMENTS}/${name}`, await openAsBlob(join(directory, name)));
  await rm(directory, { recursive: true });
}

export type FolderStore = Awaited<ReturnType<typeof openFolderStore>>['store'];

function commandCalls(parts: StoreParts) {
  const { journal, collectionDatabases } = parts;
  return {
    fetching: async () => fetchingStore(parts),
    readCollections: async () => [...journal.collections.values()],
    readJournal: async () => journal.entries,

    /** The names of the files whose stored copy is damaged or missing. */
    listDamagedFiles: async (collectionId: string) =>
      damagedImports(collectionDatabases.tablesOf(collectionId)).map(({ name }) => name),

    async itemFinderFor(collectionId: string) {
      const { items } = collectionDatabases.tablesOf(collectionId);
      return (itemId: string) => items.withId(itemId) !== undefined;
    },

    /** Each source with each import that has records of it, or attempts at its pages. */
    async listSourceFiles(collectionId: string) {
      const tables = collectionDatabases.tablesOf(collectionId);
      return [...scrapedFiles(tables), ...fetchedFiles(tables)].map(({ source, file }) => ({
        source,
        importId: tables.importAt(file).id,
      }));
    },

    alertsOfBatches: async (collectionId: string, batches: string[]) =>
      alertsIn(collectionDatabases.tablesOf(collectionId), batches).map(({ alert }) => alert),

    markAlertsSent: (collectionId: string, withAlerts: string[]) =>
      markAlertsSent(journal, collectionId, withAlerts),
  };
}
