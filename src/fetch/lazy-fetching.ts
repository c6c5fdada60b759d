import type { AccountId } from '../core/fetching/providers.ts';
import type { FetchingAccess } from '../store/api/browser.ts';
import { lazyCalls } from '../store/api/lazy-calls.ts';
import type { FetchCalls } from './calls.ts';
import type { ConnectionCalls } from './command/connection.ts';

/** Fetching in a browser. None of its code loads until there is something for it to do. */
export function lazyFetching(access: FetchingAccess, appUrl: string) {
  const { open, mayHaveWork } = access;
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
    });
  });
  return {
    callFetching,
    callCommand: lazyCalls<ConnectionCalls>('Connecting', async () =>
      (await import('./command/connection.ts')).connectionCalls(access, appUrl),
    ),
    async pollFetching(): Promise<void> {
      if (await mayHaveWork()) await callFetching('poll', []);
    },
  };
}

export type LazyFetching = ReturnType<typeof lazyFetching>;
