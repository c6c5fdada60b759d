import { canonicalUrl } from '../core/clean/canonical-url.ts';
import { dayOf } from '../core/days.ts';
import type { Calendar, Status } from '../core/health/calendar.ts';
import { finalMiss, type Miss, type Turn, turnoverOf } from '../core/health/turnover.ts';
import { figuresOf } from '../core/history/figures.ts';
import { believedRuns } from '../core/history/price-runs.ts';
import type { Collection } from '../core/journal/state.ts';
import type { Rates } from '../core/rates/rates.ts';
import { approximate, moneyOf } from '../core/values.ts';
import type { ItemView } from '../core/views.ts';
import type { Keeper } from './keeper.ts';
import { currentRates, ratesRevision } from './rates/current-rates.ts';
import { readCalendar } from './tables/census.ts';
import { Finder } from './tables/finder.ts';
import { listCurrencies, pointsOf } from './tables/items.ts';
import { columnIndex } from './tables/layout.ts';
import { readItemsByUrl, readMisses } from './tables/pages.ts';
import { claimsAfter, type StoredItem } from './tables/stored-item.ts';
import type { Tables } from './tables/tables.ts';

/**
 * A collection's tables in the light of what is not in them: accepted levels, exchange rates and the reporting
 * currency. Health and status are worked out here, on reading, since one day's scrape can change any item's.
 */
export class Outlook {
  readonly finder: Finder;
  readonly currency: string | null;
  /** Whether the items' prices are in several currencies, and so compare only once converted. */
  readonly isMixed: boolean;
  readonly misses: Map<string, Miss[]>;
  #itemsByUrl: Map<string, number[]> | undefined;
  readonly #calendars = new Map<string, Calendar>();

  constructor(
    readonly tables: Tables,
    private readonly collection: Collection,
    readonly rates: Rates,
    readonly edition: string,
  ) {
    this.currency = reportingCurrency(collection, tables);
    this.isMixed = listCurrencies(tables).length > 1;
    this.misses = readMisses(tables);
    this.finder = new Finder(this);
  }

  calendarOf(source: string): Calendar {
    const calendar =
      this.#calendars.get(source) ?? readCalendar(this.tables, source, this.collection.levels.get(source));
    this.#calendars.set(source, calendar);
    return calendar;
  }

  /** The numbers of the items at each URL. */
  itemsByUrl(): Map<string, number[]> {
    this.#itemsByUrl ??= readItemsByUrl(this.tables);
    return this.#itemsByUrl;
  }

  /** An item may be kept under its product's one address, and listed under another. */
  itemsAt(page: string): number[] {
    return this.itemsByUrl().get(page) ?? this.itemsByUrl().get(canonicalUrl(page)) ?? [];
  }

  missesOf({ standing }: StoredItem): Miss[] {
    return this.misses.get(String(standing.values[columnIndex(this.tables.layout.columns, 'url')])) ?? [];
  }

  statusOf(item: StoredItem): Status {
    const { lastSeen } = item.standing;
    return finalMiss(this.missesOf(item), lastSeen)
      ? 'delisted'
      : this.statusInSnapshots(item.source, lastSeen, () => item);
  }

  /** Whether an item can have come and gone, which spares most the reading of their claims. */
  mayHaveLost(item: StoredItem): boolean {
    const { firstSeen, daysListed } = item.standing;
    return (
      this.missesOf(item).length > 0 || this.calendarOf(item.source).mayHaveLost(dayOf(firstSeen), daysListed)
    );
  }

  turnoverOf(item: StoredItem, claims = claimsAfter(this.tables, item)): Turn[] {
    return turnoverOf(claims, this.calendarOf(item.source), this.tables.isPartial, this.missesOf(item));
  }

  /** The item itself is read only where its place in a snapshot matters. */
  statusInSnapshots(source: string, lastSeen: number, readItem: () => StoredItem | undefined): Status {
    const lastListing = () => {
      const item = readItem();
      return item && claimsAfter(this.tables, item).findLast(({ file }) => !this.tables.isPartial(file));
    };
    return this.calendarOf(source).lossAfter(dayOf(lastSeen), Infinity, lastListing)?.status ?? 'live';
  }

  /** An amount as it is sorted and filtered by. Null if that needs a rate which is lacking. */
  comparable(amount: number, currency: string | null, time: number): number | null {
    const factor = this.isMixed ? this.rates.factor(currency, this.currency, dayOf(time)) : 1;
    return factor === null ? null : amount * factor;
  }

  figuresOf(item: StoredItem) {
    const { columns } = this.tables.layout;
    return figuresOf(
      pointsOf(this.tables, item),
      columnIndex(columns, 'price'),
      columnIndex(columns, 'in_stock'),
    );
  }

  viewOf(item: StoredItem): ItemView {
    const { id, source, key, standing, suspect, changePct } = item;
    const { values, firstSeen, lastSeen, daysListed, lastChange, runs } = standing;
    const believed = believedRuns(runs).map(({ since, price }) => ({ time: since, stated: moneyOf(price) }));
    return {
      id,
      source,
      key,
      values,
      firstSeen,
      lastSeen,
      daysListed,
      status: this.statusOf(item),
      lastChange,
      suspect,
      priceChangePct: changePct,
      figures: this.figuresOf(item),
      spark: believed.flatMap(({ time, stated }) =>
        stated && stated.currency === believed.at(-1)?.stated?.currency
          ? [{ time, amount: approximate(stated) }]
          : [],
      ),
    };
  }
}

// One at a time, since its finder may hold a great deal.
const latest = new WeakMap<Keeper, { outlook: Outlook; writes: number }>();

export async function outlookOf(keeper: Keeper, collectionId: string): Promise<Outlook> {
  const ratesAsOf = ratesRevision(keeper);
  const rates = await currentRates(keeper);
  if (ratesRevision(keeper) !== ratesAsOf) return outlookOf(keeper, collectionId);
  const tables = keeper.tablesOf(collectionId);
  const edition = editionOf(keeper, collectionId);
  const known = latest.get(keeper);
  if (known?.outlook.edition === edition && known.writes === tables.writes) return known.outlook;
  const outlook = new Outlook(tables, keeper.journal.collection(collectionId), rates, edition);
  latest.set(keeper, { outlook, writes: tables.writes });
  return outlook;
}

/** Changes whenever anything that an outlook tells may. */
export const editionOf = (keeper: Keeper, collectionId: string) =>
  `${keeper.shelf.get(collectionId)?.revision} ${termsOf(keeper, collectionId)}`;

/** What an outlook depends on, apart from the tables. */
export function termsOf(keeper: Keeper, collectionId: string): string {
  const { levels, currency } = keeper.journal.collection(collectionId);
  const accepted = [...levels].map(([source, days]) => [source, ...days]);
  return JSON.stringify([accepted, currency, ratesRevision(keeper)]);
}

export const reportingCurrency = ({ currency }: Collection, tables: Tables) =>
  currency ?? listCurrencies(tables)[0]?.code ?? null;
