import type { ProviderId } from './fetcher.ts';

/** What a device knows of a provider. It is never in the journal, a backup or an export. */
export interface Account {
  key?: string;
  /** In place of the provider's own address, as for a self-hosted Firecrawl. The key goes only there. */
  endpoint?: string;
  /** Goes by way of the `larder` command that serves the page. */
  relay?: boolean;
}

export type AccountId = Exclude<ProviderId, 'direct'> | 'apify';

export interface ProviderFacts {
  name: string;
  /** The credits that a page is expected to cost, through the usual proxy and then each more expensive one. */
  costs(render: boolean, account?: Account): number[];
  /** The provider neither publishes its costs nor tells them in a reply. */
  areCostsAssumed?: boolean;
  /** Its reply does not say where a redirect ended. */
  hidesRedirects?: boolean;
}

export const FIRECRAWL_ORIGIN = 'https://api.firecrawl.dev';

export function isSelfHostedFirecrawl(account: Account = {}): boolean {
  const endpoint = account.endpoint?.trim();
  return !!endpoint && !(URL.canParse(endpoint) && new URL(endpoint).origin === FIRECRAWL_ORIGIN);
}

export const PROVIDERS: Record<ProviderId, ProviderFacts> = {
  direct: { name: 'Direct', costs: () => [0] },
  sparkproxy: {
    name: 'SparkProxy',
    costs: (render) => (render ? [5, 25] : [1, 10]),
    areCostsAssumed: true,
    hidesRedirects: true,
  },
  scrapingbee: { name: 'ScrapingBee', costs: (render) => (render ? [5, 25, 75] : [1, 10, 75]) },
  firecrawl: { name: 'Firecrawl', costs: (_, account) => (isSelfHostedFirecrawl(account) ? [0] : [1, 1]) },
};
