/** What a paired browser and the `larder` command tell each other. */
import { MINUTE } from './days.ts';
import type { ProviderId } from './fetching/fetcher.ts';
import type { Account } from './fetching/providers.ts';
import type { RunView } from './fetching/views.ts';

export const WEBHOOK_FORMATS = ['json', 'slack', 'discord', 'ntfy'] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

/** With no format, the address decides. */
export interface WebhookSettings {
  address: string;
  format?: WebhookFormat;
}

export type PaidProvider = Exclude<ProviderId, 'direct'>;

/** The `notBefore` of a schedule whose run the user has paused. */
export const PAUSED = Number.MAX_SAFE_INTEGER;

/** How long a run goes on, in the tab or the command, before other schedules and the alerts get their turn. */
export const TURN_MS = 10 * MINUTE;

/** A fetcher's schedule, as the command is given it. */
export interface HandedSchedule {
  provider: ProviderId;
  /** A run that the user has paused or cancelled holds the schedule back until then. */
  notBefore: number;
}

/** Only what differs, so that two browsers do not undo each other. Null turns a schedule off. */
export interface PairingChange {
  schedules: Record<string, HandedSchedule | null>;
  accounts: Partial<Record<PaidProvider, Account>>;
  /** By fetcher, the `decidedAt` of its run. Only these replace the `notBefore` of a schedule that the command has. */
  decisions: Record<string, number>;
}

/** What a browser remembers while it is paired: what it and the command last agreed on. */
export interface PairingNote {
  schedules: Record<string, HandedSchedule>;
  accounts: PairingChange['accounts'];
  /** Those that have been passed on, or that were made before pairing. */
  decisions?: PairingChange['decisions'];
  settingsId?: string;
  webhookHost?: string;
  /** The host of a webhook that went with the command's settings, until it is replaced or given up. */
  lostWebhook?: string;
  /** The schedules are back in this browser, and the command has yet to hear of it. */
  isTakenBack?: boolean;
}

/** How a scheduled fetcher stands in the command. */
export interface ScheduleStatus {
  collection: string;
  collectionId: string;
  name: string;
  /** The command's own latest run. */
  run: RunView | null;
  /** When a page was last asked for, by any device. */
  lastAt: number | null;
  /** Null if nothing comes due within the time that is looked ahead. */
  nextAt: number | null;
  failure?: string;
}

export interface CheckStatus {
  isChecking: boolean;
  /** By fetcher. */
  fetchers: Record<string, ScheduleStatus>;
  /** Those that are no one fetcher's, and when they are tried again. */
  failures: string[];
  /** Why alerts were not sent. */
  webhookFailures: string[];
  retryAt: number | null;
}

/** It has no key, and of the webhook's address only the host. */
export interface PairingStatus extends CheckStatus {
  isPaired: boolean;
  /** The device that ended the pairing, and so took the schedules. */
  endedBy?: string;
  /** Changes only if the command has lost its settings. */
  settingsId?: string;
  folder: string;
  /** Changes when the folder's files do. */
  folderStamp: string;
  schedules: Record<string, HandedSchedule>;
  /** The providers whose accounts the command has. */
  accounts: PaidProvider[];
  webhook: { host: string; format: WebhookFormat } | null;
}

/** By folder and name, each file's size and time of change. The root is `''`. */
export type FolderListing = Record<string, Record<string, [size: number, modified: number]>>;

export interface PairingView {
  isPaired: boolean;
  /** The command's last answer. Null until it has given one. */
  command: PairingStatus | null;
  /** Whether the command has every change that was made here. */
  isInStep: boolean;
  /** Whether this browser is fetching, or waiting for the command to let it. */
  fetching: 'no' | 'waiting' | 'yes';
  /** The schedules that are on, and that no device runs until they have had a first run. */
  unstarted: number;
  isStopped: boolean;
  lostWebhook?: string;
  failure: string | null;
}
