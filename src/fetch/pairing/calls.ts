import type { Deletion } from '../../core/journal/deletions.ts';
import type { PairingStatus, WebhookSettings } from '../../core/pairing-protocol.ts';
import type { PairingStore } from '../../store/api/pairing.ts';
import type { CommandClient } from '../command/client.ts';
import { Pairing } from './pairing.ts';

/** What the screens can ask about pairing. With no address, a webhook's is the one that the command has. */
export function openPairing(store: PairingStore, client: CommandClient) {
  const pairing = new Pairing(store, client);
  const { backup } = store;
  const calls = {
    view: () => pairing.view(),
    /** Whether another browser has paired with the command. */
    canJoin: async () => (await client.json<PairingStatus>('GET pairing')).isPaired,
    pair: () => pairing.pair(),
    unpair: () => pairing.unpair(),
    takeBack: () => pairing.takeBack(),
    forgetLostWebhook: () => pairing.forgetLostWebhook(),

    async checkNow(): Promise<void> {
      await pairing.inStep();
      await pairing.inStep(() => client.json('POST check'));
    },

    /** A first webhook gets only the alerts that come after it. One that replaces another gets those that failed too. */
    async setWebhook(webhook: Partial<WebhookSettings>): Promise<void> {
      await pairing.inStep();
      if (!(await client.json<PairingStatus>('GET pairing')).webhook)
        await pairing.inStep(() => store.skipUnsentAlerts());
      await pairing.inStep(() => client.json('PUT webhook', { body: webhook }));
    },
    testWebhook: (webhook: Partial<WebhookSettings>) =>
      client.json<null>('POST webhook-test', { body: webhook }),
    removeWebhook: () => pairing.inStep(() => client.json('DELETE webhook')),

    listDeleted: () => backup.listDeleted(pairing.folder),
    bringBack: (deletion: Deletion) => pairing.inStep(() => backup.bringBack(pairing.folder, deletion)),
    emptyDeleted: () => pairing.inStep(() => backup.emptyDeleted(pairing.folder)),
  };
  return { pairing, calls };
}

export type PairingCalls = ReturnType<typeof openPairing>['calls'];
