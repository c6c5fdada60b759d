import { dayOf } from '../days.ts';
import type { Stamp } from '../history/claim.ts';
import type { Calendar, Loss } from './calendar.ts';

export interface Turn {
  day: number;
  event: 'added' | 'returned' | 'back in view' | Loss['status'];
  /** The fetch log that showed it, where no snapshot did. */
  file?: number;
}

/** A fetch that did not find an item's page, or a pass over its listing, which found it only if it was seen meanwhile. */
export interface Miss extends Pick<Stamp, 'time' | 'file'> {
  /** When the pass began. */
  since?: number;
}

const MISSES_TO_DELIST = 2;

/** The miss that delists an item which is seen at one time and next at another. */
export const finalMiss = (misses: readonly Miss[], seen: number, nextSeen = Infinity) =>
  misses.filter(({ time, since = time }) => since > seen && time < nextSeen)[MISSES_TO_DELIST - 1];

/** The days on which an item appeared and disappeared, from its sorted claims. */
export function turnoverOf(
  claims: readonly Stamp[],
  calendar: Calendar,
  isPartial: (file: number) => boolean,
  misses: readonly Miss[],
): Turn[] {
  const turns: Turn[] = claims[0] ? [{ day: dayOf(claims[0].time), event: 'added' }] : [];
  let listing: Stamp | undefined;
  const lastListing = () => listing;
  claims.forEach((claim, index) => {
    if (!isPartial(claim.file)) listing = claim;
    const [seen, nextSeen] = [dayOf(claim.time), dayOf(claims[index + 1]?.time ?? Infinity)];
    const loss = nextSeen > seen + 1 && calendar.lossAfter(seen, nextSeen, lastListing);
    const miss = misses.length > 0 && finalMiss(misses, claim.time, claims[index + 1]?.time);
    const delistedOn = loss && loss.status === 'delisted' ? loss.day : Infinity;
    const isMissFirst = miss && dayOf(miss.time) < delistedOn;
    const gone: Turn | false | undefined = isMissFirst
      ? { day: dayOf(miss.time), event: 'delisted', file: miss.file }
      : loss && { day: loss.day, event: loss.status };
    if (!gone) return;
    turns.push(gone);
    if (nextSeen < Infinity)
      turns.push({ day: nextSeen, event: gone.event === 'delisted' ? 'returned' : 'back in view' });
  });
  return turns;
}
