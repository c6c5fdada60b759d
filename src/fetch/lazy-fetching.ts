import type { AccountId } from '../core/fetching/providers.ts';
import type { FetchingAccess } from '../store/api/browser.ts';
import { lazyCalls } from '../store/api/lazy-calls.ts';
import type { FetchCalls } from './calls.ts';

/** Fetching in a browser. None of its code loads until there is something for it to do. */
export function lazyFetching({ open, mayHaveWork }: FetchingAccess, appUrl: string) {
  const callFetching = lazyCalls<FetchCalls>('Fetching', async () => {
    const [store, { fetchCalls }, { browserNetwork }] = await Promise.all([
      open(),
      import('./calls.ts'),
      import('./providers/network.ts'),
    ]);
    const accountOf = async (id: AccountId) => (await store.settings.get('accounts'))?.[id] ?? {};
    return fetchCalls({ store, network: browserNetwork(appUrl), accountOf });
  });
  return {
    callFetching,
    async pollFetching(): Promise<void> {
      if (await mayHaveWork()) await callFetching('poll', []);
    },
  };
}

export type LazyFetching = ReturnType<typeof lazyFetching>;
