import type { Attempt, Failure } from '../../core/fetching/attempt.ts';
import type { Fetcher } from '../../core/fetching/fetcher.ts';
import type { Account } from '../../core/fetching/providers.ts';
import type { CommandClient } from '../command/client.ts';

export interface PageRequest {
  url: string;
  /** An index into the provider's `costs`. */
  tier: number;
  /** The page from which links led to this one, if they did. */
  start?: string;
  /** The private hosts that it may reach. By default, those of the fetcher. */
  privateHosts?: readonly string[];
}

export interface Content {
  html: string;
  /** After redirects, where the provider tells. */
  finalUrl: string;
}

export interface Refusal extends Pick<Attempt, 'cause' | 'refusedHost'> {
  failure: Failure;
  /** For the user. It never holds the key. */
  note: string;
  retryAfterMs?: number;
  /** No other page would fare better: the key is bad, the credit is gone, or the browser is refused. */
  isFatal?: boolean;
  /** No proxy and no quick retry would help, as when robots.txt forbids the page. */
  isFinal?: boolean;
}

/** `status` is the site's. `cost` is null where the request may have been billed, and the reply does not say how much. */
export type Reply = { status: number | null; cost: number | null } & (Content | Refusal);

/** Resolves whatever goes wrong, and rejects only when `signal` aborts. */
export type Provider = (request: PageRequest, signal: AbortSignal) => Promise<Reply>;

export interface Robots {
  refusalOf(url: string): Refusal | undefined;
  delaySeconds: number;
  /** The file could not be read, which the next run may find otherwise. */
  isUnread?: boolean;
}

/** What direct fetching knows of hosts: their robots.txt, and when each was last asked for a page. */
export interface Hosts {
  /** Reads the file once for a run that began at `since`, however many pages ask at the same time. */
  robotsAt(address: string, since: number, read: () => Promise<Robots>): Promise<Robots>;
  /** Resolves once nobody has asked the host for `seconds`. */
  takeTurn(host: string, seconds: number, wait: (milliseconds: number) => Promise<void>): Promise<void>;
}

export interface Network {
  /** For providers' APIs. */
  fetch: typeof fetch;
  /** For the pages themselves, which the command must keep from private addresses. */
  fetchPage: typeof fetch;
  /** For the pages of a host that the user has asked for, which may be private. By default, `fetchPage`. */
  fetchAskedPage?: typeof fetch;
  /** Whether a URL leads to this machine or a private network, where the platform knows. Null if it cannot tell. */
  isPrivate?(url: string): Promise<boolean | null>;
  /** Where several runs share their robots.txt and their turns. By default each has its own. */
  hosts?: Hosts;
  /** In a browser, the command that may be serving the app. */
  command?: CommandClient;
  /** What it means when the browser cannot read a host, if not that the host refuses it. */
  browserRefusal?(host: string): Refusal;
  /** The address of the app, in a browser. There a request can be refused for CORS, and a relay may be near. */
  app?: string;
  /** Where the platform knows. */
  isOffline?(): boolean;
  wait(milliseconds: number, signal: AbortSignal): Promise<void>;
}

export type OpenProvider = (fetcher: Fetcher, account: Account, network: Network) => Provider;
