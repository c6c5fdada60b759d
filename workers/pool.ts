import type { Remote } from 'comlink';
import { priorityLimit } from '../src/core/priority-limit.ts';
import { onFirstUse } from './on-first-use.ts';

/** Gives each call a worker to itself. Calls of a higher priority go first, and the others in their order. */
export function workerPool<Api>(size: number, start: () => Worker) {
  const queue = priorityLimit(size);
  const idle: ReturnType<typeof onFirstUse<Api>>[] = [];
  return <Result>(call: (remote: Remote<Api>) => Promise<Result>, priority = 0): Promise<Result> =>
    queue(() => {
      const withWorker = idle.pop() ?? onFirstUse<Api>(start);
      return withWorker(call).finally(() => idle.push(withWorker));
    }, priority);
}
