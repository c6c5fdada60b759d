import type { CommandClient } from '../command/client.ts';
import type { Network } from './provider.ts';

export function browserNetwork(appUrl: string, command: CommandClient): Network {
  // A browser's `fetch` throws when it is called as a method of another object.
  const send: typeof fetch = (input, init) => fetch(input, init);
  return {
    fetch: send,
    fetchPage: send,
    app: appUrl,
    command,
    isOffline: () => navigator.onLine === false,
    wait,
  };
}

export function wait(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const timer = setTimeout(() => {
      signal.removeEventListener('abort', abort);
      resolve();
    }, milliseconds);
    signal.addEventListener('abort', abort, { once: true });
  });
}
