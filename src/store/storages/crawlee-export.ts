import { mimes } from 'mrmime';
import { LarderError } from '../../core/errors.ts';
import { zipOf } from '../../core/formats/zip-writer.ts';
import { KIND_FOLDERS, METADATA } from '../../core/storages/crawlee-layout.ts';
import { asStorageName, asValueKey, formOf, type StorageInfo } from '../../core/storages/storage.ts';
import { directoryFolder } from '../platform/directory.ts';
import type { Job } from '../platform/jobs.ts';
import type { Storages } from './storages.ts';

type NamedFile = [name: string, content: BlobPart];

/** Writes a `storage/` folder as Crawlee JS has it: into a folder that has none yet, or else as a zip. */
export async function exportCrawlee(
  storages: Storages,
  chosen: StorageInfo[],
  into: FileSystemDirectoryHandle | undefined,
  job: Job,
): Promise<Blob | undefined> {
  const total = chosen.reduce((sum, { count }) => sum + count, 0);
  const folderOf = ({ kind, name }: StorageInfo) => `storage/${KIND_FOLDERS[kind]}/${asStorageName(name)}`;
  async function* files() {
    let done = 0;
    for (const storage of chosen) {
      for (const [name, content] of filesOf(storages, storage)) {
        job.progress('Writing the files', done++, total);
        yield { path: `${folderOf(storage)}/${name}`, content: new Blob([content]), stored: true };
      }
    }
  }
  if (!into) return zipOf(files());

  const folder = directoryFolder(into);
  for (const path of chosen.map(folderOf))
    if ((await folder.list(path)).length > 0)
      throw new LarderError(`That folder has a ${path} already. Choose another.`);
  for await (const { path, content } of files()) await folder.write(path, content);
  return undefined;
}

function* filesOf(storages: Storages, storage: StorageInfo): Generator<NamedFile> {
  const { id, kind, name, createdAt, modifiedAt } = storage;
  const counts = yield* { dataset: recordFiles, store: valueFiles, queue: requestFiles }[kind](storages, id);
  const times = {
    createdAt: new Date(createdAt),
    modifiedAt: new Date(modifiedAt),
    accessedAt: new Date(modifiedAt),
  };
  yield [METADATA, JSON.stringify({ id, name: asStorageName(name), ...times, ...counts })];
}

function* recordFiles({ datasets }: Storages, id: string): Generator<NamedFile, object> {
  let itemCount = 0;
  for (const records of datasets.chunks(id))
    for (const { line } of records) yield [`${String(++itemCount).padStart(9, '0')}.json`, line];
  return { itemCount };
}

function* valueFiles({ values }: Storages, id: string): Generator<NamedFile, object> {
  const taken = new Set<string>();
  for (const { key: given } of values.keys(id)) {
    const value = values.get(id, given);
    if (!value || formOf(value.contentType) === 'none') continue;
    // A key from Python may be anything, and two keys may differ only in case.
    let key = asValueKey(given);
    for (let number = 2; taken.has(key.toLowerCase()); number++) key = `${asValueKey(given)}-${number}`;
    taken.add(key.toLowerCase());
    const { contentType, bytes } = value;
    const extension = extensionOf(contentType);
    yield [`${key}.${extension}`, bytes];
    yield [`${key}.${METADATA}`, JSON.stringify({ key, contentType, extension })];
  }
  return {};
}

function* requestFiles({ queues }: Storages, id: string): Generator<NamedFile, object> {
  let [pending, handled] = [0, 0];
  for (const requests of queues.chunks(id)) {
    for (const request of requests) {
      const { url, uniqueKey, method, retryCount, handledAt } = request;
      handled += Number(handledAt !== undefined);
      // Crawlee treats an `orderNo` in the future as a lock.
      const orderNo = handledAt ? null : ++pending;
      const json = JSON.stringify(request);
      yield [
        `${request.id}.json`,
        JSON.stringify({ id: request.id, url, uniqueKey, method, retryCount, orderNo, json }),
      ];
    }
  }
  return { pendingRequestCount: pending, handledRequestCount: handled, totalRequestCount: pending + handled };
}

const USUAL_EXTENSIONS = ['json', 'html', 'txt', 'jpg', 'xml'];

function extensionOf(contentType: string): string {
  const type = contentType.split(';')[0]?.trim().toLowerCase();
  return [...USUAL_EXTENSIONS, ...Object.keys(mimes)].find((extension) => mimes[extension] === type) ?? 'bin';
}
