import type { CurrentRates } from '../log/current-rates.ts';
import type { Journal } from '../log/journal.ts';
import type { CollectionDatabases } from './collection-databases.ts';
import { cacheKeyOf, ReadModel } from './read-model.ts';

/** Gives each collection's current read model. Only the last is cached, since its finder may use a lot of memory. */
export class ReadModels {
  #last: { model: ReadModel; writes: number } | undefined;

  constructor(
    private readonly journal: Journal,
    private readonly collectionDatabases: CollectionDatabases,
    private readonly rates: CurrentRates,
  ) {}

  async of(collectionId: string): Promise<ReadModel> {
    const ratesAsOf = this.rates.revision;
    const { rates } = await this.rates.load();
    if (this.rates.revision !== ratesAsOf) return this.of(collectionId);
    const tables = this.collectionDatabases.tablesOf(collectionId);
    const [collection, statusKey] = [this.journal.collection(collectionId), this.statusKeyOf(collectionId)];
    if (this.#last?.model.statusKey !== statusKey || this.#last.writes !== tables.writes)
      this.#last = { model: new ReadModel(tables, collection, rates, statusKey), writes: tables.writes };
    this.#last.model.collection = collection;
    return this.#last.model;
  }

  /** Changes whenever any result of the read model may have changed. */
  cacheKeyOf(collectionId: string): string {
    return cacheKeyOf(this.statusKeyOf(collectionId), this.journal.collection(collectionId));
  }

  /** The same, but for matches, so that deciding one does not have the listing read again. */
  statusKeyOf(collectionId: string): string {
    const lookups = JSON.stringify([...this.journal.collection(collectionId).lookups.values()]);
    return `${this.collectionDatabases.get(collectionId)?.revision} ${this.settingsKeyOf(collectionId)} ${lookups}`;
  }

  /** The part of the cache key that depends on neither the tables nor the collection's `matchesKey`. */
  settingsKeyOf(collectionId: string): string {
    const { retired, currency } = this.journal.collection(collectionId);
    return JSON.stringify([[...retired], currency, this.rates.revision]);
  }
}
