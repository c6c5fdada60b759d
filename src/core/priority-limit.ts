import pLimit from 'p-limit';

/** Runs so many tasks at once. Those of a higher priority go first, and the others in their order. */
export function priorityLimit(concurrency: number) {
  const limit = pLimit(concurrency);
  const waiting = new Map<number, (() => Promise<void>)[]>();
  function runNext() {
    const priority = Math.max(...waiting.keys());
    const task = waiting.get(priority)?.shift();
    if (waiting.get(priority)?.length === 0) waiting.delete(priority);
    return task?.();
  }
  return <Result>(work: () => Result | Promise<Result>, priority = 0) =>
    new Promise<Result>((resolve, reject) => {
      const task = () => (async () => work())().then(resolve, reject);
      if (!waiting.get(priority)?.push(task)) waiting.set(priority, [task]);
      void limit(runNext);
    });
}
