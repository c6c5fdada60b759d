/** Creates the store's parts, and hands each only the others that it uses. */
import { keptBy } from '../../core/journal/needed-files.ts';
import type { Searcher } from '../../core/matching/search.ts';
import type { StoreEvent } from '../../core/views.ts';
import { Deriver } from '../derive/deriver.ts';
import type { BlockReaders } from '../derive/read-in-parallel.ts';
import { Unfinished } from '../import/unfinished.ts';
import { CurrentRates } from '../log/current-rates.ts';
import { Journal } from '../log/journal.ts';
import type { Packer } from '../log/packer.ts';
import { RawLog } from '../log/raw-log.ts';
import { storedFilesIn } from '../log/stored-files.ts';
import { type Holders, soleHolder } from '../platform/holders.ts';
import { Jobs } from '../platform/jobs.ts';
import type { Storage } from '../platform/storage.ts';
import { LazyStorages, STORAGES_DATABASE } from '../storages/lazy-storages.ts';
import { CollectionDatabases } from '../tables/collection-databases.ts';
import { ReadModels } from '../tables/read-models.ts';

export interface StoreOptions extends Storage {
  packer: Packer;
  /** Without these, files are read in the store's own thread. */
  blockReaders?: BlockReaders;
  /** Without this, matches are looked for in the store's own thread. */
  searcher?: Searcher;
  holders?: Holders;
  onEvent?: (event: StoreEvent) => void;
  /** How much is read before it is written, in rough bytes. It never affects the tables. */
  bufferSize?: number;
}

/** Resolves once the tables can be read. Work that was interrupted goes on as jobs. */
export async function openParts(options: StoreOptions) {
  const { files, settings, packer, holders = soleHolder, onEvent, bufferSize, blockReaders } = options;
  const announceChange = () => onEvent?.({ type: 'changed' });
  const jobs = new Jobs((jobs) => onEvent?.({ type: 'jobs', jobs }));
  const journal = await Journal.open(files, announceChange);
  const databases = await options.openDatabases();
  const rawLog = new RawLog(files, settings, packer, () => keptBy(journal.state));
  const storedFiles = storedFilesIn(rawLog, databases);
  const rates = await CurrentRates.open(files, journal, rawLog);
  const collectionDatabases = await CollectionDatabases.open(databases, journal, STORAGES_DATABASE);
  const deriver = new Deriver(
    { journal, rawLog, storedFiles, collectionDatabases, jobs, announceChange },
    { bufferSize, blockReaders },
  );
  await rawLog.clearIncoming();
  deriver.resume();
  return {
    ...{ files, settings, databases, jobs, announceChange },
    ...{ journal, rawLog, storedFiles, rates, collectionDatabases, deriver },
    searcher: options.searcher,
    readModels: new ReadModels(journal, collectionDatabases, rates),
    storages: new LazyStorages(databases, holders, settings, announceChange),
    unfinished: new Unfinished(settings, journal, jobs),
  };
}

export type StoreParts = Awaited<ReturnType<typeof openParts>>;
