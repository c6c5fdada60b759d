import type { Product } from '../markup/product.ts';
import { type PageContext, productsOn } from '../markup/products.ts';
import { Page } from '../page.ts';
import { mainProductOn } from '../product/main-product.ts';
import { CANDIDATES, isPlain } from './candidates.ts';

/**
 * The price of the variant that the page shows, if that is not `product`. Many shops send the same page for every
 * variant, and leave the rest to a script. `found` is the price that a rule has found.
 */
export function priceOfOtherVariant(
  page: Page,
  product: Product,
  found: string,
  { time }: PageContext,
): string | undefined {
  const isOwn = (amount: string | undefined) => Number(amount) === Number(product.price);
  if (!product.variant || !product.price || isOwn(found)) return undefined;
  const unnamed = new Page(page.document, page.url.replace(/[?#].*/s, ''));
  const otherAt = (price?: number) => {
    const context = { time, variant: { price } };
    const other = mainProductOn(unnamed, productsOn(unnamed, context), context).product;
    return other?.variant && other.variant !== product.variant && !isOwn(other.price)
      ? other.price
      : undefined;
  };
  if (Number(otherAt(Number(found))) === Number(found)) return found;

  const shown = CANDIDATES.text(page).filter(isPlain);
  const other = shown.some(({ amount }) => isOwn(amount)) ? undefined : otherAt();
  return shown.some(({ amount }) => Number(amount) === Number(other)) ? other : undefined;
}
