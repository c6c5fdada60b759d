import * as z from 'zod/mini';

const OUTCOMES = [
  'ok',
  'blocked',
  'captcha',
  'empty',
  'not found',
  'redirected',
  'wrong page',
  'maintenance',
  'rules failed',
  'timeout',
  'rate limited',
  'provider error',
  'interrupted',
] as const;
export type Outcome = (typeof OUTCOMES)[number];
export type Failure = Exclude<Outcome, 'ok'>;

/** The causes of failure that Larder acts on. Notes are only for people, and may be reworded. */
const CAUSES = ['offline', 'cors', 'no command', 'robots.txt', 'not a page'] as const;
export type Cause = (typeof CAUSES)[number];

const text = z.optional(z.string());

/** What a page was about, by which the next reply for its address is recognised. */
const subjectSchema = z.object({
  /** Where the request ended. */
  address: z.string(),
  name: text,
  /** The selector that gave the name, unless the markup did. */
  nameRule: text,
  heading: text,
  title: text,
  sku: text,
  gtin: text,
  /** The variant that was taken of each product that has several. */
  variants: z.optional(z.array(z.string())),
  /** The number of its records that have a price. */
  priced: z.number(),
  /** It has had a price, though it may have none now. */
  expectsPrice: z.optional(z.boolean()),
  /** The rule that found its price, and a hash of the place of the card that it was in, if any. */
  priceRule: text,
  pricePlace: text,
  /** The price rule matches so often that the page could be a category's. */
  showsMany: z.optional(z.boolean()),
  /** It said "sold out" while it had a price, so those words alone explain no missing one. */
  alwaysSaysSoldOut: z.optional(z.boolean()),
  isOtherVariant: z.optional(z.boolean()),
});

export type Subject = z.infer<typeof subjectSchema>;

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
  /** What the provider's price list says that it costs. */
  listPrice: z.optional(z.number()),
  /** The provider did not say what it billed. */
  isCostAssumed: z.optional(z.boolean()),
  provider: z.string(),
  /** When its run began. */
  run: z.number(),
  records: z.number(),
  /** A hash of its records, used to detect a change to the page. */
  digest: z.optional(z.string()),
  note: z.optional(z.string()),
  cause: z.optional(z.enum(CAUSES)),
  /** The private host that it was kept from, which may be one that it was redirected to. */
  refusedHost: text,
  /**
   * For a page reached by links: the listed page that they started from, how many were followed, the last host, and
   * the selector that found it.
   */
  via: z.optional(z.object({ start: z.string(), depth: z.number(), from: z.string(), selector: text })),
  /** The records of a listing that were left out, since the rules missed a price that they show. */
  withheld: z.optional(z.number()),
  /** The addresses of a listing's records that count in `records` and were not logged, since their own pages are watched. */
  watchedApart: z.optional(z.array(z.string())),
  /** It is `ok`, and yet has no price, nor says that its product is sold out or priced on request. */
  lacksPrice: z.optional(z.boolean()),
  /** The version of the site's rule under which the page's latest price was read. */
  siteRule: z.optional(z.number()),
  /** The rule has changed since then, and the earlier one reads these prices otherwise. */
  corrects: z.optional(
    z.array(z.object({ itemId: z.string(), was: z.optional(z.string()), is: z.string() })),
  ),
  /** The `EXTRACTION_VERSION` under which the page's latest price was read. */
  extraction: z.optional(z.number()),
  /** That has changed since then, and these items may have another price for no other reason. */
  rereads: z.optional(z.array(z.string())),
  /** It failed for a reason that is not the page's, such as a bad key. */
  isFatal: z.optional(z.boolean()),
  subject: z.optional(subjectSchema),
  /** Set for a page that is not one product's: the pages that it leads on to, other than those of its records. */
  links: z.optional(z.array(z.string())),
  /** The site, or the provider if there is no `status`, asked for no requests until this time. */
  retryAt: z.optional(z.number()),
});

export type Attempt = z.infer<typeof attemptSchema>;
