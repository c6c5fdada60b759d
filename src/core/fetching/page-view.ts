/** One page, as a fetcher's CSS rules or Larder's own reading show it. */
import type { Element } from 'domhandler';
import { signsIn } from '../clean/currency.ts';
import { readPrice } from '../clean/money.ts';
import { hash } from '../hashing.ts';
import type { RawRecord } from '../values.ts';
import { type Extracted, extract, hasValue } from '../web/extract.ts';
import { linkingBlockFinder, placeOf } from '../web/linking-blocks.ts';
import { linksOn } from '../web/links.ts';
import { showsAmountFor } from '../web/listing/listing.ts';
import { nextLinkOn } from '../web/listing/next-link.ts';
import { Amounts } from '../web/markup/amounts.ts';
import type { Product } from '../web/markup/product.ts';
import { productsOn } from '../web/markup/products.ts';
import { headingsOf, isBlank, saysSoldOut } from '../web/notices.ts';
import type { Page } from '../web/page.ts';
import type { PageProducts } from '../web/page-products.ts';
import { type ReadingContext, readProducts } from '../web/read-products.ts';
import { type SiteRules, siteOf } from '../web/site-rules/rule.ts';
import { currentText, visibleText } from '../web/visible-text.ts';
import { type Attempt, pageOf, type Subject } from './attempt.ts';
import { type Fetcher, type FieldRule, isLinkToFile } from './fetcher.ts';
import { stamped } from './log-lines.ts';
import { PROVIDERS } from './providers.ts';
import { type Finding, type RuleCheck, rawValueOf } from './rule-check.ts';
import type { KnownItem } from './same-page.ts';

const OUTSIDE_CARDS = '';
const LONGEST_LABEL = 200;
/** A product's page may repeat its price, or show an old one beside it. */
const MANY_PRICES = 3;

export type About = Omit<Attempt, 'outcome' | 'records'>;

/** What is known of an address before it is fetched. */
export interface Expectation {
  /** Its last attempt that was ok. */
  before?: Attempt;
  /** The one item that is there. */
  item?: KnownItem & { key: string; keyFields: RawRecord; price?: number; currency?: string };
  /** Whether the item with a key has a price now. */
  hasPrice(key: string): boolean;
  /** The user has said that the page is right, whatever it looks like. */
  isTrusted?: boolean;
  siteRules?: SiteRules;
  /** By `pageOf`, the products whose own pages are watched. Their cards would take turns with those in their history. */
  watchedApart?: ReadonlySet<string>;
}

export interface FoundRecord extends Finding {
  record: RawRecord;
  /** Its part of the page shows an amount of money. */
  showsAmount(): boolean;
}

export class PageView {
  readonly byRules: boolean;
  readonly markup: Product[];
  /** The one product that its markup describes. */
  readonly marked: Product | undefined;
  /** The one product that it is about. Beside CSS rules, only markup tells. */
  readonly product: Product | undefined;
  readonly isListing: boolean;
  /** It shows prices, and which is its product's is not clear. */
  readonly isUnsure: boolean;
  readonly found: FoundRecord[];
  readonly digest: string;
  /** Those to follow. */
  readonly links: string[];
  readonly subject: Subject;
  /** The price rule matches here first, and not within the card of another product. */
  readonly ownPrice: Element | undefined;
  readonly #products: Product[];
  readonly #next: string | undefined;
  readonly #amounts: Amounts;
  #cardOf: ReturnType<typeof linkingBlockFinder> | undefined;

  constructor(
    readonly page: Page,
    readonly about: About,
    private readonly fetcher: Fetcher,
    readonly check: RuleCheck,
    readonly expected: Expectation,
  ) {
    const { rules, follow, nextPages } = fetcher;
    const { before, item } = expected;
    const codes = [item?.sku ?? [], item?.key ?? []].flat();
    const variant = { url: about.url, followed: before?.subject?.variants, codes, price: item?.price };
    this.#amounts = new Amounts(page);
    this.byRules = rules.fields.length > 0;
    const context = { time: about.at, variant, siteRules: expected.siteRules, currency: item?.currency };
    this.markup = productsOn(page, context);
    this.marked = this.markup.length === 1 ? this.markup[0] : undefined;
    const followed = follow ? linksOn(page, follow).filter((link) => !isLinkToFile(link)) : [];
    const read = this.byRules ? this.#besideRules() : this.#byItself(context, followed);
    this.#products = read.products;
    this.#next = read.next;
    this.isListing = read.isListing;
    this.isUnsure = read.isUnsure === true;
    this.product = read.isListing || read.products.length > 1 ? undefined : read.products[0];
    this.ownPrice = this.#ownPrice();

    const parts: Extracted[] = this.byRules
      ? this.#byTheRules()
      : read.products.map((record) => ({ record }));
    const keyFields = this.isListing ? undefined : { url: about.url, ...item?.keyFields };
    this.found = parts.map(({ record: raw, scope }) => {
      const record = stamped(raw, about, keyFields);
      const showsAmount = () =>
        scope ? showsMoney(currentText(scope)) : !this.byRules && showsAmountFor(page, raw.url);
      return { record, showsAmount, ...check.findingIn(record) };
    });
    this.links = nextPages && !follow && read.next && parts.length > 0 ? [read.next] : followed;
    this.digest = hash(
      JSON.stringify(parts.length > 0 ? parts.map(({ record }) => record) : this.links),
    ).slice(0, 12);
    this.subject = this.#subject(parts[0]?.record ?? {});
  }

  /** Its provider does not tell of redirects, so its address is only what it says of itself. */
  get isAddressClaimed(): boolean {
    return PROVIDERS[this.fetcher.provider].hidesRedirects === true && !this.isListing;
  }

  isBlank(): boolean {
    return this.#products.length === 0 && isBlank(this.page);
  }

  text(): string {
    return visibleText(this.page.document);
  }

  /** Undefined if it prints no price at all. */
  prints(amount: number): boolean | undefined {
    return this.#amounts.isPrinted(amount);
  }

  /** By its markup or, failing that, by words that are new on it and beside no price that it is known to have. */
  isSoldOut(): boolean {
    const { before, item } = this.expected;
    if (this.product?.in_stock !== undefined) return !this.product.in_stock;
    const printsItsPrice = [item?.price, Number(this.product?.price)].some(
      (amount) => amount && this.prints(amount),
    );
    return (
      !before?.subject?.alwaysSaysSoldOut &&
      !(this.byRules && printsItsPrice) &&
      this.#saysSoldOut(before?.subject?.pricePlace)
    );
  }

  addressOf(record: RawRecord): string {
    return pageOf(String(rawValueOf(this.check.recipe, 'url', record)));
  }

  /** The pages that must be fetched too, before a listing is whole. */
  onwardPages(): string[] {
    const { page, found } = this;
    const next = page
      .select(':is(a, link)[rel~=next]')
      .flatMap(({ attribs }) => page.resolve(attribs.href) ?? []);
    const own = new Set(found.map(({ record }) => this.addressOf(record)));
    return [...new Set([...this.links, ...next, this.#next ?? []].flat().map(pageOf))].filter(
      (link) => !own.has(link),
    );
  }

  #besideRules(): PageProducts {
    const { rules, nextPages } = this.fetcher;
    const isListing = Boolean(rules.each);
    return {
      products: this.markup,
      isListing,
      next: isListing && nextPages ? nextLinkOn(this.page) : undefined,
    };
  }

  #byItself(context: ReadingContext, followed: readonly string[]): PageProducts {
    const { page, about, markup, marked, fetcher } = this;
    const { before, isTrusted, siteRules } = this.expected;
    const hadList = before
      ? Boolean(before.links && before.records > 0)
      : Boolean(about.via && !fetcher.follow);
    const wasListing = hadList && !isTrusted;
    const read = readProducts(page, { ...context, wasListing }, markup);
    if (read.isListing) {
      const isOnlyLinks = markup.length < 2 && !hadList && this.#followsMostOf(read.products, followed);
      return isOnlyLinks ? { products: [], isListing: false, next: read.next } : read;
    }
    const isPicked = read.products[0]?.price && siteRules?.get(siteOf(page.url))?.locators.length;
    // What is left on a listing that has emptied, such as a charge for delivery, is no product.
    return wasListing && !isPicked ? { products: marked ? read.products : [], isListing: true } : read;
  }

  /** A product's own page says more than its card, and the two would take turns in its history. */
  #followsMostOf(products: readonly Product[], followed: readonly string[]): boolean {
    if ((this.about.via?.depth ?? 0) >= (this.fetcher.follow?.depth ?? 0)) return false;
    const pages = new Set(followed.map(pageOf));
    return products.filter(({ url }) => url && pages.has(pageOf(url))).length > products.length / 2;
  }

  #byTheRules(): Extracted[] {
    const { rules } = this.fetcher;
    const [extracted, rule] = [extract(this.page, rules), this.#ruleFor('price')];
    if (this.isListing || !rule) return extracted;
    const record = { ...extracted[0]?.record };
    if (!this.ownPrice || (amountIn(record[rule.name]) === 0 && this.isSoldOut())) record[rule.name] = null;
    return hasValue(record) || (this.expected.item && this.isSoldOut()) ? [{ record }] : [];
  }

  /** Once a product's own price has gone or been renamed, the rule goes on to that of one which it recommends. */
  #ownPrice(): Element | undefined {
    const [rule, { before, item, isTrusted }] = [this.#ruleFor('price'), this.expected];
    const [element] = rule && !this.isListing ? this.page.select(rule.selector) : [];
    if (!element || isTrusted || !this.isInCard(element)) return element;
    const [amount, marked] = [amountIn(currentText(element)), Number(this.product?.price)];
    if (amount === marked || amount === item?.price) return element;
    const earlier = before?.subject?.priceRule === rule?.selector ? before?.subject?.pricePlace : undefined;
    const isStray =
      earlier === undefined
        ? this.product !== undefined &&
          (marked ? this.prints(marked) === true && !this.#isStruck(marked) : this.product.in_stock === false)
        : earlier !== this.#placeOf(element);
    return isStray ? undefined : element;
  }

  isInCard(element: Element): boolean {
    return this.#placeOf(element) !== OUTSIDE_CARDS;
  }

  /** The product's own block may look like a card too. It is then known by having held the price. */
  #placeOf(element: Element): string {
    this.#cardOf ??= linkingBlockFinder(this.page);
    const card = this.#cardOf(element);
    return card ? hash(placeOf(card)).slice(0, 8) : OUTSIDE_CARDS;
  }

  #saysSoldOut(ownPlace: string | undefined): boolean {
    return saysSoldOut(this.page, (element) => ![OUTSIDE_CARDS, ownPlace].includes(this.#placeOf(element)));
  }

  #isStruck(amount: number): boolean {
    return this.page.select('del, s, strike').some((element) => amountIn(visibleText(element)) === amount);
  }

  #subject(first: RawRecord): Subject {
    const { page, isListing, ownPrice } = this;
    const { before, item, isTrusted } = this.expected;
    const earlier = before?.subject;
    const read = (field: string) => {
      const value = this.byRules && !isListing ? rawValueOf(this.check.recipe, field, first) : undefined;
      return typeof value === 'string' ? value : undefined;
    };
    const product = isListing ? undefined : this.product;
    const variants = this.#products.flatMap(({ variant }) => variant ?? []);
    const { heading, title } = headingsOf(page);
    const name = product?.name ?? read('name');
    const priced = this.found.filter(({ isPriced }) => isPriced).length;
    const priceRule = isListing ? undefined : this.#ruleFor('price')?.selector;
    const pricePlace = ownPrice && this.#placeOf(ownPrice);
    const ofPrice =
      priced > 0 && !isListing
        ? {
            priceRule,
            pricePlace,
            alwaysSaysSoldOut:
              (product?.in_stock === undefined && this.#saysSoldOut(pricePlace)) || undefined,
          }
        : {
            priceRule: earlier?.priceRule,
            pricePlace: earlier?.pricePlace,
            alwaysSaysSoldOut: earlier?.alwaysSaysSoldOut,
          };
    return {
      address: this.isAddressClaimed ? (product?.url ?? page.canonicalUrl() ?? page.url) : page.url,
      name: name?.slice(0, LONGEST_LABEL),
      nameRule: name && !product?.name ? this.#ruleFor('name')?.selector : undefined,
      heading: heading?.slice(0, LONGEST_LABEL),
      title: title?.slice(0, LONGEST_LABEL),
      sku: product?.sku ?? read('sku'),
      gtin: product?.gtin,
      variants: variants.length > 0 ? variants : undefined,
      isOtherVariant: product?.is_other_variant,
      priced,
      expectsPrice: priced > 0 || (!isTrusted && (earlier?.expectsPrice ?? item?.price !== undefined)),
      showsMany:
        (!isListing &&
          (this.#products.length > 1 ||
            (priceRule !== undefined && page.select(priceRule).length >= MANY_PRICES))) ||
        undefined,
      ...ofPrice,
    };
  }

  #ruleFor(field: string): FieldRule | undefined {
    const paths = [this.check.recipe.fields[field]?.from].flat();
    return this.fetcher.rules.fields.find(({ name, selector }) => paths.includes(name) && selector.trim());
  }
}

const amountIn = (text: unknown) => Number(readPrice(String(text ?? ''), null)?.amount);
const showsMoney = (text: string) => /\d/.test(text) && signsIn(text).length > 0;
