import pLimit from 'p-limit';
import { LarderError, messageOf } from '../core/errors.ts';
import { type ZipInput, zipOf } from '../core/formats/zip-writer.ts';
import {
  type Cell,
  EXPORT_FORMATS,
  type ExportFormat,
  type QueryResult,
  type Row,
  type Sheet,
} from '../core/sql/results.ts';
import { ITEM } from '../core/sql/tables.ts';
import { rowOf } from './cells.ts';
import { Copy, listItems, type Source, StaleCopyError } from './copy.ts';
import { type Engines, execute } from './engine.ts';
import { exportResult } from './export/export.ts';
import { sheetOf, workbookOf } from './export/xlsx.ts';
import { filesOfLake, LAKE_TABLES, type LakeFile, PARTITIONS, stageLake } from './lake.ts';
import { Result } from './result.ts';
import { statementOf } from './statement.ts';

/** After one of these, DuckDB refuses every query until its database is opened anew. */
const ENGINE_FAULT = /\b(?:FATAL|INTERNAL)\b/;

const SELECTED_ITEMS = `
  SELECT items.* FROM stored.selection
  JOIN stored.items AS numbered USING (${ITEM})
  JOIN items ON items.item_id = numbered.item_id
  ORDER BY selection.rowid`;

/** SQL and exports over a disposable DuckDB copy of one collection at a time. */
export class Analytics {
  readonly #engines: Engines;
  readonly #source: Source;
  readonly #queue = pLimit(1);
  #copy: Copy | null = null;

  constructor(engines: Engines, source: Source) {
    this.#engines = engines;
    this.#source = source;
  }

  async rows(collectionId: string, sql: string): Promise<Row[]> {
    const { columns, rows } = await this.query(collectionId, sql, Number.POSITIVE_INFINITY);
    return rows.map((cells) => rowOf(columns, cells));
  }

  query(collectionId: string, sql: string, maxRows: number): Promise<QueryResult> {
    return this.#withCopy(collectionId, (copy) =>
      this.#run(copy, sql, (result) => firstRows(result, maxRows)),
    );
  }

  exportQuery(collectionId: string, sql: string, format: ExportFormat): Promise<Blob> {
    return this.#withCopy(collectionId, (copy) => this.#export(copy, sql, format));
  }

  /** Hands `write` the files of a table's lake. Their contents can be had until it resolves. */
  exportLake<Output>(
    collectionId: string,
    table: string,
    write: (files: LakeFile[]) => Promise<Output>,
  ): Promise<Output> {
    const { duckdb } = this.#engines;
    return this.#withCopy(collectionId, async (copy) => {
      const staging = stageLake(table, copy.columns);
      await copy.loadTablesFor(staging);
      execute(duckdb, staging);
      try {
        const { rows } = await this.#run(copy, PARTITIONS, (result) => firstRows(result, Infinity));
        const files = filesOfLake(rows.map((cells) => cells.map(String)));
        return await write(
          files.map(({ sql, ...file }) => ({ ...file, content: () => this.#export(copy, sql, 'parquet') })),
        );
      } finally {
        execute(duckdb, 'DROP TABLE stored.lake');
      }
    });
  }

  async zipLake(collectionId: string): Promise<Blob> {
    const zipped: ZipInput[] = [];
    for (const table of LAKE_TABLES)
      await this.exportLake(collectionId, table, async (files) => {
        for (const { path, content } of files)
          zipped.push({ path: `${table}/${path}`, content: await content(), stored: true });
      });
    return zipOf(zipped);
  }

  exportWorkbook(collectionId: string, sheets: Sheet[]): Promise<Blob> {
    return this.#withCopy(collectionId, async (copy) => {
      const written = [];
      for (const sheet of sheets) {
        const content =
          'sql' in sheet
            ? await this.#run(copy, sheet.sql, sheetOf)
            : await sheetOf({ columns: sheet.columns, rowChunks: () => [sheet.rows] }, sheet.widths);
        written.push({ name: sheet.name, content });
      }
      return workbookOf(written);
    });
  }

  /** The rows of `items` with these row numbers in the store, in this order. */
  exportItems(collectionId: string, items: number[], format: ExportFormat): Promise<Blob> {
    const { duckdb } = this.#engines;
    return this.#withCopy(collectionId, async (copy) => {
      listItems(duckdb, 'selection', items);
      try {
        return await this.#export(copy, SELECTED_ITEMS, format);
      } finally {
        execute(duckdb, 'DROP TABLE stored.selection');
      }
    });
  }

  #export(copy: Copy, sql: string, format: ExportFormat): Promise<Blob> {
    if (!EXPORT_FORMATS.includes(format)) {
      throw new LarderError(`There is no export format "${format}". Use ${EXPORT_FORMATS.join(', ')}.`);
    }
    return this.#run(copy, sql, (result) => exportResult(result, format, this.#engines));
  }

  /** A new connection for each query, because a PIVOT leaves temporary types behind on its connection. */
  async #run<Output>(copy: Copy, sql: string, read: (result: Result) => Output | Promise<Output>) {
    const statement = statementOf(this.#engines.duckdb, sql);
    await copy.loadTablesFor(statement.from);
    const connection = this.#engines.duckdb.connect();
    try {
      return await read(new Result(connection, statement));
    } finally {
      connection.close();
    }
  }

  #withCopy<Output>(collectionId: string, use: (copy: Copy) => Promise<Output>): Promise<Output> {
    return this.#queue(async () => {
      for (;;) {
        try {
          return await use(await this.#currentCopy(collectionId));
        } catch (error) {
          if (ENGINE_FAULT.test(messageOf(error))) this.#copy = null;
          if (!(error instanceof StaleCopyError)) throw error;
        }
      }
    });
  }

  async #currentCopy(collectionId: string): Promise<Copy> {
    const { columns, ...version } = await this.#source.describeTables(collectionId);
    const lookups = (await this.#source.listLookups?.(collectionId)) ?? [];
    if (
      this.#copy?.collectionId !== collectionId ||
      JSON.stringify([this.#copy.columns, this.#copy.lookups]) !== JSON.stringify([columns, lookups])
    ) {
      // Making a copy wipes the last one, even if it then fails.
      this.#copy = null;
      this.#copy = new Copy(this.#engines.duckdb, this.#source, collectionId, columns, lookups);
    }
    this.#copy.moveTo(version);
    return this.#copy;
  }
}

function firstRows(result: Result, maxRows: number): QueryResult {
  const rows: Cell[][] = [];
  for (const chunk of result.rowChunks()) {
    rows.push(...chunk);
    if (rows.length > maxRows) break;
  }
  return { columns: result.columns, rows: rows.slice(0, maxRows), truncated: rows.length > maxRows };
}
