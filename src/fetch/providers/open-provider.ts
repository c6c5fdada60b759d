import { LarderError } from '../../core/errors.ts';
import { isSelfHostedFirecrawl } from '../../core/fetching/providers.ts';
import { type Adapter, PAGE_SECONDS } from './adapter.ts';
import { Connection } from './connection.ts';
import { direct } from './direct.ts';
import { firecrawl } from './firecrawl.ts';
import { hiddenInContent, hiddenInNote } from './keys.ts';
import type { Network, OpenProvider, Provider, Reply } from './provider.ts';
import { privateHostRefusal, unsent } from './refusals.ts';
import { scrapingBee } from './scrapingbee.ts';
import { sparkProxy } from './sparkproxy.ts';
import { privacyTestOf, throughCommand } from './through-command.ts';

/** Beyond the provider's own time, so that it can say what went wrong. */
const SPARE_SECONDS = 30;
const MOST_MEGABYTES = 20;

/** Open a provider for each run: it caches robots.txt, and spaces out the requests to each host. */
export const openProvider: OpenProvider = (fetcher, account, network) => {
  const provider = providerFor(fetcher, account, network);
  return (request, signal) => provider({ privateHosts: fetcher.privateHosts, ...request }, signal);
};

const providerFor: OpenProvider = (fetcher, account, network) => {
  const { provider } = fetcher;
  if (provider === 'direct')
    return network.command ? throughCommand(fetcher, network, network.command) : direct(fetcher, network);
  const connection = new Connection(provider, account, network);
  const isSelfHosted = provider === 'firecrawl' && isSelfHostedFirecrawl(account);
  if (!connection.key && !isSelfHosted)
    throw new LarderError(
      `${connection.name} needs a key, and this device has none. Add it, or fetch directly.`,
    );
  const adapter =
    provider === 'firecrawl'
      ? firecrawl(connection, isSelfHosted)
      : { sparkproxy: sparkProxy, scrapingbee: scrapingBee }[provider](fetcher, connection);
  return providerOf(adapter, connection, network);
};

function providerOf(adapter: Adapter, connection: Connection, network: Network): Provider {
  const isPrivate = privacyTestOf(network);
  return async (request, signal) => {
    // A provider may be on the user's own network, as a self-hosted one is.
    const forbidden = await privateHostRefusal({ isPrivate }, request.url, request.privateHosts ?? []);
    if (forbidden) return unsent(forbidden);
    const { path, seconds = PAGE_SECONDS, ...call } = adapter.ask(request);
    const limits = { seconds: seconds + SPARE_SECONDS, megabytes: MOST_MEGABYTES };
    const answer = await connection.call(path, { ...call, limits, signal });
    if (!('failure' in answer)) return withoutKey(connection.key, adapter.read(answer, request));
    const { mayBeBilled, ...refusal } = answer;
    return withoutKey(connection.key, { status: null, cost: mayBeBilled ? null : 0, ...refusal });
  };
}

function withoutKey(key: string | undefined, reply: Reply): Reply {
  if ('failure' in reply) return { ...reply, note: hiddenInNote(key, reply.note) };
  return { ...reply, html: hiddenInContent(key, reply.html), finalUrl: hiddenInContent(key, reply.finalUrl) };
}
