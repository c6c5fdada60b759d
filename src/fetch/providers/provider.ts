import type { Failure } from '../../core/fetching/attempt.ts';
import type { Fetcher } from '../../core/fetching/fetcher.ts';
import type { Account } from '../../core/fetching/providers.ts';

export interface PageRequest {
  url: string;
  /** An index into the provider's `costs`. */
  tier: number;
}

export interface Content {
  html: string;
  /** After redirects, where the provider tells. */
  finalUrl: string;
}

export interface Refusal {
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

export interface Network {
  /** For providers' APIs. */
  fetch: typeof fetch;
  /** For the pages themselves, which the command must keep from private addresses. */
  fetchPage: typeof fetch;
  /** The address of the app, in a browser. There a request can be refused for CORS, and a relay may be near. */
  app?: string;
  /** Where the platform knows. */
  isOffline?(): boolean;
  wait(milliseconds: number, signal: AbortSignal): Promise<void>;
}

export type OpenProvider = (fetcher: Fetcher, account: Account, network: Network) => Provider;
