/** Carries the app's calls to providers that refuse a browser. It keeps and prints nothing. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { AccountId } from '../../core/fetching/providers.ts';
import {
  RELAY_HEADER,
  RELAY_PATH,
  RELAYED_TYPE_HEADER,
  type RelayVerdict,
} from '../../fetch/providers/relayed.ts';
import { SERVICES } from '../../fetch/providers/services.ts';
import { INERT, isForeign, statesLengthWithin } from './checks.ts';

export type Origins = Partial<Record<AccountId, string>>;

const REQUEST_HEADERS = ['authorization', 'x-api-key', 'content-type'];
const REPLY_HEADERS =
  /^(retry-after|spb-(cost|initial-status-code|resolved-url|retry-after)|x-apify-pagination-\w+)$/;
const MOST_REQUEST_BYTES = 1e6;

export async function relay(request: IncomingMessage, response: ServerResponse, origins: Origins = {}) {
  const reply = (status: number, verdict: RelayVerdict, text?: string) =>
    void response.writeHead(status, { ...INERT, [RELAY_HEADER]: verdict }).end(text);
  // It asks for no secret, so it does ask for a browser's word on where the call comes from.
  if (isForeign(request) || !request.headers['sec-fetch-site'])
    return reply(403, 'refused', "The relay serves only Larder's own page.");
  if (request.url === `/${RELAY_PATH}`) return reply(200, 'ready');
  const target = targetOf(request, origins);
  if (!target) return reply(404, 'refused', "The relay forwards only Larder's calls to its providers.");
  if (!statesLengthWithin(request, MOST_REQUEST_BYTES))
    return reply(413, 'refused', 'The relay forwards only requests that state a length of at most 1 MB.');
  await forward(request, response, target).catch(() =>
    // Not the error's own words, which may quote the address or a header.
    response.headersSent ? response.destroy() : reply(502, 'unreachable', 'the relay got no answer.'),
  );
}

function targetOf({ method, url = '' }: IncomingMessage, origins: Origins): string | undefined {
  const { pathname, search } = new URL(url, 'http://localhost');
  for (const id of Object.keys(SERVICES) as AccountId[]) {
    const { origin, calls } = SERVICES[id];
    const prefix = `/${RELAY_PATH}${id}`;
    const path = pathname.slice(prefix.length);
    if (pathname.startsWith(prefix) && calls.test(`${method} ${path}`))
      return (origins[id] ?? origin) + path + search;
  }
  return undefined;
}

async function forward(request: IncomingMessage, response: ServerResponse, target: string): Promise<void> {
  // The page enforces the limits on time and size, and disconnects when one is reached.
  const hungUp = new AbortController();
  response.on('close', () => hungUp.abort());
  const answer = await fetch(target, {
    method: request.method,
    headers: REQUEST_HEADERS.flatMap((name): [string, string][] =>
      request.headers[name] ? [[name, String(request.headers[name])]] : [],
    ),
    body: request.method === 'POST' ? new Uint8Array(await buffer(request)) : undefined,
    redirect: 'manual',
    signal: hungUp.signal,
  });
  response.writeHead(answer.status, {
    ...Object.fromEntries([...answer.headers].filter(([name]) => REPLY_HEADERS.test(name))),
    ...INERT,
    [RELAY_HEADER]: 'forwarded' satisfies RelayVerdict,
    [RELAYED_TYPE_HEADER]: answer.headers.get('Content-Type') ?? '',
  });
  await pipeline(answer.body ?? [], response);
}
