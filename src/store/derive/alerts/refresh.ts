import type { StoredRule } from '../../../core/alerts/rule.ts';
import { readsUntracked } from '../../../core/alerts/scope.ts';
import { transaction } from '../../platform/databases.ts';
import { eventLoopYielder } from '../../platform/yield-to-event-loop.ts';
import {
  type AlertInputs,
  addAlerts,
  alertInputsOf,
  removeAlerts,
  saveAlertInputs,
} from '../../tables/alerts.ts';
import { scrapedSources } from '../../tables/census.ts';
import type { ItemScope } from '../../tables/items.ts';
import type { ReadModel } from '../../tables/read-model.ts';
import { AlertContext } from './context.ts';
import { AlertEvaluator, ARRIVALS } from './evaluator.ts';
import { noPriceAlerts } from './no-price-alerts.ts';
import { storedUndercuts, undercutAlerts } from './undercut-alerts.ts';

/** `rivals` is what only undercuts depend on: the matches, and the user's own shop. */
export type Inputs = AlertInputs & { rivals?: string | undefined };

/** Brings the stored alerts up to date. After an ordinary import, only the items that it changed are looked at. */
export async function refreshAlerts(
  model: ReadModel,
  settings: string,
  rivals: string | undefined,
): Promise<void> {
  const { tables, collection } = model;
  const inputs: Inputs = { revision: tables.revision, settings, rivals, unhealthyDays: unhealthyDays(model) };
  const before: Inputs | undefined = alertInputsOf(tables);
  const isJudgedAlike = before?.settings === settings && before.unhealthyDays === inputs.unhealthyDays;
  const changes = isJudgedAlike ? tables.changesSince(before.revision) : undefined;
  const since = changes?.revision;

  const rules = [...collection.rules.values()];
  const ofKind = (...kinds: string[]) => rules.filter(({ trigger }) => kinds.includes(trigger.kind));
  const context = new AlertContext(model, collection);
  const evaluator = new AlertEvaluator(context);
  const yieldToEventLoop = eventLoopYielder();
  async function evaluate(some: StoredRule[], scope: ItemScope) {
    for (const item of some.length > 0 ? tables.items.each(scope) : []) {
      addAlerts(tables, item.number, evaluator.alertsOf(item, some));
      await yieldToEventLoop();
    }
  }

  const needsAll = rules.some(({ scope }) => readsUntracked(scope, tables.layout.columns));
  const mayKeep = changes && rivals !== undefined && before?.rivals === rivals && !needsAll;
  const stored = mayKeep ? storedUndercuts(model, changes) : undefined;
  const undercuts = undercutAlerts(context, ofKind('undercut'), settings, stored);

  await transaction(tables.database, async () => {
    // Any scrape can delist any item, or end its being stale, so these rules look at all items.
    const ofDays = ofKind('delisted', 'unhealthy', 'undercut', 'no-price');
    if (since === undefined) removeAlerts(tables);
    else
      removeAlerts(tables, {
        items: tables.items.numbersChangedSince(since, needsAll ? 'revision' : 'history_revision'),
        rules: ofDays.map(({ id }) => id),
      });
    await evaluate(
      rules.filter((rule) => !ofDays.includes(rule)),
      {
        ...(needsAll ? { changedSince: since } : { historyChangedSince: since }),
        leastChanges: ofKind(...ARRIVALS, 'below').length > 0 ? 1 : 2,
      },
    );
    await evaluate(ofKind('delisted'), {});
    for (const rule of ofKind('unhealthy')) addAlerts(tables, null, evaluator.unhealthyDays(rule));
    for (const rule of ofKind('no-price')) addAlerts(tables, null, noPriceAlerts(context, rule));
    for (const alerts of undercuts) {
      for (const alert of alerts) addAlerts(tables, alert.item, [alert]);
      await yieldToEventLoop();
    }
    saveAlertInputs(tables, inputs);
  });
}

/** Includes the day after each, since a change on an unhealthy day raises its alert on the next healthy day. */
const unhealthyDays = (model: ReadModel) =>
  scrapedSources(model.tables)
    .flatMap((source) =>
      model
        .calendarOf(source)
        .days.flatMap(({ day, healthy, faults }, index, days) =>
          healthy ? [] : [source, day, days[index + 1]?.day, ...faults.map(({ kind }) => kind)],
        ),
    )
    .join();
