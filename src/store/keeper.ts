import { LarderError } from '../core/errors.ts';
import type { Change, Import } from '../core/journal/entries.ts';
import type { Collection } from '../core/journal/state.ts';
import type { StoreEvent } from '../core/views.ts';
import { createHash, type Hash } from './hashing.ts';
import { Ingest, type IngestParts } from './ingest/ingest.ts';
import { type Job, Jobs } from './jobs.ts';
import { Journal } from './journal.ts';
import type { Databases } from './platform/databases.ts';
import type { Files } from './platform/files.ts';
import { RawLog } from './raw-log.ts';
import { RecordFiles } from './record-files.ts';
import { layoutOf } from './tables/layout.ts';
import { Shelf } from './tables/shelf.ts';
import type { Tables } from './tables/tables.ts';

export interface StoreOptions {
  files: Files;
  databases: Databases;
  onEvent?: (event: StoreEvent) => void;
  batchWeight?: number;
}

/** Keeps the one rule: the tables are what the raw files and the journal say they are. */
export class Keeper {
  readonly rawLog: RawLog;
  readonly recordFiles: RecordFiles;
  readonly jobs: Jobs;
  readonly ingestParts: IngestParts;
  readonly #onEvent: (event: StoreEvent) => void;

  private constructor(
    options: StoreOptions,
    readonly journal: Journal,
    readonly shelf: Shelf,
    readonly hash: Hash,
  ) {
    this.#onEvent = options.onEvent ?? (() => {});
    this.rawLog = new RawLog(options.files);
    this.recordFiles = new RecordFiles(options.databases);
    this.jobs = new Jobs((jobs) => this.#onEvent({ type: 'jobs', jobs }));
    this.ingestParts = { hash, batchWeight: options.batchWeight, entriesOf: this.#entriesOf.bind(this) };
  }

  /** Resolves once the tables can be read. Work that was interrupted goes on as jobs. */
  static async open(options: StoreOptions): Promise<Keeper> {
    const [journal, hash] = await Promise.all([Journal.open(options.files), createHash()]);
    const shelf = await Shelf.open(options.databases, new Set(journal.collections.keys()));
    const keeper = new Keeper(options, journal, shelf, hash);
    await keeper.rawLog.clearIncoming();
    for (const collection of journal.collections.values()) keeper.#resume(collection);
    return keeper;
  }

  tablesOf(collectionId: string): Tables {
    const { name } = this.journal.collection(collectionId);
    const tables = this.shelf.get(collectionId);
    if (!tables) throw new LarderError(`The tables of "${name}" are not built yet.`);
    return tables;
  }

  /** Records a decision that no table depends on. */
  async note(change: Change): Promise<void> {
    await this.journal.record([change]);
    this.#onEvent({ type: 'changed' });
  }

  /** Records a decision and carries it out. If that fails or is cancelled, the decision is withdrawn. */
  async decide(changes: Change[], carryOut: () => Promise<void>): Promise<void> {
    const entry = await this.journal.record(changes);
    try {
      await carryOut();
    } catch (error) {
      await this.journal.withdraw(entry);
      throw error;
    } finally {
      this.#onEvent({ type: 'changed' });
    }
  }

  /** Brings a collection's tables up to the journal: by adding to them if they are still right, else afresh. */
  async derive(collectionId: string, job: Job, essential?: ReadonlySet<string>): Promise<void> {
    const collection = this.journal.collection(collectionId);
    const tables = this.shelf.get(collectionId);
    const missing = tables?.importsMissingFor(collection);
    if (!tables || !missing) await this.rebuild(collectionId, job, essential);
    else if (missing.length > 0) await this.#ingest(tables, collection, missing, job, essential);
  }

  async rebuild(collectionId: string, job: Job, essential?: ReadonlySet<string>): Promise<void> {
    const collection = this.journal.collection(collectionId);
    const imports = [...collection.imports.values()];
    await this.shelf.replace(collectionId, (tables) =>
      this.#ingest(tables, collection, imports, job, essential),
    );
    this.#onEvent({ type: 'changed' });
  }

  /** Deletes those of these raw files that no import needs. */
  async release(hashes: Iterable<string>): Promise<void> {
    const unneeded = new Set(hashes);
    for (const { imports } of this.journal.collections.values()) {
      for (const { sha256 } of imports.values()) unneeded.delete(sha256);
    }
    for (const sha256 of unneeded) await this.rawLog.remove(sha256);
  }

  #resume(collection: Collection): void {
    if (this.shelf.get(collection.id)?.importsMissingFor(collection)?.length === 0) return;
    this.jobs
      .run({ title: `Catching up on ${collection.name}`, cancellable: false }, (job) =>
        this.derive(collection.id, job),
      )
      .catch((error) => console.error(error))
      .finally(() => this.#onEvent({ type: 'changed' }));
  }

  #ingest(
    tables: Tables,
    collection: Collection,
    imports: Import[],
    job: Job,
    essential?: ReadonlySet<string>,
  ) {
    return tables.write(layoutOf(collection), () =>
      new Ingest(tables, this.ingestParts, job).run(imports, essential),
    );
  }

  async *#entriesOf({ sha256, table }: Import, onProgress: (fraction: number) => void) {
    const stored = await this.rawLog.open(sha256);
    yield* this.recordFiles.entries(stored, {
      table,
      onProgress: (bytesRead) => onProgress(bytesRead / stored.size),
    });
  }
}
