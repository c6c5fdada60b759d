import { expose, proxy } from 'comlink';
import * as parquet from 'parquet-wasm/esm';
import parquetUrl from 'parquet-wasm/esm/parquet_wasm_bg.wasm?url';
import { ParquetWriter } from '../src/analytics/export/parquet-writer.ts';

const api = {
  async start(arrowSchema: Uint8Array) {
    await parquet.default({ module_or_path: parquetUrl });
    return proxy(new ParquetWriter(parquet, arrowSchema));
  },
};

export type ParquetWorker = typeof api;

expose(api);
