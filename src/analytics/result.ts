import type { DuckDBConnection } from '@duckdb/duckdb-wasm/blocking';
import { RecordBatchReader } from 'apache-arrow';
import { quoted } from '../core/sql/quoted.ts';
import type { Cell, ResultColumn } from '../core/sql/results.ts';
import { cellReader } from './cells.ts';
import { kindOf, portableType } from './column-types.ts';
import { sqlError } from './sql-errors.ts';
import type { Statement } from './statement.ts';

interface TypedColumn {
  name: string;
  type: string;
}

const PLAN_COLUMNS = ['explain_key', 'explain_value'].map((name) => ({ name, type: 'VARCHAR' }));

/** A running query. DuckDB computes rows as they are asked for, and they can be read once. */
export class Result {
  readonly columns: ResultColumn[];
  /** The start of an Arrow stream, which any of {@link arrowChunks} may follow. */
  readonly arrowSchema: Uint8Array;
  readonly #connection: DuckDBConnection;
  readonly #types: TypedColumn[];

  constructor(connection: DuckDBConnection, { from, explain }: Statement) {
    this.#connection = connection;
    this.#types = explain ? PLAN_COLUMNS : describe(connection, from);
    this.columns = this.#types.map(({ name, type }) => ({ name, kind: kindOf(type) }));
    const sql = explain ? `${explain} ${from}` : `${from} SELECT ${this.#types.map(portable).join(', ')}`;
    this.arrowSchema = start(connection, sql);
  }

  *arrowChunks(): Generator<Uint8Array> {
    for (let chunk = nextChunk(this.#connection); chunk.length > 0; chunk = nextChunk(this.#connection)) {
      yield chunk;
    }
  }

  *rowChunks(): Generator<Cell[][]> {
    const hugeints = this.#types.map(({ type }) => type.includes('HUGEINT'));
    for (const chunk of RecordBatchReader.from(this.#arrowStream())) {
      const readers = chunk.data.children.map((data, index) => cellReader(data, hugeints[index] ?? false));
      yield Array.from({ length: chunk.numRows }, (_, row) => readers.map((read) => read(row)));
    }
  }

  *#arrowStream(): Generator<Uint8Array> {
    yield this.arrowSchema;
    yield* this.arrowChunks();
  }
}

/** A subquery's columns have distinct names: DuckDB calls a second `a` `a_1`. */
function describe(connection: DuckDBConnection, from: string): TypedColumn[] {
  const description = reportingErrors(() => connection.query(`DESCRIBE ${from}`));
  return description.toArray().map((row) => ({ name: row.column_name, type: row.column_type }));
}

function portable({ name, type }: TypedColumn, index: number): string {
  const target = portableType(type);
  return `#${index + 1}${target === type ? '' : `::${target}`} AS ${quoted(name)}`;
}

function start(connection: DuckDBConnection, sql: string): Uint8Array {
  return reportingErrors(() =>
    connection.useUnsafe((duckdb, id) => {
      let schema = duckdb.startPendingQuery(id, sql, true);
      while (!schema) schema = duckdb.pollPendingQuery(id);
      return schema;
    }),
  );
}

/** Empty after the last chunk. */
function nextChunk(connection: DuckDBConnection): Uint8Array {
  return reportingErrors(() =>
    connection.useUnsafe((duckdb, id) => {
      let chunk = null;
      while (!chunk) chunk = duckdb.fetchQueryResults(id);
      return chunk;
    }),
  );
}

function reportingErrors<Value>(call: () => Value): Value {
  try {
    return call();
  } catch (error) {
    throw sqlError(error);
  }
}
