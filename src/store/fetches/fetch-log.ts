import PQueue from 'p-queue';
import {
  attemptIn,
  isAttemptLine,
  type Logged,
  spellLogged,
  wholeAttemptsOf,
} from '../../core/fetching/log-lines.ts';
import type { Entry } from '../../core/formats/entry.ts';
import { UTF8_JSONL } from '../../core/formats/format.ts';
import { readEntries } from '../../core/formats/read.ts';
import type { Change, Import } from '../../core/journal/entries.ts';
import { DEFAULT_SOURCE } from '../../core/recipe/reading.ts';
import type { RawRecord } from '../../core/values.ts';
import type { Job } from '../jobs.ts';
import type { Keeper } from '../keeper.ts';
import { SEGMENTS } from '../larder-folder.ts';

const SEAL_AT_SIZE = 8 << 20;
/** Until a segment is sealed, its pages show on no screen and are in no backup. */
const SEAL_AFTER_MS = 2 * 60_000;

export interface Destination {
  collectionId: string;
  fetcherId: string;
}

/** Appends attempts to an open segment, which becomes an ordinary import when it is sealed. */
export class FetchLog {
  readonly #writes = new PQueue({ concurrency: 1 });
  #open: { path: string; size: number; since: number } | undefined;

  constructor(
    private readonly keeper: Keeper,
    private readonly destination: Destination,
  ) {}

  /** The attempt is durable once this resolves. */
  append(logged: Logged): Promise<void> {
    const { collectionId, fetcherId } = this.destination;
    return this.#writes.add(async () => {
      const bytes = new TextEncoder().encode(spellLogged(logged));
      this.#open ??= {
        path: `${SEGMENTS}/${collectionId}.${fetcherId}.${crypto.randomUUID()}.jsonl`,
        size: 0,
        since: Date.now(),
      };
      await this.keeper.files.append(this.#open.path, [bytes]);
      this.#open.size += bytes.length;
    });
  }

  get isFull(): boolean {
    return (
      this.#open !== undefined &&
      (this.#open.size >= SEAL_AT_SIZE || Date.now() - this.#open.since >= SEAL_AFTER_MS)
    );
  }

  async seal(): Promise<void> {
    const path = await this.#writes.add(async () => {
      const closed = this.#open;
      this.#open = undefined;
      return closed?.path;
    });
    if (path) await sealSegment(this.keeper, path);
  }
}

/** Takes in what a crash left open. No log may be open meanwhile. */
export async function sealLeftovers(keeper: Keeper): Promise<void> {
  for (const name of await keeper.files.list(SEGMENTS)) await sealSegment(keeper, `${SEGMENTS}/${name}`);
}

function sealSegment(keeper: Keeper, path: string): Promise<void> {
  const [collectionId = '', fetcherId = ''] = path.slice(SEGMENTS.length + 1).split('.');
  return keeper.jobs.run({ title: 'Storing fetched pages', cancellable: false }, async (job) => {
    const text = wholeAttemptsOf((await (await keeper.files.read(path))?.text()) ?? '');
    if (text !== '' && keeper.journal.collections.has(collectionId)) {
      const change = await storeLog(keeper, { collectionId, fetcherId }, text, job);
      await keeper.change(collectionId, [change], job);
    }
    await keeper.files.remove(path);
  });
}

/** Puts a log among the raw files, and gives the change that imports it: afresh, or in place of an earlier one. */
export async function storeLog(
  keeper: Keeper,
  { collectionId, fetcherId }: Destination,
  text: string,
  job: Job,
  earlier?: Import,
): Promise<Change> {
  const file = new Blob([text]);
  const [sha256, modified] = [await keeper.rawLog.digest(file), Date.now()];
  const part = { id: sha256.slice(0, 20), sha256, size: file.size, modified };
  await keeper.rawLog.store(file, [part], (done) => job.progress('Storing the raw file', done, file.size));
  const fetcher = keeper.journal.collection(collectionId).fetchers.get(fetcherId)?.fetcher.name ?? 'test';
  const name =
    earlier?.name ??
    `${fetcher} ${new Date(modified).toISOString().slice(0, 19).replace('T', ' ').replaceAll(':', '.')}.jsonl`;
  const origin = earlier && { replaces: earlier.id, batch: earlier.batch ?? earlier.id };
  const about = {
    name,
    recipeId: fetcherId,
    fetcherId,
    fallbackSource: DEFAULT_SOURCE,
    paths: [],
    sources: [],
  };
  return { type: 'add-import', collectionId, import: { ...part, ...about, ...origin } };
}

export async function* loggedIn(file: Blob): AsyncGenerator<Logged> {
  const records: RawRecord[] = [];
  for await (const entries of readEntries(file, { format: UTF8_JSONL })) {
    for (const entry of entries) {
      if (!('record' in entry)) continue;
      const attempt = attemptIn(entry.record);
      if (attempt) yield { attempt, records: records.splice(0) };
      else records.push(entry.record);
    }
  }
}

export async function* withoutAttempts(log: AsyncIterable<Entry[]>): AsyncGenerator<Entry[]> {
  for await (const entries of log)
    yield entries.filter((entry) => !('record' in entry && isAttemptLine(entry.record)));
}
