/** A pass over all the pages of a listing, from which it follows that a product has left it. */
import * as z from 'zod/mini';
import { DAY } from '../days.ts';
import { type Attempt, hasEmptied, pageOf } from './attempt.ts';

export const listingPassSchema = z.object({
  site: z.string(),
  /** The listed pages from which it was reached, by `pageOf`. */
  starts: z.array(z.string()),
  /** When its first and its last page were fetched. */
  since: z.number(),
  at: z.number(),
  pages: z.number(),
  records: z.number(),
  /** The addresses that it listed and did not log. */
  watchedApart: z.optional(z.array(z.string())),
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
    if (hasEmptied(latest)) {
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
  const watchedApart = attempts.flatMap((attempt) => attempt.watchedApart ?? []);
  return {
    site,
    starts: [...starts].filter((page) => fetched.has(page) || emptied.has(page)),
    since: attempts.reduce((first, { at }) => Math.min(first, at), Infinity),
    at: attempts.reduce((last, { at }) => Math.max(last, at), 0),
    pages: fetched.size + emptied.size,
    records,
    ...(watchedApart.length > 0 && { watchedApart }),
  };
}
