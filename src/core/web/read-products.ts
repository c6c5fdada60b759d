/**
 * The one way from a page to its products, for a fetcher with no CSS rules, a saved page and `larder.extract`.
 * A change to what a page gives needs a new `EXTRACTION_VERSION`.
 */
import type { Product } from './markup/product.ts';
import { type PageContext, productsOn } from './markup/products.ts';
import type { Page } from './page.ts';
import { withSiteRule } from './site-rules/apply.ts';

export interface PageProducts {
  products: Product[];
  isListing: boolean;
  /** The product's page shows prices, and which is its own is not clear. */
  isUnsure?: boolean;
}

export function readProducts(page: Page, context: PageContext = {}): PageProducts {
  const products = productsOn(page, context);
  return withSiteRule(page, { products, isListing: products.length > 1 }, context);
}
