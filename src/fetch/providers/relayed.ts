/** The page's side of the relay that the `larder` command offers. */
import { type Answer, exchange } from './http.ts';
import type { Network } from './provider.ts';

export const RELAY_PATH = 'relay/';

/** On every reply of the relay. Only with `forwarded` is the rest of the reply the provider's. */
export const RELAY_HEADER = 'Larder-Relay';
export type RelayVerdict = 'ready' | 'forwarded' | 'unreachable' | 'refused';

/** The provider's `Content-Type`, which the relay keeps from the browser so that it never renders a reply. */
export const RELAYED_TYPE_HEADER = 'Larder-Content-Type';

export const verdictOf = ({ headers }: Answer) => headers.get(RELAY_HEADER) as RelayVerdict | null;

export async function hasRelay(network: Network, signal = new AbortController().signal): Promise<boolean> {
  if (!network.app) return false;
  const call = { signal, limits: { seconds: 10, megabytes: 1 } };
  const answer = await exchange(network.fetch, new URL(RELAY_PATH, network.app).href, call);
  return 'status' in answer && verdictOf(answer) === 'ready';
}

/** The answer as the provider gave it. */
export function unwrapped(answer: Answer): Answer {
  const headers = new Headers(answer.headers);
  headers.set('Content-Type', headers.get(RELAYED_TYPE_HEADER) ?? '');
  return { ...answer, headers };
}
