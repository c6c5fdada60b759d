import type { StorageChoice, StorageInfo, StorageKind } from '../../core/storages/storage.ts';
import { Dataset } from './dataset.ts';
import { KeyValueStore } from './key-value-store.ts';
import type { Handle, Link } from './link.ts';
import { RequestQueue } from './request-queue.ts';

/** One tab's handles. A storage has one, however often it is opened, so its auto-saved values and counts agree. */
export function openStorages(link: Link) {
  const handles = new Map<string, Handle>();
  const opener =
    <One extends Handle>(kind: StorageKind, create: (info: StorageInfo) => One) =>
    async (choice?: StorageChoice): Promise<One> => {
      const info = await link.calls.open(kind, choice);
      const handle = (handles.get(info.id) as One | undefined) ?? create(info);
      handles.set(info.id, handle);
      handle.refresh(info);
      return handle;
    };
  const store = opener('store', (info) => new KeyValueStore(link, info));

  async function refresh(): Promise<StorageInfo[]> {
    const all = await link.calls.list();
    for (const info of all) handles.get(info.id)?.refresh(info);
    return all;
  }

  return {
    dataset: opener('dataset', (info) => new Dataset(link, info, store)),
    store,
    queue: opener('queue', (info) => new RequestQueue(link, info)),
    refresh,
    async startRun(): Promise<void> {
      for (const { id, scope } of await refresh()) {
        const handle = handles.get(id);
        if (scope === 'run' && handle instanceof KeyValueStore) handle.clearCache();
      }
      await link.calls.startRun();
      await refresh();
    },
  };
}
