import type { StoredRule } from '../../../core/alerts/rule.ts';
import { HOUR } from '../../../core/fetching/policies.ts';
import type { BatchAlert } from '../../tables/alerts.ts';
import { knownPagesIn } from '../../tables/known-pages.ts';
import { watchedChecks } from '../../tables/watched-checks.ts';
import type { AlertContext } from './context.ts';

/** A day, less what checks may come early by. */
const FAILING_MS = 23 * HOUR;

/**
 * One for each spell in which a watched page gives no price. A spell counts from its first failure, so that one
 * failure after a week with Larder closed raises nothing.
 */
export function noPriceAlerts(context: AlertContext, rule: StoredRule): BatchAlert[] {
  const { model } = context;
  const known = knownPagesIn(model);
  const alerts: BatchAlert[] = [];
  let spell: { page: string; since: number; hasAlerted?: boolean } | undefined;
  for (const { page, file, failed } of watchedChecks(model.tables)) {
    if (!failed || spell?.page !== page) spell = undefined;
    // These are the device's doing, and its user's.
    if (!failed || failed.cause === 'offline' || failed.outcome === 'interrupted') continue;
    spell ??= { page, since: failed.at };
    const batch = context.batchOf({ file, line: 0 });
    if (spell.hasAlerted || failed.at - spell.since < FAILING_MS || batch < rule.afterBatches) continue;
    spell.hasAlerted = true;
    const { url: link, at: time, source, note = 'The page shows no clear price.' } = failed;
    const item = model.tables.items.withId(known.viewAt(link)?.id ?? '');
    const about = item
      ? context.alertAbout(rule, item, time)
      : { ruleId: rule.id, trigger: rule.trigger, time, source };
    alerts.push({ alert: { ...about, link, details: [note] }, batch: context.batchIds[batch] ?? '' });
  }
  return alerts;
}
