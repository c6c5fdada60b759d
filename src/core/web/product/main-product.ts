import type { Product } from '../markup/product.ts';
import type { PageContext } from '../markup/products.ts';
import type { Page } from '../page.ts';

export interface MainProduct {
  /** Undefined where the page is about no one product. */
  product?: Product;
  /** The product's page shows prices, and which is its own is not clear. */
  isUnsure?: boolean;
}

/** The product that a page is about. `markup` is what `productsOn` gives for the page. */
export function mainProductOn(
  _page: Page,
  markup: readonly Product[],
  _context: PageContext = {},
): MainProduct {
  return markup.length === 1 ? { product: markup[0] } : {};
}
