import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
} from 'node:http';
import sirv from 'sirv';
import { COMMAND_HEADER, COMMAND_PATH } from '../../core/command-protocol.ts';
import { CONTENT_SECURITY_POLICY, WORKER_POLICY } from '../../core/content-security-policy.ts';
import { RELAY_PATH } from '../../fetch/providers/relayed.ts';
import { type Origins, relay } from './relay.ts';

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

/** What listening on ::1 fails with, on a machine that has no IPv6. */
const NO_IPV6 = ['EADDRNOTAVAIL', 'EAFNOSUPPORT', 'EPROTONOSUPPORT'];

/** Answers with the built app, the command's routes and the relay. `origins` stand in for the providers' own. */
export function site(folder: string, command: Handler, origins?: Origins): RequestListener {
  const files = sirv(folder, {
    // Look files up on each request, so that an upgrade needs no restart.
    dev: true,
    etag: true,
    setHeaders(response, path) {
      // By name and not by Sec-Fetch-Dest: the service worker stores a script, headers and all, before its use.
      const policy = path.endsWith('.js') ? WORKER_POLICY : CONTENT_SECURITY_POLICY;
      response.setHeader('Content-Security-Policy', `${policy}; frame-ancestors 'none'`);
      response.setHeader('X-Content-Type-Options', 'nosniff');
    },
  });
  return async (request, response) => {
    response.setHeader(COMMAND_HEADER, '1');
    try {
      if (request.url?.startsWith(`/${COMMAND_PATH}`)) await command(request, response);
      else if (request.url?.startsWith(`/${RELAY_PATH}`)) await relay(request, response, origins);
      else files(request, response);
    } catch {
      if (response.headersSent) response.destroy();
      else response.writeHead(400).end();
    }
  };
}

/** Takes both addresses of `localhost`, since another user's program could answer at one that was left free. */
export async function listenOnLoopback(listener: RequestListener, port: number): Promise<Server[]> {
  const servers: Server[] = [];
  for (const address of ['127.0.0.1', '::1']) {
    const server = createServer(listener);
    try {
      await once(server.listen(port, address), 'listening');
      servers.push(server);
    } catch (error) {
      if (address === '::1' && NO_IPV6.includes(Object(error).code)) continue;
      for (const opened of servers) opened.close();
      throw error;
    }
  }
  return servers;
}
