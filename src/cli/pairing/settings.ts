import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { LarderError } from '../../core/errors.ts';
import { PROVIDER_IDS } from '../../core/fetching/fetcher.ts';
import { type PairingChange, WEBHOOK_FORMATS } from '../../core/pairing-protocol.ts';
import type { PrivateFolder } from '../server/private-folder.ts';

const FILE = 'pairing.json';

const provider = z.enum(PROVIDER_IDS);
export const scheduleSchema = z.object({ provider, notBefore: z.number() });
export const accountsSchema = z.partialRecord(
  provider,
  z.object({ key: z.optional(z.string()), endpoint: z.optional(z.string()) }),
);

const settingsSchema = z.object({
  /** Made at the first pairing, so that each browser can tell if the file was lost. */
  id: z.optional(z.string()),
  isPaired: z.boolean(),
  endedBy: z.optional(z.string()),
  /** The last one that `--folder` named. */
  folder: z.optional(z.string()),
  schedules: z.record(z.string(), scheduleSchema),
  accounts: accountsSchema,
  webhook: z.optional(z.object({ address: z.string(), format: z.optional(z.enum(WEBHOOK_FORMATS)) })),
});

/** All paired browsers share these. They hold secrets, so they are kept apart from the larder folder. */
export type PairingSettings = z.infer<typeof settingsSchema>;

export const UNPAIRED: PairingSettings = { isPaired: false, schedules: {}, accounts: {} };

/** A damaged file is refused, and never written over. */
export function settingsIn(folder: PrivateFolder) {
  function checked(stored: object): PairingSettings {
    const { data } = settingsSchema.safeParse(stored);
    if (data) return data;
    if (!existsSync(join(folder.path, FILE))) return UNPAIRED;
    throw new LarderError(
      `${join(folder.path, FILE)} is damaged, so nothing is checked. Mend it, or delete it and set the webhook again.`,
    );
  }
  return {
    async read(): Promise<PairingSettings> {
      // In this order, so that a file which is being made is not taken for a damaged one.
      return existsSync(join(folder.path, FILE)) ? checked(await folder.readJson(FILE)) : UNPAIRED;
    },
    update: (change: (settings: PairingSettings) => PairingSettings) =>
      folder.updateJson(FILE, (stored) => change(checked(stored))),
  };
}

export type SettingsFile = ReturnType<typeof settingsIn>;

/** A key goes when no schedule needs it. */
export function withChange(settings: PairingSettings, change: PairingChange): PairingSettings {
  const schedules = Object.entries({ ...settings.schedules, ...change.schedules }).flatMap(
    ([id, schedule]) => {
      if (!schedule) return [];
      const { notBefore } = (!(id in change.decisions) && settings.schedules[id]) || schedule;
      return [[id, { ...schedule, notBefore }] as const];
    },
  );
  const accounts = Object.entries({ ...settings.accounts, ...change.accounts }).filter(([id]) =>
    schedules.some(([, { provider }]) => provider === id),
  );
  return { ...settings, schedules: Object.fromEntries(schedules), accounts: Object.fromEntries(accounts) };
}
