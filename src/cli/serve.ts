import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { CONTENT_SECURITY_POLICY } from '../core/content-security-policy.ts';
import { LarderError } from '../core/errors.ts';

/** Browsers keep data per origin, so the port never changes by itself: on another one the larder is empty. */
export const DEFAULT_PORT = 5273;

/** Serves the built app on loopback, and resolves to its address. */
export async function serve(folder: string, port: number): Promise<string> {
  const files = sirv(folder, {
    // Look files up on each request, so that an upgrade needs no restart.
    dev: true,
    etag: true,
    setHeaders(response) {
      // As a header, the policy binds the workers too.
      response.setHeader('Content-Security-Policy', `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`);
      response.setHeader('X-Content-Type-Options', 'nosniff');
    },
  });
  const address = `http://localhost:${port}/`;
  await once(createServer(files).listen(port, '127.0.0.1'), 'listening').catch((error) => {
    if (error.code !== 'EADDRINUSE') throw error;
    throw new LarderError(
      `Port ${port} is in use. If Larder is already running, open ${address}. Otherwise stop the other program: ` +
        'your data belongs to this port, and on another one Larder starts empty.',
    );
  });
  return address;
}
