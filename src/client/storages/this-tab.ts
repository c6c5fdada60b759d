import type { StorageCalls } from '../protocol.ts';
import { remoteCalls } from '../remote.ts';
import { changeCount, store } from '../store.ts';
import { openStorages } from './open-storages.ts';

export const storages = remoteCalls<StorageCalls>(store.callStorages);

let holding: Promise<string> | undefined;

/** The lock is held for as long as the page lives, so the store can tell when the page has closed. */
function holder(): Promise<string> {
  const name = `larder-holder-${crypto.randomUUID()}`;
  holding ??= new Promise((resolve) =>
    navigator.locks.request(name, () => {
      resolve(name);
      return new Promise(() => {});
    }),
  );
  return holding;
}

export const handles = openStorages({ calls: storages, holder });

changeCount.subscribe(() => handles.refresh().catch(console.warn));
