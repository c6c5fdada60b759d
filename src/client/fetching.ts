import { LarderError } from '../core/errors.ts';
import type { Account, AccountId } from '../core/fetching/providers.ts';
import type { FetchCalls } from './protocol.ts';
import { remoteCalls } from './remote.ts';
import { store } from './store.ts';

export const fetching = remoteCalls<FetchCalls>(store.callFetching);

async function named(collection: string, name: string): Promise<[collectionId: string, fetcherId: string]> {
  const collectionId = await store.collectionIdOf(collection);
  const found = (await fetching.list(collectionId)).find(({ fetcher }) => fetcher.name === name);
  if (!found) throw new LarderError(`"${collection}" has no fetcher named "${name}".`);
  return [collectionId, found.id];
}

/** Fetching on `window.larder`. */
export const fetchingByName = {
  setAccount: (provider: AccountId, account: Account) => fetching.saveAccount(provider, account),

  /** Creates the collection if it is new, and replaces a fetcher of the same name. */
  async setFetcher(
    collection: string,
    { urls = [], ...fetcher }: { name: string; urls?: string[]; [setting: string]: unknown },
  ): Promise<void> {
    const known = (await store.listCollections()).find(({ name }) => name === collection.trim());
    const collectionId = known?.id ?? crypto.randomUUID();
    if (!known) await store.createCollection(collectionId, collection);
    const sameNamed = (await fetching.list(collectionId)).find((one) => one.fetcher.name === fetcher.name);
    // With no `privateHosts`, the listed URLs are asked for anyway.
    if (Array.isArray(fetcher.privateHosts)) {
      const hosts = await fetching.privateHostsAmong({ trusted: urls });
      fetcher.privateHosts = [...new Set([...fetcher.privateHosts, ...hosts])];
    }
    await fetching.save(collectionId, { id: sameNamed?.id ?? crypto.randomUUID(), fetcher, urls });
  },

  due: async (collection: string, fetcher: string) =>
    fetching.forecast(...(await named(collection, fetcher))),

  runFetcher: async (collection: string, fetcher: string, options?: { everything?: boolean }) =>
    fetching.run(...(await named(collection, fetcher)), options?.everything),

  backtest: async (collection: string, options: { budget: number; warmupDays: number }) =>
    store.backtest(await store.collectionIdOf(collection), options),
};
