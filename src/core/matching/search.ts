/** One run of matching, as plain data in and out, so that any thread can do it. */
import { checksum } from '../checksum.ts';
import { findCandidates } from './candidates.ts';
import type { ItemPair } from './decisions.ts';
import type { Candidate, MatchItem, Suggestion, Suggestions } from './matcher.ts';
import { chooseSuggestions } from './suggestions.ts';

export interface SearchRequest {
  /** The `memo` of the last run. */
  memo?: string;
  /** Absent if they have not changed since then. */
  items?: MatchItem[];
  /** The item ids of each product that has several. */
  products: string[][];
  apart: ItemPair[];
}

export type SuggestedPair = Suggestion & { sources: [string, string] };
export type SuggestedPairs = Record<keyof Suggestions, SuggestedPair[]>;

export interface SearchResult {
  /** What the next run needs in order to look only at what is new. Absent if the last one still holds. */
  memo?: string;
  suggestions: SuggestedPairs;
}

/** Rejects with the signal's reason once that is aborted. */
export type Searcher = (
  request: SearchRequest,
  onProgress: (share: number) => void,
  signal: AbortSignal,
) => Promise<SearchResult>;

/** Candidates name items by their place in `items`, which makes them a fifth as long. */
interface Memo {
  items: [id: string, source: string, fingerprint: number][];
  candidates: [a: number, b: number, evidence: number, kind: Candidate['kind'], isDoubted: number][];
  /** How many items have come, gone or changed since the last whole search. */
  changed: number;
}

/** Beyond this share of changed items, the weights of words that the kept candidates rest on are out of date. */
const MOST_CHANGED = 0.2;

export function searchMatches(request: SearchRequest, onProgress?: (share: number) => void): SearchResult {
  const last: Memo = request.memo ? JSON.parse(request.memo) : { items: [], candidates: [], changed: 0 };
  const memo = request.items ? updated(last, request.items, onProgress) : last;
  const sources = new Map(memo.items.map(([id, source]) => [id, source]));
  const { recommended, unsure, otherPacks } = chooseSuggestions(candidatesIn(memo), {
    // A delisted item is not among the items, and so does not keep its successor from being suggested.
    products: request.products.map((ids) => ids.map((id) => ({ id, source: sources.get(id) }))),
    apart: request.apart,
  });
  const withSources = ({ itemIds: [a, b], score, kind }: Suggestion): SuggestedPair => ({
    itemIds: [a, b],
    sources: [sources.get(a) ?? '', sources.get(b) ?? ''],
    score,
    kind,
  });
  return {
    memo: request.items && JSON.stringify(memo),
    suggestions: {
      recommended: recommended.map(withSources),
      unsure: unsure.map(withSources),
      otherPacks: otherPacks.map(withSources),
    },
  };
}

/** Prices move every day, so only gaining or losing one makes an item new. */
const fingerprintOf = ({ name, brand, mpn, gtin, size, price }: MatchItem) =>
  checksum(0, JSON.stringify([name, brand, mpn, gtin, size, price === undefined]));

function updated(last: Memo, items: MatchItem[], onProgress?: (share: number) => void): Memo {
  const known = new Map(last.items.map(([id, , fingerprint]) => [id, fingerprint]));
  const listed: Memo['items'] = items.map((item) => [item.id, item.source, fingerprintOf(item)]);
  const newIds = new Set(listed.flatMap(([id, , fingerprint]) => (known.get(id) === fingerprint ? [] : id)));
  const places = new Map(items.map(({ id }, place) => [id, place]));
  const changed = last.changed + newIds.size + last.items.filter(([id]) => !places.has(id)).length;
  const isWhole = changed > items.length * MOST_CHANGED;
  const kept = isWhole
    ? []
    : candidatesIn(last).filter(({ itemIds }) => itemIds.every((id) => places.has(id) && !newIds.has(id)));
  const found =
    isWhole || newIds.size > 0 ? findCandidates(items, isWhole ? undefined : newIds, onProgress) : [];
  return {
    items: listed,
    changed: isWhole ? 0 : changed,
    candidates: kept
      .concat(found)
      .map(({ itemIds: [a, b], evidence, kind, isDoubted }) => [
        places.get(a) ?? 0,
        places.get(b) ?? 0,
        evidence,
        kind,
        isDoubted ? 1 : 0,
      ]),
  };
}

const candidatesIn = ({ items, candidates }: Memo): Candidate[] =>
  candidates.flatMap(([first, second, evidence, kind, doubt]): Candidate[] => {
    const [a, b] = [items[first], items[second]];
    return a && b
      ? [{ itemIds: [a[0], b[0]], sources: [a[1], b[1]], evidence, kind, isDoubted: doubt === 1 }]
      : [];
  });
