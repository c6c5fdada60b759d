import { dayOf } from '../days.ts';
import type { ListingPass } from '../fetching/listing-pass.ts';
import { ABSENCES_TO_DELIST, CAP_WINDOW } from './calendar.ts';
import { SHORT_BELOW } from './judge.ts';
import { isCapped } from './row-cap.ts';
import { Usual } from './usual.ts';

/**
 * Of one listing's passes, in order, those in which an absence counts. As with scrapes, that is one a day, and none
 * that is far shorter than usual. A listing with no further pages may be capped: cut off at a fixed length.
 */
export function countedPasses<Pass extends ListingPass>(passes: readonly Pass[]) {
  const usual = new Usual();
  const lengths: number[] = [];
  const counted: (Pass & { isCapped: boolean })[] = [];
  for (const pass of new Map(passes.map((one) => [dayOf(one.at), one])).values()) {
    lengths.push(pass.records);
    const isShort = pass.records < SHORT_BELOW * usual.median();
    const overlaps = pass.since <= (counted.at(-1)?.at ?? -Infinity);
    const hasCap =
      pass.pages === pass.starts.length && isCapped(lengths.slice(-CAP_WINDOW), ABSENCES_TO_DELIST);
    if (!isShort && !overlaps) counted.push({ ...pass, isCapped: hasCap });
    usual.add(pass.records);
  }
  return counted;
}
