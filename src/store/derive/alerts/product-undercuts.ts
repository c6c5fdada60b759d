import { type Alert, describeRival } from '../../../core/alerts/alert.ts';
import type { StoredRule } from '../../../core/alerts/rule.ts';
import { undercutsOf } from '../../../core/alerts/undercuts.ts';
import { DAY, dayOf } from '../../../core/days.ts';
import { LEAST_DAYS_TO_STALE, MOST_DAYS_TO_STALE } from '../../../core/offers/staleness.ts';
import { followedIn, followedIndex } from '../../../core/recipe/followed.ts';
import { moneyOf } from '../../../core/values.ts';
import { spellPrice } from '../../../core/wording.ts';
import type { BatchAlert } from '../../tables/alerts.ts';
import type { StoredItem } from '../../tables/items.ts';
import { daysToStale } from '../../tables/staleness.ts';
import type { AlertContext } from './context.ts';

/** The alerts of one product's items, each with the number of the user's item that was undercut. */
export function undercutsIn(
  context: AlertContext,
  items: readonly StoredItem[],
  rules: readonly StoredRule[],
): (BatchAlert & { item: number })[] {
  const { model } = context;
  const { ownSource } = context.collection;
  const { columns } = model.tables.layout;
  const field = followedIn(columns);
  const watches = (item: StoredItem) =>
    item.source === ownSource && rules.some((rule) => context.isInScope(rule, item));
  if (ownSource === undefined || !field || !items.some(watches)) return [];
  const competitors = items.map((item) => {
    const claims = model.tables.items.claimsOf(item);
    const turns = model.mayHaveLost(item) ? model.turnoverOf(item, claims) : [];
    return {
      source: item.source,
      sightings: context.sightingsOf(item, claims, -Infinity, field),
      lossDays: turns.flatMap(({ day, event }) => (event === 'added' || event === 'returned' ? [] : day)),
      daysToStale: (day: number) => daysToStale(model.calendarOf(item.source), day),
    };
  });
  const market = { ownSource, columns, rates: model.rates, currency: model.currency };
  return undercutsOf(competitors, market).flatMap(({ time, own, rival, cause }) => {
    const [mine, theirs, causing] = [own, rival, cause].map(({ item }) => items[item]);
    const { batch } = cause.at;
    if (!mine || !theirs || !causing || !context.newsOf(causing.source).isNews(batch, dayOf(cause.at.time)))
      return [];
    const facts: Partial<Alert> = {
      ...context.factsOf({ at: own.at, cause: cause.at }, field),
      rival: {
        source: theirs.source,
        itemId: theirs.id,
        price: String(context.value(rival.at.values, field.name)),
      },
    };
    facts.details = [describeRival(facts, spellPrice) ?? ''];
    return rules
      .filter((rule) => batch >= rule.afterBatches && context.isInScope(rule, mine))
      .filter((rule) => context.scopeOf(rule).test.passes(mine, own.at))
      .map((rule) => ({
        item: mine.number,
        alert: { ...context.alertAbout(rule, mine, time), ...facts },
        batch: context.batchIds[batch] ?? '',
      }));
  });
}

/**
 * Whether no offer of a product can have changed from this time on, nor gone, returned, turned stale or been worth
 * another amount at another rate. Then no rival can have crossed, and the earlier claims need not be read.
 */
export function isSteadySince(context: AlertContext, items: readonly StoredItem[], time: number): boolean {
  const { model } = context;
  const price = followedIndex(model.tables.layout.columns);
  if (
    new Set(items.flatMap(({ values }) => moneyOf(values[price]) ?? []).map((one) => one.currency)).size > 1
  )
    return false;
  const latest = Math.max(...items.map(({ lastSeen }) => dayOf(lastSeen)));
  const from = dayOf(time) - LEAST_DAYS_TO_STALE + 1;
  return items.every((item) => {
    // It is set aside throughout.
    if (dayOf(item.lastSeen) <= from - MOST_DAYS_TO_STALE) return true;
    if ((item.lastChange?.time ?? item.firstSeen) >= time) return false;
    if (model.turnoverOf(item).some(({ day, event }) => day >= from && event !== 'added')) return false;
    const [news, calendar] = [context.newsOf(item.source), model.calendarOf(item.source)];
    const seen = model.tables.items
      .claimsOf(item, from * DAY)
      .filter(
        (claim) =>
          calendar.isHealthy(dayOf(claim.time)) &&
          !news.isBackFill(context.batchOf(claim), dayOf(claim.time)),
      );
    const days = [...seen.map((claim) => dayOf(claim.time)), latest];
    return (
      (seen[0]?.time ?? time) < time &&
      days.every((day, at) => day - (days[at - 1] ?? day) < LEAST_DAYS_TO_STALE)
    );
  });
}
