/** Which private hosts each of a fetcher's pages may reach. */

import { pageOf } from '../core/fetching/attempt.ts';
import type { Fetcher } from '../core/fetching/fetcher.ts';
import { LONGEST_REST } from '../core/fetching/policies.ts';
import { hostsOf } from '../core/fetching/private-hosts.ts';
import type { Account } from '../core/fetching/providers.ts';
import type { FetchingStore } from '../store/api/fetching.ts';
import type { FetchContext } from './context.ts';
import { openProvider } from './providers/open-provider.ts';
import type { Provider } from './providers/provider.ts';
import { isLocal } from './providers/services.ts';
import { Site } from './site.ts';

/**
 * Adds the hosts of `asked` to the fetcher's own. Each holds only for the pages that start on it, so that no other
 * site can lead there.
 */
export function askingFor(
  asked: readonly string[],
  { privateHosts = [] }: Fetcher,
  provider: Provider,
): Provider {
  const hosts = new Set(hostsOf(asked));
  return (request, signal) => {
    const own = hostsOf([request.start ?? request.url]).filter((host) => hosts.has(host));
    return provider({ ...request, privateHosts: [...privateHosts, ...own] }, signal);
  };
}

/** The URLs that count as asked for in a fetcher that has no `privateHosts`. */
export const askedUrls = (fetcher: Fetcher, listed: string[]) => (fetcher.privateHosts ? [] : listed);

/** A run's provider, which reaches the private hosts that the fetcher may. */
export async function openRunProvider(
  { network, soleHostGuard }: FetchContext,
  { fetcher, account, listed, site }: { fetcher: Fetcher; account: Account; listed: string[]; site: Site },
): Promise<Provider> {
  // Where it lists URLs too, their host is asked for anyway, or else is not the only one.
  const own = soleHostGuard && !fetcher.privateHosts && listed.length === 0 ? site.ownUrls(fetcher) : [];
  const [first, privateHosts] = [own[0], hostsOf(own)];
  const isSoleHost = first && privateHosts.length === 1 && !own.some((url) => site.known.hostThatNamed(url));
  if (!isSoleHost || !(await soleHostGuard?.covers(first)))
    return askingFor(askedUrls(fetcher, listed), fetcher, openProvider(fetcher, account, network));

  const provider = openProvider(fetcher, account, { ...network, fetchAskedPage: soleHostGuard?.fetchPage });
  const scraped = new Set(own.filter((url) => !site.known.isOfSavedPage(url)).map(pageOf));
  return (request, signal) => {
    const isScraped = scraped.has(pageOf(request.start ?? request.url));
    return provider({ ...request, privateHosts: isScraped ? privateHosts : [] }, signal);
  };
}

/** The hosts that a fetcher asks for. Where it has no `privateHosts`, the listed ones that are private by their spelling. */
export async function allowedHosts(store: FetchingStore, collectionId: string, fetcherId: string) {
  const stored = store.fetcher(collectionId, fetcherId);
  const looksPrivate = (host: string) => isLocal(new URL(`http://${host}`).hostname);
  return stored.fetcher.privateHosts ?? hostsOf(await store.listedUrls(stored)).filter(looksPrivate);
}

/** The hosts that were refused at the last attempts of a fetcher's pages, and have not been allowed since. */
export async function refusedHosts(store: FetchingStore, collectionId: string, fetcherId: string) {
  const refused = store.hasTables(collectionId)
    ? store.privateRefusals(collectionId, fetcherId, Date.now() - LONGEST_REST)
    : [];
  if (refused.length === 0) return [];
  const stored = store.fetcher(collectionId, fetcherId);
  const pages = await (await Site.open(store, collectionId, stored)).urls();
  const hosts = refused.flatMap(({ url, refusedHost }) => (pages.has(pageOf(url)) && refusedHost) || []);
  return [...new Set(hosts)].filter((host) => !stored.fetcher.privateHosts?.includes(host));
}
