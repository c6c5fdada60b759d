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
  /** Of its records, by which a change to the page is told. */
  digest: z.optional(z.string()),
  note: z.optional(z.string()),
  /** For a page that was reached by links: from which listed page, by how many, and last from which host. */
  via: z.optional(z.object({ start: z.string(), depth: z.number(), from: z.string() })),
});

export type Attempt = z.infer<typeof attemptSchema>;

/** What tells one page from another. It is the URL as an item has it. */
export const pageOf = (url: string) => cleanUrl(url) ?? url;
