/** Everything under `/command/` passes through here, and so through one check. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import * as z from 'zod/mini';
import { COMMAND_PATH, NO_SECRET, NOT_CONNECTED } from '../../core/command-protocol.ts';
import { LarderError, messageOf } from '../../core/errors.ts';
import { jsonIn } from '../../core/journal/format.ts';
import { INERT, isForeign, statesLengthWithin } from './checks.ts';
import { NoSecretError, type Secret } from './secret.ts';

const USUAL_MOST_BYTES = 1e6;

export interface Call {
  query: URLSearchParams;
  /** The body, as a stream. */
  body: AsyncIterable<Uint8Array>;
  /** The body, as JSON of this shape. */
  json<Value>(schema: z.ZodMiniType<Value>): Promise<Value>;
  /** Aborts when the page hangs up. */
  signal: AbortSignal;
}

export interface Route {
  /** The limit on the request's body. By default, 1 MB. */
  mostBytes?: number;
  /** A Blob is sent as it is, and anything else as JSON. An error's message goes to the page. */
  answer(call: Call): unknown;
}

/** By method and name, such as `POST page` for `POST /command/page`. */
export type Routes = Record<string, Route>;

class Refused extends LarderError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function commandRoutes(secret: Secret, routes: Routes) {
  const table = new Map(Object.entries<Route>({ 'GET status': { answer: () => ({}) }, ...routes }));

  async function answer(request: IncomingMessage, signal: AbortSignal): Promise<unknown> {
    if (isForeign(request)) throw new Refused(403, "The command serves only Larder's own page.");
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
    const name = `${request.method} ${pathname.slice(COMMAND_PATH.length + 1)}`;
    const given = request.headers.authorization?.replace(/^Bearer /, '') ?? '';
    // The one request that is let in by a code, which only a holder of the secret can make.
    if (name === 'POST connect') return connect(given, request.socket.localPort ?? 0);
    if (!(await secret.matches(given)))
      throw new Refused(NOT_CONNECTED, 'This browser is not connected to the `larder` command.');
    const route = table.get(name);
    if (!route) throw new Refused(404, 'The command has no such call. Restart it, and reload the app.');
    const { mostBytes = USUAL_MOST_BYTES } = route;
    if (!statesLengthWithin(request, mostBytes))
      throw new Refused(413, `This request must state a length of at most ${mostBytes / 1e6} MB.`);
    return route.answer({
      query: searchParams,
      body: request,
      signal,
      json: (schema) => bodyAs(schema, request),
    });
  }

  async function connect(code: string, port: number) {
    const traded = await secret.trade(code, port);
    if (!traded) throw new Refused(NOT_CONNECTED, 'This link has been used, or is over an hour old.');
    return { secret: traded };
  }

  return async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const hungUp = new AbortController();
    response.on('close', () => hungUp.abort());
    const [status, result] = await answer(request, hungUp.signal).then(
      (value) => [200, value] as const,
      (error) => [statusOf(error), { error: messageOf(error) }] as const,
    );
    response.writeHead(status, INERT);
    if (result instanceof Blob) await pipeline(result.stream(), response);
    else response.end(JSON.stringify(result ?? null));
  };
}

async function bodyAs<Value>(schema: z.ZodMiniType<Value>, request: IncomingMessage): Promise<Value> {
  const parsed = z.safeParse(schema, jsonIn(await text(request)));
  if (!parsed.success) throw new Refused(400, 'The command does not understand this request.');
  return parsed.data;
}

function statusOf(error: unknown): number {
  if (error instanceof Refused) return error.status;
  if (error instanceof NoSecretError) return NO_SECRET;
  return error instanceof LarderError ? 400 : 500;
}
