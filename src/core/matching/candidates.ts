import { corpusOf } from './corpus.ts';
import { compare } from './evidence.ts';
import type { Candidate, MatchItem } from './matcher.ts';
import { neighbourSearch } from './neighbours.ts';
import { type Profile, profileOf } from './profile.ts';

/** A pair with less evidence is not suggested even where every item has a partner. */
const LEAST_EVIDENCE = -7;
/** The share of the work that reading the names takes. */
const READING = 0.25;

/**
 * The likely pairs among `items`: those with an item of `newIds`, or all without it. `onProgress` gets a share
 * from 0 to 1.
 */
export function findCandidates(
  items: readonly MatchItem[],
  newIds?: ReadonlySet<string>,
  onProgress: (share: number) => void = () => {},
): Candidate[] {
  const candidates: Candidate[] = [];
  for (const [a, b] of similarPairs(items, newIds, onProgress)) {
    const { evidence, kind, isDoubted } = compare(a, b);
    if (evidence < LEAST_EVIDENCE) continue;
    const [first, second] = a.item.id < b.item.id ? [a.item, b.item] : [b.item, a.item];
    candidates.push({
      itemIds: [first.id, second.id],
      sources: [first.source, second.source],
      evidence,
      kind,
      isDoubted,
    });
  }
  onProgress(1);
  return candidates;
}

/** Each pair that is worth comparing, once. Of two new items, that of the smaller source looks for the other. */
export function* similarPairs(
  items: readonly MatchItem[],
  newIds: ReadonlySet<string> | undefined,
  onProgress: (share: number) => void,
): Generator<[Profile, Profile]> {
  if (newIds?.size === 0) return;
  const corpus = corpusOf(items, (share) => onProgress(share * READING));
  const { entries } = corpus;
  const search = neighbourSearch(corpus);
  const profiles = new Array<Profile | undefined>(entries.length);
  const starts: number[] = [];
  const lastOld = entries.findLastIndex(({ item }) => newIds && !newIds.has(item.id));
  const firstOld = entries.findIndex(({ item }) => newIds && !newIds.has(item.id));
  for (const [at, { source }] of entries.entries()) starts[source] ??= at;
  const searches = entries.flatMap((entry, at) => {
    const [start = 0, end = entries.length] = [starts[entry.source], starts[entry.source + 1]];
    const ranges: [number, number][] = end < entries.length ? [[end, entries.length]] : [];
    if (lastOld >= 0 && firstOld < start) ranges.push([0, start]);
    return ranges.length > 0 && (!newIds || newIds.has(entry.item.id)) ? [{ entry, at, ranges }] : [];
  });
  for (const [done, { entry, at, ranges }] of searches.entries()) {
    if (done % 256 === 0) onProgress(READING + ((1 - READING) * done) / searches.length);
    const own = profiles[at] ?? profileOf(entry, corpus);
    for (const found of search(at, ranges)) {
      const other = entries[found];
      if (!other || (found < at && newIds?.has(other.item.id))) continue;
      profiles[found] ??= profileOf(other, corpus);
      yield [own, profiles[found]];
    }
  }
}
