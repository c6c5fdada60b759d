import PQueue from 'p-queue';
import { type Logged, spellLogged, wholeAttemptsOf } from '../../core/fetching/log-lines.ts';
import type { Change, Import } from '../../core/journal/entries.ts';
import { DEFAULT_SOURCE } from '../../core/recipe/reading.ts';
import type { Deriver } from '../derive/deriver.ts';
import { loggedIn } from '../log/fetch-logs.ts';
import type { Journal } from '../log/journal.ts';
import { SEGMENTS } from '../log/larder-folder.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Files } from '../platform/files.ts';
import type { Job, Jobs } from '../platform/jobs.ts';

interface Deps {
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
}

/** Appends attempts to an open segment, which becomes an ordinary import when it is sealed. */
export class FetchLog {
  readonly #writes = new PQueue({ concurrency: 1 });
  #open: { path: string; size: number; since: number } | undefined;

  constructor(
    private readonly deps: Deps,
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
      await this.deps.files.append(this.#open.path, [bytes]);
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
    if (path) await sealSegment(this.deps, path);
  }
}

/** Seals the segments that a crash left open. No fetch log may be open meanwhile. */
export async function sealLeftovers(deps: Deps): Promise<void> {
  for (const name of await deps.files.list(SEGMENTS)) await sealSegment(deps, `${SEGMENTS}/${name}`);
}

function sealSegment(deps: Deps, path: string): Promise<void> {
  const [collectionId = '', fetcherId = ''] = path.slice(SEGMENTS.length + 1).split('.');
  return deps.jobs.run({ title: 'Storing fetched pages', cancellable: false }, async (job) => {
    const text = wholeAttemptsOf((await (await deps.files.read(path))?.text()) ?? '');
    if (text !== '' && deps.journal.collections.has(collectionId)) {
      const change = await storeLog(deps, { collectionId, fetcherId }, text, job);
      await deps.deriver.change(collectionId, [change], job);
    }
    await deps.files.remove(path);
  });
}

/** Stores a log as a raw file, and returns the journal change that imports it, as new or in place of an earlier log. */
async function storeLog(
  deps: Deps,
  { collectionId, fetcherId }: Destination,
  text: string,
  job: Job,
  earlier?: Import,
): Promise<Change> {
  const file = new Blob([text]);
  const [sha256, modified] = [await deps.rawLog.digest(file), Date.now()];
  const part = { id: sha256.slice(0, 20), sha256, size: file.size, modified };
  await deps.rawLog.store(file, [part], (done) => job.progress('Storing the raw file', done, file.size));
  const fetcher = deps.journal.collection(collectionId).fetchers.get(fetcherId)?.fetcher.name ?? 'test';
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

/** Replaces each of a fetcher's logs in which `rewrite` changes some attempt. Must be called within a job. */
export async function rewriteLogs(
  deps: Deps,
  destination: Destination,
  job: Job,
  rewrite: (logged: Logged) => Promise<Logged | undefined>,
): Promise<void> {
  const { collectionId, fetcherId } = destination;
  const logs = [...deps.journal.collection(collectionId).imports.values()].filter(
    (one) => one.fetcherId === fetcherId,
  );
  const changes: Change[] = [];
  try {
    for (const [index, log] of logs.entries()) {
      const lines: string[] = [];
      let isChanged = false;
      for await (const logged of loggedIn(await deps.rawLog.open(log))) {
        job.progress('Reading the stored pages', index, logs.length);
        const rewritten = await rewrite(logged);
        isChanged ||= rewritten !== undefined;
        lines.push(spellLogged(rewritten ?? logged));
        await job.yieldToEventLoop();
      }
      if (isChanged) changes.push(await storeLog(deps, destination, lines.join(''), job, log));
    }
    await deps.deriver.change(collectionId, changes, job);
  } finally {
    const made = changes.flatMap((change) => (change.type === 'add-import' ? [change.import] : []));
    await deps.rawLog.release([...logs, ...made].map(({ sha256 }) => sha256));
  }
}
