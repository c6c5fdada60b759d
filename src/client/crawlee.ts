/** Crawlee's names on `window.larder`. The code behind them loads on first use. */
import type { RequestManager } from '../core/storages/request.ts';
import type { StorageChoice } from '../core/storages/storage.ts';
import type { EnqueueOptions } from '../core/web/links.ts';
import type { Dataset as DatasetHandle } from './storages/dataset.ts';
import type { KeyValueStore as StoreHandle } from './storages/key-value-store.ts';

const tab = () => import('./storages/this-tab.ts');

type Of<Handle, Name extends keyof Handle> = Handle[Name] extends (...args: infer Args) => unknown
  ? Args
  : never;

const Dataset = {
  open: async (choice?: StorageChoice) => (await tab()).handles.dataset(choice),
  pushData: async (...args: Of<DatasetHandle, 'pushData'>) => (await Dataset.open()).pushData(...args),
  getData: async (...args: Of<DatasetHandle, 'getData'>) => (await Dataset.open()).getData(...args),
  exportToJSON: async (...args: Of<DatasetHandle, 'exportToJSON'>) =>
    (await Dataset.open()).exportToJSON(...args),
  exportToCSV: async (...args: Of<DatasetHandle, 'exportToCSV'>) =>
    (await Dataset.open()).exportToCSV(...args),
};

const KeyValueStore = {
  open: async (choice?: StorageChoice) => (await tab()).handles.store(choice),
  getValue: async (...args: Of<StoreHandle, 'getValue'>) => (await KeyValueStore.open()).getValue(...args),
  setValue: async (...args: Of<StoreHandle, 'setValue'>) => (await KeyValueStore.open()).setValue(...args),
  recordExists: async (key: string) => (await KeyValueStore.open()).recordExists(key),
  getAutoSavedValue: async (key: string, start?: object) =>
    (await KeyValueStore.open()).getAutoSavedValue(key, start),
  getInput: async () => (await KeyValueStore.open()).getValue('INPUT'),
};

const RequestQueue = { open: async (choice?: StorageChoice) => (await tab()).handles.queue(choice) };

export const crawlee = {
  Dataset,
  KeyValueStore,
  RequestQueue,

  purgeOnStart: true,

  /** Purges the default and aliased storages. Nothing else purges them. */
  async startRun(
    this: { purgeOnStart: boolean } | undefined,
    options?: { purgeOnStart?: boolean },
  ): Promise<void> {
    if (options?.purgeOnStart ?? this?.purgeOnStart ?? true) await (await tab()).handles.startRun();
  },

  enqueueLinks: async (options: EnqueueOptions & { requestQueue?: Pick<RequestManager, 'addRequests'> }) =>
    (await import('../core/web/links.ts')).enqueueLinks(
      options.requestQueue ?? (await RequestQueue.open()),
      options,
    ),

  storages: async () => (await tab()).handles.refresh(),

  importStorages: async (files: Iterable<File>) => (await tab()).storages.importCrawlee([...files]),

  exportStorages: async (ids?: string[]) => (await tab()).storages.exportCrawlee(ids),
};
