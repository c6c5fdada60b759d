import '../zod-messages.ts';
import * as z from 'zod/mini';
import { LarderError } from '../errors.ts';

const count = z.int().check(z.gte(0));

const optionsSchema = z.object({
  url: z.string().check(z.minLength(1)),
  uniqueKey: z.optional(z.string()),
  method: z.optional(z.string()),
  payload: z.optional(z.string()),
  headers: z.optional(z.record(z.string(), z.unknown())),
  userData: z.optional(z.record(z.string(), z.unknown())),
  label: z.optional(z.string()),
  noRetry: z.optional(z.boolean()),
  retryCount: z.optional(count),
  errorMessages: z.optional(z.array(z.string())),
  loadedUrl: z.optional(z.string()),
  handledAt: z.optional(z.string()),
  keepUrlFragment: z.optional(z.boolean()),
  useExtendedUniqueKey: z.optional(z.boolean()),
  maxRetries: z.optional(count),
  crawlDepth: z.optional(count),
  skipNavigation: z.optional(z.boolean()),
});

export type RequestOptions = z.infer<typeof optionsSchema>;

/** A request as Crawlee JS stores it. */
export interface QueuedRequest {
  id: string;
  url: string;
  loadedUrl?: string;
  uniqueKey: string;
  method: string;
  payload?: string;
  noRetry: boolean;
  retryCount: number;
  errorMessages: string[];
  headers: Record<string, unknown>;
  userData: Record<string, unknown>;
  handledAt?: string;
}

export interface ListedRequest {
  request: QueuedRequest;
  state: 'waiting' | 'in progress' | 'handled';
}

export interface QueueOperation {
  requestId: string;
  uniqueKey: string;
  wasAlreadyPresent: boolean;
  wasAlreadyHandled: boolean;
}

/** All that a consumer needs of a queue, so that a script can bring its own. */
export interface RequestManager {
  addRequests(
    requests: RequestOptions[],
    options?: { forefront?: boolean },
  ): Promise<{ processedRequests: QueueOperation[] }>;
  fetchNextRequest(): Promise<QueuedRequest | null>;
  markRequestHandled(request: QueuedRequest): Promise<unknown>;
  reclaimRequest(request: QueuedRequest, options?: { forefront?: boolean }): Promise<unknown>;
  isFinished(): Promise<boolean>;
}

/** `digest` gives a text's SHA-256 in base64. */
export function requestOf(input: unknown, digest: (text: string) => string): QueuedRequest {
  const { data, error } = optionsSchema.safeParse(typeof input === 'string' ? { url: input } : input);
  if (!data) {
    const faults = error.issues.map(({ path, message }) => `${path.join('.') || 'request'}: ${message}`);
    throw new LarderError(`The request is not valid. ${faults.join('; ')}.`);
  }
  const { url, loadedUrl, payload, label, handledAt, maxRetries, crawlDepth, skipNavigation } = data;
  const method = (data.method ?? 'GET').toUpperCase();
  if (method === 'GET' && payload) throw new LarderError(`A GET request cannot have a payload: ${url}`);

  const shortHash = (text: string, length: number) => digest(text).replace(/[+/=]/g, '').slice(0, length);
  const plainKey = normalUrl(url, data.keepUrlFragment);
  const uniqueKey =
    data.uniqueKey ||
    (data.useExtendedUniqueKey ? `${method}(${payload ? shortHash(payload, 8) : ''}):${plainKey}` : plainKey);
  const userData: QueuedRequest['userData'] = { ...data.userData, ...(label && { label }) };
  // Crawlee keeps its own settings among the user's data.
  const settings = Object.entries({ maxRetries, crawlDepth, skipNavigation }).filter(
    ([, value]) => value !== undefined,
  );
  if (settings.length > 0)
    userData.__crawlee = Object.assign({}, userData.__crawlee, Object.fromEntries(settings));

  const { noRetry = false, retryCount = 0, errorMessages = [], headers = {} } = data;
  const id = shortHash(uniqueKey, 15);
  return {
    id,
    url,
    loadedUrl,
    uniqueKey,
    method,
    payload,
    noRetry,
    retryCount,
    errorMessages,
    headers,
    userData,
    handledAt,
  };
}

/** Crawlee's rule, which is not that of an item's URL key: the two programs must agree on what is a repeat. */
export function normalUrl(text: string, keepFragment = false): string {
  if (!URL.canParse(text.trim())) return text;
  const url = new URL(text.trim());
  const query = new URLSearchParams([...url.searchParams].filter(([name]) => !name.startsWith('utm_')));
  query.sort();
  const path = url.pathname.endsWith('/') ? url.pathname.slice(0, -1) : url.pathname;
  const rest = `${query.size > 0 ? `?${query}` : ''}${keepFragment ? url.hash : ''}`;
  return `${url.protocol}//${url.host.toLowerCase()}${path}${rest}`;
}
