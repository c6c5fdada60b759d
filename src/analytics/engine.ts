import type { DuckDBBindings, DuckDBConnection } from '@duckdb/duckdb-wasm/blocking';
import type { ParquetWriter } from './export/parquet-writer.ts';

/** The WebAssembly that analysis runs on. A worker and Node each load it in their own way. */
export interface Engines {
  duckdb: DuckDBBindings;
  /** Called for each Parquet export, so that a query never waits for the writer. */
  startParquet(arrowSchema: Uint8Array): Promise<Pick<ParquetWriter, 'add' | 'finish'>>;
}

/**
 * DuckDB's clock has a time zone, and all arithmetic on such a time needs the ICU extension, which this
 * build lacks. These macros shadow the built-in functions with plain UTC ones.
 */
const UTC_CLOCK = `
  CREATE MACRO now() AS make_timestamp(epoch_us(system.main.now()));
  CREATE MACRO get_current_timestamp() AS now();
  CREATE MACRO transaction_timestamp() AS now();
  CREATE MACRO current_localtimestamp() AS now();
  CREATE MACRO get_current_time() AS now()::TIME;
  CREATE MACRO current_localtime() AS now()::TIME;
  CREATE MACRO "current_date"() AS now()::DATE;
  CREATE MACRO today() AS now()::DATE;
  CREATE MACRO to_timestamp(seconds) AS make_timestamp(epoch_us(system.main.to_timestamp(seconds)));`;

/** `enable_logging` is shadowed because it changes a setting from inside a query, despite the lock. */
const LOCK_DOWN = `
  CREATE MACRO enable_logging() AS TABLE SELECT error('Logging cannot be turned on here.');
  SET autoinstall_known_extensions = false;
  SET autoload_known_extensions = false;
  SET enable_external_access = false;
  SET lock_configuration = true;`;

/** Replaces whatever DuckDB holds with an empty database in memory, cut off from files and the network. */
export function resetDatabase(duckdb: DuckDBBindings): void {
  duckdb.open({});
  execute(duckdb, LOCK_DOWN + UTC_CLOCK);
}

export function execute(duckdb: DuckDBBindings, sql: string): void {
  withConnection(duckdb, (connection) => connection.query(sql));
}

export function withConnection<Result>(
  duckdb: DuckDBBindings,
  use: (connection: DuckDBConnection) => Result,
): Result {
  const connection = duckdb.connect();
  try {
    return use(connection);
  } finally {
    connection.close();
  }
}
