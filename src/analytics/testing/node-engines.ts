import { createRequire } from 'node:module';
import { createDuckDB, NODE_RUNTIME, VoidLogger } from '@duckdb/duckdb-wasm/blocking';
import type { Engines } from '../engine.ts';
import { ParquetWriter } from '../export/parquet-writer.ts';

export async function nodeEngines(): Promise<Engines> {
  const mainModule = createRequire(import.meta.url).resolve('@duckdb/duckdb-wasm/dist/duckdb-eh.wasm');
  const bundle = { mainModule, mainWorker: '' };
  const duckdb = await createDuckDB({ eh: bundle, mvp: bundle }, new VoidLogger(), NODE_RUNTIME);
  await duckdb.instantiate(() => {});
  return { duckdb, startParquet: async (schema) => new ParquetWriter(await import('parquet-wasm'), schema) };
}
