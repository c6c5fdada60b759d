import { jsonOf } from '../../core/clean/json.ts';
import type { Rules } from '../../core/history/claim.ts';
import { type Sighting, sightingsOf, timesOf } from '../../core/history/rows.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Import } from '../../core/journal/entries.ts';
import type { LinePointer } from '../../core/views.ts';
import { type Database, sizeOfDatabase, transaction } from '../platform/databases.ts';
import type { TableContext } from './context.ts';
import { readImports, readingOf, saveImport } from './files.ts';
import { HistoryTable } from './history.ts';
import { ItemsTable, type StoredItem } from './items.ts';
import { isPartial, type Layout, layoutOf, rulesOf } from './layout.ts';
import { isListingGarbled } from './listing.ts';
import { addRevision, type Changes, changesSince, latestRevision } from './revisions.ts';
import { FIXED_SCHEMA, TABLES_VERSION } from './schema.ts';

// Large pages mean fewer calls to OPFS. The journal is emptied after each commit, or it would keep its size.
const SETTINGS = `PRAGMA page_size = 16384; PRAGMA locking_mode = exclusive; PRAGMA journal_mode = truncate;
  PRAGMA cache_size = -65536; PRAGMA temp_store = memory;`;

// One row: the columns, recipes and marks that everything else was derived under.
const CREATE_LAYOUT = 'CREATE TABLE layout (layout TEXT NOT NULL);';

/** A write that is under way. */
export interface Write {
  /** The number of the revision that it will make. */
  revision: number;
  earliestClaim: number;
}

/** One collection's derived data, and the record of what it was derived from. */
export class Tables implements TableContext {
  readonly database: Database;
  layout: Layout = { columns: [], restsOnShelf: false, recipes: {}, marks: [], levels: {}, duePages: {} };
  items: ItemsTable;
  history: HistoryTable;
  /** The id of the last write that was committed. */
  revision = '';
  /** Rises after every write, even a rolled-back one, since anything read during that write is out of date. */
  writes = 0;
  rulesFor: (key: string) => Rules = rulesOf(this.layout, (file) => this.importAt(file));
  #revisionNumber = 0;
  #writing: Promise<unknown> | undefined;
  #imports: Import[] = [];
  #partialFiles: boolean[] = [];
  readonly #numbers = new Map<string, number>();

  constructor(database: Database) {
    this.database = database;
    this.items = new ItemsTable(database, []);
    this.history = new HistoryTable(database, []);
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

  /** In order of import. An import's index in this list is its file number. */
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
      this.layout.restsOnShelf === wanted.restsOnShelf &&
      same(this.layout.marks, wanted.marks) &&
      Object.entries(this.layout.recipes).every(
        ([id, recipe]) =>
          same(recipe, wanted.recipes[id]) && same(this.layout.lookups?.[id] ?? [], wanted.lookups?.[id]),
      ) &&
      extractsAlike(this.layout, wanted) &&
      !addsFormula(this.layout, wanted) &&
      this.#imports.every((read) => isStartOf(collection.imports.get(read.id), read));
    if (!stillRight) return null;
    const tailsRead = new Map(this.#imports.map(({ id, tails }) => [id, tails.length]));
    const missing = [...collection.imports.values()].filter(
      ({ id, tails }) => tailsRead.get(id) !== tails.length,
    );
    // A log that could not be read to its end cannot be continued from there.
    return missing.some(({ id }) => tailsRead.has(id) && !readingOf(this, id)) ? null : missing;
  }

  /** Whether the days were judged under the collection's present decisions. */
  judgesDaysAs(collection: Collection): boolean {
    const { levels, duePages } = layoutOf(collection);
    return same(this.layout.levels, levels) && same(this.layout.duePages, duePages);
  }

  sightingsOf(item: StoredItem): Sighting[] {
    return sightingsOf(timesOf(this.items.claimsOf(item)), this.history.of(item.number));
  }

  changesSince(revision: string): Changes | undefined {
    return changesSince(this.database, revision);
  }

  /** Set while a write is under way, during which reads see its unfinished work. It never rejects. */
  get writing(): Promise<unknown> | undefined {
    return this.#writing;
  }

  /** Runs `work` under a new layout, as one transaction. Only the first write may set the columns. */
  write<Result>(layout: Layout, work: (write: Write) => Promise<Result>): Promise<Result> {
    const { database } = this;
    const write: Write = { revision: this.#revisionNumber + 1, earliestClaim: Infinity };
    const written = transaction(database, async () => {
      this.#useLayout(layout);
      if (!this.isBuilt)
        database.exec(CREATE_LAYOUT + FIXED_SCHEMA + this.items.create + this.history.create);
      database.run('REPLACE INTO layout (rowid, layout) VALUES (1, ?)', JSON.stringify(layout));
      const result = await work(write);
      addRevision(database, write.revision, write.earliestClaim);
      return result;
    }).finally(() => {
      this.#writing = undefined;
      this.writes++;
      this.#load();
    });
    this.#writing = written.catch(() => {});
    return written;
  }

  /** What SQLite's own check says, which is "ok" if nothing is wrong. */
  checkIntegrity(): string {
    const result = String(this.database.value('PRAGMA integrity_check(1)'));
    const isGarbled = result === 'ok' && (this.items.isGarbled() || isListingGarbled(this.database));
    return isGarbled ? 'a stored value is garbled' : result;
  }

  /** Lists an import that is new or has grown, as not yet read. Returns its file number. */
  putImport(imported: Import): number {
    const file = this.numberOf(imported.id) ?? this.#imports.length;
    this.#list(imported, file);
    saveImport(this.database, file, imported);
    return file;
  }

  #list(imported: Import, file: number): void {
    this.#imports[file] = imported;
    this.#numbers.set(imported.id, file);
    this.#partialFiles[file] = isPartial(this.layout, imported);
  }

  #useLayout(layout: Layout): void {
    this.layout = layout;
    this.rulesFor = rulesOf(layout, (file) => this.importAt(file));
    this.items = new ItemsTable(this.database, layout.columns);
    this.history = new HistoryTable(this.database, layout.columns);
  }

  #load(): void {
    const { database } = this;
    const latest =
      database.value('PRAGMA user_version') === TABLES_VERSION ? latestRevision(database) : undefined;
    this.revision = latest?.id ?? '';
    this.#revisionNumber = latest?.number ?? 0;
    if (!latest) return;
    this.#useLayout(JSON.parse(String(database.value('SELECT layout FROM layout'))));
    this.#imports = [];
    this.#numbers.clear();
    for (const [file, imported] of readImports(database).entries()) this.#list(imported, file);
  }
}

/** A new recipe's formula also applies to the records of earlier recipes that lack its field. */
const addsFormula = ({ recipes }: Layout, wanted: Layout) =>
  Object.entries(wanted.recipes).some(
    ([id, { fields }]) =>
      !recipes[id] &&
      Object.entries(fields).some(
        ([name, { formula }]) => formula && Object.values(recipes).some((old) => !old.fields[name]),
      ),
  );

/** Whether the saved pages that have been read would be read the same again. */
function extractsAlike({ extraction: used }: Layout, { extraction: wanted }: Layout): boolean {
  const rules = new Map(wanted?.rules);
  return (
    !used ||
    (used.version === wanted?.version &&
      used.rules.every(([site, rule]) => same(rule, rules.get(site) ?? null)))
  );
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
