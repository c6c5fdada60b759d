/** What the user has taught Larder about one site's prices. It is in the journal, so nothing here reads pages. */
import * as z from 'zod/mini';
import { checksum } from '../../checksum.ts';
import { jsonOf } from '../../clean/json.ts';
import { hostOf } from '../../clean/url.ts';

const texts = z.array(z.string());

/** Where one layout of a site has its price. */
const locatorSchema = z.object({
  source: z.enum(['text', 'attribute', 'markup', 'script']),
  /** The stable ids, classes, attributes and labels of the price and of what surrounds it, nearest first. */
  features: texts,
  /** The features that only the site's other amounts had. */
  unlike: texts,
  /** The addresses on which it was picked. */
  pages: texts,
  /** The price as the last of them showed it. */
  example: z.string(),
});

export const siteRuleSchema = z.object({
  /** The latest last. With none, Larder chooses the price. */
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
