/** Tells a change of price from a change in how a new release reads the page. */
import type { Product } from '../web/markup/product.ts';
import type { Page } from '../web/page.ts';
import { cardScopes, wholePage } from '../web/site-rules/apply.ts';
import { isPlain } from '../web/site-rules/candidates.ts';
import type { PageReading } from './read-page.ts';

/**
 * Gives a test of whether a product's step from its `last` price is only the new extraction's. The `earlier` one cannot be
 * run. One with no version took the markup's price, and a later one is taken to have found the last price if that is still there.
 */
export function rereadTest(
  page: Page,
  { attempt, records, markup = [] }: PageReading,
  earlier: number | undefined,
): (product: Product, last: number) => boolean {
  const idOf = ({ url, sku, name }: Product) => url ?? sku ?? name;
  const marked = new Map(markup.map((product) => [idOf(product), product]));
  const isListing = attempt.links !== undefined;
  const scopeOf = isListing ? cardScopes(page, records) : () => wholePage(page, {});
  return (product, last) => {
    const stated = Number((!isListing && markup.length === 1 ? markup[0] : marked.get(idOf(product)))?.price);
    const step = Math.sign(Number(product.price) - last);
    if (!step) return false;
    if (earlier === undefined) return stated >= 0 && Math.sign(stated - last) !== step;
    return (
      stated === last || scopeOf(product)('text').some((one) => Number(one.amount) === last && isPlain(one))
    );
  };
}
