import { useState } from 'react';
import { fetching } from '../../client/fetching.ts';
import type { Fetcher } from '../../core/fetching/fetcher.ts';
import { hostsOf } from '../../core/fetching/private-hosts.ts';
import { isSitemap } from '../../core/web/lists/sitemap.ts';

/** The `privateHosts` of the fetcher in the form: those that it has, and the private ones that were typed or pasted. */
export function usePrivateHosts(saved: Fetcher, savedUrls: string[]) {
  const [dropped] = useState(() => new Set<string>());
  // Each host is judged once, so that a site cannot turn private between Test and Save.
  const [verdicts] = useState(() => new Map<string, Promise<Set<string>>>());

  async function privateAmong(urls: string[]): Promise<string[]> {
    const unjudged = urls.filter((url) => !verdicts.has(new URL(url).host));
    const verdict = fetching.privateHostsAmong({ typed: unjudged }).then((hosts) => new Set(hosts));
    for (const host of hostsOf(unjudged)) verdicts.set(host, verdict);
    const found = hostsOf(urls).map(async (host) => ((await verdicts.get(host))?.has(host) ? [host] : []));
    return (await Promise.all(found)).flat();
  }

  return {
    noteDropped(urls: string[]): void {
      for (const url of urls) dropped.add(url);
    },

    async privateHostsFor({ privateHosts }: Fetcher, text: string, urls: string[]) {
      const known = new Set(savedUrls);
      const added = urls.filter((url) => !known.has(url));
      // A fetcher that has no `privateHosts` asks for the hosts that it lists, and stays so until it gains a URL.
      if (!privateHosts && added.length === 0) return undefined;
      const trusted = saved.privateHosts ? [] : urls.filter((url) => known.has(url));
      const typed = isSitemap(text) ? [] : added.filter((url) => !dropped.has(url));
      const hosts = [
        ...(privateHosts ?? []).map((host) => host.trim()).filter(Boolean),
        ...(await fetching.privateHostsAmong({ trusted })),
        ...(await privateAmong(typed)),
      ];
      return [...new Set(hosts)];
    },
  };
}
