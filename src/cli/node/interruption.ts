export const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;
/** A supervisor kills a process some ten seconds after it has asked it to end. */
const GRACE_MS = 4000;

/** Turns the signals that would end the process into a request to wind up. */
export async function withInterruption<Result>(
  work: (signals: { stop: AbortSignal; abandon: AbortSignal }) => Promise<Result>,
  /** Asks for the same as a first signal. */
  asked?: AbortSignal,
): Promise<Result> {
  const [stop, abandon] = [new AbortController(), new AbortController()];
  let signals = 0;
  function interrupt(): void {
    if (++signals > 1) abandon.abort();
    windUp();
  }
  function windUp(): void {
    stop.abort();
    setTimeout(() => abandon.abort(), GRACE_MS).unref();
  }
  if (asked?.aborted) windUp();
  asked?.addEventListener('abort', windUp);
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work({ stop: stop.signal, abandon: abandon.signal });
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
