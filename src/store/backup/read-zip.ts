import { LarderError } from '../../core/errors.ts';
import { blobOf } from '../../core/formats/bytes.ts';
import { containerOf } from '../../core/formats/signatures.ts';
import { openZip, unzip } from '../../core/formats/zip.ts';
import type { JournalEntry } from '../../core/journal/entries.ts';
import { faultsOf } from '../../core/journal/format.ts';
import { keptBy, neededBy } from '../../core/journal/needed-files.ts';
import { countLost, stateOf } from '../../core/journal/state.ts';
import { MANIFEST, rawPathsIn, readJournals, readManifest } from '../log/larder-folder.ts';
import { isSound, type RawFile } from '../log/raw-file.ts';
import type { ReadableFolder } from '../platform/files.ts';
import type { Job } from '../platform/jobs.ts';
import { type CheckedCopy, checkedCopiesIn } from './storage-copies.ts';

export interface Backup {
  entries: JournalEntry[];
  /** By SHA-256. Each has been checked, and is unzipped again when it is asked for. */
  rawFiles: Map<string, () => Promise<RawFile>>;
  storages: CheckedCopy[];
}

/** Opens a backup, or a zip of a backup folder, and refuses it unless all of it is sound. */
export async function readBackup(file: Blob, job: Job): Promise<Backup> {
  const folder = await folderIn(file);
  const manifest = await readManifest(folder);
  if (!manifest) throw damaged(`its ${MANIFEST} cannot be read`);
  const journals = await readJournals(folder);
  const entries = journals.flatMap((journal) => journal.entries);
  const [unreadable] = faultsOf(
    journals.flatMap((journal) => journal.unreadable),
    entries,
  );
  if (unreadable) throw damaged(`a part of its journal cannot be read (${unreadable})`);
  if (
    entries.length < Number(manifest.entries ?? 0) ||
    (manifest.entries === undefined && countLost(entries) > 0)
  )
    throw damaged('a part of its journal is missing');

  const state = stateOf(entries);
  const [needed, kept] = [neededBy(state), [...keptBy(state)]];
  const paths = await rawPathsIn(folder);
  const rawFiles: Backup['rawFiles'] = new Map();
  for (const [index, sha256] of kept.entries()) {
    job.progress('Checking the backup', index, kept.length);
    const path = paths.get(sha256);
    const isKnownToLack = Array.isArray(manifest.lacking) && manifest.lacking.includes(sha256);
    if (path === undefined && (isKnownToLack || !needed.has(sha256))) continue;
    const open = async () => ({ path: path ?? '', content: (await folder.read(path ?? '')) ?? new Blob() });
    if (!(await isSound(await open())))
      throw damaged(`the raw file ${sha256.slice(0, 12)}… is missing or altered`);
    rawFiles.set(sha256, open);
  }
  const storages = await checkedCopiesIn(folder).catch((error) => {
    throw error instanceof LarderError ? damaged('a storage in it cannot be read') : error;
  });
  if (storages.length < Number(manifest.storages ?? 0)) throw damaged('a storage is missing');
  return { entries, rawFiles, storages };
}

async function folderIn(file: Blob): Promise<ReadableFolder> {
  if ((await containerOf(file)) !== 'zip')
    throw new LarderError('This is not a Larder backup, which is a zip file.');
  const zip = await openZip(file).catch(() => Promise.reject(damaged('it cannot be unzipped')));
  const manifest = [...zip.keys()].find((path) => `/${path}`.endsWith(`/${MANIFEST}`));
  if (manifest === undefined)
    throw new LarderError(`This zip is not a Larder backup: it has no ${MANIFEST}.`);
  const root = manifest.slice(0, -MANIFEST.length);
  return {
    async list(folder) {
      const prefix = `${root}${folder}/`;
      return [...zip.keys()]
        .filter((path) => path.startsWith(prefix))
        .map((path) => path.slice(prefix.length));
    },
    async read(path) {
      const entry = zip.get(root + path);
      if (!entry) return undefined;
      return blobOf(unzip(entry)).catch(() => Promise.reject(damaged(`${path} in it cannot be unzipped`)));
    },
  };
}

const damaged = (how: string) => new LarderError(`This backup is damaged: ${how}. Nothing was changed.`);
