import type { LookupAddress } from 'node:dns';
import { lookup as systemLookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Agent, fetch as send } from 'undici';
import { LarderError } from '../../core/errors.ts';
import { PrivateHostError } from '../../core/fetching/private-hosts.ts';

export const isPublicAddress = (address: string) => ipaddr.process(address).range() === 'unicast';

const nameIn = (url: string) => new URL(url).hostname.replace(/^\[|\]$/g, '');

class PrivateAddressError extends Error {}

/** Longer than the longest delay between a page and the next one that it leads to. */
const STAYS_PUBLIC_MS = 2 * 3_600_000;

/** Keeps pages from private addresses. Each connection is checked as it is made, and no address is remembered. */
export class AddressGuard {
  // Two pools, so that a connection to a private address is never reused for a page that may not go there.
  readonly #publicOnly = this.#agent(() => new PrivateAddressError());
  readonly #asked = this.#agent((name) => {
    const isRebound = performance.now() - (this.#publicAt.get(name) ?? -Infinity) < STAYS_PUBLIC_MS;
    return isRebound
      ? new LarderError(
          `${name} was public, and now leads to a private address. If that is right, start the command again.`,
        )
      : undefined;
  });
  /** When each name was last public, the oldest first. A listed site must not lead inside by changing its address. */
  readonly #publicAt = new Map<string, number>();

  constructor(
    private readonly isPublic = isPublicAddress,
    private readonly lookup = (host: string) => systemLookup(host, { all: true }),
  ) {}

  readonly isPrivate = async (url: string): Promise<boolean | null> => {
    const name = nameIn(url);
    if (isIP(name)) return !this.isPublic(name);
    return this.lookup(name).then(
      (found) => this.#hasPrivate(found),
      () => null,
    );
  };

  readonly fetchPage: typeof fetch = async (input, init) => {
    const url = String(input);
    // An address in digits is never looked up, so the pool would not see it.
    if (isIP(nameIn(url)) && (await this.isPrivate(url))) throw new PrivateHostError(url);
    return request(this.#publicOnly, url, init);
  };

  readonly fetchAskedPage: typeof fetch = (input, init) => request(this.#asked, String(input), init);

  #hasPrivate(found: LookupAddress[]): boolean {
    return found.some(({ address }) => !this.isPublic(address));
  }

  #notePublic(name: string): void {
    this.#publicAt.delete(name);
    this.#publicAt.set(name, performance.now());
    for (const [old, at] of this.#publicAt) {
      if (performance.now() - at < STAYS_PUBLIC_MS) return;
      this.#publicAt.delete(old);
    }
  }

  #agent(objectionToPrivate: (name: string) => Error | undefined): Agent {
    return new Agent({
      connect: {
        lookup: (host, options, reply) =>
          void this.lookup(host).then(
            (found) => {
              const isPrivate = this.#hasPrivate(found);
              if (!isPrivate) this.#notePublic(host);
              const objection = isPrivate && objectionToPrivate(host);
              if (objection) reply(objection, '');
              else if (options.all) reply(null, found);
              else reply(null, found[0]?.address ?? '', found[0]?.family);
            },
            (error) => reply(error, ''),
          ),
      },
    });
  }
}

/** Never follows a redirect, whose target has to be checked first. */
async function request(dispatcher: Agent, url: string, init?: RequestInit): Promise<Response> {
  const headers = init?.headers as Record<string, string>;
  const options = { headers, signal: init?.signal, redirect: 'manual', dispatcher } as const;
  const response = await send(url, options).catch((error) => {
    if (error.cause instanceof PrivateAddressError) throw new PrivateHostError(url);
    throw error.cause instanceof LarderError ? error.cause : error;
  });
  return response as unknown as Response;
}
