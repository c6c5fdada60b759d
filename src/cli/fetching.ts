import { LarderError } from '../core/errors.ts';
import type { Fetcher } from '../core/fetching/fetcher.ts';
import type { Account, AccountId } from '../core/fetching/providers.ts';
import { fetchCalls } from '../fetch/calls.ts';
import { listPricesFor } from '../fetch/context.ts';
import type { Given } from './command.ts';
import { commandGuard, commandNetwork } from './node/network.ts';
import type { Larder } from './open-larder.ts';

export const keyVariableOf = (provider: string) => `${provider.toUpperCase()}_API_KEY`;

export const accountInEnvironment = async (id: AccountId): Promise<Account> => ({
  key: process.env[keyVariableOf(id)] || undefined,
  endpoint: process.env[`${id.toUpperCase()}_API_URL`] || undefined,
});

export const isPaid = async (fetcher: Fetcher) =>
  fetcher.provider !== 'direct' &&
  listPricesFor(fetcher, await accountInEnvironment(fetcher.provider)).some((price) => price > 0);

export async function openFetching(
  { store }: Larder,
  abandon?: AbortSignal,
  { trustsSoleHost = false, accountOf = accountInEnvironment } = {},
) {
  return fetchCalls({
    store: await store.fetching(),
    network: commandNetwork,
    accountOf,
    soleHostGuard: trustsSoleHost ? commandGuard.soleHostGuard : undefined,
    abandon,
  });
}

/** The fetchers that `--collection` and `--fetcher` select. */
export async function chosenFetchers(larder: Larder, { option }: Given) {
  const wanted = option('fetcher');
  const chosen = (await larder.collections(option('collection')))
    .flatMap((collection) => [...collection.fetchers.values()].map((stored) => ({ collection, ...stored })))
    .filter(({ fetcher }) => fetcher.name === (wanted ?? fetcher.name));
  if (wanted !== undefined && chosen.length === 0)
    throw new LarderError(`There is no fetcher named "${wanted}".`);
  return chosen;
}
