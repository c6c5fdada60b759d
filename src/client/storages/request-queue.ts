import { messageOf } from '../../core/errors.ts';
import type { QueuedRequest, RequestManager, RequestOptions } from '../../core/storages/request.ts';
import type { StorageInfo } from '../../core/storages/storage.ts';
import type { EnqueueOptions } from '../../core/web/links.ts';
import { gathered, Handle } from './link.ts';

const REQUESTS_PER_CALL = 2000;

type Source = string | RequestOptions;
type Placing = { forefront?: boolean };

export class RequestQueue extends Handle implements RequestManager {
  async addRequest(request: Source, { forefront = false }: Placing = {}) {
    const [operation] = await this.#result(this.link.calls.addRequests(this.id, [plain(request)], forefront));
    return { ...operation, forefront };
  }

  async addRequests(requests: Iterable<Source> | AsyncIterable<Source>, { forefront }: Placing = {}) {
    const all = await gathered(requests);
    const processedRequests = [];
    for (let start = 0; start < all.length; start += REQUESTS_PER_CALL) {
      const some = all.slice(start, start + REQUESTS_PER_CALL).map(plain);
      processedRequests.push(...(await this.#result(this.link.calls.addRequests(this.id, some, forefront))));
    }
    return { processedRequests, unprocessedRequests: [] };
  }

  /** Adds every request before it resolves, leaving none for the background as Crawlee may. */
  async addRequestsBatched(requests: Iterable<Source> | AsyncIterable<Source>, placing?: Placing) {
    const { processedRequests } = await this.addRequests(requests, placing);
    return { addedRequests: processedRequests, waitForAllRequestsToBeAdded: Promise.resolve([]) };
  }

  async enqueueLinks(options: EnqueueOptions) {
    return (await import('../../core/web/links.ts')).enqueueLinks(this, options);
  }

  async getRequest(id: string) {
    return forScripts(await this.link.calls.getRequest(this.id, id));
  }

  async fetchNextRequest() {
    const holder = await this.link.holder();
    return forScripts(await this.#result(this.link.calls.takeRequest(this.id, holder, crypto.randomUUID())));
  }

  async markRequestHandled(request: QueuedRequest) {
    const handled = { ...request, handledAt: request.handledAt ?? new Date().toISOString() };
    const operation = await this.#result(this.link.calls.settleRequest(this.id, plain(handled), 'handled'));
    request.handledAt = handled.handledAt;
    return operation;
  }

  async reclaimRequest(request: QueuedRequest, { forefront = false }: Placing = {}) {
    const settling = this.link.calls.settleRequest(this.id, plain(request), forefront ? 'front' : 'back');
    return { ...(await this.#result(settling)), forefront };
  }

  /** Nothing can be fetched, though requests may be in progress. */
  isEmpty(): Promise<boolean> {
    return this.#result(this.link.calls.isEmpty(this.id));
  }

  async isFinished(): Promise<boolean> {
    return (await this.getInfo()).pendingRequestCount === 0;
  }

  async handledCount(): Promise<number> {
    return (await this.getInfo()).handledRequestCount;
  }

  /** As of this tab's last call. `getInfo` gets the current count. */
  getTotalCount(): number {
    return this.info.count;
  }

  getPendingCount(): number {
    return this.info.count - this.info.handled;
  }

  async getInfo() {
    const described = await this.describe();
    const { count, handled } = this.info;
    return {
      ...described,
      totalRequestCount: count,
      handledRequestCount: handled,
      pendingRequestCount: count - handled,
    };
  }

  async *[Symbol.asyncIterator]() {
    for (let request = await this.fetchNextRequest(); request; request = await this.fetchNextRequest())
      yield request;
  }

  async #result<Result>(call: Promise<{ result: Result; info: StorageInfo }>): Promise<Result> {
    const { result, info } = await call;
    this.refresh(info);
    return result;
  }
}

/** As it will be stored, so that a Date or a function among the user's data fares as it does in Crawlee. */
const plain = (request: unknown): unknown =>
  typeof request === 'object' ? JSON.parse(JSON.stringify(request)) : request;

/** Adds what scripts use of Crawlee's Request class. */
function forScripts(request: QueuedRequest | null) {
  if (!request) return null;
  return Object.defineProperties(request, {
    label: {
      enumerable: true,
      get: () => request.userData.label,
      set: (label) => Object.assign(request.userData, { label }),
    },
    pushErrorMessage: { value: (error: unknown) => request.errorMessages.push(messageOf(error)) },
  });
}
