/** What the serving command and the process that does a check for it tell each other. */

import type { ScheduleStatus } from '../../core/pairing-protocol.ts';
import type { TurnAnswer, TurnAsked } from '../node/shared-turns.ts';
import type { PairingSettings } from './settings.ts';

export const CHECK_ARGUMENT = '--scheduled-check';

export interface CheckOrder extends Pick<PairingSettings, 'schedules' | 'accounts' | 'webhook'> {
  folder: string;
  /** When the user asked for this check, if they did. */
  askedAt?: number;
  /** A key or a schedule has changed, so a run that was stopped may work now. */
  isChanged: boolean;
}

export interface CheckResult {
  fetchers: Record<string, ScheduleStatus>;
  /** The fetchers that ran. The failures of the others are not known to this check. */
  ran: string[];
  failures: string[];
  webhookFailures: string[];
  /** The stamp of the command's own journal file as the check left it, by its path. */
  ownJournal: Record<string, string>;
}

export type Progress = (fetcherId: string, status: ScheduleStatus) => void;
export type Check = (order: CheckOrder, stop: AbortSignal, onProgress: Progress) => Promise<CheckResult>;

export type ToChild = CheckOrder | TurnAnswer | 'stop';
export type FromChild =
  | TurnAsked
  | { isWorking: true }
  | { progress: Parameters<Progress> }
  | { result: CheckResult }
  | { error: string };
