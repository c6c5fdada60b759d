import pLimit from 'p-limit';
import { type Attempt, TRIAL } from '../../core/fetching/attempt.ts';
import {
  attemptIn,
  closed,
  type LogEntry,
  type Logged,
  spellEntry,
  spellRequest,
} from '../../core/fetching/log-lines.ts';
import { timeInName } from '../../core/file-names.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Change, Import } from '../../core/journal/entries.ts';
import { DEFAULT_SOURCE } from '../../core/recipe/reading.ts';
import type { Deriver } from '../derive/deriver.ts';
import { marksOnMisread } from '../derive/misread-prices.ts';
import type { Journal } from '../log/journal.ts';
import { SEGMENTS } from '../log/larder-folder.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Files } from '../platform/files.ts';
import type { Jobs } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';

interface Deps {
  collectionDatabases: CollectionDatabases;
  files: Files;
  jobs: Jobs;
  journal: Journal;
  rawLog: RawLog;
  deriver: Deriver;
}

const SEAL_AT_SIZE = 8 << 20;
/** Until a segment is sealed, its pages appear on no screen and in no backup. */
const SEAL_AFTER_MS = 2 * 60_000;

export interface Destination {
  collectionId: string;
  fetcherId: string;
  recipeId: string;
}

/** Is given the open segment after each write. */
export type SegmentCopier = (name: string, content: Blob) => Promise<void>;

interface Segment {
  path: string;
  size: number;
  since: number;
  /** Its requests that are not yet answered. */
  pending: Set<Promise<void>>;
}

/** Appends attempts to an open segment, which becomes an ordinary import when it is sealed. */
export class FetchLog {
  readonly #writes = pLimit(1);
  #open: Segment | undefined;

  constructor(
    private readonly deps: Deps,
    private readonly destination: Destination,
    private readonly copy?: SegmentCopier,
  ) {}

  /** The entry is durable once this resolves. */
  append(entry: LogEntry): Promise<void> {
    return this.#write(this.#segment(), spellEntry(entry));
  }

  /** Records a request, and only then lets `send` make it. If that never gives its attempt, `unanswered` counts. */
  async request<Result extends Logged>(unanswered: Attempt, send: () => Promise<Result>): Promise<Result> {
    const segment = this.#segment();
    const sending = this.#write(segment, spellRequest(unanswered)).then(async () => {
      const result = await send();
      await this.#write(segment, spellEntry(result));
      return result;
    });
    const forget = () => void segment.pending.delete(settled);
    const settled = sending.then(forget, forget);
    segment.pending.add(settled);
    return sending;
  }

  get isFull(): boolean {
    return (
      this.#open !== undefined &&
      (this.#open.size >= SEAL_AT_SIZE || Date.now() - this.#open.since >= SEAL_AFTER_MS)
    );
  }

  /** Waits for the answers to the segment's requests. Later ones go to a new segment meanwhile. */
  async seal(): Promise<void> {
    const segment = this.#open;
    this.#open = undefined;
    if (!segment) return;
    await Promise.all(segment.pending);
    await this.#writes(() => {});
    await sealSegment(this.deps, segment.path);
  }

  #segment(): Segment {
    const { collectionId, fetcherId, recipeId } = this.destination;
    this.#open ??= {
      path: `${SEGMENTS}/${collectionId}.${fetcherId}.${crypto.randomUUID()}.${recipeId}`,
      size: 0,
      since: Date.now(),
      pending: new Set(),
    };
    return this.#open;
  }

  #write(segment: Segment, text: string): Promise<void> {
    const bytes = new TextEncoder().encode(text);
    segment.size += bytes.length;
    return this.#writes(async () => {
      const { files } = this.deps;
      await files.append(segment.path, [bytes]);
      await this.copy?.(
        segment.path.slice(SEGMENTS.length + 1),
        (await files.read(segment.path)) ?? new Blob(),
      );
    });
  }
}

/** Seals the segments that a crash left open. No fetch log may be open meanwhile. */
export async function sealLeftovers(deps: Deps): Promise<void> {
  for (const name of await deps.files.list(SEGMENTS)) await sealSegment(deps, `${SEGMENTS}/${name}`);
}

function sealSegment(deps: Deps, path: string): Promise<void> {
  const [collectionId = '', fetcherId = '', , ending = ''] = path.slice(SEGMENTS.length + 1).split('.');
  // In format 1 a fetcher's recipe had the fetcher's id, and the name ended as the file's kind.
  const recipeId = ending === 'jsonl' ? fetcherId : ending;
  return deps.jobs.run({ title: 'Storing fetched pages', cancellable: false }, async (job) => {
    const text = closed((await (await deps.files.read(path))?.text()) ?? '');
    const file = new Blob([text]);
    const collection = deps.journal.find(collectionId);
    if (file.size > 0 && collection) {
      const log = await importOfLog(deps.rawLog, file, { ...newLogOf(collection, fetcherId), recipeId });
      await deps.rawLog.store(file, [log], (done) => job.progress('Storing the raw file', done, file.size));
      const marks = marksFor(deps, collection, text);
      // A paired browser and the command may each have a copy of one segment.
      if (!collection.imports.has(log.id))
        await deps.deriver.change(
          collectionId,
          [{ type: 'add-import', collectionId, import: log }, ...marks],
          job,
        );
    }
    await deps.files.remove(path);
  });
}

/** These go in the same entry as the log, so that no alert takes a corrected price for a move. */
function marksFor({ collectionDatabases }: Deps, collection: Collection, log: string): Change[] {
  const tables = collectionDatabases.get(collection.id);
  const checks = log.split('\n').flatMap((line) => {
    const { at = 0, run, corrects } = (line.includes('"corrects":') && attemptIn(JSON.parse(line))) || {};
    return corrects && run !== TRIAL ? corrects.map((check) => ({ ...check, at })) : [];
  });
  const marks = tables ? marksOnMisread(tables, collection, checks) : [];
  return marks.map((mark) => ({ type: 'set-mark', collectionId: collection.id, mark }));
}

export function newLogOf({ fetchers }: Collection, fetcherId: string) {
  const modified = Date.now();
  return {
    name: `${fetchers.get(fetcherId)?.fetcher.name ?? 'test'} ${timeInName(modified)}.jsonl`,
    modified,
    fetcherId,
  };
}

export async function importOfLog(
  rawLog: RawLog,
  file: Blob,
  about: Pick<Import, 'name' | 'modified' | 'fetcherId' | 'recipeId'>,
): Promise<Omit<Import, 'tails'>> {
  const sha256 = await rawLog.digest(file);
  const unknown = { fallbackSource: DEFAULT_SOURCE, paths: [], sources: [] };
  return { id: sha256.slice(0, 20), sha256, size: file.size, ...about, ...unknown };
}
