import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Call {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Answer {
  status: number;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

export const json = (status: number, value: unknown, headers = {}): Answer => ({
  status,
  headers: { 'Content-Type': 'application/json; charset=utf-8', ...headers },
  body: JSON.stringify(value),
});

export async function listen(listener: RequestListener) {
  const server = createServer(listener);
  // On a busy machine, closing an idle connection would race with its next request, and reset that.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export interface Cors {
  /** Whether replies, errors included, allow every origin. */
  cors: boolean;
  /** Whether a preflight is answered. */
  preflight: boolean;
  exposed?: string;
}

/** A server on an origin of its own. A test may change `cors` and `preflight` while it runs. */
export async function loopback(settings: Cors, answerTo: (call: Call) => Answer | Promise<Answer>) {
  const state = {
    ...settings,
    /** Every request but preflights. */
    calls: [] as Call[],
    /** Answers to give first, whatever is asked. */
    next: [] as (Answer | Promise<Answer>)[],
  };
  const server = await listen(async (request, response) => {
    const { method = 'GET', headers } = request;
    if (state.cors) response.setHeader('Access-Control-Allow-Origin', '*');
    if (state.cors && state.exposed) response.setHeader('Access-Control-Expose-Headers', state.exposed);
    if (method === 'OPTIONS') {
      const allowed = { 'Access-Control-Allow-Headers': headers['access-control-request-headers'] ?? '' };
      return response.writeHead(state.preflight ? 204 : 405, state.preflight ? allowed : {}).end();
    }
    const body = await text(request).catch(() => '');
    const call = { method, url: new URL(request.url, server.origin), headers, body };
    state.calls.push(call);
    const answer = await (state.next.shift() ?? answerTo(call));
    response.writeHead(answer.status, answer.headers).end(answer.body);
  });
  return Object.assign(state, server);
}

export const bearerOf = ({ headers }: Call) => headers.authorization?.replace(/^Bearer /, '');
