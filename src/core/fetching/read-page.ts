/** What a fetcher makes of a page: its records, if it is the page that was asked for and the rules still work. */
import { hash } from '../hashing.ts';
import type { RawRecord } from '../values.ts';
import { extract } from '../web/extract.ts';
import { linksOn } from '../web/links.ts';
import { Amounts } from '../web/markup/amounts.ts';
import type { Product } from '../web/markup/product.ts';
import { productsOn } from '../web/markup/products.ts';
import { headingsOf, isBlank, noticeOn, saysSoldOut } from '../web/notices.ts';
import { obstacleOn } from '../web/obstacles.ts';
import type { Page } from '../web/page.ts';
import { visibleText } from '../web/visible-text.ts';
import { type Attempt, type Failure, pageOf, type Subject } from './attempt.ts';
import { type Fetcher, isLinkToFile } from './fetcher.ts';
import { type Logged, stamped } from './log-lines.ts';
import { PROVIDERS } from './providers.ts';
import { type Findings, type RuleCheck, rawValueOf } from './rule-check.ts';
import { type KnownItem, leadsTo, mismatchOf } from './same-page.ts';

const LONGEST_LABEL = 200;
/** A product's page may repeat its price, or show an old one beside it. */
const MANY_PRICES = 3;

/** What is known of an address before it is fetched. */
export interface Expectation {
  /** Its last attempt that was ok. */
  before?: Attempt;
  /** The one item that is there. */
  item?: KnownItem & { key: string; keyFields: RawRecord; price?: number };
  /** The user has said that the page is right, whatever it looks like. */
  isTrusted?: boolean;
}

export interface PageReading extends Logged {
  /** The links to follow. */
  links: string[];
  /** What the rules found, even if the attempt has failed. */
  found: RawRecord[];
  /** The page is as good as any, though the rules may have failed on it. */
  isUsable: boolean;
}

export type About = Omit<Attempt, 'outcome' | 'records'>;

interface Fault {
  outcome: Failure;
  note: string;
}

export const failedReading = (about: About, fault: Fault): PageReading => ({
  attempt: { ...about, ...fault, records: 0 },
  ...{ records: [], found: [], links: [], isUsable: false },
});

export function readPage(
  page: Page,
  about: About,
  fetcher: Fetcher,
  check: RuleCheck,
  expected: Expectation,
): PageReading {
  // A challenge page has a heading too, which a rule could take for a product's name.
  const obstacle = obstacleOn(page);
  if (obstacle)
    return failedReading(about, { outcome: obstacle, note: 'The site sent a challenge or a refusal.' });

  const view = new PageView(page, about, fetcher, check, expected);
  const { found, links, subject } = view;
  const pageFault = expected.isTrusted ? undefined : view.pageFault();
  if (pageFault) return { ...failedReading(about, pageFault), found };
  const ruleFault = expected.isTrusted && found.length > 0 ? undefined : view.ruleFault();
  const isNew = !expected.before?.records && !expected.item;
  // A category page, say, that is fetched only for its links.
  const isOnlyLinks = ruleFault && isNew && links.length > 0 && !view.product && !view.isListing;
  if (ruleFault && !isOnlyLinks)
    return { ...failedReading(about, ruleFault), found, links, isUsable: !view.isBlank() };

  const records = isOnlyLinks ? [] : found;
  const digest = hash(JSON.stringify(isOnlyLinks ? links : view.raw)).slice(0, 12);
  const onward = view.isListing || isOnlyLinks ? view.onwardPages() : undefined;
  const attempt: Attempt = {
    ...about,
    outcome: 'ok',
    records: records.length,
    digest,
    subject,
    links: onward,
  };
  return { attempt, records, found: records, links, isUsable: true };
}

/** One page, as a fetcher's rules and its own markup show it. */
class PageView {
  readonly raw: RawRecord[];
  readonly found: RawRecord[];
  readonly links: string[];
  readonly subject: Subject;
  readonly isListing: boolean;
  /** The one product that its markup describes. */
  readonly product: Product | undefined;
  readonly #markup: Product[];
  readonly #findings: Findings;
  readonly #byRules: boolean;

  constructor(
    private readonly page: Page,
    private readonly about: About,
    private readonly fetcher: Fetcher,
    private readonly check: RuleCheck,
    private readonly expected: Expectation,
  ) {
    const { rules, follow } = fetcher;
    const { before, item } = expected;
    const ids = before?.subject?.variants ?? [item?.sku ?? [], item?.key ?? []].flat();
    this.#byRules = rules.fields.length > 0;
    this.#markup = productsOn(page, { time: about.at, variant: { url: about.url, ids, price: item?.price } });
    this.product = this.#markup.length === 1 ? this.#markup[0] : undefined;
    this.raw = this.#byRules ? extract(page, rules) : this.#markup;
    const wasListing = Boolean(before?.links && before.records > 0);
    this.isListing = this.#byRules ? Boolean(rules.each) : this.raw.length > 1 || wasListing;
    const keyFields = this.isListing ? undefined : { url: about.url, ...item?.keyFields };
    this.found = this.raw.map((record) => stamped(record, about, keyFields));
    this.#findings = check.findingsIn(this.found);
    this.links = follow ? linksOn(page, follow).filter((link) => !isLinkToFile(link)) : [];
    this.subject = this.#subject();
  }

  isBlank(): boolean {
    return this.#markup.length === 0 && isBlank(this.page);
  }

  /** Why this is not the page that was asked for, whatever the rules. */
  pageFault(): Fault | undefined {
    const { page, subject, product, isListing } = this;
    const { before, item } = this.expected;
    const earlier = before?.subject;
    const isAsBefore = earlier && earlier.heading === subject.heading && earlier.title === subject.title;
    const isNamedSo = product?.name && [subject.heading, subject.title].join().includes(product.name);
    const notice = !(isAsBefore && subject.priced > 0) && !isNamedSo && noticeOn(page);
    if (notice) {
      const said = subject.heading ?? subject.title ?? visibleText(page.document);
      return { outcome: notice, note: `The page says "${said}".` };
    }
    const hasMoved = !leadsTo(this.about.url, subject.address);
    if (!hasMoved && this.raw.length === 0 && this.isBlank()) return undefined;

    const wasOneItem = before ? !before.links && before.records === 1 : item !== undefined;
    const isAmongThem = this.#markup.some(({ url }) => url && leadsTo(this.about.url, url));
    if (isListing && !this.#byRules && wasOneItem && !isAmongThem)
      return hasMoved
        ? { outcome: 'redirected', note: `It led to ${subject.address}` }
        : { outcome: 'wrong page', note: 'It shows a list of other products.' };
    // A listing's records say for themselves which items they are, so only a redirect needs a look.
    if (!hasMoved && (isListing || before?.records === 0)) return undefined;
    const arrival = {
      url: this.about.url,
      subject,
      isProduct: product !== undefined && !isListing,
      showsMany: !isListing && (this.#markup.length > 1 || this.#pricesMatched() >= MANY_PRICES),
      isAddressClaimed: this.#hidesRedirects(),
      text: () => visibleText(page.document),
    };
    return mismatchOf(arrival, earlier, isListing ? undefined : item) ?? this.#variantFault();
  }

  /** Why the records are not to be believed, though the page is the right one. */
  ruleFault(): Fault | undefined {
    const { before, item } = this.expected;
    const { fields } = this.check.recipe;
    const { records, keyed, named } = this.#findings;
    const lacking = (what: string): Fault => ({
      outcome: 'rules failed',
      note: this.#byRules ? `The rules found no ${what}.` : `Its markup has no ${what}. Give it CSS rules.`,
    });
    if (records === 0) {
      if ((before?.records || item) && !this.isBlank()) return lacking(this.#byRules ? 'record' : 'product');
      const note = this.#byRules ? 'No rule matched.' : 'It has no product markup. Give it CSS rules.';
      return { outcome: 'empty', note };
    }
    if (keyed === 0) return lacking(this.check.recipe.key.join(' or '));
    if (fields.price && this.#hasLostPrices()) return lacking('price');
    const hadName = this.isListing ? before?.records : item?.name;
    return fields.name && hadName && named === 0 ? lacking('name') : undefined;
  }

  /** The pages that must be fetched too, before a listing is whole. */
  onwardPages(): string[] {
    const { page, found, check } = this;
    const next = page
      .select(':is(a, link)[rel~=next]')
      .flatMap(({ attribs }) => page.resolve(attribs.href) ?? []);
    const own = new Set(found.map((record) => pageOf(String(rawValueOf(check.recipe, 'url', record)))));
    return [...new Set([...this.links, ...next].map(pageOf))].filter((link) => !own.has(link));
  }

  #hasLostPrices(): boolean {
    const { before, item } = this.expected;
    const { keyed, priced, excused, available } = this.#findings;
    const unexplained = keyed - priced - excused;
    const earlier = before?.subject;
    if (this.isListing) {
      const wasPriced = earlier !== undefined && earlier.priced > (before?.records ?? 0) / 2;
      return wasPriced ? unexplained > keyed / 2 : this.#byRules && !earlier && unexplained === keyed;
    }
    if (priced > 0) return false;
    // A price that the page prints and the rules miss is lost, even on a product that is sold out.
    const amounts = new Amounts(this.page);
    if (
      this.#byRules &&
      [item?.price, Number(this.product?.price)].some((one) => one && amounts.isPrinted(one))
    )
      return true;
    const inStock = available > 0 || this.product?.in_stock;
    if (excused > 0 || inStock === false || (!inStock && saysSoldOut(this.page))) return false;
    const isKnown = item !== undefined || earlier !== undefined;
    return isKnown ? item?.price !== undefined : this.#byRules && (!this.product || 'price' in this.product);
  }

  #variantFault(): Fault | undefined {
    const { product } = this;
    if (this.#byRules || this.isListing || !product) return undefined;
    const [followed] = this.expected.before?.subject?.variants ?? [];
    if (product.is_other_variant)
      return {
        outcome: 'wrong page',
        note: 'The page does not describe the variant that its address names.',
      };
    return followed !== undefined && ![product.variant, product.sku].includes(followed)
      ? { outcome: 'wrong page', note: `The variant ${followed} is no longer on the page.` }
      : undefined;
  }

  #subject(): Subject {
    const { page, product, isListing } = this;
    const [record = {}] = isListing ? [] : this.raw;
    const read = (field: string) => {
      const value = this.#byRules ? rawValueOf(this.check.recipe, field, record) : undefined;
      return typeof value === 'string' ? value : undefined;
    };
    const own = isListing ? undefined : product;
    const variants = this.#markup.flatMap(({ variant }) => variant ?? []);
    const { heading, title } = headingsOf(page);
    const name = own?.name ?? read('name');
    return {
      address: this.#hidesRedirects() ? (own?.url ?? page.canonicalUrl() ?? page.url) : page.url,
      name: name?.slice(0, LONGEST_LABEL),
      nameRule: name && !own?.name ? this.#ruleFor('name')?.selector : undefined,
      heading: heading?.slice(0, LONGEST_LABEL),
      title: title?.slice(0, LONGEST_LABEL),
      sku: own?.sku ?? read('sku'),
      gtin: own?.gtin,
      variants: variants.length > 0 ? variants : undefined,
      priced: this.#findings.priced,
    };
  }

  #hidesRedirects(): boolean {
    return PROVIDERS[this.fetcher.provider].hidesRedirects === true;
  }

  #ruleFor(field: string) {
    const paths = [this.check.recipe.fields[field]?.from].flat();
    return this.fetcher.rules.fields.find(({ name, selector }) => paths.includes(name) && selector.trim());
  }

  #pricesMatched(): number {
    const rule = this.#ruleFor('price');
    return rule ? this.page.select(rule.selector).length : 0;
  }
}
