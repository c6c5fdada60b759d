/** What the relay and the command's routes both ask of a request, and put on a reply. */
import type { IncomingMessage } from 'node:http';

/** A fetched page is a stranger's HTML, which must never run where the user's data and keys are. */
export const INERT = {
  'Content-Type': 'application/octet-stream',
  'Content-Disposition': 'attachment',
  'Content-Security-Policy': "sandbox; default-src 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

/** Checking Host defeats DNS rebinding. The other headers are set by the browser, and no page can forge them. */
export function isForeign({ headers, socket }: IncomingMessage): boolean {
  const ownHosts = ['localhost', '127.0.0.1', '[::1]'].map(
    (name) => new URL(`http://${name}:${socket.localPort ?? 0}`).host,
  );
  return !(
    ownHosts.includes(headers.host ?? '') &&
    (headers.origin === undefined || headers.origin === `http://${headers.host}`) &&
    (headers['sec-fetch-site'] ?? 'same-origin') === 'same-origin' &&
    // A call from a script, and not a link, a frame or an image.
    (headers['sec-fetch-dest'] ?? 'empty') === 'empty'
  );
}

/** Node reads no more than the stated length, so such a body cannot pass the limit. */
export const statesLengthWithin = ({ headers }: IncomingMessage, bytes: number) =>
  !headers['transfer-encoding'] && Number(headers['content-length'] ?? 0) <= bytes;
