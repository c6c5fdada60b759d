import duckdbUrl from '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url';
// The package ships its blocking build for browsers but leaves it out of `exports`.
import {
  BROWSER_RUNTIME,
  createDuckDB,
  VoidLogger,
} from '../../node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking';
import { LarderError, messageOf } from '../core/errors.ts';
import type { Engines } from './engine.ts';

export async function browserDuckDb(): Promise<Engines['duckdb']> {
  const bundle = { mainModule: duckdbUrl, mainWorker: '' };
  const duckdb = await createDuckDB({ eh: bundle, mvp: bundle }, new VoidLogger(), BROWSER_RUNTIME);
  // When its download fails, DuckDB leaves the rejection unhandled and never settles.
  await Promise.race([duckdb.instantiate(() => {}), unhandledRejection()]).catch(notLoaded('SQL engine'));
  return duckdb;
}

function unhandledRejection(): Promise<never> {
  return new Promise((_, reject) => {
    addEventListener('unhandledrejection', ({ reason }) => reject(reason), { once: true });
  });
}

export function notLoaded(part: string): (error: unknown) => never {
  return (error) => {
    throw new LarderError(
      `The ${part} could not be loaded (${messageOf(error)}). Go online and reload, so that Larder can save it for offline use.`,
    );
  };
}
