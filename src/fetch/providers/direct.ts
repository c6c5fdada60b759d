import pLimit, { type LimitFunction } from 'p-limit';
import { LarderError } from '../../core/errors.ts';
import type { Fetcher } from '../../core/fetching/fetcher.ts';
import { absolute } from '../../core/web/page.ts';
import { type Answer, decodeBody, exchange, type Limits, retryAfterOf } from './http.ts';
import type { Network, Provider, Refusal, Reply } from './provider.ts';
import { limitRefusal, OFFLINE, pageOrRefusal, unreachable } from './refusals.ts';
import { ROBOT_NAME, type Robots, robotsOf } from './robots.ts';

const LIMITS: Limits = { seconds: 30, megabytes: 20 };

const NOT_A_PAGE: Refusal = {
  failure: 'blocked',
  note: 'This is not an http or https address.',
  isFinal: true,
};

export function direct({ delaySeconds }: Fetcher, network: Network): Provider {
  const robotsAt = robotsReader(network);
  const takeTurn = hostThrottle(network);
  const refused = (refusal: Refusal): Reply => ({ status: null, cost: 0, ...refusal });

  return async ({ url }, signal) => {
    if (!absolute(url)) return refused(NOT_A_PAGE);
    const robots = await robotsAt(url, signal);
    const forbidden = robots.refusalOf(url);
    if (forbidden) return refused(forbidden);
    await takeTurn(new URL(url).hostname, Math.max(delaySeconds, robots.delaySeconds), signal);
    const answer = await get(network, url, 'this page', signal);
    if ('failure' in answer) return refused(answer);
    // A browser reveals a redirect only after following it, so a page that robots.txt forbids can only be discarded.
    const redirectRefusal = (await robotsAt(answer.url, signal)).refusalOf(answer.url);
    if (redirectRefusal) return refused(redirectRefusal);
    const { status } = answer;
    return {
      status,
      cost: 0,
      ...pageOrRefusal(status, decodeBody(answer), answer.url),
      ...retryAfterOf(answer),
    };
  };
}

async function get(
  network: Network,
  url: string,
  what: string,
  signal: AbortSignal,
): Promise<Answer | Refusal> {
  // In a browser, a name of our own would need a preflight.
  const headers = { Accept: 'text/html, */*;q=0.8', ...(!network.app && { 'User-Agent': ROBOT_NAME }) };
  const answer = await exchange(network.fetchPage, url, { headers, limits: LIMITS, signal });
  if ('status' in answer) return answer;
  const { host, origin } = new URL(url);
  if ('exceeded' in answer) return limitRefusal(host, answer.exceeded, LIMITS);
  if (answer.error instanceof LarderError)
    return { failure: 'blocked', note: answer.error.message, isFinal: true };
  if (network.isOffline?.()) return OFFLINE;
  if (!network.app || new URL(network.app).origin === origin) return unreachable(host, answer.error);
  const note =
    `The browser was refused ${what} by ${host}, probably for CORS, or else could not reach it. ` +
    'Most sites do not let other sites read them: fetch with `larder run`, or through a provider.';
  return { failure: 'blocked', note, isFinal: true };
}

/** Reads each origin's robots.txt once, however many pages ask at the same time. */
function robotsReader(network: Network) {
  const origins = new Map<string, { reading: LimitFunction; robots?: Robots }>();
  return async (url: string, signal: AbortSignal): Promise<Robots> => {
    const address = `${new URL(url).origin}/robots.txt`;
    const origin = origins.get(address) ?? { reading: pLimit(1) };
    origins.set(address, origin);
    // A queue and not a shared promise: if the first to ask is cancelled, the next reads the file.
    const read = async () => {
      origin.robots ??= robotsOf(address, await get(network, address, 'robots.txt', signal));
      return origin.robots;
    };
    return origin.reading(read);
  };
}

/** The first request to a host goes at once. Each later one waits, and only one waits at a time. */
function hostThrottle(network: Network) {
  const hosts = new Map<string, LimitFunction>();
  return async (host: string, seconds: number, signal: AbortSignal): Promise<void> => {
    const turns = hosts.get(host);
    if (!turns) hosts.set(host, pLimit(1));
    else if (seconds > 0) await turns(() => network.wait(seconds * 1000, signal));
  };
}
