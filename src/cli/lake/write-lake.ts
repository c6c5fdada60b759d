import { readdir, realpath, rm, rmdir } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { EMPTY_LAKE_FILE, LAKE_FILE, type LakeFile } from '../../analytics/lake.ts';
import { LarderError } from '../../core/errors.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { JournalEntry } from '../../core/journal/entries.ts';
import { partitionSourceOf } from '../../core/name-words.ts';
import { counted } from '../../core/wording.ts';
import { lock } from '../node/lock.ts';
import { save } from '../node/save.ts';
import {
  isAhead,
  isWriter,
  LAKE_WORKING,
  readWriters,
  saveWriters,
  type Writer,
  writerFor,
} from './record.ts';
import { holdsMostly } from './unrecorded.ts';

const PARTITION = /^source=[^/]+\/month=[\d-]+\/([^/]+)$/;

export interface Exported {
  collection: Collection;
  journal: readonly JournalEntry[];
  files: LakeFile[];
  hasItem(itemId: string): boolean;
}

/** Makes the collection's part of the lake at `root` hold just these files. Other collections' files stay as they are. */
export async function writeLake(
  root: string,
  exported: Exported,
): Promise<{ files: string[]; notes: string[] }> {
  // Commands on different larder folders may share a lake.
  const held = await lock(join(root, LAKE_WORKING, 'locks'), () => 'wait');
  try {
    const { collection, journal, files } = exported;
    const present = await partitionsIn(root);
    const writers = await readWriters(root, new Set(present));
    if (writers.some((writer) => isAhead(writer, collection, journal)))
      throw new LarderError(
        `The lake was written from a newer copy of "${collection.name}" than this folder has. Wait until the folder is synced, or first delete ${root}.`,
      );
    const own = writerFor(collection, journal);
    const others = writers.filter((writer) => !isWriter(writer, collection));
    const recorded = new Set(writers.flatMap((writer) => (others.includes(writer) ? [] : writer.files)));
    const { adopted, unclaimed } = await claimSources(
      root,
      exported,
      others,
      present.filter((path) => !recorded.has(path)),
    );
    const earlier = [...recorded, ...adopted];
    const paths = files.map(({ path }) => path);

    // Recorded first, so that an export which is cut off leaves no file without an owner.
    await saveWriters(root, [...others, { ...own, files: [...new Set([...earlier, ...paths])] }]);
    const written = await saveAll(root, files);
    const shared = new Set(others.flatMap((writer) => writer.files));
    for (const path of earlier)
      if (!shared.has(path) && !written.has(await realpath(join(root, path))))
        await removePartition(join(root, path));
    await saveWriters(root, [...others, { ...own, files: paths }]);

    const notes = [
      adopted.length > 0 &&
        `Replaced ${counted(adopted.length, 'file')} in ${root} that had this collection's items.`,
      unclaimed.length > 0 &&
        others.length === writers.length &&
        `Left ${counted(unclaimed.length, 'file')} of other sources in ${root}, such as ${unclaimed[0]}.`,
    ];
    return { files: [...written.values()], notes: notes.filter((note) => note !== false) };
  } finally {
    held?.release();
  }
}

/** The files that are named as an export names its own. */
async function partitionsIn(root: string): Promise<string[]> {
  return (await readdir(root, { recursive: true }))
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => [LAKE_FILE, EMPTY_LAKE_FILE].includes(PARTITION.exec(path)?.[1] ?? ''))
    .sort();
}

/**
 * Sorts the files that the collection is not known to have written. Refuses a source that is another's, even in other
 * months: no column tells two collections' rows apart.
 */
async function claimSources(root: string, { files, hasItem }: Exported, others: Writer[], paths: string[]) {
  const writerOf = new Map(others.flatMap((writer) => writer.files.map((path) => [path, writer])));
  // In lower case, since a disk may ignore case.
  const bySource = new Map<string | undefined, string[]>();
  for (const path of paths.filter((path) => !path.endsWith(EMPTY_LAKE_FILE))) {
    const source = partitionSourceOf(path)?.toLowerCase();
    bySource.set(source, [...(bySource.get(source) ?? []), path]);
  }
  const adopted: string[] = [];
  for (const source of new Set(files.flatMap(({ source }) => source ?? []))) {
    const found = bySource.get(source.toLowerCase());
    if (!found) continue;
    const other = found.map((path) => writerOf.get(path)).find(Boolean);
    if (
      other ||
      !(await holdsMostly(
        found.map((path) => join(root, path)),
        hasItem,
      ))
    )
      throw new LarderError(
        `The lake has the source "${source}" from another collection${other ? `, "${other.name}"` : ''}. Export this one to a lake of its own, or first delete ${join(root, found[0] ?? '', '../..')}.`,
      );
    adopted.push(...found);
    bySource.delete(source.toLowerCase());
  }
  return { adopted, unclaimed: [...bySource.values()].flat().filter((path) => !writerOf.has(path)) };
}

/** Gives the files by their real paths, since a disk may ignore case. */
async function saveAll(root: string, files: LakeFile[]): Promise<Map<string, string>> {
  const written = new Map<string, string>();
  for (const { path, content } of files) {
    const file = join(root, path);
    await save(file, await content());
    const real = await realpath(file);
    if (written.has(real))
      throw new LarderError(
        `${written.get(real)} and ${file} are one file on this disk. Give the two sources names that differ in more than case.`,
      );
    written.set(real, file);
  }
  return written;
}

async function removePartition(file: string): Promise<void> {
  await rm(file);
  await rmdir(dirname(file))
    .then(() => rmdir(dirname(dirname(file))))
    .catch(() => {});
}
