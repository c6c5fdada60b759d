import type { DuckDBBindings } from '@duckdb/duckdb-wasm/blocking';
import { messageOf } from '../core/errors.ts';
import type { Column } from '../core/recipe/columns.ts';
import {
  type StoredTable,
  type TableChunk,
  type TableSource,
  type TablesVersion,
  versionOf,
} from '../core/tables.ts';
import { arrowStreamOf, type InputColumn } from './arrow-input.ts';
import { execute, resetDatabase, withConnection } from './engine.ts';
import { createStoredTable, ITEM, ITEM_COLUMN, type StoredLayout, storedLayout } from './stored-tables.ts';
import { createViews } from './views.ts';

const MISSING_TABLE = /^Catalog Error: Table with name (\w+) does not exist/;

const CLOSE_SUPERSEDED_ROWS = `
  UPDATE stored.history SET valid_to = open.next
  FROM (
    SELECT rowid AS place, lead(observed_at) OVER (PARTITION BY ${ITEM} ORDER BY observed_at) AS next
    FROM stored.history WHERE valid_to IS NULL QUALIFY next IS NOT NULL
  ) AS open
  WHERE history.rowid = open.place`;

/** The store changed while a table was being read, so this copy can never be completed. */
export class StaleCopyError extends Error {}

/**
 * One collection in DuckDB. It starts as views over tables that do not exist yet. DuckDB then names each table
 * that a query misses, which no reading of the query's text could do exactly. A table that falls behind is
 * set aside under another name, so that it is missed again, and brought up to date only then.
 */
export class Copy {
  readonly #layout: StoredLayout;
  readonly #loaded = new Map<StoredTable, string>();
  #version: TablesVersion = { revision: '', edition: '' };

  constructor(
    private readonly duckdb: DuckDBBindings,
    private readonly source: TableSource,
    readonly collectionId: string,
    readonly columns: Column[],
  ) {
    this.#layout = storedLayout(columns);
    const tables = Object.entries(this.#layout);
    resetDatabase(duckdb);
    // A view can only be created over tables that exist.
    const statements = [
      'CREATE SCHEMA stored;',
      ...tables.map(([table, definitions]) => createStoredTable(table, definitions)),
      createViews(columns),
      ...tables.map(([table]) => `DROP TABLE stored.${table};`),
    ];
    execute(duckdb, statements.join('\n'));
  }

  moveTo(version: TablesVersion): void {
    for (const [table, asOf] of this.#loaded) {
      const [wasCurrent, isCurrent] = [this.#version, version].map((one) => asOf === versionOf(table, one));
      const [from, to] = isCurrent ? [`${table}_behind`, table] : [table, `${table}_behind`];
      if (wasCurrent !== isCurrent) execute(this.duckdb, `ALTER TABLE stored.${from} RENAME TO ${to}`);
    }
    this.#version = version;
  }

  /** Repeats `attempt` until every table that it reads is loaded. */
  async loadingTablesFor<Result>(attempt: () => Result): Promise<Result> {
    for (;;) {
      try {
        return attempt();
      } catch (error) {
        const table = MISSING_TABLE.exec(messageOf(error))?.[1] as StoredTable;
        if (
          !Object.hasOwn(this.#layout, table) ||
          this.#loaded.get(table) === versionOf(table, this.#version)
        )
          throw error;
        await this.#load(table);
      }
    }
  }

  async #load<Table extends StoredTable>(table: Table): Promise<void> {
    const { duckdb } = this;
    const columns: StoredLayout[Table] = this.#layout[table];
    const behind = `${table}_behind`;
    const version = versionOf(table, this.#version);
    const since = this.#loaded.get(table);
    // If this fails half way, the next attempt starts from nothing.
    this.#loaded.delete(table);
    let isWhole: boolean | undefined;
    for (let start: number | null = 0; start !== null; ) {
      const chunk: TableChunk<Table> = await this.source.readTable(this.collectionId, table, start, since);
      isWhole ??= chunk.replaces === 'all';
      if (chunk.version !== version || isWhole !== (chunk.replaces === 'all')) throw new StaleCopyError();
      if (isWhole && start === 0) execute(duckdb, createStoredTable(behind, columns));
      if (chunk.replaces !== 'all' && chunk.replaces.length > 0) {
        listItems(duckdb, 'replaced', chunk.replaces);
        execute(
          duckdb,
          `DELETE FROM stored.${behind} WHERE ${ITEM} IN (FROM stored.replaced); DROP TABLE stored.replaced`,
        );
      }
      appendRows(
        duckdb,
        behind,
        columns.map(({ type, read }) => ({ type, values: read(chunk.rows) })),
      );
      start = chunk.next;
    }
    execute(duckdb, `ALTER TABLE stored.${behind} RENAME TO ${table}`);
    if (table === 'history' && !isWhole) execute(duckdb, CLOSE_SUPERSEDED_ROWS);
    this.#loaded.set(table, version);
  }
}

/** Makes a table of item numbers, in this order. */
export function listItems(duckdb: DuckDBBindings, table: string, items: number[]): void {
  execute(duckdb, createStoredTable(table, [{ name: ITEM_COLUMN, type: 'INTEGER' }]));
  appendRows(duckdb, table, [{ type: 'INTEGER', values: items }]);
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
