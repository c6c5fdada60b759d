/** One request, bounded in time and size, that carries nothing of the user's browsing. */
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { getEncoding } from 'encoding-sniffer/sniffer';

export interface Answer {
  /** 0 for a redirect that a browser hides. */
  status: number;
  headers: Headers;
  bytes: Uint8Array<ArrayBuffer>;
  /** After redirects. */
  url: string;
}

export interface Limits {
  seconds: number;
  megabytes: number;
}

export type NoAnswer = { exceeded: keyof Limits } | { error: unknown };

export interface Call extends RequestInit {
  headers?: Record<string, string>;
  limits: Limits;
  signal: AbortSignal;
}

const PRIVATE: RequestInit = { credentials: 'omit', referrerPolicy: 'no-referrer', cache: 'no-store' };

/** Rejects only when the call's signal aborts. */
export async function exchange(send: typeof fetch, url: string, call: Call): Promise<Answer | NoAnswer> {
  const { limits, signal, ...init } = call;
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), limits.seconds * 1000);
  try {
    const response = await send(url, {
      ...PRIVATE,
      ...init,
      signal: AbortSignal.any([signal, deadline.signal]),
    });
    const bytes = await bytesWithin(response, limits.megabytes * 1e6);
    if (!bytes) return { exceeded: 'megabytes' };
    return { status: response.status, headers: response.headers, bytes, url: response.url || url };
  } catch (error) {
    signal.throwIfAborted();
    return deadline.signal.aborted ? { exceeded: 'seconds' } : { error };
  } finally {
    clearTimeout(timer);
  }
}

async function bytesWithin({ body }: Response, most: number): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const reader = body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    size += chunk.value.length;
    if (size > most) return void (await reader?.cancel());
    chunks.push(chunk.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

export const isSuccess = (status: number) => status >= 200 && status < 300;

/** Not `TextDecoder`, which on Node 20 takes Windows-1252 for Latin-1 and so loses the euro sign. */
export function decodeBody({ bytes, headers }: Answer): string {
  const transportLayerEncodingLabel = /charset="?([^\s";]+)/i.exec(headers.get('Content-Type') ?? '')?.[1];
  return legacyHookDecode(
    bytes,
    // A browser heeds a `<meta charset>` that comes after long scripts and styles.
    getEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: 'utf-8', maxBytes: bytes.length }),
  );
}

/** Undefined unless the body is JSON. */
export function jsonOf({ bytes }: Answer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

/** A header that holds an amount. */
export function numberIn({ headers }: Answer, name: string): number | undefined {
  const value = headers.get(name) ?? '';
  return /^\d+(\.\d+)?$/.test(value) ? Number(value) : undefined;
}

/** `Retry-After` holds seconds or a date, which is best read by the server's own clock. */
export function retryAfterOf(answer: Answer, name = 'Retry-After'): { retryAfterMs?: number } {
  const seconds = numberIn(answer, name);
  if (seconds !== undefined) return { retryAfterMs: seconds * 1000 };
  const timeIn = (header: string) => Date.parse(answer.headers.get(header) ?? '');
  const retryAfterMs = timeIn(name) - (timeIn('Date') || Date.now());
  return retryAfterMs > 0 ? { retryAfterMs } : {};
}
