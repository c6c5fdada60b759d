/** Direct fetching in a browser that is connected to the `larder` command, which does it with no CORS in the way. */
import pLimit from 'p-limit';
import { messageOf } from '../../core/errors.ts';
import type { Fetcher } from '../../core/fetching/fetcher.ts';
import type { CommandClient } from '../command/client.ts';
import { direct, type Step } from './direct.ts';
import { RecentHosts } from './hosts.ts';
import type { Network, Provider, Reply } from './provider.ts';
import { OFFLINE, unsent } from './refusals.ts';
import { isLocal } from './services.ts';

/** A browser opens six connections to a host, and the app needs some for its other calls. */
const fewAtOnce = pLimit(4);

export interface PageCall extends Step {
  delaySeconds: number;
  privateHosts: readonly string[];
  /** How long ago the run or lookup began. */
  elapsedMs: number;
}

/** A long wait for a host's turn is the browser's to sit out, so that it holds no connection meanwhile. */
export type PageAnswer = Reply | { waitMs: number; next: Step };

export function throughCommand(fetcher: Fetcher, network: Network, command: CommandClient): Provider {
  const since = performance.now();
  const inBrowser = { hosts: new RecentHosts(), ...network };

  async function ask(first: Omit<PageCall, 'elapsedMs'>, signal: AbortSignal): Promise<Reply> {
    for (let call = first; ; ) {
      const answer = await fewAtOnce(() => {
        const body: PageCall = { ...call, elapsedMs: performance.now() - since };
        return command.json<PageAnswer>('POST page', { body, signal });
      });
      if (!('waitMs' in answer)) return answer;
      call = { ...call, ...answer.next };
      await network.wait(answer.waitMs, signal);
    }
  }

  return async (request, signal) => {
    if (!(await command.hasSecret())) return direct(fetcher, inBrowser, { since })(request, signal);
    try {
      const { url, privateHosts = [] } = request;
      const reply = await ask(
        { url, redirects: 0, privateHosts, delaySeconds: fetcher.delaySeconds },
        signal,
      );
      const wasUnreachable =
        'failure' in reply && reply.failure === 'provider error' && reply.status === null;
      return wasUnreachable && network.isOffline?.() ? unsent(OFFLINE) : reply;
    } catch (error) {
      signal.throwIfAborted();
      return direct(fetcher, withoutCommand(inBrowser, messageOf(error)), { since })(request, signal);
    }
  };
}

/** A browser cannot look a name up. */
const looksPrivate = async (url: string) => isLocal(new URL(url).hostname) || null;

/** The network's own test, or else the command's. A browser that has never been connected has only its own guard. */
export function privacyTestOf({ isPrivate, command }: Network): Network['isPrivate'] {
  if (isPrivate || !command) return isPrivate;
  return async (url) =>
    (await command.hasSecret())
      ? command.json<boolean | null>('POST is-private', { body: { url } }).catch(() => looksPrivate(url))
      : null;
}

/** A failure then says nothing of the page, which is due again as soon as the command is back. */
const withoutCommand = (network: Network, reason: string): Network => ({
  ...network,
  isPrivate: looksPrivate,
  browserRefusal: (host) => ({
    failure: 'interrupted',
    cause: 'no command',
    note: `${reason} The browser could not read ${host} by itself.`,
    isFinal: true,
  }),
});
