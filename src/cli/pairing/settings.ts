import type { HandedSchedule, PairingChange, WebhookSettings } from '../../core/pairing-protocol.ts';
import type { PrivateFolder } from '../server/private-folder.ts';

const FILE = 'pairing.json';

/** All paired browsers share these. They hold secrets, so they are kept apart from the larder folder. */
export interface PairingSettings {
  isPaired: boolean;
  endedBy?: string;
  /** The last one that `--folder` named. */
  folder?: string;
  schedules: Record<string, HandedSchedule>;
  accounts: PairingChange['accounts'];
  webhook?: WebhookSettings;
}

export const UNPAIRED: PairingSettings = { isPaired: false, schedules: {}, accounts: {} };

export function settingsIn(folder: PrivateFolder) {
  return {
    read: async (): Promise<PairingSettings> => ({ ...UNPAIRED, ...(await folder.readJson(FILE)) }),
    update: (change: (settings: PairingSettings) => PairingSettings) =>
      folder.updateJson(FILE, (stored) => change({ ...UNPAIRED, ...stored })),
  };
}

export type SettingsFile = ReturnType<typeof settingsIn>;

/** A key goes when no schedule needs it. */
export function withChange(settings: PairingSettings, change: PairingChange): PairingSettings {
  const schedules = Object.entries({ ...settings.schedules, ...change.schedules }).flatMap(
    ([id, schedule]) => (schedule ? [[id, schedule] as const] : []),
  );
  const accounts = Object.entries({ ...settings.accounts, ...change.accounts }).filter(([id]) =>
    schedules.some(([, { provider }]) => provider === id),
  );
  return { ...settings, schedules: Object.fromEntries(schedules), accounts: Object.fromEntries(accounts) };
}
