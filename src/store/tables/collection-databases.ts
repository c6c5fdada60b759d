import { LarderError } from '../../core/errors.ts';
import type { Journal } from '../log/journal.ts';
import type { Databases } from '../platform/databases.ts';
import { Tables } from './tables.ts';

const SCRATCH = 'scratch.0';

/**
 * Holds each collection's tables, in a database named `<collection>.<generation>`.
 * A replay fills the next generation while the current one stays readable, and the switch is its commit.
 */
export class CollectionDatabases {
  readonly #databases: Databases;
  readonly #current = new Map<string, { tables: Tables; generation: number }>();

  private constructor(
    databases: Databases,
    private readonly journal: Journal,
  ) {
    this.#databases = databases;
  }

  /** Keeps the newest usable generation of each collection, and deletes every other but the one named `kept`. */
  static async open(databases: Databases, journal: Journal, kept: string): Promise<CollectionDatabases> {
    const opened = new CollectionDatabases(databases, journal);
    const found = databases
      .list()
      .filter((name) => name !== kept)
      .map((name) => {
        const [id = '', generation] = name.split('.');
        return { name, id, generation: Number(generation) };
      });
    for (const { name, id, generation } of found.sort((a, b) => b.generation - a.generation)) {
      const tables =
        journal.collections.has(id) && !opened.#current.has(id) && (await opened.#openBuilt(name));
      if (tables) opened.#current.set(id, { tables, generation });
      else databases.remove(name);
    }
    return opened;
  }

  get(collectionId: string): Tables | undefined {
    return this.#current.get(this.journal.find(collectionId)?.id ?? collectionId)?.tables;
  }

  tablesOf(collectionId: string): Tables {
    const { name } = this.journal.collection(collectionId);
    const tables = this.get(collectionId);
    if (!tables) throw new LarderError(`The tables of "${name}" are not built yet.`);
    return tables;
  }

  /** Switches to new tables once `build` has filled them. If it fails, nothing changes. */
  async replace(collectionId: string, build: (tables: Tables) => Promise<void>): Promise<void> {
    const generation = (this.#current.get(collectionId)?.generation ?? 0) + 1;
    const name = `${collectionId}.${generation}`;
    const tables = new Tables(await this.#databases.open(name));
    try {
      await build(tables);
    } catch (error) {
      this.#discard(name, tables);
      throw error;
    }
    this.remove(collectionId);
    this.#current.set(collectionId, { tables, generation });
  }

  /** Runs `use` on temporary, empty tables that belong to no collection. */
  async scratch<Result>(use: (tables: Tables) => Promise<Result>): Promise<Result> {
    const tables = new Tables(await this.#databases.open(SCRATCH));
    try {
      return await use(tables);
    } finally {
      this.#discard(SCRATCH, tables);
    }
  }

  remove(collectionId: string): void {
    const current = this.#current.get(collectionId);
    this.#current.delete(collectionId);
    if (current) this.#discard(`${collectionId}.${current.generation}`, current.tables);
  }

  #discard(name: string, tables: Tables): void {
    tables.database.close();
    this.#databases.remove(name);
  }

  async #openBuilt(name: string): Promise<Tables | undefined> {
    const database = await this.#databases.open(name);
    try {
      const tables = new Tables(database);
      if (tables.isBuilt) return tables;
    } catch (error) {
      console.warn(`The database ${name} is damaged, and will be rebuilt.`, error);
    }
    database.close();
    return undefined;
  }
}
