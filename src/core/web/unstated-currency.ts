import { signsIn } from '../clean/currency.ts';
import { domainCurrencyOf, firstFitting } from './currency-clues.ts';
import type { Product } from './markup/product.ts';
import type { Page } from './page.ts';
import { pricesOn } from './product/prices.ts';

/** Settles the currencies that a page leaves open, by the one that its item is `known` to have, or else by its domain. */
export function withUnstatedCurrency(
  products: readonly Product[],
  page: Page,
  markup: readonly Product[],
  known: string | undefined,
): Product[] {
  const local = domainCurrencyOf(page);
  const isStated = markup.some(({ currency }) => currency);
  const signs = new Map(
    pricesOn(page)
      .toReversed()
      .map(({ amount, text }) => [Number(amount), text]),
  );
  return products.map((product) => {
    if (!product.price || (product.currency && (isStated || !known))) return product;
    const [sign] = signsIn(signs.get(Number(product.price)) ?? '');
    // A bare `$` is taken for the US dollar only for want of a clue.
    const isGuess = !product.currency || (product.currency === sign?.usual && product.currency !== local);
    const currency = isGuess && firstFitting([known, local], sign?.codes);
    return currency ? { ...product, currency } : product;
  });
}
