import * as z from 'zod/mini';
import { cleanUrl } from '../clean/url.ts';

export const OUTCOMES = [
  'ok',
  'blocked',
  'captcha',
  'empty',
  'not found',
  'timeout',
  'rate limited',
  'provider error',
] as const;
export type Outcome = (typeof OUTCOMES)[number];
export type Failure = Exclude<Outcome, 'ok'>;

/** The key of a line in a fetch log that closes an attempt. Its records are the lines before it. */
export const ATTEMPT = '_attempt';

/** The `run` of an attempt that only tried a fetcher's settings out. */
export const TRIAL = 0;

export const attemptSchema = z.object({
  url: z.string(),
  source: z.string(),
  /** Epoch milliseconds. For a stored reply that was used again, when that was fetched. */
  at: z.number(),
  outcome: z.enum(OUTCOMES),
  /** The page's own HTTP status, where it is known. */
  status: z.nullable(z.number()),
  /** In the provider's credits. */
  cost: z.number(),
  /** `stored` for a reply that was used again. */
  provider: z.string(),
  /** When its run began. */
  run: z.number(),
  records: z.number(),
  /** A hash of its records, used to detect a change to the page. */
  digest: z.optional(z.string()),
  note: z.optional(z.string()),
  /** For a page reached by links: the listed page that they started from, how many were followed, and the last host. */
  via: z.optional(z.object({ start: z.string(), depth: z.number(), from: z.string() })),
});

export type Attempt = z.infer<typeof attemptSchema>;

/** A page's identity: its URL, cleaned as an item's is. */
export const pageOf = (url: string) => cleanUrl(url) ?? url;
