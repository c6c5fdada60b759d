/** Scripts' storages in a backup. They are mutable, so each device writes its own copy of each storage. */
import { LarderError } from '../../core/errors.ts';
import type { ZipInput } from '../../core/formats/zip-writer.ts';
import type { Journal } from '../log/journal.ts';
import { STORAGES } from '../log/larder-folder.ts';
import { type Folder, type ReadableFolder, sizeIn } from '../platform/files.ts';
import type { LazyStorages } from '../storages/lazy-storages.ts';
import { checkSnapshot, type Header, mergeSnapshot, snapshotOf } from '../storages/snapshots.ts';

interface Deps {
  journal: Journal;
  storages: LazyStorages;
}

const COPY_NAME = /^([0-9a-f-]{36})\.([\w-]+)\.([\d.]+)\.jsonl\.gz$/;

interface Copy {
  path: string;
  id: string;
  device: string;
  modifiedAt: number;
}

export interface CheckedCopy {
  header: Header;
  file: Blob;
}

const pathOf = ({ id, modifiedAt }: Header, device: string) =>
  `${STORAGES}/${id}.${device}.${modifiedAt}.jsonl.gz`;

/** The newest first. */
async function copiesIn(folder: ReadableFolder): Promise<Copy[]> {
  return (await folder.list(STORAGES))
    .flatMap((name) => {
      const [, id, device = '', modifiedAt] = COPY_NAME.exec(name) ?? [];
      return id ? [{ path: `${STORAGES}/${name}`, id, device, modifiedAt: Number(modifiedAt) }] : [];
    })
    .sort((a, b) => b.modifiedAt - a.modifiedAt);
}

async function checked(folder: ReadableFolder, { path }: Copy): Promise<CheckedCopy> {
  const file = (await folder.read(path)) ?? new Blob();
  return { header: await checkSnapshot(file), file };
}

export async function* storageCopies({ storages: lazy, journal }: Deps): AsyncGenerator<ZipInput> {
  const storages = await lazy.openIfAny();
  for (const storage of storages?.catalogue.listBackedUp() ?? [])
    if (storages)
      yield {
        path: pathOf(storage, journal.device),
        content: await snapshotOf(storages, storage),
        stored: true,
      };
}

/** The newest copy of each storage in a zip. */
export async function checkedCopiesIn(folder: ReadableFolder): Promise<CheckedCopy[]> {
  const newest = new Map<string, CheckedCopy>();
  for (const copy of await copiesIn(folder))
    if (!newest.has(copy.id)) newest.set(copy.id, await checked(folder, copy));
  return [...newest.values()];
}

export async function restoreCopies(deps: Deps, copies: CheckedCopy[]): Promise<void> {
  for (const { header, file } of copies) await mergeSnapshot(await deps.storages.open(), header, file);
}

/**
 * Writes the storages that have changed, and imports those that are new to this larder. False if a copy was unreadable.
 */
export async function syncStorages(deps: Deps, folder: Folder): Promise<boolean> {
  const copies = await copiesIn(folder);
  const storages = await (copies.length > 0 ? deps.storages.open() : deps.storages.openIfAny());
  if (!storages) return true;
  const { catalogue } = storages;
  const { device } = deps.journal;

  let isComplete = true;
  for (const copy of copies) {
    if (catalogue.find(copy.id) || catalogue.dropOf(copy.id)) continue;
    try {
      await restoreCopies(deps, [await checked(folder, copy)]);
    } catch (error) {
      // A sync service may not have finished downloading the copy.
      if (!(error instanceof LarderError)) throw error;
      isComplete = false;
    }
  }
  const own = copies.filter((copy) => copy.device === device);
  for (const storage of catalogue.listBackedUp()) {
    const path = pathOf(storage, device);
    if (!(await sizeIn(folder, path))) await folder.write(path, await snapshotOf(storages, storage));
    for (const old of own) if (old.id === storage.id && old.path !== path) await folder.remove(old.path);
  }
  return isComplete;
}

/** This device's last copies of the storages that it has dropped. */
export async function droppedCopiesIn({ journal, storages }: Deps, folder: Folder) {
  const catalogue = (await storages.openIfAny())?.catalogue;
  return (await copiesIn(folder)).flatMap((copy) => {
    const drop = copy.device === journal.device && !catalogue?.find(copy.id) && catalogue?.dropOf(copy.id);
    return drop ? [{ ...copy, ...drop }] : [];
  });
}
