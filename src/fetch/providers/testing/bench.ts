import { onTestFinished } from 'vitest';
import { startFirecrawl } from '../../../../e2e/support/providers/firecrawl.ts';
import { startScrapingBee } from '../../../../e2e/support/providers/scrapingbee.ts';
import { startShop } from '../../../../e2e/support/providers/shop.ts';
import { startSparkProxy } from '../../../../e2e/support/providers/sparkproxy.ts';
import { fetcherSchema } from '../../../core/fetching/fetcher.ts';
import { openProvider } from '../open-provider.ts';
import { SERVICES } from '../services.ts';

export const APP = 'https://larder.example/';
export const NEVER = new Promise(() => {});
export const PAID = ['sparkproxy', 'scrapingbee', 'firecrawl'];

const STARTERS = { sparkproxy: startSparkProxy, scrapingbee: startScrapingBee, firecrawl: startFirecrawl };

export async function started(starting) {
  const server = await starting;
  onTestFinished(server.stop);
  return server;
}

/** Loopback servers stand at the given origins, and nothing else can be reached. Waits are only noted. */
export function networkOf(standIns = {}, overrides = {}) {
  const waits = [];
  const send = async (address, init) => {
    const { origin, pathname, search } = new URL(address);
    const url = (standIns[origin] ?? origin) + pathname + search;
    if (!url.startsWith('http://127.0.0.1:')) throw new Error(`A test tried to reach ${origin}.`);
    return fetch(url, init);
  };
  const wait = async (milliseconds) => void waits.push(milliseconds);
  return { fetch: send, fetchPage: send, wait, waits, ...overrides };
}

/** A provider with a shop behind it. */
export async function bench(provider, { fetcher = {}, account = {}, network: overrides = {} } = {}) {
  const shop = await started(startShop());
  const server = provider === 'direct' ? undefined : await started(STARTERS[provider](shop));
  const network = networkOf(server && { [SERVICES[provider].origin]: server.origin }, overrides);
  const settings = fetcherSchema.parse({ name: 'test', provider, ...fetcher });
  const open = (changes = {}, through = network) => {
    const opened = openProvider(settings, { key: server?.key, ...account, ...changes }, through);
    return (skuOrUrl, tier = 0, signal = new AbortController().signal) =>
      opened({ url: skuOrUrl.includes(':') ? skuOrUrl : shop.urlOf(skuOrUrl), tier }, signal);
  };
  return { shop, server, network, open, get: open() };
}
