import type { Product } from './markup/product.ts';

export interface PageProducts {
  products: Product[];
  isListing: boolean;
  /** The product's page shows prices, and which is its own is not clear. */
  isUnsure?: boolean;
  /** A listing's next page. */
  next?: string;
}
