/** What is special about the alerts of items that watched links lead to. */
import type { Alert } from '../../../core/alerts/alert.ts';
import { DEFAULT_RULE, type Rule } from '../../../core/alerts/rule.ts';
import { DAY } from '../../../core/days.ts';
import type { Claim } from '../../../core/history/claim.ts';
import type { BatchAlert } from '../../tables/alerts.ts';
import type { TableContext } from '../../tables/context.ts';
import { wasCheckedAt } from '../../tables/watched-checks.ts';

/** A scrape may see a change before the link's next check does. */
const WATCHED_AFTER_A_CHECK_MS = 2 * DAY;
const OF_MOVES = ['drop', 'rise', 'all-time-low'];
const OF_LOWER_PRICES = ['drop', 'below', 'all-time-low'];

/** By its checks and not by today's list, so that adding or removing a link changes no past alert. */
export const wasWatchedAt = (time: number, checks: readonly { time: number }[]) =>
  time - (checks.findLast((check) => check.time <= time)?.time ?? -Infinity) <= WATCHED_AFTER_A_CHECK_MS;

/**
 * When the link of a product in a watched list is added or removed, its price goes from its card's to its own page's,
 * or back. That is no move. Such an item is keyed on its `page`.
 */
export function isChangeOfPage(
  tables: TableContext,
  { trigger, time }: Alert,
  page: string,
  claims: readonly Claim[],
  checks: readonly Claim[],
): boolean {
  if (!OF_MOVES.includes(trigger.kind)) return false;
  const before = claims.findLast((claim) => claim.time < time);
  if (!before || !checks.includes(before) || !checks.some((check) => check.time === time)) return false;
  return wasCheckedAt(tables, page, before.time) !== wasCheckedAt(tables, page, time);
}

/** The rules that Larder made give way to the user's, such as a target, and the default one to that for watched items. */
export function oneForEachDrop(alerts: BatchAlert[], rules: readonly Rule[]): BatchAlert[] {
  const ofWatched = new Set(rules.flatMap(({ id, scope }) => (scope.watched ? id : [])));
  const rankOf = ({ alert: { ruleId } }: BatchAlert) =>
    ruleId === DEFAULT_RULE.id ? 0 : ofWatched.has(ruleId) ? 1 : 2;
  const dropOf = ({ alert, batch }: BatchAlert) => `${alert.time} ${batch}`;
  const isOfDrop = ({ alert }: BatchAlert) => OF_LOWER_PRICES.includes(alert.trigger.kind);
  const best = new Map<string, number>();
  for (const one of alerts.filter(isOfDrop))
    best.set(dropOf(one), Math.max(best.get(dropOf(one)) ?? 0, rankOf(one)));
  return alerts.filter((one) => !isOfDrop(one) || rankOf(one) === best.get(dropOf(one)));
}
