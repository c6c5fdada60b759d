import type { Alert } from '../../../core/alerts/alert.ts';
import { News } from '../../../core/alerts/news.ts';
import type { StoredRule } from '../../../core/alerts/rule.ts';
import { priceFieldOf, ScopeTest } from '../../../core/alerts/scope.ts';
import { type BatchSighting, type Firing, firingsOf } from '../../../core/alerts/triggers.ts';
import { DAY, dayOf } from '../../../core/days.ts';
import { isWatchFetcher } from '../../../core/fetching/watched.ts';
import {
  breaksPrices,
  breaksStock,
  breaksValues,
  describeFault,
  losesPrices,
} from '../../../core/health/faults.ts';
import type { Claim } from '../../../core/history/claim.ts';
import { BRIEF_SIGHTINGS } from '../../../core/history/doubts.ts';
import type { HistoryRow } from '../../../core/history/rows.ts';
import type { Collection } from '../../../core/journal/collection.ts';
import { batchOf, partAt, partsOf } from '../../../core/journal/parts.ts';
import type { Column } from '../../../core/recipe/columns.ts';
import { SHELF_PRICE, unitIn } from '../../../core/recipe/followed.ts';
import { money, moneyOf, type Value } from '../../../core/values.ts';
import type { BatchAlert } from '../../tables/alerts.ts';
import { scrapedSources } from '../../tables/census.ts';
import { rereadAt } from '../../tables/fetches.ts';
import { filterContextOf } from '../../tables/filter-items.ts';
import { findItems } from '../../tables/find-items.ts';
import type { StoredItem } from '../../tables/items.ts';
import { columnIndex } from '../../tables/layout.ts';
import type { ReadModel } from '../../tables/read-model.ts';
import { isChangeOfPage, oneForEachDrop, wasWatchedAt } from './watched-alerts.ts';

/** The kinds of rule that an item's first sighting can meet. */
export const ARRIVALS = ['new', 'enters'];

/** Applies a collection's rules to its items and days. */
export class AlertEvaluator {
  readonly batchIds: string[];
  /** The batch number of each part of each file. */
  readonly #batches: number[][];
  readonly #news = new Map<string, News>();
  readonly #scopes = new Map<StoredRule, { test: ScopeTest; found?: Set<number> }>();

  constructor(
    readonly model: ReadModel,
    readonly collection: Collection,
  ) {
    this.batchIds = [...collection.batches];
    const numbers = new Map(this.batchIds.map((id, number) => [id, number]));
    this.#batches = model.tables.imports.map((read) =>
      partsOf(collection.imports.get(read.id) ?? read).map((part) => numbers.get(batchOf(part)) ?? 0),
    );
  }

  unhealthyDays(rule: StoredRule): BatchAlert[] {
    const { id: ruleId, trigger, scope } = rule;
    return scrapedSources(this.model.tables)
      .filter((source) => source === (scope.source ?? source))
      .flatMap((source) =>
        this.model.calendarOf(source).days.flatMap(({ day, healthy, faults }) => {
          const batch = !healthy && this.#batchOfNews(rule, source, day);
          const alert = { ruleId, trigger, source, time: day * DAY, details: faults.map(describeFault) };
          return batch ? [{ alert, batch }] : [];
        }),
      );
  }

  alertsOf(item: StoredItem, rules: readonly StoredRule[]): BatchAlert[] {
    const watching = rules.filter((rule) => this.#mayFire(rule, item) && this.isInScope(rule, item));
    if (watching.length === 0) return [];
    const claims = this.model.tables.items.claimsOf(item);
    const checks = watching.some(({ scope }) => scope.watched)
      ? claims.filter(({ file }) => isWatchFetcher(this.model.tables.importAt(file).fetcherId))
      : [];
    // A target price may be met on a day that is no news.
    const hasTarget = watching.some(({ trigger }) => trigger.kind === 'below');
    const firstWatchedDay = hasTarget ? -Infinity : this.newsOf(item.source).start;
    const byField = new Map<Column | undefined, BatchSighting[]>();
    const alerts = watching.flatMap((rule) => {
      if (rule.scope.watched && checks.length === 0) return [];
      if (rule.trigger.kind === 'delisted') return this.#delistings(rule, item, claims);
      const field = priceFieldOf(rule.trigger, this.model.tables.layout.columns);
      const sightings = byField.get(field) ?? this.sightingsOf(item, claims, firstWatchedDay, field);
      byField.set(field, sightings);
      const firings = this.#firings(rule, item, sightings, field);
      return rule.scope.watched ? firings.filter(({ alert }) => wasWatchedAt(alert.time, checks)) : firings;
    });
    if (checks.length === 0) return alerts;
    const real = alerts.filter(
      ({ alert }) => !isChangeOfPage(this.model.tables, alert, item.key, claims, checks),
    );
    return oneForEachDrop(real, watching);
  }

  /** A cheap test that avoids reading the claims of most items. */
  #mayFire({ trigger }: StoredRule, item: StoredItem): boolean {
    const { source, firstSeen, lastChange } = item;
    if (trigger.kind === 'below') return true;
    if (trigger.kind === 'delisted') return this.model.mayHaveLost(item);
    const changed = trigger.kind === 'new' ? undefined : lastChange?.time;
    const latest = changed ?? (ARRIVALS.includes(trigger.kind) ? firstSeen : undefined);
    return latest !== undefined && dayOf(latest) >= this.newsOf(source).start;
  }

  /** Whether the item may ever have passed the rule's filter. A search looks at its present texts. */
  isInScope(rule: StoredRule, item: StoredItem): boolean {
    const { itemId = item.id, source = item.source } = rule.scope;
    if (itemId !== item.id || source !== item.source) return false;
    return this.scopeOf(rule).found?.has(item.number) ?? true;
  }

  scopeOf(rule: StoredRule) {
    const { model } = this;
    const { search } = rule.scope;
    const scope = this.#scopes.get(rule) ?? {
      test: new ScopeTest(rule.scope, filterContextOf(model), model.rates),
      found: search ? new Set(findItems(model, { search }).numbers) : undefined,
    };
    this.#scopes.set(rule, scope);
    return scope;
  }

  #firings(rule: StoredRule, item: StoredItem, sightings: BatchSighting[], field?: Column): BatchAlert[] {
    const { model } = this;
    const { trigger, afterBatches } = rule;
    const news = this.newsOf(item.source);
    // A new rule is also tested against the price that the item had when the rule was made.
    const atCreation =
      trigger.kind === 'below' &&
      sightings.findLast(({ batch, isBackFill }) => batch < afterBatches && !isBackFill);
    const { test } = this.scopeOf(rule);
    const passes = (sighting?: BatchSighting) => sighting && test.passes(item, sighting);
    // A change that takes an item out of the filter still alerts, but not a price drop on an item that has sold out.
    const leftTheFilter = (at: BatchSighting) => {
      const before = sightings[sightings.indexOf(at) - 1];
      const [was, is] = [before, at].map((one) => this.value(one?.values ?? [], 'in_stock'));
      return passes(before) && (was === is || ['back-in-stock', 'changed'].includes(trigger.kind));
    };
    const isWatched = (sighting: BatchSighting) => {
      const { batch, time } = sighting;
      if (trigger.kind === 'below' && !passes(sighting)) return false;
      if (sighting === atCreation) {
        const isLatest = sighting === sightings.at(-1);
        return !isLatest || model.statusOf(item) === 'live';
      }
      // A target price concerns the current price, so the last day of a batch counts even if it is a long history.
      const isPresent = trigger.kind === 'below' && news.isLastDayOf(batch, dayOf(time));
      const isNews = batch >= afterBatches && (isPresent || news.isNews(batch, dayOf(time)));
      return isNews && (!ARRIVALS.includes(trigger.kind) || news.hadEarlierDay(batch, dayOf(time)));
    };
    const { columns } = model.tables.layout;
    const priceColumn = field ? columns.indexOf(field) : -1;
    return firingsOf(trigger, sightings, { columns, priceColumn, rates: model.rates, passes, isWatched })
      .filter(({ at }) => passes(at) || leftTheFilter(at))
      .map((firing) => ({
        alert: { ...this.alertAbout(rule, item, firing.at.time), ...this.factsOf(firing, field) },
        batch: firing.cause === atCreation ? rule.id : (this.batchIds[firing.cause.batch] ?? ''),
      }));
  }

  factsOf({ at, oldPrice, fields }: Firing, field?: Column): Partial<Alert> {
    const price = field && at.doubt === null ? this.value(at.values, field.name)?.toString() : undefined;
    const hasMoved = oldPrice && money(oldPrice) !== price;
    return {
      price,
      oldPrice: hasMoved ? money(oldPrice) : undefined,
      field: field?.name === SHELF_PRICE ? undefined : field?.name,
      unit: unitIn(at.values, this.model.tables.layout.columns, field) ?? undefined,
      details: fields,
    };
  }

  #delistings(rule: StoredRule, item: StoredItem, claims: Claim[]): BatchAlert[] {
    const { source } = item;
    if (!this.scopeOf(rule).test.passes(item)) return [];
    const news = this.newsOf(source);
    const inOrder = claims.filter((claim) => !news.isBackFill(this.batchOf(claim), dayOf(claim.time)));
    return this.model.turnoverOf(item, inOrder).flatMap(({ day, event, file }) => {
      const [logged] = this.#batches[file ?? -1] ?? [];
      const batch =
        logged === undefined
          ? this.#batchOfNews(rule, source, day)
          : logged >= rule.afterBatches && this.batchIds[logged];
      return event === 'delisted' && batch ? [{ alert: this.alertAbout(rule, item, day * DAY), batch }] : [];
    });
  }

  alertAbout(
    { id: ruleId, trigger }: StoredRule,
    { id, source, key, values }: StoredItem,
    time: number,
  ): Alert {
    const [name, url] = ['name', 'url'].map((field) => this.value(values, field)?.toString());
    return { ruleId, trigger, time, source, item: { id, title: name ?? key, url: url ?? null } };
  }

  /** Sightings before `firstWatchedDay` only lead up to the others, so long runs of equal ones are cut short. */
  sightingsOf(
    { id, source, number }: StoredItem,
    claims: Claim[],
    firstWatchedDay: number,
    field?: Column,
  ): BatchSighting[] {
    const [news, calendar] = [this.newsOf(source), this.model.calendarOf(source)];
    const rows = this.model.tables.history.of(number);
    const sightings: BatchSighting[] = [];
    const shelf = columnIndex(this.model.tables.layout.columns, SHELF_PRICE);
    let [rowAt, equalOnes] = [0, 0];
    for (let at = 0, claim = claims[0]; claim; claim = claims[at]) {
      const { time } = claim;
      let batch = Infinity;
      for (let same: Claim | undefined = claim; same?.time === time; same = claims[++at])
        batch = Math.min(batch, this.batchOf(same));
      while ((rows[rowAt + 1]?.time ?? Infinity) <= time) [rowAt, equalOnes] = [rowAt + 1, 0];
      const [row, day] = [rows[rowAt], dayOf(time)];
      const isBackFill = news.isBackFill(batch, day);
      const isUsual = day < firstWatchedDay && !isBackFill && calendar.isHealthy(day);
      const { format, fetcherId } = this.model.tables.importAt(claim.file);
      const last = sightings.at(-1);
      // One that states no price carries on the last one's.
      const isSaved = last && claim.values[shelf] === undefined ? last.isSaved : format?.kind === 'html';
      equalOnes = isUsual && isSaved === (last?.isSaved ?? isSaved) ? equalOnes + 1 : 0;
      if (!row || equalOnes > 1 + BRIEF_SIGHTINGS) continue;
      const { doubt, isNewPrice, oldPrice } = this.#judgementOf(row, field);
      const mayBeReread = fetcherId !== undefined && rowAt > 0 && row.time === time && day >= firstWatchedDay;
      const isReread = mayBeReread && rereadAt(this.model.tables, time).includes(id);
      sightings.push({
        time,
        values: row.values,
        doubt,
        batch,
        isBackFill,
        isSaved,
        isDoubtful: calendar.hasFault(day, breaksValues),
        hasDoubtfulPrice: calendar.hasFault(day, (fault) => breaksPrices(fault) || losesPrices(fault)),
        hasDoubtfulStock: calendar.hasFault(day, breaksStock),
        mayMove: (!isNewPrice || oldPrice !== null) && !isReread,
      });
    }
    return sightings;
  }

  /** Only the followed field and the shelf price are judged. Another is believed if it is positive and those are. */
  #judgementOf(row: HistoryRow, field?: Column): Pick<HistoryRow, 'doubt' | 'isNewPrice' | 'oldPrice'> {
    if (!field || field.followed) return row;
    if (field.name === SHELF_PRICE && row.shelf) return row.shelf;
    const stated = moneyOf(this.value(row.values, field.name));
    const isNotPositive = stated && !stated.free && stated.units <= 0n;
    return {
      doubt: isNotPositive ? 'not-positive' : (row.doubt ?? row.shelf?.doubt ?? null),
      isNewPrice: false,
      oldPrice: null,
    };
  }

  #batchOfNews({ afterBatches }: StoredRule, source: string, day: number): string | undefined {
    const news = this.newsOf(source);
    const batch = news.batchThatBrought(day);
    return batch >= afterBatches && news.isNews(batch, day) ? this.batchIds[batch] : undefined;
  }

  batchOf({ file, line }: Pick<Claim, 'file' | 'line'>): number {
    return this.#batches[file]?.[partAt(this.model.tables.importAt(file), line)] ?? 0;
  }

  newsOf(source: string): News {
    const news =
      this.#news.get(source) ??
      new News(
        this.model.calendarOf(source),
        (file, part) => this.#batches[file]?.[part] ?? 0,
        (file) => this.collection.imports.get(this.model.tables.importAt(file).id)?.importedAt ?? Infinity,
      );
    this.#news.set(source, news);
    return news;
  }

  value(values: readonly Value[], field: string): Value {
    return values[columnIndex(this.model.tables.layout.columns, field)] ?? null;
  }
}
