import { observable } from './observable.ts';
import { jobs, runningQueries } from './store.ts';

const IDLE_MS = 2000;

export const offline = observable<'preparing' | 'ready' | 'unavailable'>('preparing');

/** Set while a new version of the app is waiting. Calling it switches every tab over. */
export const update = observable<(() => void) | null>(null);

export async function prepareForOffline(): Promise<void> {
  if (!('serviceWorker' in navigator) || import.meta.env.DEV) return offline.set('unavailable');
  const wasControlled = navigator.serviceWorker.controller !== null;
  if (wasControlled) offline.set('ready');
  navigator.serviceWorker.addEventListener('controllerchange', () => {
    // This page's files left the cache with the old version.
    if (wasControlled || update.get()) location.reload();
  });
  await (wasControlled ? new Promise((resolve) => setTimeout(resolve, IDLE_MS)) : untilIdle());
  await register().catch(() => wasControlled || offline.set('unavailable'));
}

async function register(): Promise<void> {
  const { Workbox } = await import('workbox-window');
  const workbox = new Workbox('./sw.js');
  workbox.addEventListener('waiting', () => update.set(() => workbox.messageSkipWaiting()));
  workbox.addEventListener('redundant', () => offline.get() === 'ready' || offline.set('unavailable'));
  // A worker becomes active only once every file of the app is in its cache.
  workbox.controlling.then(() => offline.set('ready'));
  await workbox.register();
}

/** Saving the offline copy keeps every core busy for seconds, which would slow a new user's first import. */
function untilIdle(): Promise<void> {
  return new Promise((resolve) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function restart() {
      clearTimeout(timer);
      if (jobs.get().every(({ failure }) => failure) && runningQueries.get() === 0)
        timer = setTimeout(resolve, IDLE_MS);
    }
    for (const work of [jobs, runningQueries]) work.subscribe(restart);
    restart();
  });
}
