/** When the command next runs a fetcher. */
import { DAY, MINUTE } from '../../core/days.ts';
import { dueList, type KnownPage } from '../../core/fetching/due.ts';
import type { RunNote } from '../../core/fetching/views.ts';
import type { StoredFetcher } from '../../core/journal/collection.ts';
import { POLL_EVERY_MS, REST_AFTER_GIVING_UP_MS, restsUntil } from '../../fetch/run-rests.ts';

const LOOK_AHEAD_MS = 400 * DAY;

/** The first time from `from` on at which a page is due, to the minute. Null if none comes due. */
export function firstDueAt(
  { fetcher, since }: StoredFetcher,
  pages: KnownPage[],
  from: number,
): number | null {
  const isDueAt = (time: number) => dueList(fetcher, pages, time, since).due.length > 0;
  if (isDueAt(from)) return from;
  // A site's request to stay away has no end that a page knows of, so it is looked at again.
  const ahead = pages.some(({ hold }) => hold) ? REST_AFTER_GIVING_UP_MS : undefined;
  let [early, late] = [from, from + (ahead ?? LOOK_AHEAD_MS)];
  if (!isDueAt(late)) return ahead ? late : null;
  while (late - early > MINUTE) {
    const middle = Math.round((early + late) / 2);
    if (isDueAt(middle)) late = middle;
    else early = middle;
  }
  return late;
}

/** Until when a fetcher is left alone after this run, whatever is due. */
export function restAfterRun({ fetcher }: StoredFetcher, run: RunNote): number {
  // The planner's budget grows by the second, and each run leaves a file.
  const isPlanned = run.state === 'finished' && fetcher.schedule.mode === 'planner';
  return Math.max(restsUntil(run), isPlanned ? (run.endedAt ?? 0) + POLL_EVERY_MS : 0);
}
