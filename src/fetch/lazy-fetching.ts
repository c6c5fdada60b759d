import type { AccountId } from '../core/fetching/providers.ts';
import type { FetchingAccess } from '../store/api/browser.ts';
import { lazyCalls, loadedOnce } from '../store/api/lazy-calls.ts';
import type { FetchCalls } from './calls.ts';
import type { ConnectionCalls } from './command/connection.ts';
import type { PairingCalls } from './pairing/calls.ts';
import type { Pairing } from './pairing/pairing.ts';

/** Fetching in a browser. None of its code loads until there is something for it to do. */
export function lazyFetching(access: FetchingAccess, appUrl: string) {
  const { open, mayHaveWork } = access;
  const loadPairing = loadedOnce(async () => {
    const [store, { openPairing }, { CommandClient }] = await Promise.all([
      access.openPairing(),
      import('./pairing/calls.ts'),
      import('./command/client.ts'),
    ]);
    return openPairing(store, new CommandClient(store.settings, appUrl));
  });
  const ifPaired = (use: (pairing: Pairing) => Promise<void>) =>
    void access.settings
      .get('pairing')
      .then(async (note) => note && use((await loadPairing()).pairing))
      .catch(console.warn);
  access.onChange(() => ifPaired((pairing) => pairing.noteChange()));
  ifPaired((pairing) => pairing.poll());

  const callFetching = lazyCalls<FetchCalls>('Fetching', async () => {
    const [store, { fetchCalls }, { browserNetwork }, { CommandClient }] = await Promise.all([
      open(),
      import('./calls.ts'),
      import('./providers/network.ts'),
      import('./command/client.ts'),
    ]);
    const accountOf = async (id: AccountId) => (await store.settings.get('accounts'))?.[id] ?? {};
    return fetchCalls({
      store,
      network: browserNetwork(appUrl, new CommandClient(store.settings, appUrl)),
      accountOf,
      pairing: (await loadPairing()).pairing,
    });
  });
  return {
    callFetching,
    callCommand: lazyCalls<ConnectionCalls>('Connecting', async () =>
      (await import('./command/connection.ts')).connectionCalls(access, appUrl),
    ),
    callPairing: lazyCalls<PairingCalls>('Pairing', async () => (await loadPairing()).calls),
    async pollFetching(): Promise<void> {
      ifPaired((pairing) => pairing.poll());
      if (await mayHaveWork()) await callFetching('poll', []);
    },
  };
}

export type LazyFetching = ReturnType<typeof lazyFetching>;
