import { hostOf } from '../core/clean/url.ts';
import { LarderError } from '../core/errors.ts';
import type { Attempt } from '../core/fetching/attempt.ts';
import type { KnownPage } from '../core/fetching/due.ts';
import type { Fetcher } from '../core/fetching/fetcher.ts';
import type { StoredFetcher } from '../core/journal/state.ts';
import { OBSERVATIONS_KEPT, type Observation } from '../core/planning/facts.ts';
import { DEFAULT_SOURCE } from '../core/recipe/reading.ts';
import { plainText, type RawRecord } from '../core/values.ts';
import { absolute } from '../core/web/page.ts';
import { breather } from '../store/breather.ts';
import type { Keeper } from '../store/keeper.ts';
import { observationsOf } from '../store/observations.ts';
import { type ReadModel, readModelOf } from '../store/read-model.ts';
import { foundPages, latestAttempts, pageOf } from '../store/tables/fetches.ts';
import type { StoredItem } from '../store/tables/items.ts';
import { columnIndex } from '../store/tables/layout.ts';

/** Enough to tell how long a page has been failing. */
const RECENT_ATTEMPTS = 16;

export async function listOf({ rawLog }: Keeper, { list }: Pick<StoredFetcher, 'list'>): Promise<string[]> {
  if (!list) return [];
  const text = await (await rawLog.originalOf(list.sha256))?.text();
  if (text === undefined)
    throw new LarderError("The fetcher's list of URLs is missing. Restore a backup, or paste it again.");
  return text.split('\n').filter(Boolean);
}

/** A fetcher's pages, and what its collection knows of them. */
export class Site {
  private constructor(
    private readonly keeper: Keeper,
    readonly model: ReadModel,
    private readonly stored: Pick<StoredFetcher, 'id' | 'fetcher' | 'list'>,
    private readonly key: readonly string[],
  ) {}

  /** `key` is that of the fetcher's recipe. */
  static async open(
    keeper: Keeper,
    collectionId: string,
    stored: Site['stored'],
    key?: readonly string[],
  ): Promise<Site> {
    const recipe = keeper.journal.collection(collectionId).recipes.get(stored.id)?.recipe;
    return new Site(keeper, await readModelOf(keeper, collectionId), stored, key ?? recipe?.key ?? []);
  }

  /** By `pageOf`: the listed pages, the collection's own, and those found by links from either. */
  async urls(): Promise<Map<string, Pick<KnownPage, 'url' | 'via'>>> {
    const { id, fetcher } = this.stored;
    const pages = new Map<string, Pick<KnownPage, 'url' | 'via'>>();
    for (const url of [...(await listOf(this.keeper, this.stored)), ...this.ownUrls(fetcher)])
      if (!pages.has(pageOf(url))) pages.set(pageOf(url), { url });
    const { depth: deepest = 0, maxPages = 0 } = fetcher.follow ?? {};
    for (const { url, ...via } of deepest > 0 ? foundPages(this.model.tables, id) : []) {
      const isWanted = via.depth <= deepest && pages.size < maxPages && pages.has(pageOf(via.start));
      if (isWanted && !pages.has(pageOf(url))) pages.set(pageOf(url), { url, via });
    }
    return pages;
  }

  async pages(): Promise<KnownPage[]> {
    const { tables } = this.model;
    const isPlanned = this.stored.fetcher.schedule.mode === 'planner';
    const breathe = breather();
    const known: KnownPage[] = [];
    for (const [page, { url, via }] of await this.urls()) {
      const item = this.#itemAt(url);
      const attempts = latestAttempts(
        tables,
        this.stored.id,
        page,
        isPlanned && !item ? OBSERVATIONS_KEPT : RECENT_ATTEMPTS,
      );
      const observations = isPlanned ? merged(item ? observationsOf(tables, item) : [], attempts) : [];
      known.push({ url, via, source: sourceOf(url, item), attempts, observations });
      await breathe();
    }
    return known;
  }

  /** A page's source, and the key fields of the one item that it is known to be. */
  identify(url: string): { source: string; item: RawRecord } {
    const item = this.#itemAt(url);
    const { columns } = this.model.tables.layout;
    const keyFields = this.key.flatMap((name) => {
      const index = columnIndex(columns, name);
      const [value = null, type = 'text'] = [item?.values[index], columns[index]?.type];
      return value === null ? [] : [[name, plainText(value, type)]];
    });
    return { source: sourceOf(url, item), item: { url, ...Object.fromEntries(keyFields) } };
  }

  /** For an item that a fetched listing named, and that lies elsewhere: the listing's host. */
  hostThatNamed(url: string): string | undefined {
    const { tables } = this.model;
    const items = tables.items.numbered(this.model.itemsAt(pageOf(url)));
    const wasFetched = (item: StoredItem) =>
      tables.importAt(tables.items.claimsOf(item)[0]?.file ?? 0).fetcherId !== undefined;
    return items.find((item) => item.source !== hostOf(url) && wasFetched(item))?.source;
  }

  /** Those of delisted items too, since a page that is gone comes to rest by itself. */
  ownUrls({ own }: Fetcher): string[] {
    const sources = own ? (this.model.finder.column('source') ?? []) : [];
    return [...(own ? this.model.itemsByUrl() : [])].flatMap(([url, numbers]) =>
      absolute(url) && numbers.some((number) => sources[number - 1] === (own?.source ?? sources[number - 1]))
        ? [url]
        : [],
    );
  }

  #itemAt(url: string): StoredItem | undefined {
    const numbers = this.model.itemsAt(pageOf(url));
    return numbers.length === 1 ? this.model.tables.items.numbered(numbers)[0] : undefined;
  }
}

const sourceOf = (url: string, item: StoredItem | undefined) => item?.source ?? hostOf(url) ?? DEFAULT_SOURCE;

/** An item's sightings, and the page's fetches that were none of them, as those of a listing are not. */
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
