import type { PageContext } from '../markup/products.ts';
import type { Page } from '../page.ts';
import type { PageProducts } from '../read-products.ts';
import { siteOf } from './rule.ts';

/** What Larder found by itself, corrected by the rule of the page's site. */
export function withSiteRule(page: Page, found: PageProducts, { siteRules }: PageContext): PageProducts {
  const currency = siteRules?.get(siteOf(page.url))?.currency;
  return currency
    ? { ...found, products: found.products.map((product) => ({ currency, ...product })) }
    : found;
}
