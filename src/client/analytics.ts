import { proxy, type Remote, wrap } from 'comlink';
import type { LookupSource } from '../core/lookups/sql.ts';
import type { TableSource } from '../core/sql/table-source.ts';
import type { Analytics, AnalyticsWorker } from './protocol.ts';
import { Relay } from './relay.ts';
import { runningQueries, store } from './store.ts';

const relay = new Relay<Promise<{ engine: Remote<Analytics> }>>();
let worker: Worker | undefined;

/** Runs `use` on this tab's DuckDB, which starts on first need. Aborting replaces it: it holds only a copy. */
export function analyse<Result>(
  use: (engine: Remote<Analytics>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  if (!worker) restart();
  const result = relay.call((started) => started.then(({ engine }) => use(engine)), signal);
  signal?.addEventListener('abort', restart);
  runningQueries.set(runningQueries.get() + 1);
  return result.finally(() => {
    signal?.removeEventListener('abort', restart);
    runningQueries.set(runningQueries.get() - 1);
  });
}

/** Loads DuckDB ahead of the first query. If that fails, the query tries again. */
export const prepareAnalytics = () => analyse(async () => {}).catch(() => {});

function restart(): void {
  worker?.terminate();
  const started = new Worker(new URL('../../workers/analytics.ts', import.meta.url), { type: 'module' });
  worker = started;
  const { describeTables, readTable, listLookups, readLookup } = store;
  const source: TableSource & LookupSource = { describeTables, readTable, listLookups, readLookup };
  relay.attach(
    new Promise<{ engine: Remote<Analytics> }>((resolve, reject) => {
      started.onerror = () =>
        reject(new Error('The SQL engine did not load. Go online once, and try again.'));
      wrap<AnalyticsWorker>(started)
        .open(proxy(source))
        .then((engine) => resolve({ engine }), reject);
    }).catch((error) => {
      worker = undefined;
      throw error;
    }),
  );
}
