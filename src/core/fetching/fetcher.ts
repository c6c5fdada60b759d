import * as z from 'zod/mini';

const text = z.string().check(z.trim(), z.minLength(1));
const between = (least: number, most: number) => z.number().check(z.gte(least), z.lte(most));
const whole = (least: number, most: number) => z.int().check(z.gte(least), z.lte(most));

export const PROVIDER_IDS = ['direct', 'sparkproxy', 'scrapingbee', 'firecrawl'] as const;
export type ProviderId = (typeof PROVIDER_IDS)[number];

export const MAX_PAGES = 200_000;
export const USUAL_LISTING_PAGES = 20;
/** Of a fetcher's pages, the share that its daily budget starts at. */
export const USUAL_BUDGET_SHARE = 0.2;

const FILE_ENDING =
  /\.(?:pdf|docx?|xlsx?|pptx?|csv|zip|rar|7z|gz|tar|exe|dmg|apk|jpe?g|png|gif|webp|avif|svg|ico|tiff?|bmp|mp[34]|mov|avi|webm|css|js)$/i;

/** A file is billed like a page, and has no records. */
export const isLinkToFile = (url: string) => FILE_ENDING.test(new URL(url).pathname);

const fieldRuleSchema = z.strictObject({
  name: text,
  /** Empty for the element that `each` has matched. */
  selector: z.string(),
  /** By default, the element's text. */
  attribute: z.optional(text),
  /** Every match, and not only the first. */
  list: z.optional(z.boolean()),
});

/** With no fields, Larder finds a page's products by itself. */
const rulesSchema = z.strictObject({
  /** Each element that matches is a record, and the fields are looked for within it. */
  each: z.optional(text),
  fields: z.array(fieldRuleSchema),
});

const followSchema = z.strictObject({
  selector: z._default(text, 'a'),
  strategy: z._default(z.enum(['all', 'same-domain', 'same-hostname', 'same-origin']), 'same-hostname'),
  include: z._default(z.array(text), []),
  exclude: z._default(z.array(text), []),
  depth: z._default(whole(1, 1000), 1),
  /** The limit on all the fetcher's pages, listed and found. */
  maxPages: z._default(whole(1, MAX_PAGES), 100),
});

const scheduleSchema = z.discriminatedUnion('mode', [
  z.strictObject({ mode: z.literal('manual') }),
  z.strictObject({ mode: z.literal('interval'), hours: between(0.25, 24 * 366) }),
  z.strictObject({
    mode: z.literal('planner'),
    pagesPerDay: between(0.1, MAX_PAGES),
    longestWaitDays: z._default(between(1, 366), 30),
  }),
]);

/** How a collection gets some of its pages. It holds no key and no provider's address: those stay on the device. */
export const fetcherSchema = z.strictObject({
  name: text,
  provider: z._default(z.enum(PROVIDER_IDS), 'direct'),
  /** Has the provider run the page's scripts. */
  render: z._default(z.boolean(), false),
  /** Allows a blocked page to be tried again through a more expensive proxy. */
  escalate: z._default(z.boolean(), false),
  /** Takes the URLs of the collection's own items, of one source or of all. */
  own: z.optional(z.strictObject({ source: z.optional(text) })),
  /** The private hosts that the user has asked for, each as a URL's `host`: with its port, if that is not the usual one. */
  privateHosts: z.optional(z.array(text)),
  rules: z._default(rulesSchema, { fields: [] }),
  follow: z.optional(followSchema),
  /** Follows each listing's "next" link, up to this many pages of it. `follow` takes its place. */
  nextPages: z.optional(z.strictObject({ maxPages: z._default(whole(1, 1000), USUAL_LISTING_PAGES) })),
  schedule: z._default(scheduleSchema, { mode: 'manual' }),
  /** A page whose URL contains the text counts this many times as much. */
  priorities: z._default(z.array(z.strictObject({ text, weight: between(0.01, 100) })), []),
  concurrency: z._default(whole(1, 50), 2),
  /** The delay between two direct requests to one host. */
  delaySeconds: z._default(between(0, 3600), 1),
  /** In credits, for each UTC day. */
  dailyCap: z._default(between(0, 1e9), 1000),
  freshHours: z._default(between(0, 24 * 30), 12),
  keepDays: z._default(between(0, 366), 30),
});

export type Fetcher = z.infer<typeof fetcherSchema>;
export type Rules = z.infer<typeof rulesSchema>;
export type FieldRule = z.infer<typeof fieldRuleSchema>;
export type Follow = z.infer<typeof followSchema>;
export type Schedule = z.infer<typeof scheduleSchema>;

/** Stands where a found page records its selector, and is no valid one. */
const NEXT_LINK = '<next>';

/** The bounds on the pages that links add to a fetcher's, whichever setting asks for them. */
export function followOf({ follow, nextPages }: Fetcher): Follow | undefined {
  if (follow || !nextPages) return follow;
  const depth = nextPages.maxPages - 1;
  return {
    selector: NEXT_LINK,
    strategy: 'same-domain',
    include: [],
    exclude: [],
    depth,
    maxPages: MAX_PAGES,
  };
}
