export const RATES_SERVICE = 'https://api.frankfurter.dev';

/** No inline script or style, no eval, and no code from another origin. */
const policy = (connections: string) =>
  [
    "default-src 'self'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "img-src 'self' blob:",
    `connect-src 'self' ${connections}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');

/** The page carries this policy itself, so that it applies on any static host. */
export const CONTENT_SECURITY_POLICY = policy(RATES_SERVICE);

/** A worker fetches whichever pages the user lists. Its policy is the header on its script, not the page's. */
export const WORKER_POLICY = policy('https: http:');
