import { readFile } from 'node:fs/promises';
import { createDuckDB, NODE_RUNTIME, VoidLogger } from '@duckdb/duckdb-wasm/blocking';
import type { Engines } from './engine.ts';
import { ParquetWriter } from './export/parquet-writer.ts';

/** The browser's engines in Node, from the paths of their WebAssembly. */
export async function loadEngines(duckdbWasm: string, parquetWasm: string): Promise<Engines> {
  const bundle = { mainModule: duckdbWasm, mainWorker: '' };
  const duckdb = await createDuckDB({ eh: bundle, mvp: bundle }, new VoidLogger(), NODE_RUNTIME);
  await duckdb.instantiate(() => {});
  let loading: Promise<typeof import('parquet-wasm/esm')> | undefined;
  async function loadParquet() {
    const parquet = await import('parquet-wasm/esm');
    await parquet.default({ module_or_path: await readFile(parquetWasm) });
    return parquet;
  }
  return {
    duckdb,
    async startParquet(schema) {
      loading ??= loadParquet();
      return new ParquetWriter(await loading, schema);
    },
  };
}
