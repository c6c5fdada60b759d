import { batchOf, partsOf } from '../../../core/journal/parts.ts';
import type { Journal } from '../../log/journal.ts';

/** Batches with no alerts are marked too, or a replay could give them alerts that would then be sent late. */
export async function markAlertsSent(
  journal: Journal,
  collectionId: string,
  withAlerts: string[],
): Promise<void> {
  const { imports, sentBatches } = journal.collection(collectionId);
  const all = new Set([...withAlerts, ...[...imports.values()].flatMap(partsOf).map(batchOf)]);
  const batches = [...all].filter((batch) => !sentBatches.has(batch));
  if (batches.length > 0) await journal.note({ type: 'send-alerts', collectionId, batches });
}
