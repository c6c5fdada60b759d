import type { QueuedRequest, RequestManager } from '../core/storages/request.ts';

/**
 * Works through a queue, several requests at once, until it is empty or `signal` aborts. A request is marked handled
 * only once `handle` has finished with it, unless that gives it back to be tried after the others. If `handle` throws,
 * the request is put back and the error ends the work.
 */
export async function drain(
  queue: RequestManager,
  concurrency: number,
  handle: (request: QueuedRequest, signal: AbortSignal) => Promise<QueuedRequest | undefined>,
  signal: AbortSignal,
): Promise<void> {
  const failing = new AbortController();
  const ending = AbortSignal.any([signal, failing.signal]);
  const inFlight = new Set<Promise<void>>();

  async function work(request: QueuedRequest): Promise<void> {
    try {
      const again = await handle(request, ending);
      await (again ? queue.reclaimRequest(again) : queue.markRequestHandled(request));
    } catch (error) {
      failing.abort(error);
      await queue.reclaimRequest(request, { forefront: true });
    }
  }

  while (!ending.aborted) {
    // A request that finishes while the queue is being read may have added more.
    const wasIdle = inFlight.size === 0;
    const request =
      inFlight.size < concurrency
        ? await queue.fetchNextRequest().catch((error) => failing.abort(error))
        : null;
    if (request) {
      const working: Promise<void> = work(request)
        .catch(console.warn)
        .finally(() => inFlight.delete(working));
      inFlight.add(working);
    } else if (inFlight.size > 0) await Promise.race(inFlight);
    else if (wasIdle) break;
  }
  await Promise.all(inFlight);
  ending.throwIfAborted();
}
