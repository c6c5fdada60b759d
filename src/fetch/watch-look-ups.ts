import pLimit, { type LimitFunction } from 'p-limit';
import { hostsOf } from '../core/fetching/private-hosts.ts';
import { isPrivateHost } from './providers/host-privacy.ts';
import { openProvider } from './providers/open-provider.ts';
import type { Network, Provider, Reply } from './providers/provider.ts';
import { watchFetcher } from './watch-fetcher.ts';

/** After this, a page is too old to stand for the present price. */
const KEPT_MS = 30 * 60_000;
const AT_ONCE = 8;
const AT_ONCE_PER_HOST = 4;

export type Arrival = Reply & { at: number; isPrivate?: boolean | null };

export interface LookUp {
  arriving: Promise<Arrival>;
  arrived?: Arrival;
  /** Undefined once Watch waits for it. */
  controller?: AbortController | undefined;
}

interface Host {
  /** It holds the host's robots.txt, and spaces out its requests. */
  provider: Provider;
  limit: LimitFunction;
  users: number;
  usedAt: number;
}

/** The pages of pasted links. They are only in memory, so a link that is not watched leaves no trace. */
export class LookUps {
  readonly #pages = new Map<string, LookUp>();
  readonly #hosts = new Map<string, Host>();
  /** What each host was when it was first pasted. It is not asked again, since a site can change its address. */
  readonly #privacy = new Map<string, Promise<boolean | null>>();
  readonly #limit = pLimit(AT_ONCE);

  constructor(private readonly network: Network) {}

  /** Fetches the page, unless that has been done or begun. */
  of(url: string): LookUp {
    this.#dropOld();
    const known = this.#pages.get(url);
    if (known) return known;
    const controller = new AbortController();
    const lookUp: LookUp = { controller, arriving: this.#fetch(url, controller.signal) };
    lookUp.arriving.then(
      (arrival) => Object.assign(lookUp, { arrived: arrival }),
      () => this.#pages.get(url) === lookUp && this.#pages.delete(url),
    );
    this.#pages.set(url, lookUp);
    return lookUp;
  }

  /** As `of`, but `forget` no longer cancels it. */
  take(url: string): LookUp {
    return Object.assign(this.of(url), { controller: undefined });
  }

  forget(url: string): void {
    const { controller, arrived } = this.#pages.get(url) ?? {};
    controller?.abort();
    // A host that could be neither judged nor reached, as one on a network that is not yet joined, gets another try.
    if (arrived?.status === null && arrived.isPrivate === null) this.#privacy.delete(new URL(url).host);
    this.#pages.delete(url);
  }

  /** The hosts of these links that were private when they were pasted. */
  async privateHostsOf(urls: readonly string[]): Promise<string[]> {
    const found = hostsOf(urls).map(async (host) => ((await this.#isPrivate(host)) ? [host] : []));
    return (await Promise.all(found)).flat();
  }

  #isPrivate(host: string): Promise<boolean | null> {
    const isPrivate = this.#privacy.get(host) ?? isPrivateHost(this.network, host);
    this.#privacy.set(host, isPrivate);
    return isPrivate;
  }

  async #fetch(url: string, signal: AbortSignal): Promise<Arrival> {
    const name = new URL(url).hostname;
    const host = this.#hosts.get(name) ?? this.#newHost();
    this.#hosts.set(name, host);
    host.users++;
    let reply: Reply | undefined;
    try {
      const isPrivate = await this.#isPrivate(new URL(url).host);
      const request = { url, tier: 0, privateHosts: isPrivate ? hostsOf([url]) : [] };
      reply = await host.limit(() => this.#limit(() => host.provider(request, signal)));
      return { ...reply, at: Date.now(), isPrivate };
    } finally {
      host.usedAt = Date.now();
      // A provider remembers that robots.txt could not be read, which would defeat another try.
      if (--host.users === 0 && reply?.status === null) this.#hosts.delete(name);
    }
  }

  #newHost(): Host {
    const provider = openProvider(watchFetcher([]), {}, this.network);
    return { provider, limit: pLimit(AT_ONCE_PER_HOST), users: 0, usedAt: Date.now() };
  }

  #dropOld(): void {
    const oldest = Date.now() - KEPT_MS;
    for (const [url, { arrived }] of this.#pages) if (arrived && arrived.at < oldest) this.#pages.delete(url);
    for (const [name, { users, usedAt }] of this.#hosts)
      if (users === 0 && usedAt < oldest) this.#hosts.delete(name);
  }
}
