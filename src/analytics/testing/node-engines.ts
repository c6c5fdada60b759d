import { createRequire } from 'node:module';
import { loadEngines } from '../node-engines.ts';

const { resolve } = createRequire(import.meta.url);

export const nodeEngines = () =>
  loadEngines(
    resolve('@duckdb/duckdb-wasm/dist/duckdb-eh.wasm'),
    resolve('parquet-wasm/esm/parquet_wasm_bg.wasm'),
  );
