import { LarderError } from '../core/errors.ts';
import { everImported, neededBy } from '../core/journal/deletions.ts';
import type { Change, EntryId, Import, Part } from '../core/journal/entries.ts';
import { partsOf } from '../core/journal/parts.ts';
import type { Collection } from '../core/journal/state.ts';
import type { StoreEvent } from '../core/views.ts';
import type { IngestParts } from './ingest/ingest.ts';
import { type Job, Jobs } from './jobs.ts';
import { Journal } from './journal.ts';
import { readingCode } from './on-demand.ts';
import type { Packer } from './packer.ts';
import type { Databases } from './platform/databases.ts';
import type { Files } from './platform/files.ts';
import { type Holders, soleHolder } from './platform/holders.ts';
import type { Settings } from './platform/settings.ts';
import { RateCopies } from './rates/rate-copies.ts';
import { RawLog } from './raw-log.ts';
import { StoragesDoor } from './storages/door.ts';
import { layoutOf } from './tables/layout.ts';
import { damagedImports } from './tables/problems.ts';
import { Shelf } from './tables/shelf.ts';
import {
  prevailingCurrencies,
  type SourceCurrencies,
  withRightCurrencies,
} from './tables/source-currencies.ts';
import type { Tables } from './tables/tables.ts';
import { Unfinished } from './unfinished.ts';

export interface StoreOptions {
  files: Files;
  /** Called only once the stored data is known to be of a format that this version may touch. */
  openDatabases(): Promise<Databases>;
  settings: Settings;
  packer: Packer;
  holders?: Holders;
  onEvent?: (event: StoreEvent) => void;
  batchWeight?: number;
}

export interface DeriveOptions {
  /** The ids of imports whose failure fails the whole. Any other that cannot be read becomes a problem. */
  essential?: ReadonlySet<string>;
  /** The SHA-256 of raw files that have just been stored, which may mend imports that could not be read. */
  arrived?: ReadonlySet<string>;
  /** Files to read in place of their stored copies, by `contentIdOf`. */
  originals?: ReadonlyMap<string, Blob>;
  /** The currency to assume for each source, in place of that in the tables. */
  currencies?: SourceCurrencies;
  beforeCommit?(): Promise<void>;
}

export const contentIdOf = (parts: readonly Part[]) => parts.map(({ sha256 }) => sha256).join();

/** Keeps the one rule: the tables are what the raw files and the journal say they are. */
export class Keeper {
  readonly files: Files;
  readonly rawLog: RawLog;
  readonly jobs: Jobs;
  readonly settings: Settings;
  readonly storages: StoragesDoor;
  readonly unfinished: Unfinished;
  readonly ingestParts: IngestParts;
  readonly announceChange: () => void;
  #tidying: Promise<void> | undefined;
  readonly #catchingUp = new Map<string, Promise<unknown>>();

  private constructor(
    { files, settings, packer, batchWeight, onEvent, holders = soleHolder }: StoreOptions,
    readonly journal: Journal,
    readonly shelf: Shelf,
    readonly databases: Databases,
    readonly rateCopies: RateCopies,
  ) {
    this.files = files;
    this.rawLog = new RawLog(files, packer);
    this.jobs = new Jobs((jobs) => onEvent?.({ type: 'jobs', jobs }));
    this.settings = settings;
    this.unfinished = new Unfinished(settings, journal, this.jobs);
    this.ingestParts = {
      batchWeight,
      open: (arrival) => this.rawLog.open(arrival),
      isSound: (arrival) => this.rawLog.hasSound(arrival),
      entriesOf: (arrival, onProgress) => this.#entriesOf(arrival, onProgress),
    };
    this.announceChange = () => onEvent?.({ type: 'changed' });
    this.storages = new StoragesDoor(databases, holders, settings, this.announceChange);
  }

  /** Resolves once the tables can be read. Work that was interrupted goes on as jobs. */
  static async open(options: StoreOptions): Promise<Keeper> {
    const journal = await Journal.open(options.files);
    const databases = await options.openDatabases();
    const shelf = await Shelf.open(databases, new Set(journal.collections.keys()));
    const keeper = new Keeper(
      options,
      journal,
      shelf,
      databases,
      await RateCopies.open(options.files, journal),
    );
    await keeper.rawLog.clearIncoming();
    void keeper.catchUp();
    keeper.#tidying = keeper.jobs.between(() => keeper.#tidyUp()).catch(console.warn);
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
    return this.decide((record) =>
      record(changes).then(() => this.derive(this.journal.collection(collectionId), job)),
    );
  }

  /** Brings a collection's tables up to the journal: by adding to them if they are still right, else afresh. */
  async derive(collection: Collection, job: Job, options: DeriveOptions = {}): Promise<void> {
    const tables = this.shelf.get(collection.id);
    const missing = this.#missingFrom(collection, options);
    if (!tables || !missing) await this.rebuild(collection, job, options);
    else if (missing.length > 0 || !tables.hasLevelsOf(collection)) {
      await withRightCurrencies(
        () => this.#ingest(tables, collection, missing, job, options),
        (currencies) => this.rebuild(collection, job, { ...options, currencies }),
      );
    }
  }

  async rebuild(collection: Collection, job: Job, options: DeriveOptions = {}): Promise<void> {
    const imports = [...collection.imports.values()];
    const old = this.shelf.get(collection.id);
    const build = (currencies = options.currencies ?? (old && prevailingCurrencies(old.database))) =>
      this.shelf.replace(collection.id, (tables) =>
        this.#ingest(tables, collection, imports, job, { ...options, currencies }),
      );
    await withRightCurrencies(build, build);
    this.announceChange();
  }

  /**
   * Queues a job for each collection whose tables are behind. A failure stays on show, and is not thrown.
   * Called within a job, they run straight after it, so that job must not await them.
   */
  async catchUp(options: DeriveOptions = {}): Promise<void> {
    const behind = [...this.journal.collections.values()].filter(
      (one) => this.#missingFrom(one, options)?.length !== 0 || !this.shelf.get(one.id)?.hasLevelsOf(one),
    );
    await Promise.allSettled(
      behind.map(({ id, name }) => {
        const running = this.jobs.run(
          { title: `Catching up on ${name}`, cancellable: false, collection: name, unattended: true },
          async (job) => {
            const collection = this.journal.collections.get(id);
            if (collection) await this.derive(collection, job, options);
            this.announceChange();
          },
        );
        this.#catchingUp.set(
          id,
          running.catch(() => {}),
        );
        return running;
      }),
    );
  }

  /** Waits for a collection's tables to be built, or to catch up after a crash or a merge, but for no other work. */
  async caughtUp(collectionId: string): Promise<void> {
    await this.#tidying;
    await this.#catchingUp.get(collectionId);
    if (!this.shelf.get(collectionId)) await this.jobs.between(() => {});
  }

  /** Deletes those of these raw files that nothing needs. */
  async release(hashes: Iterable<string>): Promise<void> {
    const needed = neededBy(this.journal.state);
    for (const sha256 of hashes) if (!needed.has(sha256)) await this.rawLog.remove(sha256);
  }

  /** Finishes what a crash may have cut short: deleting raw files, and reading those that were mended. */
  async #tidyUp(): Promise<void> {
    const { entries, collections, lostEntries } = this.journal;
    const present = await this.rawLog.paths();
    if (lostEntries === 0)
      await this.release([...everImported(entries)].filter((sha256) => present.has(sha256)));
    const arrived = new Set<string>();
    for (const arrival of [...collections.keys()]
      .flatMap((id) => this.shelf.get(id) ?? [])
      .flatMap(damagedImports)) {
      if (await this.rawLog.hasSound(arrival)) arrived.add(arrival.sha256);
    }
    if (arrived.size > 0) void this.catchUp({ arrived });
  }

  /** The imports to add to a collection's tables, or null if the tables have to be built afresh. */
  #missingFrom(collection: Collection, { arrived }: DeriveOptions): Import[] | null {
    const tables = this.shelf.get(collection.id);
    if (!tables) return null;
    const isMended =
      arrived &&
      damagedImports(tables)
        .flatMap(partsOf)
        .some(({ sha256 }) => arrived.has(sha256));
    return isMended ? null : tables.importsMissingFor(collection);
  }

  #ingest(tables: Tables, collection: Collection, imports: Import[], job: Job, options: DeriveOptions) {
    const parts: IngestParts = {
      ...this.ingestParts,
      entriesOf: (arrival, onProgress) =>
        this.#entriesOf(arrival, onProgress, options.originals?.get(contentIdOf(partsOf(arrival)))),
    };
    return tables.write(layoutOf(collection), async (write) => {
      const { Ingest } = await readingCode();
      await new Ingest(tables, write, parts, job, options.currencies).run(imports, options.essential);
      await options.beforeCommit?.();
    });
  }

  async *#entriesOf(arrival: Import, onProgress: (fraction: number) => void, original?: Blob) {
    const file = original ?? (await this.rawLog.open(arrival));
    const { entriesOf, withoutAttempts } = await readingCode();
    const entries = entriesOf(this.databases, file, arrival, (bytesRead) =>
      onProgress(bytesRead / file.size),
    );
    yield* arrival.fetcherId ? withoutAttempts(entries) : entries;
  }
}
