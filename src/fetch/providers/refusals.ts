/** What a failure means, which depends on whose it is: the page's, the provider's or the network's. */

import * as z from 'zod/mini';
import { type LarderError, messageOf } from '../../core/errors.ts';
import type { Failure } from '../../core/fetching/attempt.ts';
import { isAskedFor, PrivateHostError } from '../../core/fetching/private-hosts.ts';
import { obstacleOn } from '../../core/web/obstacles.ts';
import { Page } from '../../core/web/page.ts';
import { type Answer, isSuccess, jsonOf, type Limits, retryAfterOf } from './http.ts';
import type { Content, Network, Refusal, Reply } from './provider.ts';

export const OFFLINE: Refusal = {
  failure: 'provider error',
  note: 'This device is offline. Connect it, and try again.',
  cause: 'offline',
  isFatal: true,
};

export const finalRefusal = (note: string): Refusal => ({ failure: 'blocked', note, isFinal: true });

export const refusalFor = (error: LarderError): Refusal => ({
  ...finalRefusal(error.message),
  ...(error instanceof PrivateHostError && { refusedHost: error.host }),
});

/** The reply for a request that no site has answered, and that costs nothing. */
export const unsent = (refusal: Refusal): Reply => ({ status: null, cost: 0, ...refusal });

export async function privateHostRefusal(
  { isPrivate }: Pick<Network, 'isPrivate'>,
  url: string,
  privateHosts: readonly string[],
): Promise<Refusal | undefined> {
  const isRefused = !isAskedFor(url, privateHosts) && (await isPrivate?.(url));
  return isRefused ? refusalFor(new PrivateHostError(url)) : undefined;
}

/** The page, unless the status that its own site gave it is a failure. */
export function pageOrRefusal(status: number, html: string, finalUrl: string): Content | Refusal {
  if (isSuccess(status)) return { html, finalUrl };
  if (obstacleOn(new Page(html, finalUrl)) !== 'captcha') return siteRefusal(status);
  return { failure: 'captcha', note: `The site answered ${status}, with a check for robots.` };
}

export function siteRefusal(status: number): Refusal {
  return { failure: siteFailure(status), note: `The site answered ${status}.` };
}

function siteFailure(status: number): Failure {
  if (status === 404 || status === 410) return 'not found';
  if (status === 408 || status === 504) return 'timeout';
  if (status === 429) return 'rate limited';
  // Sites turn robots away with all sorts of statuses: 405, 418, even 999.
  return (status > 400 && status < 500) || status >= 600 ? 'blocked' : 'provider error';
}

const ABOUT_THE_ACCOUNT = /key|token|credit|quota|balance/i;

/** For a status of the provider's own, which says nothing of the page. */
export function providerRefusal(name: string, answer: Answer): Refusal {
  const { status } = answer;
  const said = complaintIn(answer);
  const refusal = (failure: Failure, cause: string) => ({
    failure,
    note: `${name} ${cause}.${said ? ` It said: ${said}` : ''}`,
    ...retryAfterOf(answer),
  });
  if (status === 401 || (status === 403 && ABOUT_THE_ACCOUNT.test(said ?? '')))
    return { ...refusal('provider error', 'refused the key. Check the key and its credit'), isFatal: true };
  if (status === 402)
    return { ...refusal('provider error', 'has no credit left for this key'), isFatal: true };
  if (status === 403) return { ...refusal('blocked', 'declines to fetch this'), isFinal: true };
  if (status === 429) return refusal('rate limited', 'is getting more requests than the plan allows');
  if (status === 408 || status === 504) return refusal('timeout', 'ran out of time');
  if (status >= 500) return refusal('provider error', `failed with ${status}`);
  if (isSuccess(status)) return refusal('provider error', 'did not send what was asked for');
  const cause =
    status >= 400
      ? `rejected the request with ${status}`
      : 'answered with a redirect, which Larder does not follow with a key';
  return { ...refusal('provider error', cause), isFinal: true };
}

const complaintSchema = z.union([
  z.object({ message: z.string() }),
  z.pipe(
    z.object({ error: z.union([z.string(), z.object({ message: z.string() })]) }),
    z.transform(({ error }) => (typeof error === 'string' ? { message: error } : error)),
  ),
]);

function complaintIn(answer: Answer): string | undefined {
  return complaintSchema.safeParse(jsonOf(answer)).data?.message;
}

export function limitRefusal(who: string, exceeded: keyof Limits, limits: Limits): Refusal {
  return exceeded === 'seconds'
    ? { failure: 'timeout', note: `${who} did not answer within ${limits.seconds} seconds.` }
    : { failure: 'provider error', note: `${who} sent more than ${limits.megabytes} MB.`, isFinal: true };
}

/** By the code of Node's error. */
const NETWORK_FAULTS: [RegExp, string][] = [
  [/ECONNREFUSED/, 'it takes no connections, and may be down.'],
  [/ENOTFOUND|EAI_AGAIN/, 'no site of that name was found. Check the address and your connection.'],
  [/ETIMEDOUT|CONNECT_TIMEOUT|UNREACH/, 'it does not answer, and may be down.'],
  [/ECONNRESET|EPIPE|UND_ERR_SOCKET/, 'it broke off the connection.'],
  [/CERT|UNABLE_TO_VERIFY/, 'its security certificate is not valid.'],
];

export function unreachable(who: string, error: unknown): Refusal {
  // Node says only "fetch failed", and keeps the reason in the cause.
  const cause = (error instanceof Error && error.cause) || error;
  const { code = '' }: { code?: string } = Object(cause);
  const plain = NETWORK_FAULTS.find(([codes]) => codes.test(code))?.[1];
  const reason = plain ?? (messageOf(cause) || messageOf(error));
  return { failure: 'provider error', note: `${who} could not be reached: ${reason}` };
}
