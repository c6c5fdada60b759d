import { hostOf } from '../core/clean/url.ts';
import { LarderError } from '../core/errors.ts';
import { type Attempt, pageOf } from '../core/fetching/attempt.ts';
import type { KnownPage } from '../core/fetching/due.ts';
import { rereadTest } from '../core/fetching/earlier-reading.ts';
import { type Fetcher, followOf, isLinkToFile } from '../core/fetching/fetcher.ts';
import { Holds } from '../core/fetching/holds.ts';
import { checkOfListing, type ListingCheck } from '../core/fetching/next-pages.ts';
import type { About, Expectation } from '../core/fetching/page-view.ts';
import { type PageReading, readPage } from '../core/fetching/read-page.ts';
import { RuleCheck } from '../core/fetching/rule-check.ts';
import { isWatchFetcher } from '../core/fetching/watched.ts';
import { itemIdOf } from '../core/hashing.ts';
import type { StoredFetcher } from '../core/journal/collection.ts';
import { OBSERVATIONS_KEPT, type Observation } from '../core/planning/facts.ts';
import { DEFAULT_SOURCE } from '../core/recipe/reading.ts';
import type { Recipe } from '../core/recipe/schema.ts';
import type { RawRecord } from '../core/values.ts';
import { EXTRACTION_VERSION } from '../core/web/extraction-version.ts';
import { linkFilter } from '../core/web/links.ts';
import { absolute, Page } from '../core/web/page.ts';
import type { PriceCheck } from '../core/web/site-rules/misread.ts';
import { type SiteRules, siteOf, versionOf } from '../core/web/site-rules/rule.ts';
import { eventLoopYielder, type FetchingStore, type KnownPages } from '../store/api/fetching.ts';
import type { Content } from './providers/provider.ts';
import { watchedIn } from './watched-pages.ts';

/** Enough to tell how long a page has been failing. */
const RECENT_ATTEMPTS = 16;

type Located = Pick<KnownPage, 'url' | 'via'>;

/** A fetcher's pages, and what its collection knows of them. */
export class Site {
  readonly holds: Holds;
  readonly #check: RuleCheck | undefined;
  readonly #passesFilter;

  private constructor(
    private readonly store: FetchingStore,
    private readonly collectionId: string,
    readonly known: KnownPages,
    private readonly stored: Omit<StoredFetcher, 'since'>,
    recipe: Recipe | undefined,
    /** Empty unless this is a fetcher of watched links. */
    private readonly watched: ReadonlySet<string>,
  ) {
    this.holds = new Holds(stored.fetcher.provider, known.heldAt(Date.now()));
    this.#check = recipe && new RuleCheck(recipe);
    this.#passesFilter = linkFilter(followOf(stored.fetcher) ?? {});
  }

  /** `recipe` stands in for the stored one. */
  static async open(
    store: FetchingStore,
    collectionId: string,
    stored: Site['stored'],
    recipe?: Recipe,
  ): Promise<Site> {
    const own = recipe ?? store.collection(collectionId).recipes.get(stored.recipeId)?.recipe;
    const watched = isWatchFetcher(stored.id) ? await watchedIn(store, collectionId) : new Set<string>();
    return new Site(store, collectionId, await store.knownPages(collectionId), stored, own, watched);
  }

  /** By `pageOf`: the listed pages, the collection's own, and those found by links from either, `alsoFound` last. */
  async urls(alsoFound: readonly Located[] = []): Promise<Map<string, Located>> {
    const { id, fetcher } = this.stored;
    const pages = new Map<string, Located>();
    for (const url of [...(await this.store.listedUrls(this.stored)), ...this.ownUrls(fetcher)])
      if (!pages.has(pageOf(url))) pages.set(pageOf(url), { url });
    // A listing's next pages are found afresh in each run, since their number and their addresses change.
    const found = fetcher.follow ? this.known.foundBy(id).map(({ url, ...via }) => ({ url, via })) : [];
    // But where the check of a watched one was cut short, it goes on from there.
    const missing = [...this.watched].flatMap(
      (page) => (pages.has(page) && this.checkOfListing(page)?.missing) || [],
    );
    for (const { url, via } of [...found, ...missing, ...alsoFound]) {
      const isWanted = via && pages.has(pageOf(via.start)) && this.#isFollowed(url, via, pages.size);
      if (isWanted && !pages.has(pageOf(url))) pages.set(pageOf(url), { url, via });
    }
    return pages;
  }

  /** Undefined unless the page's last attempt gave a listing whose next pages are followed. */
  checkOfListing(page: string): ListingCheck | undefined {
    const { id, fetcher } = this.stored;
    const latestAt = (one: string) => this.known.latestAttempts(id, one, 1)[0];
    const first = latestAt(page);
    if (fetcher.follow || first?.outcome !== 'ok' || !first.links) return undefined;
    return checkOfListing(
      first,
      followOf(fetcher)?.selector,
      latestAt,
      (url, via) => !this.watched.has(url) && this.#isFollowed(url, via, 0),
    );
  }

  async pages(): Promise<KnownPage[]> {
    const isWatched = isWatchFetcher(this.stored.id);
    const isPlanned = this.stored.fetcher.schedule.mode === 'planner';
    const yieldToEventLoop = eventLoopYielder();
    const known: KnownPage[] = [];
    for (const [page, { url, via }] of await this.urls()) {
      const item = this.known.itemAt(url);
      const source = sourceOf(url, item);
      const attempts = this.known.latestAttempts(
        this.stored.id,
        page,
        isPlanned && !item ? OBSERVATIONS_KEPT : RECENT_ATTEMPTS,
      );
      const observations = isPlanned ? merged(item?.observations() ?? [], attempts) : [];
      known.push({
        url,
        via,
        source,
        attempts,
        observations,
        isWatched,
        hold: this.holds.reasonFor(url, Date.now()),
      });
      await yieldToEventLoop();
    }
    return known;
  }

  sourceOf(url: string): string {
    return sourceOf(url, this.known.itemAt(url));
  }

  /** Judges a reply by what was known of its address. */
  read({ html, finalUrl }: Content, about: About, more: Partial<Expectation> = {}): PageReading {
    const check = this.#check;
    if (!check) throw new LarderError("The fetcher's recipe is missing. Save the fetcher again.");
    const known = this.known.itemAt(about.url);
    const item = known && {
      ...known.fields(['name', 'sku', 'gtin']),
      key: known.key,
      price: known.price,
      currency: known.currency,
      keyFields: known.fields(check.recipe.key),
    };
    const before = this.known.latestOk(this.stored.id, pageOf(about.url));
    const hasPrice = (key: string) => this.known.hasPrice(about.source, key);
    const { siteRules, siteRuleVersions } = this.store.collection(this.collectionId);
    // A stored page that is read again leaves out what it did at the time.
    const watchedApart = more.before ? new Set(about.watchedApart) : this.watched;
    const expected = { before, item, hasPrice, siteRules, watchedApart, ...more };
    const page = new Page(html, finalUrl);
    const readUnder = (rules: SiteRules) =>
      readPage(page, about, this.stored.fetcher, check, { ...expected, siteRules: rules });
    const reading = readUnder(expected.siteRules);
    if (reading.attempt.outcome !== 'ok' || this.stored.fetcher.rules.fields.length > 0) return reading;

    const site = siteOf(finalUrl);
    const [version, earlier] = [versionOf(expected.siteRules.get(site)), expected.before?.siteRule];
    const attempt: Attempt = reading.attempt.subject?.priced
      ? { ...reading.attempt, siteRule: version, extraction: EXTRACTION_VERSION }
      : { ...reading.attempt, siteRule: earlier, extraction: expected.before?.extraction };
    // A caller that gives `before` is reading a stored page again, and has its earlier records to compare with.
    if (!expected.before || more.before) return { ...reading, attempt };
    if (attempt.extraction !== expected.before.extraction)
      attempt.rereads = this.#rereads(page, reading, expected.before);
    if (attempt.siteRule === earlier) return { ...reading, attempt };
    const rule = siteRuleVersions.get(earlier);
    const { found } = readUnder(new Map(rule ? [[site, rule]] : []));
    const corrects = this.compare(about.source, found, reading.records).filter(
      ({ was, is }) => was !== undefined && Number(was) !== Number(is),
    );
    return { ...reading, attempt: corrects.length > 0 ? { ...attempt, corrects } : attempt };
  }

  #rereads(page: Page, reading: PageReading, { extraction }: Attempt): Attempt['rereads'] {
    const isReread = rereadTest(page, reading, extraction);
    const itemIds = reading.records.flatMap((record) => {
      const key = this.#check?.findingIn(record).key;
      const itemId = key && itemIdOf(reading.attempt.source, key);
      const last = itemId ? this.known.priceOf(itemId) : undefined;
      return itemId && last !== undefined && isReread(record, last) ? itemId : [];
    });
    return itemIds.length > 0 ? itemIds : undefined;
  }

  /** Each item's price in two readings of one page. */
  compare(
    source: string,
    earlier: readonly RawRecord[],
    later: readonly RawRecord[],
  ): Omit<PriceCheck, 'at'>[] {
    const pricesIn = (records: readonly RawRecord[]) =>
      new Map(
        records.flatMap((record) => {
          const key = this.#check?.findingIn(record).key;
          return key && typeof record.price === 'string' ? [[itemIdOf(source, key), record.price]] : [];
        }),
      );
    const was = pricesIn(earlier);
    return [...pricesIn(later)].map(([itemId, is]) => ({ itemId, was: was.get(itemId), is }));
  }

  /** Includes delisted items, since a page that is gone is retried less and less often anyway. */
  ownUrls({ own }: Fetcher): string[] {
    return own ? this.known.itemUrls(own.source).filter((url) => absolute(url)) : [];
  }

  /** Whether a link that was once found would be followed under the present settings. */
  #isFollowed(url: string, via: NonNullable<Attempt['via']>, pages: number): boolean {
    const { depth = 0, maxPages = 0, selector } = followOf(this.stored.fetcher) ?? {};
    // Only the linking page's host is recorded. A link within it is taken to be within its origin too.
    const from = new URL(url).hostname === via.from ? url : `https://${via.from}`;
    const isSameSelector = !via.selector || via.selector === selector;
    return (
      via.depth <= depth &&
      pages < maxPages &&
      isSameSelector &&
      this.#passesFilter(url, from) &&
      !isLinkToFile(url)
    );
  }
}

const sourceOf = (url: string, item: { source: string } | undefined) =>
  item?.source ?? hostOf(url) ?? DEFAULT_SOURCE;

/** An item's sightings, plus the page's fetches that gave no sighting of it, such as those of a listing page. */
function merged(sightings: Observation[], attempts: readonly Attempt[]): Observation[] {
  const times = new Set(sightings.map(({ time }) => time));
  const fetched = attempts.filter(({ outcome }) => outcome === 'ok');
  const others = fetched.flatMap(({ at, digest }, index) => {
    const isFirst = index === 0 && sightings.length === 0 && attempts.length < OBSERVATIONS_KEPT;
    return times.has(at)
      ? []
      : [{ time: at, changed: index > 0 && digest !== fetched[index - 1]?.digest, isFirst }];
  });
  return [...sightings, ...others].sort((a, b) => a.time - b.time).slice(-OBSERVATIONS_KEPT);
}
