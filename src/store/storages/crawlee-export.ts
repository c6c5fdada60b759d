import { mimes } from 'mrmime';
import { LarderError } from '../../core/errors.ts';
import { zipOf } from '../../core/formats/zip-writer.ts';
import { KIND_FOLDERS, METADATA } from '../../core/storages/crawlee-layout.ts';
import {
  asStorageName,
  asValueKey,
  DEFAULT_STORAGE,
  formOf,
  type StorageInfo,
} from '../../core/storages/storage.ts';
import { directoryFolder } from '../platform/directory.ts';
import type { Job } from '../platform/jobs.ts';
import { NOTES_ENDING, type Notes, noteOn } from './crawlee-notes.ts';
import type { Storages } from './storages.ts';

/** `path` goes on from that of the storage's folder. */
interface StorageFile {
  path: string;
  content: BlobPart;
  modified?: number;
}

interface Export {
  chosen: StorageInfo[];
  /** Those of them that become Crawlee's default storages. */
  defaults: StorageInfo[];
  into?: FileSystemDirectoryHandle | undefined;
}

/** Writes a `storage/` folder as Crawlee JS has it: into a folder that has none of these storages, or else as a zip. */
export async function exportCrawlee(
  storages: Storages,
  { chosen, defaults, into }: Export,
  job: Job,
): Promise<Blob | undefined> {
  const total = chosen.reduce((sum, { count }) => sum + count, 0);
  const folders = foldersOf(chosen, defaults);
  async function* files() {
    let done = 0;
    for (const [folder, storage] of folders) {
      for (const { path, content, modified } of filesOf(storages, storage, folder)) {
        job.progress('Writing the files', Math.min(done++, total), total);
        yield { path: folder + path, content: new Blob([content]), modified, stored: true };
      }
    }
  }
  if (!into) return zipOf(files());

  const target = directoryFolder(into);
  for (const [folder] of folders)
    if ((await target.list(folder)).length > 0)
      throw new LarderError(`That folder has a ${folder} already. Move that away, or choose another folder.`);
  for await (const { path, content } of files()) await target.write(path, content);
  return undefined;
}

function foldersOf(chosen: StorageInfo[], defaults: StorageInfo[]): [path: string, storage: StorageInfo][] {
  const taken = new Set<string>();
  // An empty default storage of Larder's would only stand in the way of the crawl's.
  const others = chosen.filter(
    (one) => !defaults.includes(one) && (one.name !== DEFAULT_STORAGE || one.count > 0),
  );
  return [...defaults, ...others].map((storage) => {
    const name = defaults.includes(storage) ? DEFAULT_STORAGE : asStorageName(storage.name);
    return [claim(`storage/${KIND_FOLDERS[storage.kind]}/${name}`, taken), storage];
  });
}

/** Numbers a name that is taken. Some file systems ignore case. */
function claim(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${wanted}-${number}`;
  taken.add(name.toLowerCase());
  return name;
}

function* filesOf(storages: Storages, storage: StorageInfo, folder: string): Generator<StorageFile> {
  const { id, kind, name, createdAt, modifiedAt } = storage;
  const notes: Notes = { name, items: [] };
  // A dataset gets no metadata. Crawlee would trust its count but not update it, and a second run would overwrite items.
  if (kind === 'dataset') notes.items = yield* recordFiles(storages, id);
  else {
    const counts = yield* { store: valueFiles, queue: requestFiles }[kind](storages, id);
    const times = {
      createdAt: new Date(createdAt),
      modifiedAt: new Date(modifiedAt),
      accessedAt: new Date(modifiedAt),
    };
    const content = JSON.stringify({ id, name: folder.split('/').at(-1), ...times, ...counts });
    yield { path: `/${METADATA}`, content };
  }
  yield { path: NOTES_ENDING, content: JSON.stringify(notes) };
}

function* recordFiles({ datasets }: Storages, id: string): Generator<StorageFile, Notes['items']> {
  const items: Notes['items'] = [];
  for (const records of datasets.chunks(id)) {
    for (const record of records) {
      const number = String(items.push(noteOn(record))).padStart(9, '0');
      yield { path: `/${number}.json`, content: record.line, modified: record.pushedAt };
    }
  }
  return items;
}

function* valueFiles({ values }: Storages, id: string): Generator<StorageFile, object> {
  const taken = new Set<string>();
  for (const { key: given } of values.keys(id)) {
    const value = values.get(id, given);
    if (!value || formOf(value.contentType) === 'none') continue;
    // A key from Python may be anything, and two keys may differ only in case.
    const key = claim(asValueKey(given), taken);
    const { contentType, bytes } = value;
    const extension = extensionOf(contentType);
    yield { path: `/${key}.${extension}`, content: bytes };
    // Once Crawlee has seen one of these it writes its own, in a form that it cannot read back.
    if (!TOLD_BY_EXTENSION.test(contentType))
      yield { path: `/${key}.${METADATA}`, content: JSON.stringify({ key, contentType, extension }) };
  }
  return {};
}

function* requestFiles({ queues }: Storages, id: string): Generator<StorageFile, object> {
  let [pending, handled] = [0, 0];
  for (const requests of queues.chunks(id)) {
    for (const request of requests) {
      const { url, uniqueKey, method, retryCount, handledAt } = request;
      handled += Number(handledAt !== undefined);
      // Crawlee treats an `orderNo` in the future as a lock.
      const orderNo = handledAt ? null : ++pending;
      const json = JSON.stringify(request);
      yield {
        path: `/${request.id}.json`,
        content: JSON.stringify({ id: request.id, url, uniqueKey, method, retryCount, orderNo, json }),
      };
    }
  }
  return { pendingRequestCount: pending, handledRequestCount: handled, totalRequestCount: pending + handled };
}

const TOLD_BY_EXTENSION = /^(application\/json|text\/(html|plain)|image\/(png|jpeg))(; ?charset=utf-8)?$/i;
const USUAL_EXTENSIONS = ['json', 'html', 'txt', 'jpg', 'xml'];

function extensionOf(contentType: string): string {
  const type = contentType.split(';')[0]?.trim().toLowerCase();
  return [...USUAL_EXTENSIONS, ...Object.keys(mimes)].find((extension) => mimes[extension] === type) ?? 'bin';
}
