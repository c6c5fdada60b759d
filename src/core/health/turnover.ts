import { dayOf } from '../days.ts';
import type { Stamp } from '../history/claim.ts';
import type { Calendar, Loss } from './calendar.ts';

export interface Turn {
  day: number;
  event: 'added' | 'returned' | 'back in view' | Loss['status'];
}

/** An item's comings and goings, from its claims in order. */
export function turnoverOf(
  claims: readonly Stamp[],
  calendar: Calendar,
  isPartial: (file: number) => boolean,
): Turn[] {
  const turns: Turn[] = claims[0] ? [{ day: dayOf(claims[0].time), event: 'added' }] : [];
  let listing: Stamp | undefined;
  const lastListing = () => listing;
  claims.forEach((claim, index) => {
    if (!isPartial(claim.file)) listing = claim;
    const [seen, nextSeen] = [dayOf(claim.time), dayOf(claims[index + 1]?.time ?? Infinity)];
    const loss = nextSeen > seen + 1 && calendar.lossAfter(seen, nextSeen, lastListing);
    if (!loss) return;
    turns.push({ day: loss.day, event: loss.status });
    if (nextSeen < Infinity)
      turns.push({ day: nextSeen, event: loss.status === 'delisted' ? 'returned' : 'back in view' });
  });
  return turns;
}
