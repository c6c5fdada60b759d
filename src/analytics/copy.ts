import type { DuckDBBindings } from '@duckdb/duckdb-wasm/blocking';
import { messageOf } from '../core/errors.ts';
import type { Column } from '../core/recipe/columns.ts';
import type { StoredTable, TableChunk, TableSource } from '../core/tables.ts';
import { arrowStreamOf, type InputColumn } from './arrow-input.ts';
import { execute, resetDatabase, withConnection } from './engine.ts';
import { CREATE_DAILY, createStoredTable, type StoredLayout, storedLayout } from './stored-tables.ts';
import { createViews } from './views.ts';

const MISSING_TABLE = /^Catalog Error: Table with name (\w+) does not exist/;

/** The store changed while a table was being read, so this copy can never be completed. */
export class StaleCopyError extends Error {}

export interface CopyOrigin {
  source: TableSource;
  collectionId: string;
  revision: string;
  columns: Column[];
}

/**
 * One revision of one collection in DuckDB. It starts as views over tables that do not exist yet.
 * DuckDB then names each table that a query misses, which no reading of the query's text could do exactly.
 */
export class Copy {
  readonly #duckdb: DuckDBBindings;
  readonly #layout: StoredLayout;
  readonly #absent: Set<string>;

  constructor(
    duckdb: DuckDBBindings,
    readonly origin: CopyOrigin,
  ) {
    this.#duckdb = duckdb;
    this.#layout = storedLayout(origin.columns);
    this.#absent = new Set([...Object.keys(this.#layout), 'daily']);
    const tables = Object.entries(this.#layout).map(([table, columns]) => createStoredTable(table, columns));
    const drops = [...this.#absent].map((table) => `DROP TABLE stored.${table};`);
    resetDatabase(duckdb);
    // A view can only be created over tables that exist.
    const statements = [
      'CREATE SCHEMA stored;',
      ...tables,
      CREATE_DAILY,
      createViews(origin.columns),
      ...drops,
    ];
    execute(duckdb, statements.join('\n'));
  }

  /** Repeats `attempt` until every table that it reads is loaded. */
  async loadingTablesFor<Result>(attempt: () => Result): Promise<Result> {
    for (;;) {
      try {
        return attempt();
      } catch (error) {
        const table = MISSING_TABLE.exec(messageOf(error))?.[1] ?? '';
        if (!this.#absent.has(table)) throw error;
        await this.#load(table as StoredTable | 'daily');
      }
    }
  }

  async #load(table: StoredTable | 'daily'): Promise<void> {
    try {
      if (table === 'daily') await this.loadingTablesFor(() => execute(this.#duckdb, CREATE_DAILY));
      else await this.#read(table);
      this.#absent.delete(table);
    } catch (error) {
      execute(this.#duckdb, `DROP TABLE IF EXISTS stored.${table}`);
      throw error;
    }
  }

  async #read<Table extends StoredTable>(table: Table): Promise<void> {
    const { source, collectionId, revision } = this.origin;
    const columns: StoredLayout[Table] = this.#layout[table];
    execute(this.#duckdb, createStoredTable(table, columns));
    for (let start: number | null = 0; start !== null; ) {
      const chunk: TableChunk<Table> = await source.readTable(collectionId, table, start);
      if (chunk.revision !== revision) throw new StaleCopyError();
      const input = columns.map(({ type, read }) => ({ type, values: read(chunk.rows) }));
      appendRows(this.#duckdb, table, input);
      start = chunk.next;
    }
  }
}

export function appendRows(duckdb: DuckDBBindings, table: string, columns: InputColumn[]): void {
  if (!columns[0]?.values.length) return;
  withConnection(duckdb, (connection) =>
    connection.insertArrowFromIPCStream(arrowStreamOf(columns), {
      schema: 'stored',
      name: table,
      create: false,
    }),
  );
}
