/** The part of the store that pairing with the `larder` command uses. */
import { BackupFolder } from '../backup/backup-folder.ts';
import { markAlertsSent } from '../derive/alerts/sent.ts';
import { countsByBatch } from '../tables/alerts.ts';
import type { StoreParts } from './parts.ts';

export type { Folder } from '../platform/files.ts';

export function pairingStore(parts: StoreParts) {
  const { journal, settings, announceChange, jobs, collectionDatabases } = parts;
  return {
    settings,
    announceChange,
    device: journal.device,
    backup: new BackupFolder(parts, 'command'),
    collections: () => journal.collections,
    countEntries: () => journal.entries.length,

    /** Marks every alert that there is now as sent, so that no webhook gets it. */
    skipUnsentAlerts: () =>
      jobs.between(async () => {
        for (const id of journal.collections.keys()) {
          const tables = collectionDatabases.get(id);
          await markAlertsSent(journal, id, tables ? [...countsByBatch(tables).keys()] : []);
        }
      }),
  };
}

export type PairingStore = ReturnType<typeof pairingStore>;
