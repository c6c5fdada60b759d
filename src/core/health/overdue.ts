/** Tells from a source's usual intervals whether its next scrape is late, or scraping has stopped. */
import type { SourceDay } from './judge.ts';

const RECENT_SCRAPES = 8;
const LEAST_DAYS_TO_STOP = 60;
const GAPS_TO_STOP = 3;

function longestGapOf(days: readonly SourceDay[]): number {
  const recent = days.slice(-RECENT_SCRAPES).map(({ day }) => day);
  return Math.max(0, ...recent.map((day, index) => day - (recent[index - 1] ?? day)));
}

const silenceOf = (days: readonly SourceDay[], now: number) => now - (days.at(-1)?.day ?? now);

/** Whether the time since the source's last snapshot is longer than any recent gap. */
export function isOverdue(days: readonly SourceDay[], today: number): boolean {
  const snapshots = days.filter(({ partial }) => !partial);
  return snapshots.length > 2 && silenceOf(days, today) > longestGapOf(snapshots);
}

/** `latest` is the last day on which any source was scraped. The clock is not used, so that every device agrees. */
export const hasStopped = (days: readonly SourceDay[], latest: number) =>
  silenceOf(days, latest) > Math.max(LEAST_DAYS_TO_STOP, GAPS_TO_STOP * longestGapOf(days));
