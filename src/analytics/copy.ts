import type { DuckDBBindings } from '@duckdb/duckdb-wasm/blocking';
import type { StoredLookup } from '../core/lookups/schema.ts';
import type { LookupSource } from '../core/lookups/sql.ts';
import type { Column } from '../core/recipe/columns.ts';
import type { DeclaredTable, SqlColumn } from '../core/sql/declaration.ts';
import { quoted } from '../core/sql/quoted.ts';
import { MATCH_TABLES, ownTables, type SqlTable, sqlSchema } from '../core/sql/schema.ts';
import type { Cursor, Outdated, TableChunk, TableSource, TablesVersion } from '../core/sql/table-source.ts';
import { type CopiedTable, copiedColumns, copiedTables, ITEM, ITEM_COLUMN } from '../core/sql/tables.ts';
import { arrowStreamOf, type InputColumn } from './arrow-input.ts';
import { execute, resetDatabase, withConnection } from './engine.ts';
import { MACROS, mayName, neededTables } from './needed-tables.ts';

export type Source = TableSource & Partial<LookupSource>;

/** The store changed while a table was being read, so the query has to start again. */
export class StaleCopyError extends Error {}

/**
 * One collection in DuckDB. Its public tables are views over copies of the store's rows. A copy is brought up to date
 * when a query needs it, and until then has another name, so that no query can read it by mistake.
 */
export class Copy {
  readonly #tables: Record<CopiedTable, DeclaredTable>;
  readonly #schema: SqlTable[];
  readonly #loaded = new Map<CopiedTable, TablesVersion>();
  /** The user's own tables that no query has needed yet. */
  readonly #unloaded: Set<ReturnType<typeof ownTables>[number]>;
  #version: TablesVersion = { revision: '', statusKey: '', cacheKey: '' };

  constructor(
    private readonly duckdb: DuckDBBindings,
    private readonly source: Source,
    readonly collectionId: string,
    readonly columns: Column[],
    readonly lookups: StoredLookup[] = [],
  ) {
    this.#tables = copiedTables(columns);
    this.#schema = sqlSchema(columns);
    this.#unloaded = new Set(ownTables(lookups, this.#schema));
    const tables = Object.entries(this.#tables);
    resetDatabase(duckdb);
    // A view can only be created over tables that exist.
    const statements = [
      'CREATE SCHEMA stored; CREATE SCHEMA larder;',
      ...tables.map(([name, table]) => createTable(name, copiedColumns(table))),
      MACROS,
      ...this.#schema.map(({ name, select }) => `CREATE VIEW ${name} AS ${select};`),
      ...MATCH_TABLES.map((name) => `CREATE VIEW larder.${name} AS FROM stored.${name};`),
      ...tables.map(([name]) => `DROP TABLE stored.${name};`),
    ];
    execute(duckdb, statements.join('\n'));
  }

  moveTo(version: TablesVersion): void {
    for (const [table, asOf] of this.#loaded) {
      const [wasCurrent, isCurrent] = [this.#version, version].map((one) => this.#agree(table, asOf, one));
      const [from, to] = isCurrent ? [`${table}_behind`, table] : [table, `${table}_behind`];
      if (wasCurrent !== isCurrent) execute(this.duckdb, `ALTER TABLE stored.${from} RENAME TO ${to}`);
    }
    this.#version = version;
  }

  async loadTablesFor(sql: string): Promise<void> {
    const loads = [...neededTables(sql, this.#schema)].map((table) => {
      const asOf = this.#loaded.get(table);
      return asOf && this.#agree(table, asOf, this.#version) ? undefined : this.#load(table, asOf?.revision);
    });
    // No load may still be running when the caller tries again.
    await Promise.allSettled(loads);
    await Promise.all(loads);
    for (const own of this.#unloaded) {
      if (!mayName(sql, own.name)) continue;
      const values = await this.source.readLookup?.(this.collectionId, own.lookup);
      if (!values) throw new StaleCopyError();
      const copy = `own_${this.lookups.indexOf(own.lookup)}`;
      execute(this.duckdb, createTable(copy, own.columns));
      appendRows(
        this.duckdb,
        copy,
        own.columns.map(({ type }, index) => ({ type, values: values[index] ?? [] })),
      );
      execute(this.duckdb, `CREATE OR REPLACE VIEW ${quoted(own.name)} AS FROM stored.${copy}`);
      this.#unloaded.delete(own);
    }
  }

  #agree(table: CopiedTable, a: TablesVersion, b: TablesVersion): boolean {
    const { followsMatches, isJudged } = this.#tables[table];
    const key = followsMatches ? 'cacheKey' : isJudged ? 'statusKey' : 'revision';
    return a[key] === b[key];
  }

  async #load(table: CopiedTable, since: string | undefined): Promise<void> {
    const columns = copiedColumns(this.#tables[table]);
    const behind = `${table}_behind`;
    // If this fails half way, the next attempt starts from nothing.
    this.#loaded.delete(table);
    const read = (cursor?: Cursor) => this.source.readTable(this.collectionId, table, { cursor, since });
    for (let next: ReturnType<typeof read> | null = read(); next; ) {
      const chunk: TableChunk = await next;
      if (!this.#agree(table, chunk.version, this.#version)) throw new StaleCopyError();
      // The store reads the next chunk while this one is inserted. If the insert fails, the read's result is ignored.
      next = chunk.next && read(chunk.next);
      next?.catch(() => {});
      if (chunk.outdated) this.#discard(behind, columns, chunk.outdated);
      appendRows(
        this.duckdb,
        behind,
        columns.map(({ type }, index) => ({ type, values: chunk.columns[index] ?? [] })),
      );
    }
    execute(this.duckdb, `ALTER TABLE stored.${behind} RENAME TO ${table}`);
    this.#loaded.set(table, this.#version);
  }

  #discard(table: string, columns: SqlColumn[], outdated: Outdated): void {
    const { duckdb } = this;
    if (outdated === 'all') execute(duckdb, createTable(table, columns));
    else if ('items' in outdated) {
      listItems(duckdb, 'outdated', outdated.items);
      execute(
        duckdb,
        `DELETE FROM stored.${table} WHERE ${ITEM} IN (FROM stored.outdated); DROP TABLE stored.outdated`,
      );
    } else if ('firstChanges' in outdated) {
      const [items, times] = [
        outdated.firstChanges.map(({ item }) => item),
        outdated.firstChanges.map(({ time }) => time),
      ];
      execute(duckdb, 'CREATE OR REPLACE TABLE stored.outdated (item INTEGER, since TIMESTAMP)');
      appendRows(duckdb, 'outdated', [
        { type: 'INTEGER', values: items },
        { type: 'TIMESTAMP', values: times },
      ]);
      execute(
        duckdb,
        `DELETE FROM stored.${table} AS old USING stored.outdated
         WHERE old.${ITEM} = outdated.item AND old.observed_at >= outdated.since; DROP TABLE stored.outdated`,
      );
    } else if (Number.isFinite(outdated.from))
      execute(duckdb, `DELETE FROM stored.${table} WHERE ${outdated.column} >= epoch_ms(${outdated.from})`);
  }
}

/** Makes a table of item numbers, in this order. */
export function listItems(duckdb: DuckDBBindings, table: string, items: number[]): void {
  execute(duckdb, createTable(table, [{ name: ITEM_COLUMN, type: 'INTEGER' }]));
  appendRows(duckdb, table, [{ type: 'INTEGER', values: items }]);
}

function createTable(table: string, columns: SqlColumn[]): string {
  const definitions = columns.map(({ name, type }) => `${quoted(name)} ${type}`);
  return `CREATE OR REPLACE TABLE stored.${table} (${definitions.join(', ')});`;
}

function appendRows(duckdb: DuckDBBindings, table: string, columns: InputColumn[]): void {
  if (!columns[0]?.values.length) return;
  withConnection(duckdb, (connection) =>
    connection.insertArrowFromIPCStream(arrowStreamOf(columns), {
      schema: 'stored',
      name: table,
      create: false,
    }),
  );
}
