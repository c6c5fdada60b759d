import type { LookupAddress } from 'node:dns';
import { lookup as systemLookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';
import { Agent, fetch as send } from 'undici';
import { LarderError } from '../../core/errors.ts';
import { absolute } from '../../core/web/page.ts';

const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

export const isPublicAddress = (address: string) => ipaddr.process(address).range() === 'unicast';

/** Lets the user fetch any address that they name, but stops a public page from leading into their private network. */
export class AddressGuard {
  /** Each name is resolved once, so that it cannot be public when it is checked and private when it is used. */
  readonly #addresses = new Map<string, Promise<LookupAddress[]>>();
  readonly #agent = new Agent({
    connect: {
      lookup: (host, options, reply) =>
        void this.#resolve(host).then(
          (found) =>
            options.all ? reply(null, found) : reply(null, found[0]?.address ?? '', found[0]?.family),
          (error) => reply(error, ''),
        ),
    },
  });

  constructor(
    private readonly isPublic = isPublicAddress,
    private readonly lookup = (host: string) => systemLookup(host, { all: true }),
  ) {}

  /** Why a page may not be reached from one on the host `from`, if it may not. */
  readonly refusalOf = async (url: string, from: string): Promise<string | undefined> => {
    const { hostname } = new URL(url);
    const [there, here] = await Promise.all(
      [hostname, from].map((host) => this.#resolve(host).catch(() => [])),
    );
    const isPrivate = ({ address }: LookupAddress) => !this.isPublic(address);
    const comesFromInside = here !== undefined && here.length > 0 && here.every(isPrivate);
    if (comesFromInside || !there?.some(isPrivate)) return undefined;
    return `${from} is public, and led to the private address ${hostname}. That is refused.`;
  };

  readonly fetchPage: typeof fetch = async (first, init) => {
    let url = String(first);
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const options = { headers: init?.headers as Record<string, string>, signal: init?.signal };
      const response = await send(url, { ...options, redirect: 'manual', dispatcher: this.#agent });
      const location = REDIRECTS.includes(response.status) && response.headers.get('Location');
      if (!location) return response as unknown as Response;
      await response.body?.cancel();
      const next = absolute(location, url);
      const refusal = next
        ? await this.refusalOf(next, new URL(url).hostname)
        : 'It redirects to something other than a web page.';
      if (refusal || !next) throw new LarderError(refusal);
      url = next;
    }
    throw new LarderError(`It redirects more than ${MAX_REDIRECTS} times.`);
  };

  #resolve(host: string): Promise<LookupAddress[]> {
    const name = host.replace(/^\[|\]$/g, '');
    const addresses = this.#addresses.get(name) ?? this.lookup(name);
    this.#addresses.set(name, addresses);
    return addresses;
  }
}
