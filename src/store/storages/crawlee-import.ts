import { lookup } from 'mrmime';
import { dayOf } from '../../core/days.ts';
import { LarderError } from '../../core/errors.ts';
import { unpack } from '../../core/formats/archive.ts';
import { isRecord, parseJson } from '../../core/formats/json/parse.ts';
import { hash } from '../../core/hashing.ts';
import { jsonIn } from '../../core/journal/format.ts';
import type { Refusal } from '../../core/judge/question.ts';
import { type CrawleePath, crawleePathOf, METADATA } from '../../core/storages/crawlee-layout.ts';
import {
  asStorageName,
  checkSize,
  DEFAULT_STORAGE,
  MAX_RECORD_SIZE,
  MAX_VALUE_SIZE,
  type StorageInfo,
} from '../../core/storages/storage.ts';
import type { RawRecord } from '../../core/values.ts';
import { sha256Of } from '../log/sha256.ts';
import type { Job } from '../platform/jobs.ts';
import { digestOf, lastCrawlAmong, originOf } from './crawlee-defaults.ts';
import { type FoundNotes, NOTES_ENDING, notedTime, readNotes } from './crawlee-notes.ts';
import { toRequest } from './queues.ts';
import type { Storages } from './storages.ts';

const READ_AT_ONCE = 200;
/** Archivers that keep no dates write the start of 1970, 1980 or 2000, in any zone. */
const PLACEHOLDERS_END = Date.UTC(2000, 0, 2);
/** Crawlee for Python keeps each queue's order among the values of its default store. */
const QUEUE_STATE = '__RQ_STATE_';

export interface CrawleeImport {
  /** `isNew` is false for a storage that was imported before with the same content. */
  storages: (StorageInfo & { isNew: boolean })[];
  refused: Refusal[];
  /** The number of other files that came with them. */
  others: number;
}

interface Folder extends Omit<CrawleePath, 'file'> {
  files: Map<string, File>;
  /** What Larder wrote beside it, if it comes from an export. */
  notesFile?: File;
}

/** Imports each Crawlee storage in a dropped folder or zip as a named storage. */
export async function importCrawlee(storages: Storages, dropped: File[], job: Job): Promise<CrawleeImport> {
  const folders = new Map<string, Folder>();
  const outcome: CrawleeImport = { storages: [], refused: [], others: 0 };
  function folderAt({ kind, root, storage }: CrawleePath): Folder {
    const key = `${root}${kind}/${storage}`;
    const folder = folders.get(key) ?? { kind, root, storage, files: new Map() };
    folders.set(key, folder);
    return folder;
  }
  for (const given of dropped) {
    for (const file of crawleePathOf(given.name) ? [given] : await unpack(given)) {
      const path = crawleePathOf(file.name);
      const noted =
        file.name.endsWith(NOTES_ENDING) &&
        crawleePathOf(`${file.name.slice(0, -NOTES_ENDING.length)}/${METADATA}`);
      if (path) folderAt(path).files.set(path.file, file);
      else if (noted) folderAt(noted).notesFile = file;
      else outcome.others++;
    }
  }
  const reader = new CrawleeReader(storages, [...folders.values()], outcome.refused, job);
  for (const folder of folders.values()) outcome.storages.push(await reader.importStorage(folder));
  return outcome;
}

class CrawleeReader {
  /** Hashes of what has been read of the current storage. */
  #digests: string[] = [];
  /** The number of each `storage` folder's crawl, by its path. */
  readonly #crawls: Map<string, number>;

  constructor(
    private readonly storages: Storages,
    private readonly folders: Folder[],
    private readonly refused: Refusal[],
    private readonly job: Job,
  ) {
    const last = lastCrawlAmong(storages.catalogue.list('named'));
    const roots = [...new Set(folders.map(({ root }) => root))];
    this.#crawls = new Map(roots.map((root, index) => [root, last + index + 1]));
  }

  async importStorage(folder: Folder): Promise<CrawleeImport['storages'][number]> {
    const { catalogue } = this.storages;
    const { kind } = folder;
    const fill = { dataset: this.#records, store: this.#values, queue: this.#requests }[kind];
    const notes = await readNotes(folder.notesFile);
    const name = nameFor(folder, notes);
    this.#digests = [name];
    const made = await catalogue.importStorage({ kind, name }, (id) => fill.call(this, id, folder, notes));
    const digest = hash(this.#digests.join());
    const existing = catalogue.list('named').find((one) => one.kind === kind && digestOf(one) === digest);
    if (existing) catalogue.drop(made.id);
    const kept = existing ?? made;
    const crawl = folder.storage === DEFAULT_STORAGE ? this.#crawls.get(folder.root) : undefined;
    if (!existing || crawl)
      catalogue.change(kept.id, kind, (row) => Object.assign(row, { origin: originOf(digest, crawl) }));
    return { ...kept, isNew: !existing };
  }

  async #records(id: string, folder: Folder, notes?: FoundNotes): Promise<void> {
    const changed = Date.parse(String((await this.#metadata(folder, METADATA))?.modifiedAt));
    const read = async (file: File, name: string) => {
      const line = await lineIn(file);
      const noted = notes && notedTime(notes, Number.parseInt(name, 10), line, file.lastModified);
      const isUndated = file.lastModified < PLACEHOLDERS_END && changed > 0;
      return { line, pushedAt: noted ?? (isUndated ? changed : file.lastModified) };
    };
    for await (const records of this.#readAll(folder, read)) {
      this.storages.datasets.push(id, records);
      // The same prices on another day are another scrape.
      this.#digests.push(hash(records.map(({ line, pushedAt }) => line + dayOf(pushedAt)).join()));
    }
  }

  async #values(id: string, folder: Folder): Promise<void> {
    const read = async (file: File, name: string) => {
      const stem = name.replace(/(?<=.)\.[^.]*$/, '');
      const byStem = await this.#metadata(folder, `${stem}.${METADATA}`);
      // Crawlee JS adds an extension to the key, unless that ends in it already. Python adds none.
      const described =
        `${byStem?.key}.${byStem?.extension}` === name
          ? byStem
          : await this.#metadata(folder, `${name}.${METADATA}`);
      const key = String(described?.key ?? (lookup(name) || name.endsWith('.bin') ? stem : name));
      const contentType = String(
        described?.contentType ?? described?.content_type ?? lookup(name) ?? 'text/plain',
      );
      checkSize('It', file.size, MAX_VALUE_SIZE);
      const value = { contentType, expiresAt: null, bytes: new Uint8Array(await file.arrayBuffer()) };
      return { key, value, digest: await sha256Of(file) };
    };
    for await (const entries of this.#readAll(folder, read, 8)) {
      for (const { key, value, digest } of entries.filter(({ key }) => !key.startsWith(QUEUE_STATE))) {
        this.storages.values.set(id, key, value);
        this.#digests.push(key, digest);
      }
    }
  }

  async #requests(id: string, folder: Folder): Promise<void> {
    const state = await this.#pythonState(folder);
    const read = async (file: File) => {
      const stored = await recordIn(file);
      return typeof stored.json === 'string' ? fromJavaScript(stored, file) : fromPython(stored, state, file);
    };
    const placed = [];
    for await (const some of this.#readAll(folder, read)) placed.push(...some);
    const requests = placed.sort((a, b) => a.order - b.order).map(({ request }) => request);
    for (let start = 0; start < requests.length; start += READ_AT_ONCE) {
      const some = requests.slice(start, start + READ_AT_ONCE);
      this.storages.queues.add(id, some);
      this.#digests.push(hash(some.map((request) => request.id + Boolean(request.handledAt)).join()));
      await this.job.yieldToEventLoop();
    }
  }

  async #pythonState(queue: Folder): Promise<RawRecord> {
    const { id } = (await this.#metadata(queue, METADATA)) ?? {};
    const store = this.folders.find(
      ({ kind, root, files }) => kind === 'store' && root === queue.root && files.has(QUEUE_STATE + id),
    );
    return (store && (await this.#metadata(store, QUEUE_STATE + id))) ?? {};
  }

  async #metadata({ files }: Folder, name: string): Promise<RawRecord | undefined> {
    const once = parseJson((await files.get(name)?.text()) ?? '');
    // Crawlee JS encodes a value's metadata twice.
    const metadata = typeof once === 'string' ? parseJson(once) : once;
    return isRecord(metadata) ? metadata : undefined;
  }

  /** In order of name. A file that cannot be read is named, and the rest go on. */
  async *#readAll<Read>(
    { storage, files }: Folder,
    read: (file: File, name: string) => Promise<Read>,
    atOnce = READ_AT_ONCE,
  ) {
    const entries = [...files]
      .filter(([name]) => !name.endsWith(METADATA))
      .sort(([a], [b]) => (a < b ? -1 : 1));
    for (let start = 0; start < entries.length; start += atOnce) {
      this.job.progress(`Reading ${storage}`, start, entries.length);
      const reading = entries.slice(start, start + atOnce).map(async ([name, file]) => {
        try {
          return [await read(file, name)];
        } catch (error) {
          if (!(error instanceof LarderError)) throw error;
          this.refused.push({ name: file.name, reason: error.message });
          return [];
        }
      });
      yield (await Promise.all(reading)).flat();
    }
  }
}

/** A default storage takes the name that it had here, or that of the project's folder, since the next run would purge it. */
function nameFor({ root, storage }: Folder, notes: FoundNotes | undefined): string {
  if (storage !== DEFAULT_STORAGE) return asStorageName(storage);
  if (notes && notes.name !== DEFAULT_STORAGE) return asStorageName(notes.name);
  return asStorageName(root.split('/').findLast((name) => name && name !== 'storage') ?? 'crawlee');
}

async function recordIn(file: File): Promise<RawRecord> {
  checkSize('It', file.size, MAX_RECORD_SIZE);
  const record = parseJson(await file.text());
  if (!isRecord(record)) throw new LarderError('It is not a JSON object.');
  return record;
}

/** The file's own text where that is plain JSON, so that no number loses a digit. */
async function lineIn(file: File): Promise<string> {
  const record = await recordIn(file);
  const line = (await file.text()).trim().replace(/\s*[\r\n]\s*/g, '');
  return Object.keys(jsonIn(line)).length > 0 ? line : JSON.stringify(record);
}

/** `orderNo` is a time: negative for the front of the queue, and null once handled. */
function fromJavaScript({ json, orderNo }: RawRecord, file: File) {
  const request = toRequest(parseJson(String(json)));
  if (orderNo === null) request.handledAt ??= new Date(file.lastModified).toISOString();
  return { request, order: Number(orderNo) };
}

function fromPython(stored: RawRecord, state: RawRecord, file: File) {
  const camelCase = (name: string) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
  const fields = Object.entries(stored).flatMap(([name, value]) =>
    value === null ? [] : [[camelCase(name), value]],
  );
  const request = toRequest(Object.fromEntries(fields));
  const numberIn = (list: unknown) => Number(isRecord(list) ? list[request.uniqueKey] : undefined);
  const [front, back] = [numberIn(state.forefront_requests), numberIn(state.regular_requests)];
  return { request, order: front >= 0 ? -1 - front : back >= 0 ? back : file.lastModified };
}
