/** The layout that the store's own folder, a backup folder and a backup zip share. docs/storage.md describes it. */
import pLimit from 'p-limit';
import { LarderError } from '../../core/errors.ts';
import type { JournalEntry } from '../../core/journal/entries.ts';
import { FORMAT, jsonIn, parseEntries, refuseNewer, type Unreadable } from '../../core/journal/format.ts';
import type { ReadableFolder } from '../platform/files.ts';

export const MANIFEST = 'larder.json';
export const JOURNAL = 'journal';
export const RAW = 'raw';
/** Fetch logs that are still being written. They are in no backup. */
export const SEGMENTS = 'segments';
export const STORAGES = 'storages';

/** A folder gains a journal with each machine and each CI job, and a process may open only so many files. */
const JOURNALS_READ_AT_ONCE = 16;

export const journalPath = (device: string) => `${JOURNAL}/${device}.jsonl`;

/** Where a raw file may be. */
export const rawPathsFor = (sha256: string) => [`${RAW}/${sha256}.gz`, `${RAW}/${sha256}`];

export const manifestOf = (more: object = {}) =>
  new Blob([`${JSON.stringify({ format: FORMAT, ...more })}\n`]);

/** Undefined if there is none that can be read. Throws if a newer Larder wrote it. */
export async function readManifest(folder: ReadableFolder): Promise<Record<string, unknown> | undefined> {
  const manifest = jsonIn((await (await folder.read(MANIFEST))?.text()) ?? '');
  refuseNewer(manifest.format);
  return typeof manifest.format === 'number' ? manifest : undefined;
}

/** For a folder that is about to become a larder's, given the names in it. */
export function refuseOtherFiles(names: string[]): void {
  const stranger = names.find((name) => !/^(\.|larder\.json|desktop\.ini$|Thumbs\.db$)/.test(name));
  if (stranger)
    throw new LarderError(
      `This folder holds other files, such as ${stranger}. Choose an empty one, or one that Larder uses already.`,
    );
}

export async function readJournals(
  folder: ReadableFolder,
): Promise<{ path: string; entries: JournalEntry[]; unreadable: Unreadable[] }[]> {
  const paths = (await folder.list(JOURNAL))
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => `${JOURNAL}/${name}`);
  return pLimit(JOURNALS_READ_AT_ONCE).map(paths, async (path) => ({
    path,
    ...parseEntries((await (await folder.read(path))?.text()) ?? ''),
  }));
}

/** The paths of a folder's raw files, by SHA-256. */
export async function rawPathsIn(folder: ReadableFolder): Promise<Map<string, string>> {
  const names = (await folder.list(RAW)).filter((name) => /^[0-9a-f]{64}(\.gz)?$/.test(name));
  return new Map(names.map((name) => [name.slice(0, 64), `${RAW}/${name}`]));
}
