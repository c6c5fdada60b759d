import { dayOf } from '../days.ts';
import type { Stamp } from '../history/claim.ts';

/** The gap on the first day that a snapshot lists an item. */
export const FIRST = 0;
/** The gap on a day when only partial data has the item. */
export const PARTIAL = -1;

/**
 * Calls back for each day on which an item was seen, with the days since a snapshot last listed it.
 * Added up over all items, these steps give a day's count and how much of it was there before.
 */
export function forEachStep(
  claims: readonly Stamp[],
  isPartial: (file: number) => boolean,
  onStep: (day: number, gap: number) => void,
): void {
  let listedOn: number | undefined;
  let day: number | undefined;
  for (const { time, file } of claims) {
    const next = dayOf(time);
    if (day !== undefined && day !== next && day !== listedOn) onStep(day, PARTIAL);
    day = next;
    if (day === listedOn || isPartial(file)) continue;
    onStep(day, listedOn === undefined ? FIRST : day - listedOn);
    listedOn = day;
  }
  if (day !== undefined && day !== listedOn) onStep(day, PARTIAL);
}
