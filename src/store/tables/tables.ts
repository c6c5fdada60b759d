import { jsonOf } from '../../core/clean/json.ts';
import type { Rules } from '../../core/history/claim.ts';
import type { Import } from '../../core/journal/entries.ts';
import type { Collection } from '../../core/journal/state.ts';
import type { LinePointer } from '../../core/views.ts';
import { type Database, sizeOfDatabase, transaction } from '../platform/databases.ts';
import { type Layout, layoutOf, rulesOf } from './layout.ts';
import { readingOf } from './reports.ts';
import { SCHEMA, TABLES_VERSION } from './schema.ts';
import { TouchLog } from './touches.ts';

// Large pages mean fewer calls to OPFS. The journal is emptied after each commit, or it would keep its size.
const SETTINGS = `PRAGMA page_size = 16384; PRAGMA locking_mode = exclusive; PRAGMA journal_mode = truncate;
  PRAGMA cache_size = -65536; PRAGMA temp_store = memory;`;

/** One collection's derived data, and the record of what it was derived from. */
export class Tables {
  readonly database: Database;
  layout: Layout = { columns: [], recipes: {}, marks: [] };
  revision = '';
  /** Rises after every write, even one that is rolled back: what was read during it no longer holds. */
  writes = 0;
  readonly touchLog = new TouchLog();
  rulesFor: (key: string) => Rules = rulesOf(this.layout, (file) => this.importAt(file));
  #imports: Import[] = [];
  #partialFiles: boolean[] = [];
  readonly #numbers = new Map<string, number>();

  constructor(database: Database) {
    this.database = database;
    database.exec(SETTINGS);
    this.#load();
  }

  /** False for a new database, one whose first write never committed, and one of another version. */
  get isBuilt(): boolean {
    return this.revision !== '';
  }

  /** In bytes. */
  get size(): number {
    return sizeOfDatabase(this.database);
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

  readonly isPartial = (file: number): boolean => this.#partialFiles[file] === true;

  numberOf(importId: string): number | undefined {
    return this.#numbers.get(importId);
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
      this.#imports.every((read) => isStartOf(collection.imports.get(read.id), read));
    if (!stillRight) return null;
    const tailsRead = new Map(this.#imports.map(({ id, tails }) => [id, tails.length]));
    const missing = [...collection.imports.values()].filter(
      ({ id, tails }) => tailsRead.get(id) !== tails.length,
    );
    // A log that could not be read to its end cannot be read on from there.
    return missing.some(({ id }) => tailsRead.has(id) && !readingOf(this, id)) ? null : missing;
  }

  /** Runs `work` under a new layout, as one transaction. */
  async write<Result>(layout: Layout, work: () => Promise<Result>): Promise<Result> {
    const { database } = this;
    try {
      return await transaction(database, async () => {
        if (this.isBuilt) this.touchLog.begin(this.revision);
        else database.exec(SCHEMA);
        database.run('DELETE FROM basis');
        database.run(
          'INSERT INTO basis VALUES (?, ?)',
          JSON.stringify(layout),
          this.revision || crypto.randomUUID(),
        );
        this.#load();
        const result = await work();
        // Only now, so that nothing read in the meantime is taken to be of the new revision.
        database.run('UPDATE basis SET revision = ?', crypto.randomUUID());
        return result;
      });
    } finally {
      this.writes++;
      this.#load();
    }
  }

  /** Lists an import that is new or has grown, as not yet read. Returns its file number. */
  putImport(arrival: Import): number {
    const file = this.numberOf(arrival.id) ?? this.#imports.length;
    this.#list(arrival, file);
    this.database.run(
      'INSERT OR REPLACE INTO files (number, import) VALUES (?, ?)',
      file,
      JSON.stringify(arrival),
    );
    return file;
  }

  #list(arrival: Import, file: number): void {
    this.#imports[file] = arrival;
    this.#numbers.set(arrival.id, file);
    this.#partialFiles[file] = this.layout.recipes[arrival.recipeId]?.partial === true;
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
    this.#imports = [];
    this.#numbers.clear();
    for (const row of database.all<{ number: number; import: string }>('SELECT number, import FROM files'))
      this.#list(JSON.parse(row.import), row.number);
  }
}

/** An edit can change these, and so can a merge with a device that brought the same file first. */
const READ_WITH = [
  'name',
  'modified',
  'fallbackSource',
  'source',
  'time',
  'date',
  'latest',
  'shifts',
  'correction',
  'format',
] as const;

/** Whether an import is still what was read, with at most whole lines added. */
function isStartOf(wanted: Import | undefined, read: Import): boolean {
  return (
    wanted !== undefined &&
    READ_WITH.every(
      (name) => wanted[name] === read[name] || same(wanted[name] ?? null, read[name] ?? null),
    ) &&
    read.tails.every(
      ({ id, shifts }, index) =>
        wanted.tails[index]?.id === id && same(wanted.tails[index].shifts ?? null, shifts ?? null),
    ) &&
    !wanted.tails[read.tails.length]?.finishesLine
  );
}

// Key order differs between what was just decided and the same read back from the journal.
const same = (a: unknown, b: unknown) => jsonOf(a) === jsonOf(b);
