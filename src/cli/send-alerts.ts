import { LarderError } from '../core/errors.ts';
import { batchOf, partsOf } from '../core/journal/parts.ts';
import type { Collection } from '../core/journal/state.ts';
import { alertsIn } from '../store/tables/alerts.ts';
import type { Larder } from './open-larder.ts';
import type { Webhook } from './webhook.ts';

/**
 * Sends each collection's unread alerts that have not gone out yet. The journal records what has, so no other machine
 * sends it again. Batches with no alerts are recorded too, or a replay could make old news of them.
 */
export async function sendAlerts({ store, keeper }: Larder, collections: Collection[], webhook: Webhook) {
  const outcome = { sent: 0, failures: [] as string[] };
  for (const { id, name, sentBatches } of collections) {
    const { unreadBatches } = await store.listAlerts(id, true, 0, 0);
    const tables = keeper.tablesOf(id);
    const unsent = (batches: string[]) => [...new Set(batches)].filter((batch) => !sentBatches.has(batch));
    const alerts = alertsIn(tables, unsent(unreadBatches)).map(({ alert }) => alert);
    try {
      if (alerts.length > 0) await webhook(name, alerts);
    } catch (error) {
      if (!(error instanceof LarderError)) throw error;
      outcome.failures.push(`${error.message} The alerts of ${name} go out with the next run.`);
      continue;
    }
    outcome.sent += alerts.length;
    const batches = unsent([...unreadBatches, ...tables.imports.flatMap(partsOf).map(batchOf)]);
    if (batches.length > 0) await keeper.note({ type: 'send-alerts', collectionId: id, batches });
  }
  return outcome;
}
