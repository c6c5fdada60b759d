/** What the user has taught Larder about one site's prices. It is in the journal, so nothing here reads pages. */
import * as z from 'zod/mini';
import { checksum } from '../../checksum.ts';
import { jsonOf } from '../../clean/json.ts';
import { cleanUrl, hostOf } from '../../clean/url.ts';

export const MAX_LOCATORS = 12;
/** For each locator. */
export const MAX_PAGES = 20;

const texts = z.array(z.string());

const flag = z.optional(z.boolean());

/** Where one layout of a site has its price. */
const locatorSchema = z.object({
  /** A `number` is text that nothing marks as money. */
  source: z.enum(['text', 'number', 'attribute', 'script', 'markup']),
  /** The features of the price and of its own box, nearest first: see `features.ts`. */
  near: texts,
  /** Those of the blocks further out. */
  around: texts,
  /** Features by which the page's other amounts gave themselves away. */
  unlike: texts,
  /** How well the best of the remaining amounts fitted. The price has to fit better. */
  floor: z.number(),
  /** The last resort, where nothing else told it from others: its place among so many that fit equally well. */
  place: z.optional(z.object({ index: z.int(), of: z.int() })),
  /** What it looked like that would otherwise rule an amount out. */
  roles: texts,
  /** Checksums of the amounts that the user did not pick, which decide between locators that disagree. */
  passedOver: z.array(z.number()),
  /** How to read `1.299`, if the user has read it otherwise than Larder. */
  decimal: z.optional(z.enum([',', '.'])),
  isInCents: flag,
  /** It is for each card of a listing. */
  isForCards: flag,
  /** The page's markup had another price. */
  isMarkupWrong: flag,
  /** It shows no reading to be wrong: the user confirmed Larder's price, or there was none and no other was on show. */
  fillsGap: flag,
  /** The addresses on which it was picked. No other locator has them. */
  pages: texts,
  /** The price as the first of them showed it. */
  example: z.string(),
});

export const siteRuleSchema = z.object({
  /** With none, Larder chooses the price. */
  locators: z.array(locatorSchema),
  /** What a bare number or a shared sign, such as `$`, stands for. */
  currency: z.optional(z.string().check(z.regex(/^[A-Z]{3}$/))),
});

export type PriceLocator = z.infer<typeof locatorSchema>;
export type SiteRule = z.infer<typeof siteRuleSchema>;
/** By `siteOf`. */
export type SiteRules = ReadonlyMap<string, SiteRule>;

/** The host without `www.`. Subdomains are sites of their own, as they often differ in layout and currency. */
export const siteOf = (url: string) => hostOf(url) ?? '';

/** Tells under which of a site's rules a price was read. */
export const versionOf = (rule: SiteRule | undefined) => rule && checksum(0, jsonOf(rule));

/** As a locator's `pages` spell it. */
export const addressOf = (url: string) => cleanUrl(url) ?? url;
