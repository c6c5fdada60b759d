import { domainCurrencyOf } from '../currency-clues.ts';
import { merged, type Product } from '../markup/product.ts';
import { type PageContext, productsOn } from '../markup/products.ts';
import { VariantChooser, type WantedVariant } from '../markup/variants.ts';
import type { Page } from '../page.ts';
import { type EmbeddedProduct, embeddedProductOn } from './embedded/embedded-product.ts';
import { type Layout, layoutOf } from './layout.ts';
import { likenessTo } from './likeness.ts';
import { doubtOfKind } from './page-kind.ts';
import { type RankedPrice, rankedPrices } from './ranking.ts';
import { stockShown } from './stock.ts';
import { statedTitlesOn } from './title.ts';
import { currencyOf, formerPriceOf, isAnothers, isSame, leaderOf, overrules, SCORES } from './verdict.ts';

export interface MainProduct {
  /** Undefined where the page is about no one product. */
  product?: Product;
  /** The product's page shows prices, and which is its own is not clear. */
  isUnsure?: boolean;
}

/** Markup of several products, and of none as the subject, speaks for a listing. */
const LISTING_DOUBT = 3;
const NAMES_A_VARIANT = /[?&](?:variant|attribute_[^=]+)=/;
/** Markup whose name is less like the page's title is another product's. */
const LEAST_LIKENESS = 0.3;

/** The product that a page is about. `markup` is what `productsOn` gives for the page. */
export function mainProductOn(
  page: Page,
  markup: readonly Product[],
  context: PageContext = {},
): MainProduct {
  const marked = markup.length === 1 ? markup[0] : undefined;
  const layout = layoutOf(page, marked?.name);
  const ranked = rankedPrices(layout);
  const variant = wantedVariant(context, ranked);
  // Scripts are the costliest source, and add nothing to a price in markup but the variant that was asked for.
  const isNeeded = !marked?.price || NAMES_A_VARIANT.test(variant.url ?? page.url);
  const embedded = isNeeded ? embeddedProductOn(layout, new VariantChooser(page.url, variant)) : undefined;

  if (embedded?.isNamed || (embedded?.product.variant && !marked?.price))
    return { product: fromVariant(marked ?? {}, embedded, layout, ranked) };
  if (!marked?.price)
    return fromPage(isAllOfOthers(markup, layout, ranked) ? [] : markup, embedded?.product, layout, ranked);
  const mayShowAnother = marked.variant && variant.price !== context.variant?.price;
  const [chosen = marked] = mayShowAnother ? productsOn(page, { ...context, variant }) : [];
  const isOfVariant = (price: string) => {
    const wanted = { url: page.url.replace(/[?#].*/, ''), price: Number(price) };
    return (
      Boolean(chosen.variant) && isSame(productsOn(page, { ...context, variant: wanted })[0]?.price, price)
    );
  };
  return { product: completed(checked(chosen, isOfVariant, layout, ranked), layout, ranked) };
}

/** Whether markup of several products only recommends them, on a page that offers one of its own. */
function isAllOfOthers(markup: readonly Product[], layout: Layout, ranked: readonly RankedPrice[]): boolean {
  if (markup.length < 2) return false;
  const own = ranked.filter((price) => price.score >= SCORES.plausible && !isAnothers(price));
  if (markup.some(({ price }) => own.some(({ amount }) => isSame(amount, price)))) return false;
  return (own.length > 0 && layout.buttons.length > 0) || stockShown(layout, undefined)?.inStock === false;
}

/** A variant from the scripts. Discount apps and stock apps change only the page, which counts if it shows this variant. */
function fromVariant(
  marked: Product,
  { product: variant, variants = [], isNamed }: EmbeddedProduct,
  layout: Layout,
  ranked: readonly RankedPrice[],
): Product {
  const costing = (amount: string | undefined) => variants.filter(({ price }) => isSame(price, amount));
  const stated = asVariant(marked, variant);
  const product = checked(stated, (price) => costing(price).length > 0, layout, ranked);
  const leader = leaderOf(ranked, product.price, 0);
  const isOnShow = isSame(leader?.amount, product.price) && (isNamed || costing(stated.price).length === 1);
  const stock = isOnShow ? stockShown(layout, leader) : undefined;
  const currency = product.currency ?? leader?.currency;
  const isSoldOut = stock?.isClear && !stock.inStock;
  return completed({ ...product, currency, ...(isSoldOut && { in_stock: false }) }, layout, ranked);
}

/** Where markup gives no price, the page's leads, and the scripts' confirms it or stands in for it. */
function fromPage(
  markup: readonly Product[],
  embedded: Product | undefined,
  layout: Layout,
  ranked: readonly RankedPrice[],
): MainProduct {
  const marked = markup.length === 1 ? markup[0] : undefined;
  const doubt = marked ? 0 : doubtOfKind(layout) + (markup.length > 1 ? LISTING_DOUBT : 0);
  const stated = merged([marked ?? {}, (doubt === 0 && embedded) || {}]);
  const leader = leaderOf(ranked, stated.price, doubt);
  const product = completed(leader ? withPrice(stated, leader) : stated, layout, ranked);
  if (product.price) return { product };

  const isUnsure = ranked.some((price) => price.score - doubt >= SCORES.plausible && !isAnothers(price));
  const isOffered = product.in_stock === false || (isUnsure && layout.buttons.length > 0);
  const isProduct = marked || stated.name || (doubt === 0 && layout.title && isOffered);
  return isProduct ? { product, ...(isUnsure && { isUnsure }) } : {};
}

/** On a first visit, the price on show says which variant the user saw. */
function wantedVariant({ variant = {} }: PageContext, ranked: readonly RankedPrice[]): WantedVariant {
  const shown = leaderOf(ranked, undefined, 0);
  return variant.price === undefined && shown && shown.score >= SCORES.clear
    ? { ...variant, price: Number(shown.amount) }
    : variant;
}

/** The markup's product with the terms of one variant. Another variant's codes are dropped. */
function asVariant({ is_other_variant: isOther, ...marked }: Product, variant: Product): Product {
  const { name, brand, category } = marked;
  const { price, regular_price, in_stock } = variant;
  return merged([{ price, regular_price, in_stock }, isOther ? { name, brand, category } : marked, variant]);
}

/** The stated product, unless the page clearly charges another price that is not just another variant's. */
function checked(
  marked: Product,
  isOfVariant: (price: string) => boolean,
  { page, title }: Layout,
  ranked: readonly RankedPrice[],
): Product {
  const leader = leaderOf(ranked, undefined, 0);
  if (!leader || !overrules(leader, marked, ranked, domainCurrencyOf(page))) return marked;
  if (isOfVariant(leader.amount)) return marked;
  const isInCard = ranked.some((price) => isSame(price.amount, marked.price) && isAnothers(price));
  const isAnother = isInCard && likenessTo(marked.name ?? '')(title?.name ?? '') < LEAST_LIKENESS;
  return withPrice(isAnother ? {} : marked, leader);
}

function withPrice(stated: Product, shown: RankedPrice): Product {
  const regular = isSame(shown.amount, stated.price) ? stated.regular_price : undefined;
  return { ...stated, price: shown.amount, regular_price: regular, currency: currencyOf(shown, stated) };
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
