import { wordsOf } from './differences.ts';
import type { Candidate, MatchItem } from './matcher.ts';

/**
 * The likely pairs among `items`: those with an item of `newIds`, or all without it. `onProgress` gets a share
 * from 0 to 1.
 */
export function findCandidates(
  items: readonly MatchItem[],
  newIds?: ReadonlySet<string>,
  onProgress?: (share: number) => void,
): Candidate[] {
  const entries = items.map((item) => ({
    item,
    words: new Set(wordsOf(`${item.brand ?? ''} ${item.name}`)),
  }));
  const index = new Map<string, typeof entries>();
  for (const entry of entries)
    for (const word of entry.words) {
      const list = index.get(word) ?? [];
      index.set(word, list);
      list.push(entry);
    }
  const found: Candidate[] = [];
  for (const { item, words } of entries) {
    const lists = [...words].map((word) => index.get(word) ?? []).filter((list) => list.length < 100);
    for (const other of new Set(lists.flat())) {
      if (other.item.source === item.source || other.item.id < item.id) continue;
      if (newIds && !newIds.has(item.id) && !newIds.has(other.item.id)) continue;
      const share =
        (2 * [...words].filter((word) => other.words.has(word)).length) / (words.size + other.words.size);
      if (share < 0.4) continue;
      found.push({
        itemIds: [item.id, other.item.id],
        sources: [item.source, other.item.source],
        evidence: 10 * (share - 0.55),
        kind: 'same',
      });
    }
  }
  onProgress?.(1);
  return found;
}
