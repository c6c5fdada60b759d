import { DAY } from '../core/days.ts';
import type { Fetcher } from '../core/fetching/fetcher.ts';
import { type Account, type AccountId, PROVIDERS } from '../core/fetching/providers.ts';
import { Spending } from '../core/fetching/spending.ts';
import type { FetchingStore, SegmentCopier } from '../store/api/fetching.ts';
import type { Network } from './providers/provider.ts';

/** How long the dearest page that a provider has billed is taken as what the next may cost. */
const COSTS_REMEMBERED_MS = 7 * DAY;

/** What fetching needs from its platform. The browser and the command each provide it. */
export interface FetchContext {
  store: FetchingStore;
  network: Network;
  accountOf(id: AccountId): Promise<Account>;
  /** With this, a fetcher with no `privateHosts` may fetch its scraped items' pages, if all are on one host. */
  soleHostGuard?: SoleHostGuard | undefined;
  /** Gives up even the paid requests that are in flight. */
  abandon?: AbortSignal;
  /** Absent in the command itself. */
  pairing?: FetchingGuard;
}

export interface SoleHostGuard {
  /** Whether the URL's host is private, and of a kind that a scrape may name. */
  covers(url: string): Promise<boolean>;
  /** For a host that is covered. It refuses one whose name has since come to lead to another kind. */
  fetchPage: typeof fetch;
}

/** Keeps a browser and the command that it is paired with from fetching at the same time. */
export interface FetchingGuard {
  isPaired(): Promise<boolean>;
  /** Keeps the command from fetching until `work` is done, and the command has what it fetched. */
  exclusively<Result>(work: (turn: Turn) => Promise<Result>): Promise<Result>;
  copySegment: SegmentCopier;
}

export interface Turn {
  /** Resolves once the command has stopped fetching, and this browser has what it fetched. */
  ready: Promise<void>;
  /** Aborts if the command may be fetching again, or with `TurnOver` if it is time that it did. */
  lost: AbortSignal;
}

/** The work is to wind up, and go on in a new turn. */
export class TurnOver extends Error {}

export const accountFor = async ({ accountOf }: FetchContext, { provider }: Fetcher) =>
  provider === 'direct' ? {} : accountOf(provider);

/** The credits of each proxy that a fetcher may use. */
export function listPricesFor({ provider, render, escalate }: Fetcher, account: Account): number[] {
  const costs = PROVIDERS[provider].costs(render, account);
  return escalate ? costs : costs.slice(0, 1);
}

/** Gives a run and the tests made during it one count, since what they spend is not in the tables at once. */
export class Spendings {
  readonly #inUse = new Map<string, { spending: Spending; users: number }>();

  constructor(private readonly store: FetchingStore) {}

  async use<Result>(
    collectionId: string,
    fetcherId: string,
    work: (spending: Spending) => Promise<Result>,
  ): Promise<Result> {
    const shared = this.#inUse.get(fetcherId) ?? {
      spending: new Spending(
        this.store.chargesSince(collectionId, fetcherId, Date.now() - COSTS_REMEMBERED_MS),
        () => Date.now(),
      ),
      users: 0,
    };
    this.#inUse.set(fetcherId, shared);
    shared.users++;
    try {
      return await work(shared.spending);
    } finally {
      if (--shared.users === 0) this.#inUse.delete(fetcherId);
    }
  }
}
