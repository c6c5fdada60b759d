import { expose, proxy } from 'comlink';
import { Analytics } from '../src/analytics/analytics.ts';
import { browserEngines } from '../src/analytics/browser-engines.ts';
import type { TableSource } from '../src/core/tables.ts';

const api = {
  open: async (source: TableSource) => proxy(new Analytics(await browserEngines(), source)),
};

export type AnalyticsWorker = typeof api;

expose(api);
