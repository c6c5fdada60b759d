import { wrap } from 'comlink';
import { TABS_CHANNEL, type TabMessage } from '../core/tab-protocol.ts';
import type { JobStatus } from '../core/views.ts';
import { observable } from './observable.ts';
import type { Store } from './protocol.ts';
import { Relay } from './relay.ts';
import { remoteCalls } from './remote.ts';

type AnyCalls = Record<keyof Store, (...args: unknown[]) => Promise<unknown>>;

export type Connection =
  { state: 'opening' } | { state: 'open'; durable: boolean } | { state: 'failed'; message: string };

export const connection = observable<Connection>({ state: 'opening' });
export const jobs = observable<JobStatus[]>([]);
export const runningQueries = observable(0);
/** Rises whenever stored data changes, in this tab or another. */
export const changeCount = observable(0);

const relay = new Relay<AnyCalls>();

/** The store, in whichever tab owns it. Calls wait until there is an owner. */
export const store = remoteCalls<Store>((name, args) =>
  relay.call((remote) => remote[name](...args)),
) as Store;

/** Joins the tabs of this origin. Resolves once the store can be used. */
export function connect(): Promise<void> {
  if (!isSecureContext) {
    const message =
      'Browsers give storage only to pages on HTTPS or localhost. Open Larder at such an address.';
    connection.set({ state: 'failed', message });
    return Promise.reject(new Error(message));
  }
  const tab = crypto.randomUUID();
  const tabs = new BroadcastChannel(TABS_CHANNEL);
  const greet = () => tabs.postMessage({ type: 'hello', tab } satisfies TabMessage);

  tabs.onmessage = ({ data }: MessageEvent<TabMessage>) => {
    if (data.type === 'owner-changed') greet();
    else if (data.type === 'jobs') jobs.set(data.jobs);
    else if (data.type === 'changed') changeCount.set(changeCount.get() + 1);
    else if (data.type === 'alerts')
      import('./notifications.ts').then(({ notify }) => notify(data)).catch(console.warn);
    else if (data.type === 'failed') connection.set({ state: 'failed', message: data.message });
    else if (data.type === 'welcome' && data.tab === tab) {
      // The last owner may have gone before it could announce its last change.
      if (connection.get().state === 'open') changeCount.set(changeCount.get() + 1);
      relay.attach(wrap(new BroadcastChannel(data.channel)) as unknown as AnyCalls);
      connection.set({ state: 'open', durable: data.durable });
      store.listJobs().then(jobs.set);
    }
  };
  startWorker();
  greet();

  return new Promise((resolve, reject) => {
    connection.subscribe(() => {
      const current = connection.get();
      if (current.state === 'failed') reject(new Error(current.message));
      else resolve();
    });
  });
}

function startWorker(): void {
  const worker = new Worker(new URL('../../workers/store.ts', import.meta.url), { type: 'module' });
  const watching = new AbortController();
  const retire = () => {
    watching.abort();
    worker.terminate();
  };
  worker.onerror = ({ message }) => {
    if (connection.get().state !== 'opening') return;
    connection.set({ state: 'failed', message: message ?? 'Its storage worker did not load.' });
  };
  worker.onmessage = async ({ data: aliveLock }: MessageEvent<string>) => {
    await navigator.locks.request(aliveLock, () => {});
    if (watching.signal.aborted) return;
    retire();
    startWorker();
  };
  // A frozen worker would keep the lock and the files, and answer nobody.
  const stepDown = () => {
    retire();
    document.addEventListener('resume', startWorker, { once: true });
  };
  document.addEventListener('freeze', stepDown, { signal: watching.signal });
}
