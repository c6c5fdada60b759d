/** How far the latest check of a listing has got along its "next" links. */
import { type Attempt, hasEmptied, pageOf } from './attempt.ts';

export type Via = NonNullable<Attempt['via']>;

export interface ListingCheck {
  /** On the pages that it has fetched. */
  records: number;
  /** The first page that it lacks, with the attempt that failed there, if one did. */
  missing?: { url: string; via: Via; failed?: Attempt };
}

/** `first` is an attempt at the listed page that was ok. `isFollowed` tells whether a link is one to fetch. */
export function checkOfListing(
  first: Attempt,
  selector: string | undefined,
  latestAt: (page: string) => Attempt | undefined,
  isFollowed: (url: string, via: Via) => boolean,
): ListingCheck {
  const seen = new Set([pageOf(first.url)]);
  let records = 0;
  for (let attempt = first; ; ) {
    records += attempt.records;
    const [url] = attempt.links ?? [];
    const from = new URL(attempt.subject?.address ?? attempt.url).hostname;
    const via = { start: first.url, depth: seen.size, from, selector };
    if (!url || attempt.records === 0 || seen.has(url) || !isFollowed(url, via)) return { records };
    seen.add(url);
    const next = latestAt(url);
    if (next && next.outcome !== 'ok' && !hasEmptied(next))
      return { records, missing: { url, via, failed: next } };
    if (!next || next.run < first.run) return { records, missing: { url, via } };
    attempt = next;
  }
}
