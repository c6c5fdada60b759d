export const RATES_SERVICE = 'https://api.frankfurter.dev';

/**
 * No inline script or style, no eval, and no other origin but the rates service.
 * The page carries it, so that any static host will do.
 */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src 'self' blob:",
  `connect-src 'self' ${RATES_SERVICE}`,
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
