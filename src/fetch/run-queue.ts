import { pageOf } from '../core/fetching/attempt.ts';
import type { QueuedRequest, RequestManager } from '../core/storages/request.ts';
import type { Storages } from '../store/api/fetching.ts';
import type { Target } from './visitor.ts';

const REQUESTS_PER_ADD = 2000;

export const targetOf = ({ url, userData }: QueuedRequest): Target => ({ url, ...userData });

/** The pages of a fetcher's latest run, in a request queue of Larder's own. */
export class RunQueue {
  readonly manager: RequestManager;
  readonly #id: string;

  constructor(
    private readonly storages: Storages,
    fetcherId: string,
  ) {
    this.#id = storages.catalogue.openOwn('queue', `fetch run ${fetcherId}`).id;
    this.manager = storages.managerOf(this.#id, 'fetch run');
  }

  get size(): number {
    return this.storages.catalogue.get(this.#id).count;
  }

  isFinished(): boolean {
    return this.storages.catalogue.get(this.#id).handled === this.size;
  }

  targets(): Target[] {
    return this.#requests().map(targetOf);
  }

  /** Gives the number of pages that are new to the run. */
  add(targets: readonly Target[]): number {
    return this.#add(targets.map(({ url, via }) => ({ url, uniqueKey: pageOf(url), userData: { via } })));
  }

  /** Takes out the pending pages that are not wanted. */
  keepPending(isWanted: (url: string) => boolean): void {
    const kept = this.#requests().filter(({ url, handledAt }) => handledAt || isWanted(url));
    if (kept.length === this.size) return;
    this.purge();
    this.#add(kept);
  }

  purge(): void {
    this.storages.catalogue.purge(this.#id);
  }

  drop(): void {
    this.storages.catalogue.drop(this.#id);
  }

  #requests(): QueuedRequest[] {
    return [...this.storages.queues.chunks(this.#id)].flat();
  }

  #add(requests: readonly object[]): number {
    const before = this.size;
    for (let start = 0; start < requests.length; start += REQUESTS_PER_ADD)
      this.storages.queues.add(this.#id, requests.slice(start, start + REQUESTS_PER_ADD));
    return this.size - before;
  }
}
