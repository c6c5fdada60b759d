import pLimit, { type LimitFunction } from 'p-limit';
import { hostsOf } from '../core/fetching/private-hosts.ts';
import { isPrivateHost } from './providers/host-privacy.ts';
import { RecentHosts } from './providers/hosts.ts';
import { openProvider } from './providers/open-provider.ts';
import type { Network, Reply } from './providers/provider.ts';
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

/** The pages of pasted links. They are only in memory, so a link that is not watched leaves no trace. */
export class LookUps {
  readonly #pages = new Map<string, LookUp>();
  readonly #hosts = new RecentHosts();
  /** By host, so that the links which wait for one host's turn hold up no other's. */
  readonly #limits = new Map<string, LimitFunction>();
  /** By link, the private hosts that the user has let it lead to. */
  readonly #allowed = new Map<string, string[]>();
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

  allow(url: string, host: string): void {
    this.#allowed.set(url, [...(this.#allowed.get(url) ?? []), host]);
  }

  /** The hosts of these links that were private when they were pasted, and those that the user has allowed them. */
  async privateHostsOf(urls: readonly string[]): Promise<string[]> {
    const found = hostsOf(urls).map(async (host) => ((await this.#isPrivate(host)) ? [host] : []));
    return [...(await Promise.all(found)), ...urls.map((url) => this.#allowed.get(url) ?? [])].flat();
  }

  #isPrivate(host: string): Promise<boolean | null> {
    const isPrivate = this.#privacy.get(host) ?? isPrivateHost(this.network, host);
    this.#privacy.set(host, isPrivate);
    return isPrivate;
  }

  async #fetch(url: string, signal: AbortSignal): Promise<Arrival> {
    const { host } = new URL(url);
    // One for each look-up, so that another try reads a robots.txt again that could not be read.
    const provider = openProvider(watchFetcher([]), {}, { hosts: this.#hosts, ...this.network });
    const isPrivate = await this.#isPrivate(host);
    const request = { url, tier: 0, privateHosts: await this.privateHostsOf([url]) };
    const limit = this.#limits.get(host) ?? pLimit(AT_ONCE_PER_HOST);
    this.#limits.set(host, limit);
    const reply = await limit(() => this.#limit(() => provider(request, signal)));
    return { ...reply, at: Date.now(), isPrivate };
  }

  #dropOld(): void {
    const oldest = Date.now() - KEPT_MS;
    for (const [url, { arrived }] of this.#pages) if (arrived && arrived.at < oldest) this.#pages.delete(url);
    for (const [host, { activeCount, pendingCount }] of this.#limits)
      if (activeCount + pendingCount === 0) this.#limits.delete(host);
  }
}
