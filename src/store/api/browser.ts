/** The store of a browser's worker. */
import { SEGMENTS } from '../log/larder-folder.ts';
import { type BrowserStorage, memoryStorage, openBrowserStorage } from '../platform/browser.ts';
import { tabHolders } from '../platform/holders.ts';
import type { FetchingStore } from './fetching.ts';
import type { PairingStore } from './pairing.ts';
import type { StoreOptions } from './parts.ts';
import { type Calls, openStore } from './store.ts';

export type { BlockReaders } from '../derive/read-in-parallel.ts';
export type { Packer } from '../log/packer.ts';

/** Lets fetching load its code, and the store's for it, only when there is something to do. */
export interface FetchingAccess extends Pick<FetchingStore, 'settings' | 'announceChange'> {
  open(): Promise<FetchingStore>;
  openPairing(): Promise<PairingStore>;
  /** Sets the one function that hears of each change to the store. */
  onChange(listener: () => void): void;
  /** Whether there are fetched pages to store, or runs that may have to go on. */
  mayHaveWork(): Promise<boolean>;
}

export async function openBrowserStore<More extends Calls>(
  options: Pick<StoreOptions, 'packer' | 'blockReaders' | 'searcher' | 'onEvent'>,
  moreCalls: (fetching: FetchingAccess) => More,
) {
  async function openOn({ durable, ...storage }: BrowserStorage) {
    let hasLeftovers: boolean | undefined;
    let changeListener: (() => void) | undefined;
    const onEvent: StoreOptions['onEvent'] = (event) => {
      options.onEvent?.(event);
      if (event.type === 'changed') changeListener?.();
    };
    const store = await openStore({ ...storage, ...options, onEvent, holders: tabHolders }, (parts) =>
      moreCalls({
        settings: parts.settings,
        announceChange: parts.announceChange,
        open: async () => (await import('./fetching.ts')).fetchingStore(parts),
        openPairing: async () => (await import('./pairing.ts')).pairingStore(parts),
        onChange(listener) {
          changeListener = listener;
        },
        async mayHaveWork() {
          hasLeftovers ??= (await storage.files.list(SEGMENTS)).length > 0;
          return hasLeftovers || Object.keys((await storage.settings.get('runs')) ?? {}).length > 0;
        },
      }),
    );
    return { store, durable };
  }
  return openOn(await openBrowserStorage()).catch((error) => {
    // WebKitGTK has OPFS without synchronous access handles, which shows only at the first write.
    if (error instanceof DOMException && error.name === 'NotSupportedError') return openOn(memoryStorage());
    throw error;
  });
}
