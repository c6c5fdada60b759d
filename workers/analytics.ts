import { expose, proxy, transfer } from 'comlink';
import { Analytics } from '../src/analytics/analytics.ts';
import { browserDuckDb, notLoaded } from '../src/analytics/browser-duckdb.ts';
import type { Engines } from '../src/analytics/engine.ts';
import type { TableSource } from '../src/core/sql/table-source.ts';
import { onFirstUse } from './on-first-use.ts';
import type { ParquetWorker } from './parquet.ts';

const withParquet = onFirstUse<ParquetWorker>(
  () => new Worker(new URL('./parquet.ts', import.meta.url), { type: 'module' }),
);

const startParquet: Engines['startParquet'] = async (arrowSchema) => {
  const writer = await withParquet((worker) => worker.start(arrowSchema)).catch(notLoaded('Parquet writer'));
  return { add: (stream) => writer.add(transfer(stream, [stream.buffer])), finish: () => writer.finish() };
};

const api = {
  open: async (source: TableSource) =>
    proxy(new Analytics({ duckdb: await browserDuckDb(), startParquet }, source)),
};

export type AnalyticsWorker = typeof api;

expose(api);
