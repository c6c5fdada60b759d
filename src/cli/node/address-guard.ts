import type { LookupAddress } from 'node:dns';
import { lookup as systemLookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Agent, fetch as send } from 'undici';
import { LarderError } from '../../core/errors.ts';
import { PrivateHostError } from '../../core/fetching/private-hosts.ts';
import type { SoleHostGuard } from '../../fetch/context.ts';

const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

/** On a network with only IPv6, each IPv4 address is the last four bytes of a NAT64 one. */
function rangeOf(address: string): string {
  const parsed = ipaddr.process(address);
  const isTranslated = parsed instanceof ipaddr.IPv6 && parsed.match(NAT64);
  return (isTranslated ? ipaddr.fromByteArray(parsed.toByteArray().slice(-4)) : parsed).range();
}

export const isPublicAddress = (address: string) => rangeOf(address) === 'unicast';
export const isLinkLocalAddress = (address: string) => rangeOf(address) === 'linkLocal';

const nameIn = (url: string) => new URL(url).hostname.replace(/^\[|\]$/g, '');

class PrivateAddressError extends Error {}

/** Longer than the longest delay between a page and the next one that it leads to. */
const STAYS_PUBLIC_MS = 2 * 3_600_000;

/** Keeps pages from private addresses. Each connection is checked as it is made, and no address is remembered. */
export class AddressGuard {
  // A pool for each rule, so that a connection is never reused for a page that may not go there.
  readonly #publicOnly = this.#agent((_, found) =>
    this.#hasPrivate(found) ? new PrivateAddressError() : found,
  );
  readonly #asked = this.#agent((name, found) => {
    const wasPublic = performance.now() - (this.#publicAt.get(name) ?? -Infinity) < STAYS_PUBLIC_MS;
    return wasPublic && this.#hasPrivate(found)
      ? new LarderError(
          `${name} was public, and now leads to a private address. If that is right, start the command again.`,
        )
      : found;
  });
  readonly #notLinkLocal = this.#agent(
    (_, found) => this.#unlessLinkLocal(found) ?? new PrivateAddressError(),
  );
  /** When each name was last public, the oldest first. A listed site must not lead inside by changing its address. */
  readonly #publicAt = new Map<string, number>();

  constructor(
    private readonly isPublic = isPublicAddress,
    private readonly lookup = (host: string) => systemLookup(host, { all: true }),
    private readonly isLinkLocal = isLinkLocalAddress,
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

  /** A cloud machine's credentials are served at a link-local address, so a scrape is never trusted with one. */
  readonly soleHostGuard: SoleHostGuard = {
    covers: async (url) => {
      const name = nameIn(url);
      const found = isIP(name)
        ? [{ address: name, family: isIP(name) }]
        : await this.lookup(name).catch(() => []);
      return this.#hasPrivate(this.#unlessLinkLocal(found) ?? []);
    },
    fetchPage: (input, init) => request(this.#notLinkLocal, String(input), init),
  };

  #unlessLinkLocal(found: LookupAddress[]): LookupAddress[] | undefined {
    // A name such as nas.local often has a link-local IPv6 address beside its usual one.
    const usual = found.filter(({ address, family }) => family === 4 || !this.isLinkLocal(address));
    return usual.length > 0 && !usual.some(({ address }) => this.isLinkLocal(address)) ? usual : undefined;
  }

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

  #agent(choose: (name: string, found: LookupAddress[]) => LookupAddress[] | Error): Agent {
    return new Agent({
      connect: {
        lookup: (host, options, reply) =>
          void this.lookup(host).then(
            (found) => {
              if (!this.#hasPrivate(found)) this.#notePublic(host);
              const chosen = choose(host, found);
              if (chosen instanceof Error) reply(chosen, '');
              else if (options.all) reply(null, chosen);
              else reply(null, chosen[0]?.address ?? '', chosen[0]?.family);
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
