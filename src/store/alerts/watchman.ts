import type { Alert } from '../../core/alerts/alert.ts';
import { News } from '../../core/alerts/news.ts';
import type { StoredRule } from '../../core/alerts/rule.ts';
import { type Arrived, type Firing, firingsOf } from '../../core/alerts/triggers.ts';
import { DAY, dayOf } from '../../core/days.ts';
import { describeFault } from '../../core/health/judge.ts';
import type { Claim } from '../../core/history/claim.ts';
import { timelineOf } from '../../core/history/timeline.ts';
import { batchOf, partAt, partsOf } from '../../core/journal/parts.ts';
import type { Collection } from '../../core/journal/state.ts';
import { approximate, money, moneyOf, type Value } from '../../core/values.ts';
import type { Outlook } from '../outlook.ts';
import { scrapedSources } from '../tables/census.ts';
import { STOCK_VALUES } from '../tables/finder.ts';
import { columnIndex } from '../tables/layout.ts';
import { claimsAfter, type StoredItem } from '../tables/stored-item.ts';

export interface Found {
  alert: Alert;
  /** The id of the batch of files that made it known, or of the rule if it held already when that was made. */
  batch: string;
}

/** Applies a collection's rules to its items and days. */
export class Watchman {
  readonly #batchIds: string[];
  /** By file and part. */
  readonly #batches: number[][];
  readonly #news = new Map<string, News>();
  readonly #scopes = new Map<StoredRule, Set<number>>();

  constructor(
    private readonly outlook: Outlook,
    private readonly collection: Collection,
  ) {
    this.#batchIds = [...collection.batches];
    const numbers = new Map(this.#batchIds.map((id, number) => [id, number]));
    this.#batches = outlook.tables.imports.map((read) =>
      partsOf(collection.imports.get(read.id) ?? read).map((part) => numbers.get(batchOf(part)) ?? 0),
    );
  }

  unhealthyDays(rule: StoredRule): Found[] {
    const { id: ruleId, trigger, scope } = rule;
    return scrapedSources(this.outlook.tables)
      .filter((source) => source === (scope.source ?? source))
      .flatMap((source) =>
        this.outlook.calendarOf(source).days.flatMap(({ day, healthy, faults }) => {
          const batch = !healthy && this.#batchOfNews(rule, source, day);
          const alert = { ruleId, trigger, source, time: day * DAY, details: faults.map(describeFault) };
          return batch ? [{ alert, batch }] : [];
        }),
      );
  }

  alertsOf(item: StoredItem, rules: readonly StoredRule[]): Found[] {
    const watching = rules.filter((rule) => this.#mayFire(rule, item) && this.#isInScope(rule, item));
    if (watching.length === 0) return [];
    const claims = claimsAfter(this.outlook.tables, item);
    const sightings = this.#sightingsOf(item, claims);
    return watching.flatMap((rule) =>
      rule.trigger.kind === 'delisted'
        ? this.#delistings(rule, item, claims)
        : this.#firings(rule, item, sightings),
    );
  }

  /** Spares most items the reading of their claims. */
  #mayFire({ trigger }: StoredRule, item: StoredItem): boolean {
    const {
      source,
      standing: { firstSeen, lastChange },
    } = item;
    if (trigger.kind === 'below') return true;
    if (trigger.kind === 'delisted') return this.outlook.mayHaveLost(item);
    const latest = trigger.kind === 'new' ? firstSeen : lastChange?.time;
    return latest !== undefined && dayOf(latest) >= this.#newsOf(source).start;
  }

  #isInScope(rule: StoredRule, item: StoredItem): boolean {
    const { itemId = item.id, source = item.source, search, category } = rule.scope;
    if (itemId !== item.id || source !== item.source) return false;
    if (search === undefined && category === undefined) return true;
    const numbers =
      this.#scopes.get(rule) ?? new Set(this.outlook.finder.find({ search, category }, 0, Infinity).numbers);
    this.#scopes.set(rule, numbers);
    return numbers.has(item.number);
  }

  /** Stock and price count as they were at the time, so that an alert does not go when they change. */
  #passesFilter(
    { scope: { stock, minPrice, maxPrice } }: StoredRule,
    values: readonly Value[],
    time: number,
  ): boolean {
    if (stock !== undefined && this.#value(values, 'in_stock') !== STOCK_VALUES[stock]) return false;
    if (minPrice === undefined && maxPrice === undefined) return true;
    const price = moneyOf(this.#value(values, 'price'));
    const amount = price && this.outlook.comparable(approximate(price), price.currency, time);
    return amount !== null && amount >= (minPrice ?? amount) && amount <= (maxPrice ?? amount);
  }

  #firings(rule: StoredRule, item: StoredItem, sightings: Arrived[]): Found[] {
    const { outlook } = this;
    const { trigger, afterBatches } = rule;
    const news = this.#newsOf(item.source);
    // The price that an item had when the rule was made is its first reading.
    const standing =
      trigger.kind === 'below' &&
      sightings.findLast(({ batch, isBackFill }) => batch < afterBatches && !isBackFill);
    const passes = (sighting?: Arrived) =>
      sighting !== undefined && this.#passesFilter(rule, sighting.values, sighting.time);
    // The change itself may take an item out of the filter. A drop on what has sold out is still of no use.
    const leftTheFilter = (at: Arrived) => {
      const before = sightings[sightings.indexOf(at) - 1];
      const [was, is] = [before, at].map((one) => this.#value(one?.values ?? [], 'in_stock'));
      return passes(before) && (was === is || ['back-in-stock', 'changed'].includes(trigger.kind));
    };
    const isWatched = (sighting: Arrived) => {
      const { batch, time } = sighting;
      if (trigger.kind === 'below' && !passes(sighting)) return false;
      if (sighting === standing) {
        const isLatest = sighting === sightings.at(-1);
        return !isLatest || outlook.statusOf(item) === 'live';
      }
      const isNews = batch >= afterBatches && news.isNews(batch, dayOf(time));
      return isNews && (trigger.kind !== 'new' || news.hadEarlierDay(batch, dayOf(time)));
    };
    return firingsOf(trigger, sightings, {
      columns: outlook.tables.layout.columns,
      rates: outlook.rates,
      isWatched,
    })
      .filter(({ at }) => passes(at) || leftTheFilter(at))
      .map((firing) => ({
        alert: { ...this.#alertAbout(rule, item, firing.at.time), ...this.#factsOf(firing) },
        batch: firing.cause === standing ? rule.id : (this.#batchIds[firing.cause.batch] ?? ''),
      }));
  }

  #factsOf({ at, oldPrice, fields }: Firing): Partial<Alert> {
    const price = at.doubt === null ? this.#value(at.values, 'price')?.toString() : undefined;
    const hasMoved = oldPrice && money(oldPrice) !== price;
    return { price, oldPrice: hasMoved ? money(oldPrice) : undefined, details: fields };
  }

  #delistings(rule: StoredRule, item: StoredItem, claims: Claim[]): Found[] {
    const { source, standing } = item;
    if (!this.#passesFilter(rule, standing.values, standing.lastSeen)) return [];
    const news = this.#newsOf(source);
    const inOrder = claims.filter((claim) => !news.isBackFill(this.#batchOf(claim), dayOf(claim.time)));
    return this.outlook.turnoverOf(item, inOrder).flatMap(({ day, event, file }) => {
      const [logged] = this.#batches[file ?? -1] ?? [];
      const batch =
        logged === undefined
          ? this.#batchOfNews(rule, source, day)
          : logged >= rule.afterBatches && this.#batchIds[logged];
      return event === 'delisted' && batch ? [{ alert: this.#alertAbout(rule, item, day * DAY), batch }] : [];
    });
  }

  #alertAbout(
    { id: ruleId, trigger }: StoredRule,
    { id, source, key, standing }: StoredItem,
    time: number,
  ): Alert {
    const [name, url] = ['name', 'url'].map((field) => this.#value(standing.values, field)?.toString());
    return { ruleId, trigger, time, source, item: { id, title: name ?? key, url: url ?? null } };
  }

  #sightingsOf({ source, key }: StoredItem, claims: Claim[]): Arrived[] {
    const [news, calendar] = [this.#newsOf(source), this.outlook.calendarOf(source)];
    const batches = new Map<number, number>();
    for (const claim of claims)
      batches.set(claim.time, Math.min(this.#batchOf(claim), batches.get(claim.time) ?? Infinity));
    return timelineOf(claims, this.outlook.tables.rulesFor(key)).map((point) => {
      const [batch = 0, day] = [batches.get(point.time), dayOf(point.time)];
      return Object.assign(point, {
        batch,
        isBackFill: news.isBackFill(batch, day),
        isDoubtful: calendar.hasFault(day, ({ kind }) => kind !== 'short'),
        hasDoubtfulPrice: calendar.hasFault(
          day,
          (fault) => fault.kind === 'empty' && fault.field === 'price',
        ),
      });
    });
  }

  #batchOfNews({ afterBatches }: StoredRule, source: string, day: number): string | undefined {
    const news = this.#newsOf(source);
    const batch = news.batchThatBrought(day);
    return batch >= afterBatches && news.isNews(batch, day) ? this.#batchIds[batch] : undefined;
  }

  #batchOf({ file, line }: Claim): number {
    return this.#batches[file]?.[partAt(this.outlook.tables.importAt(file), line)] ?? 0;
  }

  #newsOf(source: string): News {
    const news =
      this.#news.get(source) ??
      new News(
        this.outlook.calendarOf(source),
        (file, part) => this.#batches[file]?.[part] ?? 0,
        (file) => this.collection.imports.get(this.outlook.tables.importAt(file).id)?.importedAt ?? Infinity,
      );
    this.#news.set(source, news);
    return news;
  }

  #value(values: readonly Value[], field: string): Value {
    return values[columnIndex(this.outlook.tables.layout.columns, field)] ?? null;
  }
}
