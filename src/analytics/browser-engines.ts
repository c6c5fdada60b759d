import duckdbUrl from '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url';
import * as parquet from 'parquet-wasm/esm';
import parquetUrl from 'parquet-wasm/esm/parquet_wasm_bg.wasm?url';
// The package ships its blocking build for browsers but leaves it out of `exports`.
import {
  BROWSER_RUNTIME,
  createDuckDB,
  VoidLogger,
} from '../../node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking';
import { LarderError, messageOf } from '../core/errors.ts';
import type { Engines } from './engine.ts';

export async function browserEngines(): Promise<Engines> {
  const bundle = { mainModule: duckdbUrl, mainWorker: '' };
  const duckdb = await createDuckDB({ eh: bundle, mvp: bundle }, new VoidLogger(), BROWSER_RUNTIME);
  // When its download fails, DuckDB leaves the rejection unhandled and never settles.
  await Promise.race([duckdb.instantiate(() => {}), unhandledRejection()]).catch(notLoaded('SQL engine'));
  return { duckdb, loadParquet };
}

async function loadParquet() {
  await parquet.default({ module_or_path: parquetUrl }).catch(notLoaded('Parquet writer'));
  return parquet;
}

function unhandledRejection(): Promise<never> {
  return new Promise((_, reject) => {
    addEventListener('unhandledrejection', ({ reason }) => reject(reason), { once: true });
  });
}

function notLoaded(part: string): (error: unknown) => never {
  return (error) => {
    throw new LarderError(
      `The ${part} could not be loaded (${messageOf(error)}). Go online and reload, so that Larder can save it for offline use.`,
    );
  };
}
