/** A pass over all the pages of a listing, from which it follows that a product has left it. */
import * as z from 'zod/mini';
import { DAY, dayOf } from '../days.ts';
import { ABSENCES_TO_DELIST, CAP_WINDOW } from '../health/calendar.ts';
import { SHORT_BELOW } from '../health/judge.ts';
import { isCapped } from '../health/row-cap.ts';
import { Usual } from '../health/usual.ts';
import { type Attempt, pageOf } from './attempt.ts';

export const listingPassSchema = z.object({
  site: z.string(),
  /** The listed pages from which it was reached, by `pageOf`. */
  starts: z.array(z.string()),
  /** When its first and its last page were fetched. */
  since: z.number(),
  at: z.number(),
  pages: z.number(),
  records: z.number(),
});

export type ListingPass = z.infer<typeof listingPassSchema>;

/** Undefined for a page that the fetcher does not fetch, or has not tried yet. */
export type AttemptsAt = (page: string) => { latest: Attempt; latestOk?: Attempt } | undefined;

/** The pass that the latest attempts add up to, if every page of the listing has been fetched within a day. */
export function passOver(
  site: string,
  listed: readonly string[],
  attemptsAt: AttemptsAt,
  now: number,
): ListingPass | undefined {
  const starts = new Set(listed.map(pageOf));
  const pages = new Set(starts);
  const emptied = new Set<string>();
  const fetched = new Map<string, Attempt>();
  for (const page of pages) {
    const { latest, latestOk } = attemptsAt(page) ?? {};
    if (!latest) return undefined;
    const neverListed = latestOk
      ? !latestOk.links
      : ['empty', 'rules failed', 'redirected', 'not found'].includes(latest.outcome);
    // A listed page that is gone takes its items out of the pass. One that is linked to should be there.
    if (neverListed || (latest.outcome === 'not found' && starts.has(page))) continue;
    if (latest.outcome === 'empty' && latest.links && starts.has(page)) {
      emptied.add(page);
      continue;
    }
    if (latest.outcome !== 'ok' || latest.withheld || now - latest.at >= DAY) return undefined;
    fetched.set(page, latest);
    for (const link of latest.links ?? []) pages.add(link);
  }
  const attempts = [...fetched.values()];
  const records = attempts.reduce((sum, attempt) => sum + attempt.records, 0);
  if (records === 0) return undefined;
  return {
    site,
    starts: [...starts].filter((page) => fetched.has(page) || emptied.has(page)),
    since: attempts.reduce((first, { at }) => Math.min(first, at), Infinity),
    at: attempts.reduce((last, { at }) => Math.max(last, at), 0),
    pages: fetched.size + emptied.size,
    records,
  };
}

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
