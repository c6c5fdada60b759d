import type { Rules } from '../../core/history/claim.ts';
import type { Import } from '../../core/journal/entries.ts';
import type { Collection } from '../../core/journal/state.ts';
import type { LinePointer } from '../../core/views.ts';
import { type Database, transaction } from '../platform/databases.ts';
import { type Layout, layoutOf, rulesOf } from './layout.ts';
import { SCHEMA, TABLES_VERSION } from './schema.ts';

const SETTINGS = 'PRAGMA locking_mode = exclusive; PRAGMA cache_size = -65536; PRAGMA temp_store = memory;';

/** One collection's derived data, and the record of what it was derived from. */
export class Tables {
  readonly database: Database;
  layout: Layout = { columns: [], recipes: {}, marks: [] };
  revision = '';
  rulesFor: (key: string) => Rules = rulesOf(this.layout, (file) => this.importAt(file));
  #imports: Import[] = [];

  constructor(database: Database) {
    this.database = database;
    database.exec(SETTINGS);
    this.#load();
  }

  /** False for a new database, one whose first write never committed, and one of another version. */
  get isBuilt(): boolean {
    return this.revision !== '';
  }

  /** In order of arrival. An import's place in this list is its file number. */
  get imports(): readonly Import[] {
    return this.#imports;
  }

  importAt(file: number): Import {
    const found = this.#imports[file];
    if (!found) throw new Error(`The tables name a file ${file} that they do not list.`);
    return found;
  }

  pointerTo({ file, line }: { file: number; line: number }): LinePointer {
    const { id, name } = this.importAt(file);
    return { importId: id, fileName: name, line };
  }

  /** The imports that would bring these tables up to date, or null if what they hold is no longer right. */
  importsMissingFor(collection: Collection): Import[] | null {
    const wanted = layoutOf(collection);
    const stillRight =
      this.isBuilt &&
      same(this.layout.columns, wanted.columns) &&
      same(this.layout.marks, wanted.marks) &&
      Object.entries(this.layout.recipes).every(([id, recipe]) => same(recipe, wanted.recipes[id])) &&
      this.#imports.every(({ id, modified }) => collection.imports.get(id)?.modified === modified);
    if (!stillRight) return null;
    const present = new Set(this.#imports.map(({ id }) => id));
    return [...collection.imports.values()].filter(({ id }) => !present.has(id));
  }

  /** Runs `work` under a new layout, as one transaction. */
  async write<Result>(layout: Layout, work: () => Promise<Result>): Promise<Result> {
    const { database } = this;
    try {
      return await transaction(database, () => {
        if (!this.isBuilt) database.exec(SCHEMA);
        database.run('DELETE FROM basis');
        database.run('INSERT INTO basis VALUES (?, ?)', JSON.stringify(layout), crypto.randomUUID());
        this.#load();
        return work();
      });
    } finally {
      this.#load();
    }
  }

  /** Returns the import's file number. */
  addImport(arrival: Import): number {
    const file = this.#imports.push(arrival) - 1;
    this.database.run('INSERT INTO files (number, import) VALUES (?, ?)', file, JSON.stringify(arrival));
    return file;
  }

  #load(): void {
    const { database } = this;
    const [header] = database.all<{ user_version: number }>('PRAGMA user_version');
    const [basis] =
      header?.user_version === TABLES_VERSION
        ? database.all<{ layout: string; revision: string }>('SELECT layout, revision FROM basis')
        : [];
    this.revision = basis?.revision ?? '';
    if (!basis) return;
    this.layout = JSON.parse(basis.layout);
    this.rulesFor = rulesOf(this.layout, (file) => this.importAt(file));
    this.#imports = database
      .all<{ import: string }>('SELECT import FROM files ORDER BY number')
      .map((row) => JSON.parse(row.import));
  }
}

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
