import { LarderError } from '../../core/errors.ts';
import type { Fetcher } from '../../core/fetching/fetcher.ts';
import { isAskedFor } from '../../core/fetching/private-hosts.ts';
import { absolute } from '../../core/web/page.ts';
import { RecentHosts } from './hosts.ts';
import { type Answer, decodeBody, exchange, type Limits, retryAfterOf } from './http.ts';
import type { Network, Provider, Refusal } from './provider.ts';
import {
  finalRefusal,
  limitRefusal,
  OFFLINE,
  pageOrRefusal,
  privateHostRefusal,
  refusalFor,
  unreachable,
  unsent,
} from './refusals.ts';
import { ROBOT_NAME, robotsOf } from './robots.ts';

const LIMITS: Limits = { seconds: 30, megabytes: 20 };
const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

/** How far a page's redirects have been followed. */
export interface Step {
  url: string;
  redirects: number;
}

export interface DirectOptions {
  /** When the run began, by `performance.now`. */
  since?: number;
  /** How many redirects have already led to the page. */
  redirects?: number;
  /** In place of the network's `wait`, for a host's turn. */
  waitForTurn?(milliseconds: number, signal: AbortSignal, next: Step): Promise<void>;
}

interface Asking {
  network: Network;
  privateHosts: readonly string[];
  signal: AbortSignal;
}

export function direct(
  { delaySeconds }: Pick<Fetcher, 'delaySeconds'>,
  network: Network,
  { since = performance.now(), redirects = 0, waitForTurn = network.wait }: DirectOptions = {},
): Provider {
  const hosts = network.hosts ?? new RecentHosts();

  return async ({ url, privateHosts = [] }, signal) => {
    if (!absolute(url)) return unsent(finalRefusal('This is not an http or https address.'));
    const asking = { network, privateHosts, signal };
    const robotsAt = (page: string) => {
      const address = `${new URL(page).origin}/robots.txt`;
      return hosts.robotsAt(address, since, async () =>
        robotsOf(address, await get({ url: address, redirects: 0 }, 'robots.txt', asking)),
      );
    };

    const answer = await get({ url, redirects }, 'this page', asking, async (step) => {
      const page = step.url;
      const robots = await robotsAt(page);
      const forbidden = robots.refusalOf(page);
      if (forbidden) return forbidden;
      const seconds = Math.max(delaySeconds, robots.delaySeconds);
      await hosts.takeTurn(new URL(page).hostname, seconds, (milliseconds) =>
        waitForTurn(milliseconds, signal, step),
      );
      return undefined;
    });
    if ('failure' in answer) return unsent(answer);
    // A browser reveals a redirect only after following it, so a page that robots.txt forbids can only be discarded.
    const redirectRefusal = network.app && (await robotsAt(answer.url)).refusalOf(answer.url);
    if (redirectRefusal) return unsent(redirectRefusal);
    const { status } = answer;
    return {
      status,
      cost: 0,
      ...pageOrRefusal(status, decodeBody(answer), answer.url),
      ...retryAfterOf(answer),
    };
  };
}

/** Follows redirects one at a time, so that each address is checked before it is asked for. */
async function get(
  first: Step,
  what: string,
  asking: Asking,
  before?: (step: Step) => Promise<Refusal | undefined>,
): Promise<Answer | Refusal> {
  let { url } = first;
  for (let { redirects } = first; redirects <= MAX_REDIRECTS; redirects++) {
    const answer =
      (await privateHostRefusal(asking.network, url, asking.privateHosts)) ??
      (await before?.({ url, redirects })) ??
      (await getOnce(url, what, asking));
    const location =
      'status' in answer && REDIRECTS.includes(answer.status) && answer.headers.get('Location');
    if (!location) return answer;
    const next = absolute(location, url);
    if (!next) return finalRefusal('It redirects to something other than a web page.');
    url = next;
  }
  return finalRefusal(`It redirects more than ${MAX_REDIRECTS} times.`);
}

async function getOnce(
  url: string,
  what: string,
  { network, privateHosts, signal }: Asking,
): Promise<Answer | Refusal> {
  // In a browser, a name of our own would need a preflight.
  const headers = { Accept: 'text/html, */*;q=0.8', ...(!network.app && { 'User-Agent': ROBOT_NAME }) };
  const send = (isAskedFor(url, privateHosts) && network.fetchAskedPage) || network.fetchPage;
  const redirect = network.app ? 'follow' : 'manual';
  const answer = await exchange(send, url, { headers, redirect, limits: LIMITS, signal });
  if ('status' in answer) return answer;
  const { host, origin } = new URL(url);
  if ('exceeded' in answer) return limitRefusal(host, answer.exceeded, LIMITS);
  if (answer.error instanceof LarderError) return refusalFor(answer.error);
  if (network.isOffline?.()) return OFFLINE;
  if (!network.app) return unreachable(host, answer.error);
  if (network.browserRefusal) return network.browserRefusal(host);
  if (new URL(network.app).origin === origin) return unreachable(host, answer.error);
  const refusal = finalRefusal(
    `The browser was refused ${what} by ${host}, probably for CORS, or else could not reach it. ` +
      'Most sites do not let other sites read them: open the link that the `larder` command prints, ' +
      'or fetch with `larder run` or through a provider.',
  );
  return { ...refusal, cause: 'cors' };
}
