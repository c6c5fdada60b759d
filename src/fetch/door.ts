import type { AccountId } from '../core/fetching/providers.ts';
import type { Keeper } from '../store/keeper.ts';
import { SEGMENTS } from '../store/larder-folder.ts';
import { lazyCalls } from '../store/lazy-calls.ts';
import type { FetchCalls } from './calls.ts';

/** Fetching in a browser. None of its code loads until there is something for it to do. */
export function fetchDoor(keeper: Keeper, appUrl: string) {
  const callFetching = lazyCalls<FetchCalls>('Fetching', async () => {
    const [{ fetchCalls }, { browserNetwork }] = await Promise.all([
      import('./calls.ts'),
      import('./providers/network.ts'),
    ]);
    const accountOf = async (id: AccountId) => (await keeper.settings.get('accounts'))?.[id] ?? {};
    return fetchCalls({ keeper, network: browserNetwork(appUrl), accountOf });
  });
  let hasLeftovers: boolean | undefined;
  return {
    callFetching,
    async lookForFetching(): Promise<void> {
      hasLeftovers ??= (await keeper.files.list(SEGMENTS)).length > 0;
      if (hasLeftovers || Object.keys((await keeper.settings.get('runs')) ?? {}).length > 0)
        await callFetching('look', []);
    },
  };
}

export type FetchDoor = ReturnType<typeof fetchDoor>;
