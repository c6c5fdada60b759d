import { DuckDBInstance } from '@duckdb/node-api';

/** Rows as native DuckDB gives them, with every value as JSON. */
export async function nativeRows(sql) {
  const instance = await DuckDBInstance.create(':memory:');
  try {
    return (await (await instance.connect()).runAndReadAll(sql)).getRowObjectsJson();
  } finally {
    instance.closeSync();
  }
}
