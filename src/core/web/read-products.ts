/**
 * The one way from a page to its products, for a fetcher with no CSS rules, a saved page and `larder.extract`.
 * A change to what a page gives needs a new `EXTRACTION_VERSION`.
 */
import { listingOn } from './listing/listing.ts';
import { withoutOthersTerms } from './listing/others-terms.ts';
import type { Product } from './markup/product.ts';
import { type PageContext, productsOn } from './markup/products.ts';
import type { Page } from './page.ts';
import type { PageProducts } from './page-products.ts';
import { mainProductOn } from './product/main-product.ts';
import { withSiteRule } from './site-rules/apply.ts';
import { withUnstatedCurrency } from './unstated-currency.ts';

export interface ReadingContext extends PageContext {
  /** The address has given a listing before, or is a listing's next page. */
  wasListing?: boolean;
  /** That of the price which its item has. */
  currency?: string;
}

/** `markup` is for a caller that has read it already. */
export function readProducts(
  page: Page,
  context: ReadingContext = {},
  markup = productsOn(page, context),
): PageProducts {
  const found = byItself(page, markup, context);
  const products = withUnstatedCurrency(found.products, page, markup, context.currency);
  return withSiteRule(page, { ...found, products }, context);
}

function byItself(page: Page, markup: readonly Product[], context: ReadingContext): PageProducts {
  const listing = listingOn(page, markup, context.wasListing);
  if (listing) return { ...listing, isListing: true };
  const { product, isUnsure } = withoutOthersTerms(mainProductOn(page, markup, context), page, markup);
  if (!product && markup.length > 1) return { products: [...markup], isListing: true };
  return { products: product ? [product] : [], isListing: false, ...(isUnsure && { isUnsure }) };
}
