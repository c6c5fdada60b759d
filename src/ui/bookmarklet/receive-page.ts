import { LarderError } from '../../core/errors.ts';
import { type ArrivedPage, pageIn, READY } from './messages.ts';

const PATIENCE_MS = 15_000;

let arrival: Promise<ArrivedPage | undefined> | undefined;

/**
 * The first page that the window which opened this one sends, or undefined if none comes. A window takes one page in
 * its life, so that no later message can change what the user is deciding on.
 */
export function receivePage(): Promise<ArrivedPage | undefined> {
  arrival ??= firstPageFrom(window.opener).finally(() => {
    // Otherwise the site could load this screen again, and send another page.
    window.opener = null;
  });
  return arrival;
}

/** After the user has saved or discarded it. */
export function forgetPage(): void {
  arrival = Promise.resolve(undefined);
}

function firstPageFrom(opener: Window | null): Promise<ArrivedPage | undefined> {
  if (!opener) return Promise.resolve(undefined);
  const listening = new AbortController();
  return new Promise<ArrivedPage | undefined>((resolve, reject) => {
    const take = (event: MessageEvent) => {
      try {
        const page = event.source === opener && pageIn(event, Date.now());
        if (page) resolve(page);
      } catch (error) {
        reject(error);
      }
    };
    window.addEventListener('message', take, { signal: listening.signal });
    setTimeout(
      () => reject(new LarderError('The page sent nothing. Press the bookmark again.')),
      PATIENCE_MS,
    );
    opener.postMessage(READY, '*');
  }).finally(() => listening.abort());
}
