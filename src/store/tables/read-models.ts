import type { CurrentRates } from '../log/current-rates.ts';
import type { Journal } from '../log/journal.ts';
import type { CollectionDatabases } from './collection-databases.ts';
import { ReadModel } from './read-model.ts';

/** Gives each collection's current read model. Only the last is kept, since its finder may hold a great deal. */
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
    const [tables, cacheKey] = [
      this.collectionDatabases.tablesOf(collectionId),
      this.cacheKeyOf(collectionId),
    ];
    if (this.#last?.model.cacheKey !== cacheKey || this.#last.writes !== tables.writes) {
      const model = new ReadModel(tables, this.journal.collection(collectionId), rates, cacheKey);
      this.#last = { model, writes: tables.writes };
    }
    return this.#last.model;
  }

  /** Changes whenever anything that a read model tells may. */
  cacheKeyOf(collectionId: string): string {
    return `${this.collectionDatabases.get(collectionId)?.revision} ${this.settingsKeyOf(collectionId)}`;
  }

  /** The same for what it depends on apart from the tables. */
  settingsKeyOf(collectionId: string): string {
    const { retired, currency } = this.journal.collection(collectionId);
    return JSON.stringify([[...retired], currency, this.rates.revision]);
  }
}
