import { groupedBy } from '../../grouped-by.ts';
import { firstFitting } from '../currency-clues.ts';
import type { Product } from '../markup/product.ts';
import { type PageContext, productsOn } from '../markup/products.ts';
import { headingsOf } from '../notices.ts';
import type { Page } from '../page.ts';
import type { PageProducts } from '../page-products.ts';
import { ownerFinder } from './amount-owners.ts';
import {
  amountOf,
  CANDIDATES,
  type Candidate,
  currenciesOf,
  isPlain,
  markupCandidate,
} from './candidates.ts';
import { fitOf, formerPriceOf, locate, salePriceOf, shownAsOld, signatureOf } from './locate.ts';
import { addressOf, type PriceLocator, type SiteRule, siteOf } from './rule.ts';
import { priceOfOtherVariant } from './shown-variant.ts';

/** How well a product's price must fit for a page that looks like a listing to be that product's. */
const SURE_FIT = 0.85;

export interface Hit {
  locator: PriceLocator;
  candidate: Candidate;
  price: string;
  regularPrice: string | undefined;
}

/** The amounts of one kind that may be a product's price. */
export type Scope = (source: PriceLocator['source']) => Candidate[];

export function wholePage(page: Page, context: PageContext): Scope {
  return (source) => {
    if (source !== 'markup') return CANDIDATES[source](page);
    const [product, another] = productsOn(page, context);
    return product?.price && !another ? [markupCandidate(product.price, product.currency)] : [];
  };
}

export function cardScopes(page: Page, products: readonly Product[]): (product: Product) => Scope {
  const productOf = ownerFinder(page, products);
  const bySource = new Map<string, Map<Product, Candidate[]>>();
  return (product) => (source) => {
    if (source === 'markup') return [];
    const cards = bySource.get(source) ?? groupedBy(CANDIDATES[source](page), productOf);
    bySource.set(source, cards);
    return cards.get(product) ?? [];
  };
}

export function hitOf(scope: Scope, locator: PriceLocator): Hit | undefined {
  const candidates = scope(locator.source);
  const candidate = locate(candidates, locator);
  const price = candidate && amountOf(candidate, locator);
  if (!candidate || !price) return undefined;
  // A sale often leaves the markup, the attributes and the scripts as they were.
  const old = candidate.span || locator.roles.includes('struck') ? [] : shownAsOld(price, scope('text'));
  if (old.length > 0) {
    const sale = salePriceOf(old, scope('text'));
    return sale && { locator, candidate, price: sale.amount, regularPrice: price };
  }
  const former = formerPriceOf(candidate, candidates);
  return { locator, candidate, price, regularPrice: former && amountOf(former, locator) };
}

/**
 * Locators that disagree are decided by the one that was picked on this page, then by one whose page had the other's
 * amount too, and then by which was picked more often.
 */
function decide(hits: readonly Hit[], url: string): Hit | undefined {
  const passesOver = (a: Hit, b: Hit) => a.locator.passedOver.includes(signatureOf(b.candidate));
  const beats = (a: Hit, b: Hit) =>
    Number(a.price) === Number(b.price) ||
    (passesOver(a, b) === passesOver(b, a)
      ? a.locator.pages.length > b.locator.pages.length
      : passesOver(a, b));
  return (
    hits.find(({ locator }) => locator.pages.includes(addressOf(url))) ??
    hits.find((hit) => hits.every((other) => beats(hit, other)))
  );
}

/** A sign that stands for one currency only is believed. Otherwise the user's word counts, and then Larder's guess. */
export function currencyFor(candidate: Candidate, rule: SiteRule | undefined, product: Product | undefined) {
  const codes = currenciesOf(candidate);
  const clues = [rule?.currency, product?.currency, candidate.currency];
  return firstFitting(clues, codes[0] ? codes : undefined) ?? codes[0];
}

function withPrice({ price, regular_price, currency, ...rest }: Product, hit: Hit, rule: SiteRule): Product {
  const code = currencyFor(hit.candidate, rule, { currency });
  const isSame = Number(price) === Number(hit.price);
  const regular = (isSame && regular_price) || hit.regularPrice;
  return {
    ...rest,
    price: isSame ? price : hit.price,
    ...(regular && { regular_price: regular }),
    ...(code && { currency: code }),
  };
}

const withoutPrice = ({ price: _, regular_price: __, ...rest }: Product): Product => rest;

/** For a price that no locator found. */
function withCurrency(product: Product, scope: Scope, rule: SiteRule): Product {
  if (!product.price || !rule.currency) return product;
  const shown = scope('text').find(({ amount }) => Number(amount) === Number(product.price));
  const currency = shown ? currencyFor(shown, rule, product) : (product.currency ?? rule.currency);
  return { ...product, currency };
}

/** Where no locator fits, Larder's own price counts only if the markup and the visible page both have it. */
function isBeyondDoubt({ price }: Product, scope: Scope, locators: readonly PriceLocator[]): boolean {
  const isIt = (one: Candidate) => Number(one.amount) === Number(price) && isPlain(one);
  return (
    !locators.some(({ isMarkupWrong }) => isMarkupWrong) &&
    scope('markup').some(isIt) &&
    scope('text').some(isIt)
  );
}

/** What Larder found by itself, corrected by the rule of the page's site. */
export function withSiteRule(
  page: Page,
  found: PageProducts,
  context: PageContext & { currency?: string },
): PageProducts {
  const rule = context.siteRules?.get(siteOf(page.url));
  if (!rule) return found;
  const scope = wholePage(page, context);
  const hasGap = !found.products.some(({ price }) => price);
  const locators = rule.locators.filter(
    ({ isForCards, fillsGap, pages }) =>
      !isForCards && (!fillsGap || hasGap || pages.includes(addressOf(page.url))),
  );
  const hits = locators.flatMap((locator) => hitOf(scope, locator) ?? []);
  const hit = decide(hits, page.url);
  if (found.isListing && !(hit && isOutsideCards(hit, page, found))) return listingBy(rule, page, found);

  const [product] = found.isListing ? [] : found.products;
  const isPickedHere = hit?.locator.pages.includes(addressOf(page.url));
  const other = hit && product && !isPickedHere && priceOfOtherVariant(page, product, hit.price, context);
  if (other) {
    // A rule that reads some other price than the variants' own cannot tell what that is for this one.
    return Number(other) === Number(hit.price)
      ? { ...found, products: [withCurrency(product, scope, rule)] }
      : { ...found, products: [withoutPrice(product)], isUnsure: true };
  }
  if (hit) {
    const { heading, title } = headingsOf(page);
    const known = { name: heading ?? title, currency: context.currency, ...product };
    return { products: [withPrice(known, hit, rule)], isListing: false };
  }
  if (!product) return found;
  const correctsNothing = locators.every(({ fillsGap }) => fillsGap);
  if (hits.length === 0 && (correctsNothing || isBeyondDoubt(product, scope, locators)))
    return { ...found, products: [withCurrency(product, scope, rule)] };
  const showsPrices = product.price !== undefined || scope('text').length > 0;
  return { ...found, products: [withoutPrice(product)], isUnsure: showsPrices && product.in_stock !== false };
}

function isOutsideCards({ candidate, locator }: Hit, page: Page, { products }: PageProducts): boolean {
  const isSure = candidate.span !== undefined && fitOf(candidate, locator) >= SURE_FIT;
  return locator.pages.includes(addressOf(page.url)) || (isSure && !ownerFinder(page, products)(candidate));
}

function listingBy(rule: SiteRule, page: Page, found: PageProducts): PageProducts {
  const locators = rule.locators.filter(({ isForCards }) => isForCards);
  const scopeOf = cardScopes(page, found.products);
  const products = found.products.map((product) => {
    const scope = scopeOf(product);
    if (locators.length === 0) return withCurrency(product, scope, rule);
    const hit = decide(
      locators.flatMap((locator) => hitOf(scope, locator) ?? []),
      product.url ?? '',
    );
    return hit ? withPrice(product, hit, rule) : withoutPrice(product);
  });
  return { ...found, products };
}
