import type { RequestManager } from '../../core/storages/request.ts';
import { DEFAULT_STORAGE } from '../../core/storages/storage.ts';
import type { Database } from '../platform/databases.ts';
import type { Holders } from '../platform/holders.ts';
import { Catalogue, type Storage } from './catalogue.ts';
import { Datasets } from './datasets.ts';
import { Queues } from './queues.ts';
import { migrate } from './schema.ts';
import { Values } from './values.ts';

/** The key of a run's input, which a purge must keep. */
const INPUT = 'INPUT';

/** Crawlee's three kinds of storage, in one database. */
export class Storages {
  readonly catalogue: Catalogue;
  readonly datasets: Datasets;
  readonly values: Values;
  readonly queues: Queues;
  readonly #watched = new Set<string>();

  private constructor(
    database: Database,
    private readonly holders: Holders,
    onChange: (storage: Storage) => void,
  ) {
    this.catalogue = new Catalogue(database, onChange);
    this.datasets = new Datasets(this.catalogue);
    this.values = new Values(this.catalogue);
    this.queues = new Queues(this.catalogue);
  }

  static async open(
    database: Database,
    holders: Holders,
    onChange: (storage: Storage) => void,
  ): Promise<Storages> {
    migrate(database);
    const storages = new Storages(database, holders, onChange);
    for (const { id } of storages.catalogue.list('incoming')) storages.catalogue.drop(id);
    storages.values.expire();
    for (const holder of storages.queues.holders()) {
      if (await holders.isAlive(holder)) storages.watch(holder);
      else storages.queues.release(holder);
    }
    return storages;
  }

  /** Returns a holder's requests to their queues when the holder is gone. */
  watch(holder: string): void {
    if (this.#watched.has(holder)) return;
    this.#watched.add(holder);
    this.holders
      .whenGone(holder)
      .then(() => this.queues.release(holder))
      .catch(console.warn)
      .finally(() => this.#watched.delete(holder));
  }

  startRun(): void {
    for (const { id, kind, name } of this.catalogue.list('run')) {
      if (kind !== 'store' || name !== DEFAULT_STORAGE) this.catalogue.purge(id);
      else for (const { key } of this.values.keys(id)) if (key !== INPUT) this.values.set(id, key, null);
    }
  }

  /** A queue for work within the store. Its holder is no tab, so what it holds is released on the next opening. */
  managerOf(id: string, holder: string): RequestManager {
    const { queues, catalogue } = this;
    return {
      addRequests: async (requests, options) => ({
        processedRequests: queues.add(id, requests, options?.forefront),
      }),
      fetchNextRequest: async () => queues.take(id, holder, crypto.randomUUID()),
      markRequestHandled: async (request) => queues.settle(id, request, 'handled'),
      reclaimRequest: async (request, options) =>
        queues.settle(id, request, options?.forefront ? 'front' : 'back'),
      async isFinished() {
        const { count, handled } = catalogue.get(id);
        return count === handled;
      },
    };
  }
}
