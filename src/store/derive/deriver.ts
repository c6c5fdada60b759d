import type { Collection } from '../../core/journal/collection.ts';
import type { Change, Import, Part } from '../../core/journal/entries.ts';
import { everImported } from '../../core/journal/needed-files.ts';
import { partsOf } from '../../core/journal/parts.ts';
import type { Journal } from '../log/journal.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import type { Job, Jobs } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { layoutOf } from '../tables/layout.ts';
import { damagedImports } from '../tables/problems.ts';
import {
  prevailingCurrencies,
  type SourceCurrencies,
  withRightCurrencies,
} from '../tables/source-currencies.ts';
import type { Tables } from '../tables/tables.ts';
import type { IngestOptions } from './ingest.ts';

interface Deps {
  jobs: Jobs;
  journal: Journal;
  rawLog: RawLog;
  storedFiles: StoredFiles;
  collectionDatabases: CollectionDatabases;
  announceChange(): void;
}

export interface DeriveOptions {
  /**
   * The ids of imports that must be readable, or the call throws `UnreadableImports`. Any other unreadable import is recorded as a
   * problem.
   */
  essential?: ReadonlySet<string>;
  /** The SHA-256 of raw files that have just been stored, which may mend imports that could not be read. */
  storedHashes?: ReadonlySet<string>;
  /** Files to read in place of their stored copies, by `contentIdOf`. */
  originals?: ReadonlyMap<string, Blob>;
  /** The currency to assume for each source, in place of that in the tables. */
  currencies?: SourceCurrencies;
  beforeCommit?(): Promise<void>;
}

export const contentIdOf = (parts: readonly Part[]) => parts.map(({ sha256 }) => sha256).join();

/** Reads these files, by `contentIdOf`, in place of their stored copies. */
export function withOriginals(storedFiles: StoredFiles, originals?: ReadonlyMap<string, Blob>): StoredFiles {
  const originalOf = (file: Import) => originals?.get(contentIdOf(partsOf(file)));
  return {
    ...storedFiles,
    open: async (file) => originalOf(file) ?? storedFiles.open(file),
    entriesOf: (file, onProgress) => storedFiles.entriesOf(file, onProgress, originalOf(file)),
  };
}

/** Derives the tables from the raw files and the journal. Nothing else writes them. */
export class Deriver {
  #tidying: Promise<void> | undefined;
  readonly #catchingUp = new Map<string, Promise<unknown>>();

  constructor(
    private readonly deps: Deps,
    private readonly tuning: Pick<IngestOptions, 'bufferSize' | 'blockReaders'> = {},
  ) {}

  /** Starts jobs for whatever was interrupted when the store last closed. */
  resume(): void {
    void this.catchUp();
    this.#tidying = this.deps.jobs.between(() => this.#tidyUp()).catch(console.warn);
  }

  /** Records changes to a collection in the journal, and updates its tables. */
  change(collectionId: string, changes: Change[], job: Job): Promise<void> {
    return this.deps.journal.decide((record) =>
      record(changes).then(() => this.derive(this.deps.journal.collection(collectionId), job)),
    );
  }

  /** Updates a collection's tables to match the journal: incrementally if they are still valid, else by a rebuild. */
  async derive(collection: Collection, job: Job, options: DeriveOptions = {}): Promise<void> {
    const tables = this.deps.collectionDatabases.get(collection.id);
    const missing = this.#missingFrom(collection, options);
    if (!tables || !missing) await this.rebuild(collection, job, options);
    else if (missing.length > 0 || !tables.judgesDaysAs(collection)) {
      await withRightCurrencies(
        () => this.#ingest(tables, collection, missing, job, options),
        (currencies) => this.rebuild(collection, job, { ...options, currencies }),
      );
    }
  }

  async rebuild(collection: Collection, job: Job, options: DeriveOptions = {}): Promise<void> {
    const imports = [...collection.imports.values()];
    const old = this.deps.collectionDatabases.get(collection.id);
    const build = (currencies = options.currencies ?? (old && prevailingCurrencies(old.database))) =>
      this.deps.collectionDatabases.replace(collection.id, (tables) =>
        this.#ingest(tables, collection, imports, job, { ...options, currencies }),
      );
    await withRightCurrencies(build, build);
    this.deps.announceChange();
  }

  /**
   * Queues a job for each collection whose tables are out of date. A failure stays in the job list, and is returned.
   * If this is called within a job, the new jobs run straight after it, so that job must not await them.
   */
  async catchUp(options: DeriveOptions = {}): Promise<unknown[]> {
    const behind = [...this.deps.journal.collections.values()].filter(
      (one) =>
        this.#missingFrom(one, options)?.length !== 0 ||
        !this.deps.collectionDatabases.get(one.id)?.judgesDaysAs(one),
    );
    const outcomes = await Promise.allSettled(
      behind.map(({ id, name }) => {
        const running = this.deps.jobs.run(
          { title: `Catching up on ${name}`, cancellable: false, collection: name, unattended: true },
          async (job) => {
            const collection = this.deps.journal.collections.get(id);
            if (collection) await this.derive(collection, job, options);
            this.deps.announceChange();
          },
        );
        this.#catchingUp.set(
          id,
          running.catch(() => {}),
        );
        return running;
      }),
    );
    return outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
  }

  /** Waits for a collection's tables to be built, or to catch up after a crash or a merge, but for no other work. */
  async caughtUp(collectionId: string): Promise<void> {
    await this.#tidying;
    await this.#catchingUp.get(collectionId);
    if (!this.deps.collectionDatabases.get(collectionId)) await this.deps.jobs.between(() => {});
  }

  /** Finishes what a crash may have cut short: deleting raw files, and reading those that were mended. */
  async #tidyUp(): Promise<void> {
    const { entries, collections, lostEntries } = this.deps.journal;
    const present = await this.deps.rawLog.paths();
    if (lostEntries === 0)
      await this.deps.rawLog.release([...everImported(entries)].filter((sha256) => present.has(sha256)));
    const storedHashes = new Set<string>();
    for (const imported of [...collections.keys()]
      .flatMap((id) => this.deps.collectionDatabases.get(id) ?? [])
      .flatMap(damagedImports)) {
      if (await this.deps.rawLog.hasSound(imported)) storedHashes.add(imported.sha256);
    }
    if (storedHashes.size > 0) void this.catchUp({ storedHashes });
  }

  /** The imports to add to a collection's tables, or null if the tables have to be built afresh. */
  #missingFrom(collection: Collection, { storedHashes }: DeriveOptions): Import[] | null {
    const tables = this.deps.collectionDatabases.get(collection.id);
    if (!tables) return null;
    const isMended =
      storedHashes &&
      damagedImports(tables)
        .flatMap(partsOf)
        .some(({ sha256 }) => storedHashes.has(sha256));
    return isMended ? null : tables.importsMissingFor(collection);
  }

  #ingest(tables: Tables, collection: Collection, imports: Import[], job: Job, options: DeriveOptions) {
    const { originals, currencies, essential, beforeCommit } = options;
    const files = withOriginals(this.deps.storedFiles, originals);
    return tables.write(layoutOf(collection), async (write) => {
      const { Ingest } = await import('./ingest.ts');
      await new Ingest(tables, write, files, job, { currencies, ...this.tuning }).run(imports, essential);
      await beforeCommit?.();
    });
  }
}
