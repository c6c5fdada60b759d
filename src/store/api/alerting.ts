import { type Rule, ruleSchema } from '../../core/alerts/rule.ts';
import { LarderError } from '../../core/errors.ts';
import type { AlertFilter } from '../../core/views.ts';
import { type Inbox, sum } from '../derive/alerts/inbox.ts';
import type { GroupFilter } from '../tables/alert-groups.ts';
import type { StoreParts } from './parts.ts';

type Deps = Pick<StoreParts, 'collectionDatabases' | 'jobs' | 'journal' | 'readModels'>;

export function alertingCalls(deps: Deps, inbox: Inbox) {
  async function openInbox(collectionId: string) {
    const [code] = await Promise.all([import('../tables/alert-groups.ts'), inbox.refresh()]);
    const unread = await inbox.unread(collectionId);
    return { ...code, unread, tables: deps.collectionDatabases.tablesOf(collectionId) };
  }

  return {
    /** The number of unread alerts, by collection id. */
    async countUnread(): Promise<Record<string, number>> {
      const ids = [...deps.journal.collections.keys()];
      return Object.fromEntries(await Promise.all(ids.map(async (id) => [id, sum(await inbox.unread(id))])));
    },

    /** Resolves when all that is queued is done, and its alerts are in the inbox. */
    catchUpOnAlerts: () => deps.jobs.between(() => {}).then(() => inbox.refresh()),

    listAlerts: (collectionId: string, onlyUnread: boolean, start: number, count: number) =>
      inbox.list(collectionId, onlyUnread, start, count),

    /** By day and rule, the newest first. */
    async groupAlerts(collectionId: string, filter: AlertFilter) {
      const { groupAlerts, tables, unread } = await openInbox(collectionId);
      return { groups: groupAlerts(tables, filter, unread), unreadBatches: [...unread.keys()] };
    },

    async listAlertsOfGroup(collectionId: string, group: GroupFilter, start: number, count: number) {
      const { alertsOfGroup, tables, unread } = await openInbox(collectionId);
      return alertsOfGroup(tables, group, unread, start, count);
    },

    markAlertsRead: (collectionId: string, batches: string[]) =>
      deps.journal.note({ type: 'read-alerts', collectionId, batches }),

    /** Waits for running imports, because a rule applies only to files imported after it was saved. */
    async saveRule(collectionId: string, given: Rule): Promise<void> {
      await import('../../core/zod-messages.ts');
      const { data: rule, error } = ruleSchema.safeParse(given);
      if (!rule)
        throw new LarderError(
          `The rule is not valid. ${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}.`,
        );
      (await import('../../core/alerts/scope.ts')).checkScope(rule.scope);
      await deps.jobs.between(() => deps.journal.note({ type: 'save-rule', collectionId, rule }));
    },

    currenciesLackingRates: async (collectionId: string, rule: Rule) =>
      (await import('../tables/lacking-rates.ts')).currenciesLackingRates(
        await deps.readModels.of(collectionId),
        rule,
      ),

    deleteRule: (collectionId: string, ruleId: string) =>
      deps.journal.note({ type: 'delete-rule', collectionId, ruleId }),
  };
}
