import type { Fetcher } from '../core/fetching/fetcher.ts';
import { type Account, type AccountId, PROVIDERS } from '../core/fetching/providers.ts';
import type { FetchingStore } from '../store/api/fetching.ts';
import { openProvider } from './providers/open-provider.ts';
import type { Network, Provider } from './providers/provider.ts';

/** What fetching needs from its platform. The browser and the command each provide it. */
export interface FetchContext {
  store: FetchingStore;
  network: Network;
  accountOf(id: AccountId): Promise<Account>;
  /** Why a page on the host `from` may not lead to a URL. A browser has its own guard against that. */
  refusalOf?(url: string, from: string): Promise<string | undefined>;
}

const accountFor = async ({ accountOf }: FetchContext, { provider }: Fetcher) =>
  provider === 'direct' ? {} : accountOf(provider);

/** The credits of each proxy that a fetcher may use. */
export async function costsFor(context: FetchContext, fetcher: Fetcher): Promise<number[]> {
  const costs = PROVIDERS[fetcher.provider].costs(fetcher.render, await accountFor(context, fetcher));
  return fetcher.escalate ? costs : costs.slice(0, 1);
}

export async function providerFor(
  context: FetchContext,
  fetcher: Fetcher,
): Promise<{ provider: Provider; costs: number[] }> {
  return {
    provider: openProvider(fetcher, await accountFor(context, fetcher), context.network),
    costs: await costsFor(context, fetcher),
  };
}
