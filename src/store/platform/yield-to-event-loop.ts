const WORK_BETWEEN_YIELDS_MS = 30;

/** WebKit loses a message if its channel is garbage-collected meanwhile. */
const inUse = new Set<MessageChannel>();

/**
 * Returns a function to await often during long work. Now and then it yields, so that other calls and a cancel can run.
 */
export function eventLoopYielder(workMs = WORK_BETWEEN_YIELDS_MS): () => Promise<void> | undefined {
  let yieldedAt = performance.now();
  return () => {
    if (performance.now() - yieldedAt < workMs) return undefined;
    // A timer would be held back by 4 ms each time.
    const channel = new MessageChannel();
    const { port1, port2 } = channel;
    inUse.add(channel);
    return new Promise((resolve) => {
      port1.onmessage = () => {
        port1.close();
        inUse.delete(channel);
        yieldedAt = performance.now();
        resolve();
      };
      port2.postMessage(null);
    });
  };
}
