import { merged, type Product } from '../markup/product.ts';
import type { PageContext } from '../markup/products.ts';
import { VariantChooser } from '../markup/variants.ts';
import type { Page } from '../page.ts';
import { embeddedProductOn } from './embedded/embedded-product.ts';
import { type Layout, layoutOf } from './layout.ts';
import { doubtOfKind } from './page-kind.ts';
import { type RankedPrice, rankedPrices } from './ranking.ts';
import { stockShown } from './stock.ts';
import { statedTitlesOn } from './title.ts';
import { formerPriceOf, isSame, leaderOf, overrules, SCORES } from './verdict.ts';

export interface MainProduct {
  /** Undefined where the page is about no one product. */
  product?: Product;
  /** The product's page shows prices, and which is its own is not clear. */
  isUnsure?: boolean;
}

/** Markup of several products, and of none as the subject, speaks for a listing. */
const LISTING_DOUBT = 3;

/** The product that a page is about. `markup` is what `productsOn` gives for the page. */
export function mainProductOn(
  page: Page,
  markup: readonly Product[],
  context: PageContext = {},
): MainProduct {
  const marked = markup.length === 1 ? markup[0] : undefined;
  const layout = layoutOf(page, marked?.name);
  const ranked = rankedPrices(layout);
  const chooser = new VariantChooser(page.url, context.variant ?? {});
  const isSettled = marked?.price && !/[?&](?:variant|attribute_\w+)=/.test(context.variant?.url ?? page.url);
  const embedded = isSettled ? undefined : embeddedProductOn(layout, chooser);
  const data = embedded?.product;

  if (data && (embedded.isNamed || (data.variant && !marked?.price))) {
    const { is_other_variant: isOther, ...known } = marked ?? {};
    const shared = isOther ? { name: known.name, brand: known.brand, category: known.category } : known;
    const terms = { price: data.price, regular_price: data.regular_price, in_stock: data.in_stock };
    return { product: completed(merged([terms, shared, data]), layout, ranked) };
  }
  const doubt = marked ? 0 : doubtOfKind(layout) + (markup.length > 1 ? LISTING_DOUBT : 0);
  const leader = leaderOf(ranked, data?.price, doubt);
  const stated = marked?.price
    ? marked
    : merged([marked ?? {}, doubt < SCORES.sure && markup.length < 2 ? (data ?? {}) : {}]);
  if (leader && (!marked?.price || overrules(leader, marked, ranked))) {
    const currency = (leader.hasSign && leader.currency) || stated.currency || leader.currency;
    const regular = isSame(leader.amount, stated.price) ? stated.regular_price : undefined;
    return {
      product: completed(
        { ...stated, price: leader.amount, regular_price: regular, currency },
        layout,
        ranked,
      ),
    };
  }
  const product = completed(stated, layout, ranked);
  if (product.price) return { product };

  const isUnsure = (ranked[0]?.score ?? 0) - doubt >= SCORES.plausible;
  const isProduct =
    marked ||
    stated.name ||
    (doubt === 0 && layout.title && (product.in_stock === false || (isUnsure && layout.buttons.length > 0)));
  return isProduct ? { product, ...(isUnsure && { isUnsure }) } : {};
}

/** Adds what the page shows to what is known. */
function completed(product: Product, layout: Layout, ranked: readonly RankedPrice[]): Product {
  const shown = ranked.find(
    ({ amount, score }) => isSame(amount, product.price) && score >= SCORES.plausible,
  );
  const stock = stockShown(layout, shown);
  // The button is that of the variant on show, which may not be the one that is followed.
  const isOverruled = stock?.isClear && !product.variant && !product.is_other_variant;
  return merged([
    {
      ...product,
      name: product.name ?? layout.title?.name ?? statedTitlesOn(layout.page)[0],
      regular_price: product.regular_price ?? (shown && formerPriceOf(shown, ranked)),
      currency: product.currency ?? shown?.currency,
      in_stock: isOverruled ? stock.inStock : (product.in_stock ?? stock?.inStock),
    },
  ]);
}
