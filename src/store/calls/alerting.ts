import { type Rule, ruleSchema } from '../../core/alerts/rule.ts';
import { LarderError } from '../../core/errors.ts';
import { type Inbox, sum } from '../alerts/inbox.ts';
import type { Keeper } from '../keeper.ts';
import { readModelOf } from '../read-model.ts';

export function alertingCalls(keeper: Keeper, inbox: Inbox) {
  return {
    /** By collection. */
    async countUnread(): Promise<Record<string, number>> {
      const ids = [...keeper.journal.collections.keys()];
      return Object.fromEntries(await Promise.all(ids.map(async (id) => [id, sum(await inbox.unread(id))])));
    },

    /** Resolves when all that is queued is done, and its alerts are in the inbox. */
    catchUpOnAlerts: () => keeper.jobs.between(() => {}).then(() => inbox.refresh()),

    listAlerts: (collectionId: string, onlyUnread: boolean, start: number, count: number) =>
      inbox.list(collectionId, onlyUnread, start, count),

    markAlertsRead: (collectionId: string, batches: string[]) =>
      keeper.note({ type: 'read-alerts', collectionId, batches }),

    /** Waits for running imports: a rule watches what comes after it. */
    async saveRule(collectionId: string, given: Rule): Promise<void> {
      const { data: rule, error } = ruleSchema.safeParse(given);
      if (!rule)
        throw new LarderError(
          `The rule is not valid. ${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}.`,
        );
      await keeper.jobs.between(() => keeper.note({ type: 'save-rule', collectionId, rule }));
    },

    currenciesLackingRates: async (collectionId: string, rule: Rule) =>
      (await import('../alerts/lacking-rates.ts')).currenciesLackingRates(
        await readModelOf(keeper, collectionId),
        rule,
      ),

    deleteRule: (collectionId: string, ruleId: string) =>
      keeper.note({ type: 'delete-rule', collectionId, ruleId }),
  };
}
