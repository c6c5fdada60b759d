import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import sirv from 'sirv';
import { CONTENT_SECURITY_POLICY, WORKER_POLICY } from '../core/content-security-policy.ts';
import { LarderError } from '../core/errors.ts';
import { RELAY_PATH } from '../fetch/providers/relayed.ts';
import { type Origins, relay } from './relay.ts';

/** Answers with the built app and its relay. `origins` stand in for the providers' own. */
export function site(folder: string, origins?: Origins): RequestListener {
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
  return (request, response) =>
    request.url?.startsWith(`/${RELAY_PATH}`) ? relay(request, response, origins) : files(request, response);
}

/** Serves the built app on loopback, and resolves to its address. */
export async function serve(folder: string, port: number): Promise<string> {
  const address = `http://localhost:${port}/`;
  await once(createServer(site(folder)).listen(port, '127.0.0.1'), 'listening').catch((error) => {
    if (error.code !== 'EADDRINUSE') throw error;
    throw new LarderError(
      `Port ${port} is in use. If Larder is already running, open ${address}. Otherwise stop the other program: ` +
        'your data belongs to this port, and on another one Larder starts empty.',
    );
  });
  return address;
}
