import ipaddr from 'ipaddr.js';
import { LarderError } from '../../core/errors.ts';
import { type AccountId, FIRECRAWL_ORIGIN, PROVIDERS } from '../../core/fetching/providers.ts';
import { absolute } from '../../core/web/page.ts';

interface Service {
  name: string;
  origin: string;
  /** What the paths of its API start with. */
  root: string;
  /** The method and path of every call that Larder makes, and so of all that the relay forwards. */
  calls: RegExp;
}

export const SERVICES: Record<AccountId, Service> = {
  sparkproxy: {
    name: PROVIDERS.sparkproxy.name,
    origin: 'https://scrape.sparkproxy.io',
    root: '/api/v1',
    calls: /^POST \/api\/v1$/,
  },
  scrapingbee: {
    name: PROVIDERS.scrapingbee.name,
    origin: 'https://app.scrapingbee.com',
    root: '/api/v1',
    calls: /^GET \/api\/v1\/$/,
  },
  firecrawl: {
    name: PROVIDERS.firecrawl.name,
    origin: FIRECRAWL_ORIGIN,
    root: '/v2',
    calls: /^POST \/v2\/scrape$/,
  },
  apify: {
    name: 'Apify',
    origin: 'https://api.apify.com',
    root: '/v2',
    calls: /^GET \/v2\/datasets\/[\w.~-]+(\/items)?$/,
  },
};

/** What goes before the service's root, from an address that may or may not include that root. */
export function baseOf(endpoint: string, { name, root }: Service): string {
  const address = absolute(endpoint);
  if (!address) throw new LarderError(`The address for ${name} must start with https:// or http://.`);
  const { protocol, hostname, origin, pathname, username, password, search } = new URL(address);
  if (username || password || search)
    throw new LarderError(`The address for ${name} cannot hold a user name, a password or a query.`);
  if (protocol === 'http:' && !isLocal(hostname))
    throw new LarderError(
      `The address for ${name} must use https, unless it is on this machine or a private network: ` +
        'over http anyone on the way could read the key.',
    );
  const path = pathname.endsWith('/') ? pathname : `${pathname}/`;
  return origin + path.slice(0, path.lastIndexOf(`${root}/`));
}

const LOCAL_RANGES = ['loopback', 'private', 'uniqueLocal', 'carrierGradeNat', 'linkLocal', 'unspecified'];

/** By its spelling alone. */
export function isLocal(hostname: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, '');
  if (ipaddr.isValid(address)) return LOCAL_RANGES.includes(ipaddr.process(address).range());
  return /((^|\.)localhost|\.(local|internal|home\.arpa))\.?$/.test(hostname);
}
