import { LarderError } from '../core/errors.ts';
import type { Collection } from '../core/journal/collection.ts';
import type { Larder } from './open-larder.ts';
import type { Webhook } from './webhook.ts';

/**
 * Sends each collection's unread, unsent alerts. The journal records what was sent, so other machines do not repeat it.
 */
export async function sendAlerts({ store }: Larder, collections: Collection[], webhook: Webhook) {
  const outcome = { sent: 0, failures: [] as string[] };
  for (const { id, name, sentBatches } of collections) {
    const { unreadBatches } = await store.listAlerts(id, true, 0, 0);
    const unsent = unreadBatches.filter((batch) => !sentBatches.has(batch));
    const alerts = await store.alertsOfBatches(id, unsent);
    try {
      if (alerts.length > 0) await webhook(name, alerts);
    } catch (error) {
      if (!(error instanceof LarderError)) throw error;
      outcome.failures.push(`${error.message} The alerts of ${name} go out with the next run.`);
      continue;
    }
    outcome.sent += alerts.length;
    await store.markAlertsSent(id, unsent);
  }
  return outcome;
}
