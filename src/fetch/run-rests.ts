/** How long a schedule leaves a fetcher alone after a run, in the tab and in the command. */
import { DAY, dayOf, MINUTE } from '../core/days.ts';
import type { RunNote } from '../core/fetching/views.ts';

export const POLL_EVERY_MS = 5 * MINUTE;
/** After one of its sites was down. */
export const REST_AFTER_GIVING_UP_MS = 30 * MINUTE;

/** The time until which no schedule goes on, whatever is due. */
export function restsUntil({ state, endedAt = 0, gaveUp }: RunNote): number {
  if (state === 'capped' || state === 'cancelled') return (dayOf(endedAt) + 1) * DAY;
  return state === 'stopped' || gaveUp ? endedAt + REST_AFTER_GIVING_UP_MS : 0;
}
