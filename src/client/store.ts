import { wrap } from 'comlink';
import { LOBBY, type LobbyMessage } from '../core/tab-protocol.ts';
import type { JobStatus } from '../core/views.ts';
import { observable } from './observable.ts';
import type { Store } from './protocol.ts';
import { Relay } from './relay.ts';

type AnyCalls = Record<keyof Store, (...args: unknown[]) => Promise<unknown>>;

export type Connection =
  { state: 'opening' } | { state: 'open'; durable: boolean } | { state: 'failed'; message: string };

export const connection = observable<Connection>({ state: 'opening' });
export const jobs = observable<JobStatus[]>([]);
/** Rises whenever stored data changes, in this tab or another. */
export const changeCount = observable(0);

const relay = new Relay<AnyCalls>();

/** The store, in whichever tab owns it. Calls wait until there is an owner. */
export const store = new Proxy({} as Store, {
  get:
    (_, name: keyof Store) =>
    (...args: unknown[]) =>
      relay.call((remote) => remote[name](...args)),
});

/** Joins the tabs of this origin. Resolves once the store can be used. */
export function connect(): Promise<void> {
  const tab = crypto.randomUUID();
  const lobby = new BroadcastChannel(LOBBY);
  const greet = () => lobby.postMessage({ type: 'hello', tab } satisfies LobbyMessage);
  let channel: BroadcastChannel | undefined;

  lobby.onmessage = ({ data }: MessageEvent<LobbyMessage>) => {
    if (data.type === 'owner-changed') greet();
    else if (data.type === 'jobs') jobs.set(data.jobs);
    else if (data.type === 'changed') changeCount.set(changeCount.get() + 1);
    else if (data.type === 'failed') connection.set({ state: 'failed', message: data.message });
    else if (data.type === 'welcome' && data.tab === tab) {
      if (channel) changeCount.set(changeCount.get() + 1);
      channel?.close();
      channel = new BroadcastChannel(data.channel);
      relay.attach(wrap(channel) as unknown as AnyCalls);
      connection.set({ state: 'open', durable: data.durable });
      store.listJobs().then(jobs.set);
    }
  };
  standForOwner();
  greet();

  return new Promise((resolve, reject) => {
    connection.subscribe(() => {
      const current = connection.get();
      if (current.state === 'failed') reject(new Error(current.message));
      else resolve();
    });
  });
}

function standForOwner(): void {
  const worker = new Worker(new URL('../../workers/store.ts', import.meta.url), { type: 'module' });
  worker.onerror = ({ message }) => {
    if (connection.get().state !== 'opening') return;
    connection.set({ state: 'failed', message: message ?? 'Its storage worker did not load.' });
  };
  // A frozen worker would keep the lock and the files, and answer nobody.
  document.addEventListener(
    'freeze',
    () => {
      worker.terminate();
      document.addEventListener('resume', standForOwner, { once: true });
    },
    { once: true },
  );
}
