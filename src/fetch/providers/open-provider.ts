import { LarderError } from '../../core/errors.ts';
import { isSelfHostedFirecrawl, PROVIDERS } from '../../core/fetching/providers.ts';
import { type Adapter, PAGE_SECONDS } from './adapter.ts';
import { Connection } from './connection.ts';
import { direct } from './direct.ts';
import { firecrawl } from './firecrawl.ts';
import type { Limits } from './http.ts';
import { hiddenInContent, hiddenInNote } from './keys.ts';
import type { OpenProvider, Provider, Reply } from './provider.ts';
import { scrapingBee } from './scrapingbee.ts';
import { sparkProxy } from './sparkproxy.ts';

export { extractsRemotely } from './sparkproxy.ts';

/** Longer than the provider's own time, so that it can say what went wrong. */
const LIMITS: Limits = { seconds: PAGE_SECONDS + 30, megabytes: 20 };

/** Open a provider for each run: it caches robots.txt, and spaces out the requests to each host. */
export const openProvider: OpenProvider = (fetcher, account, network) => {
  const { provider } = fetcher;
  if (provider === 'direct') return direct(fetcher, network);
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
  return providerOf(adapter, connection, PROVIDERS[provider].costs(fetcher.render, account));
};

function providerOf(adapter: Adapter, connection: Connection, costs: number[]): Provider {
  return async ({ url, tier }, signal) => {
    const request = { url, tier: Math.min(tier, costs.length - 1) };
    const cost = costs[request.tier] ?? 0;
    const { path, ...call } = adapter.ask(request);
    const answer = await connection.call(path, { ...call, limits: LIMITS, signal });
    if (!('failure' in answer)) return withoutKey(connection.key, adapter.read(answer, request, cost));
    const { wasTaken, ...refusal } = answer;
    return withoutKey(connection.key, { status: null, cost: wasTaken ? cost : 0, ...refusal });
  };
}

function withoutKey(key: string | undefined, reply: Reply): Reply {
  if ('failure' in reply) return { ...reply, note: hiddenInNote(key, reply.note) };
  const hide = (_: string, value: unknown) =>
    typeof value === 'string' ? hiddenInContent(key, value) : value;
  return JSON.parse(JSON.stringify(reply, hide));
}
