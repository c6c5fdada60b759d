import { canonicalUrl } from '../../core/clean/canonical-url.ts';
import { dayOf } from '../../core/days.ts';
import type { Calendar, Status } from '../../core/health/calendar.ts';
import { hasStopped } from '../../core/health/overdue.ts';
import { finalMiss, type Miss, type Turn, turnoverOf } from '../../core/health/turnover.ts';
import type { Claim } from '../../core/history/claim.ts';
import { figuresOf } from '../../core/history/figures.ts';
import type { HistoryRow } from '../../core/history/rows.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Rates } from '../../core/rates/rates.ts';
import { followedIndex, unitIndex } from '../../core/recipe/followed.ts';
import type { SourceHealth } from '../../core/views.ts';
import { readCalendar } from './census.ts';
import { readMisses } from './fetches.ts';
import { Finder } from './finder.ts';
import type { StoredItem } from './items.ts';
import { columnIndex } from './layout.ts';
import { ListingPasses } from './listing-passes.ts';
import { listCurrencies, listSources } from './sources.ts';
import type { Tables } from './tables.ts';

/**
 * A collection's tables combined with what is not stored in them: retired sources, exchange rates and the reporting
 * currency. Health and status are computed here, on reading, since one day's scrape can change any item's status.
 */
export class ReadModel {
  readonly finder: Finder;
  readonly currency: string | null;
  readonly #notFound: Map<string, Miss[]>;
  readonly #passes: ListingPasses;
  #itemsByUrl: Map<string, number[]> | undefined;
  readonly #latestDay: number;
  readonly #health = new Map<string, SourceHealth>();
  readonly #calendars = new Map<string, Calendar>();

  constructor(
    readonly tables: Tables,
    /** Replaced when a decision is made that nothing cached here depends on, such as a match. */
    public collection: Collection,
    readonly rates: Rates,
    readonly statusKey: string,
  ) {
    this.currency = reportingCurrency(collection, tables);
    const lastSeen = listSources(tables).reduce((last, source) => Math.max(last, source.lastSeen), -Infinity);
    const lastImport = [...collection.imports.values()].reduce(
      (last, { importedAt }) => Math.max(last, importedAt),
      0,
    );
    // A source that is dated far ahead must not make all others look stopped.
    this.#latestDay = dayOf(Math.min(lastSeen, lastImport));
    this.#notFound = readMisses(tables);
    this.#passes = new ListingPasses(tables.database);
    this.finder = new Finder(this);
  }

  get cacheKey(): string {
    return cacheKeyOf(this.statusKey, this.collection);
  }

  calendarOf(source: string): Calendar {
    const calendar = this.#calendars.get(source) ?? readCalendar(this.tables, source);
    this.#calendars.set(source, calendar);
    return calendar;
  }

  healthOf(source: string): SourceHealth {
    const known = this.#health.get(source);
    if (known) return known;
    const { days } = this.calendarOf(source);
    const isRetired = (this.collection.retired.get(source) ?? -Infinity) >= (days.at(-1)?.day ?? 0);
    const state = isRetired ? 'retired' : hasStopped(days, this.#latestDay) ? 'stopped' : 'active';
    this.#health.set(source, { source, days, state });
    return { source, days, state };
  }

  /** The numbers of the items at each URL. */
  itemsByUrl(): Map<string, number[]> {
    if (this.#itemsByUrl) return this.#itemsByUrl;
    const items = new Map<string, number[]>();
    this.tables.items.valuesOf('url').forEach((url, index) => {
      if (typeof url === 'string' && !items.get(url)?.push(index + 1)) items.set(url, [index + 1]);
    });
    this.#itemsByUrl = items;
    return items;
  }

  /** An item may be stored under its canonical URL, while the page is listed under another. */
  itemsAt(page: string): number[] {
    return this.itemsByUrl().get(page) ?? this.itemsByUrl().get(canonicalUrl(page)) ?? [];
  }

  /** In order of time. */
  missesOf(item: StoredItem): Miss[] {
    const url = item.values[columnIndex(this.tables.layout.columns, 'url')];
    return [...(this.#notFound.get(String(url)) ?? []), ...this.#passes.over(item)].sort(
      (a, b) => a.time - b.time,
    );
  }

  /** The numbers of the items that a fetcher may have missed, given when each item was last seen. */
  mayBeMissed(lastSeen: () => readonly unknown[]): number[] {
    const notFound = [...this.#notFound.keys()].flatMap((url) => this.itemsByUrl().get(url) ?? []);
    const { latest } = this.#passes;
    const unseen =
      latest > 0 ? lastSeen().flatMap((time, row) => (Number(time) < latest ? row + 1 : [])) : [];
    return [...new Set([...notFound, ...unseen])];
  }

  statusOf(item: StoredItem): Status {
    const { lastSeen } = item;
    return finalMiss(this.missesOf(item), lastSeen)
      ? 'delisted'
      : this.statusInSnapshots(item.source, lastSeen, () => item);
  }

  /** Every item's status, in order of item number. */
  statuses(): Status[] {
    return this.finder.column('status') as Status[];
  }

  /** Whether an item may ever have stopped being live. This cheap test avoids reading the claims of most items. */
  mayHaveLost(item: StoredItem): boolean {
    const { firstSeen, daysListed } = item;
    return (
      this.missesOf(item).length > 0 || this.calendarOf(item.source).mayHaveLost(dayOf(firstSeen), daysListed)
    );
  }

  turnoverOf(item: StoredItem, claims?: readonly Claim[]): Turn[] {
    if (!claims && !this.mayHaveLost(item)) return [{ day: dayOf(item.firstSeen), event: 'added' }];
    return turnoverOf(
      claims ?? this.tables.items.claimsOf(item),
      this.calendarOf(item.source),
      this.tables.isPartial,
      this.missesOf(item),
    );
  }

  /** The item itself is read only where its place in a snapshot matters. */
  statusInSnapshots(source: string, lastSeen: number, readItem: () => StoredItem | undefined): Status {
    const lastListing = () => {
      const item = readItem();
      return item && this.tables.items.claimsOf(item).findLast(({ file }) => !this.tables.isPartial(file));
    };
    const loss = this.calendarOf(source).lossAfter(dayOf(lastSeen), Infinity, lastListing);
    return loss?.status ?? (this.healthOf(source).state === 'active' ? 'live' : 'out of view');
  }

  figuresOf(item: StoredItem, rows: readonly HistoryRow[] = this.tables.history.of(item.number)) {
    const { columns } = this.tables.layout;
    return figuresOf(
      rows,
      item.lastSeen,
      followedIndex(columns),
      columnIndex(columns, 'in_stock'),
      unitIndex(columns),
    );
  }
}

export const reportingCurrency = ({ currency }: Collection, tables: Tables) =>
  currency ?? listCurrencies(tables)[0]?.code ?? null;

export const cacheKeyOf = (statusKey: string, { matchesKey }: Collection) => `${statusKey} ${matchesKey}`;
