/** What was deleted here, and is still in the backup folder. */
import { type Deleted, deletedIn } from '../../core/journal/deletions.ts';
import { everImported, keptBy } from '../../core/journal/needed-files.ts';
import type { Journal } from '../log/journal.ts';
import { rawPathsIn } from '../log/larder-folder.ts';
import { type Folder, sizeIn } from '../platform/files.ts';
import type { LazyStorages } from '../storages/lazy-storages.ts';
import { droppedCopiesIn } from './storage-copies.ts';

interface Deps {
  journal: Journal;
  storages: LazyStorages;
}

export async function listDeleted(
  deps: Deps,
  folder: Folder,
): Promise<{ deleted: Deleted[]; files: number; size: number }> {
  const [present, paths] = [await rawPathsIn(folder), await deletedFilesIn(deps, folder)];
  const ofJournal = deletedIn(deps.journal.entries).filter(
    ({ needs }) => needs.length === 0 || needs.some((sha256) => present.has(sha256)),
  );
  const ofStorages = (await droppedCopiesIn(deps, folder)).map(({ id, what, droppedAt }) => ({
    deletion: { storageId: id },
    at: droppedAt,
    what,
  }));
  let size = 0;
  for (const path of paths) size += (await sizeIn(folder, path)) ?? 0;
  return { deleted: [...ofJournal, ...ofStorages].sort((a, b) => b.at - a.at), files: paths.length, size };
}

export async function emptyDeleted(deps: Deps, folder: Folder): Promise<void> {
  for (const path of await deletedFilesIn(deps, folder)) await folder.remove(path);
}

/** A raw file that the journal never named is not among them, since it may be new from another device. */
export async function deletedFilesIn(deps: Deps, folder: Folder): Promise<string[]> {
  const [known, kept] = [everImported(deps.journal.entries), keptBy(deps.journal.state)];
  const raw = [...(await rawPathsIn(folder))].flatMap(([sha256, path]) =>
    known.has(sha256) && !kept.has(sha256) ? path : [],
  );
  return [...raw, ...(await droppedCopiesIn(deps, folder)).map(({ path }) => path)];
}
