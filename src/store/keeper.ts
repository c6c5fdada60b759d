import { LarderError } from '../core/errors.ts';
import { neededBy } from '../core/journal/deletions.ts';
import type { Change, EntryId, Import } from '../core/journal/entries.ts';
import { partsOf } from '../core/journal/parts.ts';
import type { Collection } from '../core/journal/state.ts';
import type { StoreEvent } from '../core/views.ts';
import { createHash, type Hash } from './hashing.ts';
import { Ingest, type IngestParts } from './ingest/ingest.ts';
import { type Job, Jobs } from './jobs.ts';
import { Journal } from './journal.ts';
import type { Databases } from './platform/databases.ts';
import type { Files } from './platform/files.ts';
import type { Settings } from './platform/settings.ts';
import { RawLog } from './raw-log.ts';
import { RecordFiles } from './record-files.ts';
import { layoutOf } from './tables/layout.ts';
import { unreadableImports } from './tables/problems.ts';
import { Shelf } from './tables/shelf.ts';
import type { Tables } from './tables/tables.ts';
import { Unfinished } from './unfinished.ts';

export interface StoreOptions {
  files: Files;
  /** Called only once the stored data is known to be of a format that this version may touch. */
  openDatabases(): Promise<Databases>;
  settings: Settings;
  onEvent?: (event: StoreEvent) => void;
  batchWeight?: number;
}

export interface DeriveOptions {
  /** The ids of imports whose failure fails the whole. Any other that cannot be read becomes a problem. */
  essential?: ReadonlySet<string>;
  /** The SHA-256 of raw files that have just been stored, which may mend imports that could not be read. */
  arrived?: ReadonlySet<string>;
}

/** Keeps the one rule: the tables are what the raw files and the journal say they are. */
export class Keeper {
  readonly rawLog: RawLog;
  readonly jobs: Jobs;
  readonly settings: Settings;
  readonly unfinished: Unfinished;
  readonly ingestParts: IngestParts;
  readonly announceChange: () => void;

  private constructor(
    { files, settings, batchWeight, onEvent }: StoreOptions,
    readonly journal: Journal,
    readonly shelf: Shelf,
    readonly recordFiles: RecordFiles,
    readonly hash: Hash,
  ) {
    this.rawLog = new RawLog(files);
    this.jobs = new Jobs((jobs) => onEvent?.({ type: 'jobs', jobs }));
    this.settings = settings;
    this.unfinished = new Unfinished(settings, journal, this.jobs);
    this.ingestParts = { hash, batchWeight, entriesOf: this.#entriesOf.bind(this) };
    this.announceChange = () => onEvent?.({ type: 'changed' });
  }

  /** Resolves once the tables can be read. Work that was interrupted goes on as jobs. */
  static async open(options: StoreOptions): Promise<Keeper> {
    const [journal, hash] = await Promise.all([Journal.open(options.files), createHash()]);
    const databases = await options.openDatabases();
    const shelf = await Shelf.open(databases, new Set(journal.collections.keys()));
    const keeper = new Keeper(options, journal, shelf, new RecordFiles(databases), hash);
    await keeper.rawLog.clearIncoming();
    void keeper.catchUp();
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
    this.announceChange();
  }

  /** Runs work that records decisions and carries them out. If it fails or is cancelled, they are withdrawn. */
  async decide<Result>(
    work: (record: (changes: Change[]) => Promise<void>) => Promise<Result>,
  ): Promise<Result> {
    const recorded: EntryId[] = [];
    try {
      return await work(async (changes) => {
        if (changes.length > 0) recorded.push(await this.journal.record(changes));
      });
    } catch (error) {
      if (recorded.length > 0) await this.journal.record([], recorded);
      throw error;
    } finally {
      this.announceChange();
    }
  }

  /** Records changes to a collection, and brings its tables up to them. */
  change(collectionId: string, changes: Change[], job: Job): Promise<void> {
    return this.decide((record) => record(changes).then(() => this.derive(collectionId, job)));
  }

  /** Brings a collection's tables up to the journal: by adding to them if they are still right, else afresh. */
  async derive(collectionId: string, job: Job, options: DeriveOptions = {}): Promise<void> {
    const collection = this.journal.collection(collectionId);
    const missing = this.#missingFrom(collection, options);
    if (!missing) await this.rebuild(collectionId, job, options);
    else if (missing.length > 0)
      await this.#ingest(this.tablesOf(collectionId), collection, missing, job, options);
  }

  async rebuild(collectionId: string, job: Job, options: DeriveOptions = {}): Promise<void> {
    const collection = this.journal.collection(collectionId);
    const imports = [...collection.imports.values()];
    await this.shelf.replace(collectionId, (tables) =>
      this.#ingest(tables, collection, imports, job, options),
    );
    this.announceChange();
  }

  /**
   * Queues a job for each collection whose tables are behind. A failure stays on show, and is not thrown.
   * Called within a job, they run straight after it, so that job must not await them.
   */
  async catchUp(options: DeriveOptions = {}): Promise<void> {
    const behind = [...this.journal.collections.values()].filter(
      (one) => this.#missingFrom(one, options)?.length !== 0,
    );
    await Promise.allSettled(
      behind.map(({ id, name }) =>
        this.jobs.run(
          { title: `Catching up on ${name}`, cancellable: false, collection: name, unattended: true },
          async (job) => {
            if (this.journal.collections.has(id)) await this.derive(id, job, options);
            this.announceChange();
          },
        ),
      ),
    );
  }

  /** Deletes those of these raw files that no import needs. */
  async release(hashes: Iterable<string>): Promise<void> {
    const needed = neededBy(this.journal.collections);
    for (const sha256 of hashes) if (!needed.has(sha256)) await this.rawLog.remove(sha256);
  }

  /** The imports to add to a collection's tables, or null if the tables have to be built afresh. */
  #missingFrom(collection: Collection, { arrived }: DeriveOptions): Import[] | null {
    const tables = this.shelf.get(collection.id);
    if (!tables) return null;
    const isMended =
      arrived &&
      unreadableImports(tables)
        .flatMap(partsOf)
        .some(({ sha256 }) => arrived.has(sha256));
    return isMended ? null : tables.importsMissingFor(collection);
  }

  #ingest(tables: Tables, collection: Collection, imports: Import[], job: Job, { essential }: DeriveOptions) {
    return tables.write(layoutOf(collection), () =>
      new Ingest(tables, this.ingestParts, job).run(imports, essential),
    );
  }

  async *#entriesOf(arrival: Import, onProgress: (fraction: number) => void) {
    const stored = await this.rawLog.open(arrival);
    yield* this.recordFiles.entries(stored, {
      table: arrival.table,
      onProgress: (bytesRead) => onProgress(bytesRead / stored.size),
    });
  }
}
