import type { StoredRule } from '../../../core/alerts/rule.ts';
import { priceFieldOf } from '../../../core/alerts/scope.ts';
import { type BatchSighting, firingsOf } from '../../../core/alerts/triggers.ts';
import { DAY, dayOf } from '../../../core/days.ts';
import { isWatchFetcher } from '../../../core/fetching/watched.ts';
import { describeFault } from '../../../core/health/faults.ts';
import type { Claim } from '../../../core/history/claim.ts';
import type { Column } from '../../../core/recipe/columns.ts';
import type { BatchAlert } from '../../tables/alerts.ts';
import { scrapedSources } from '../../tables/census.ts';
import type { StoredItem } from '../../tables/items.ts';
import type { AlertContext } from './context.ts';
import { isChangeOfPage, oneForEachDrop, wasWatchedAt } from './watched-alerts.ts';

/** The kinds of rule that an item's first sighting can meet. */
export const ARRIVALS = ['new', 'enters'];

/** Applies a collection's rules to its items and days. */
export class AlertEvaluator {
  constructor(private readonly context: AlertContext) {}

  unhealthyDays(rule: StoredRule): BatchAlert[] {
    const { model } = this.context;
    const { id: ruleId, trigger, scope } = rule;
    return scrapedSources(model.tables)
      .filter((source) => source === (scope.source ?? source))
      .flatMap((source) =>
        model.calendarOf(source).days.flatMap(({ day, healthy, faults }) => {
          const batch = !healthy && this.#batchOfNews(rule, source, day);
          const alert = { ruleId, trigger, source, time: day * DAY, details: faults.map(describeFault) };
          return batch ? [{ alert, batch }] : [];
        }),
      );
  }

  alertsOf(item: StoredItem, rules: readonly StoredRule[]): BatchAlert[] {
    const { context } = this;
    const { model } = context;
    const watching = rules.filter((rule) => this.#mayFire(rule, item) && context.isInScope(rule, item));
    if (watching.length === 0) return [];
    const claims = model.tables.items.claimsOf(item);
    const checks = watching.some(({ scope }) => scope.watched)
      ? claims.filter(({ file }) => isWatchFetcher(model.tables.importAt(file).fetcherId))
      : [];
    // A target price may be met on a day that is no news.
    const hasTarget = watching.some(({ trigger }) => trigger.kind === 'below');
    const firstWatchedDay = hasTarget ? -Infinity : context.newsOf(item.source).start;
    const byField = new Map<Column | undefined, BatchSighting[]>();
    const alerts = watching.flatMap((rule) => {
      if (rule.scope.watched && checks.length === 0) return [];
      if (rule.trigger.kind === 'delisted') return this.#delistings(rule, item, claims);
      const field = priceFieldOf(rule.trigger, model.tables.layout.columns);
      const sightings = byField.get(field) ?? context.sightingsOf(item, claims, firstWatchedDay, field);
      byField.set(field, sightings);
      const firings = this.#firings(rule, item, sightings, field);
      return rule.scope.watched ? firings.filter(({ alert }) => wasWatchedAt(alert.time, checks)) : firings;
    });
    if (checks.length === 0) return alerts;
    const real = alerts.filter(({ alert }) => !isChangeOfPage(model.tables, alert, item.key, claims, checks));
    return oneForEachDrop(real, watching);
  }

  /** A cheap test that avoids reading the claims of most items. */
  #mayFire({ trigger }: StoredRule, item: StoredItem): boolean {
    const { context } = this;
    const { model } = context;
    const { source, firstSeen, lastChange } = item;
    if (trigger.kind === 'below') return true;
    if (trigger.kind === 'delisted') return model.mayHaveLost(item);
    const changed = trigger.kind === 'new' ? undefined : lastChange?.time;
    const latest = changed ?? (ARRIVALS.includes(trigger.kind) ? firstSeen : undefined);
    return latest !== undefined && dayOf(latest) >= context.newsOf(source).start;
  }

  #firings(rule: StoredRule, item: StoredItem, sightings: BatchSighting[], field?: Column): BatchAlert[] {
    const { context } = this;
    const { model } = context;
    const { trigger, afterBatches } = rule;
    const news = context.newsOf(item.source);
    // A new rule is also tested against the price that the item had when the rule was made.
    const atCreation =
      trigger.kind === 'below' &&
      sightings.findLast(({ batch, isBackFill }) => batch < afterBatches && !isBackFill);
    const { test } = context.scopeOf(rule);
    const passes = (sighting?: BatchSighting) => sighting && test.passes(item, sighting);
    // A change that takes an item out of the filter still alerts, but not a price drop on an item that has sold out.
    const leftTheFilter = (at: BatchSighting) => {
      const before = sightings[sightings.indexOf(at) - 1];
      const [was, is] = [before, at].map((one) => context.value(one?.values ?? [], 'in_stock'));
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
        alert: {
          ...context.alertAbout(rule, item, firing.at.time),
          ...context.factsOf(firing, field),
        },
        batch: firing.cause === atCreation ? rule.id : (context.batchIds[firing.cause.batch] ?? ''),
      }));
  }

  #delistings(rule: StoredRule, item: StoredItem, claims: Claim[]): BatchAlert[] {
    const { context } = this;
    const { model } = context;
    const { source } = item;
    if (!context.scopeOf(rule).test.passes(item)) return [];
    const news = context.newsOf(source);
    const inOrder = claims.filter((claim) => !news.isBackFill(context.batchOf(claim), dayOf(claim.time)));
    return model.turnoverOf(item, inOrder).flatMap(({ day, event, file }) => {
      const logged = context.batchOfFile(file);
      const batch =
        logged === undefined
          ? this.#batchOfNews(rule, source, day)
          : logged >= rule.afterBatches && context.batchIds[logged];
      return event === 'delisted' && batch
        ? [{ alert: context.alertAbout(rule, item, day * DAY), batch }]
        : [];
    });
  }

  #batchOfNews({ afterBatches }: StoredRule, source: string, day: number): string | undefined {
    const { context } = this;
    const news = context.newsOf(source);
    const batch = news.batchThatBrought(day);
    return batch >= afterBatches && news.isNews(batch, day) ? context.batchIds[batch] : undefined;
  }
}
