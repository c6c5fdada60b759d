import { pairKey } from './decisions.ts';
import type { Candidate, Decided, Suggestions } from './matcher.ts';

/** Gives each item at most one partner in each other source. A pair may be among `candidates` more than once. */
export function chooseSuggestions(candidates: readonly Candidate[], decided: Decided): Suggestions {
  const apart = new Set([...decided.apart].map(pairKey));
  const taken = new Set<string>();
  for (const product of decided.products)
    for (const { id } of product) for (const { source } of product) taken.add(`${id} ${source}`);
  const chosen: Suggestions = { recommended: [], unsure: [], otherPacks: [] };
  for (const { itemIds, sources, evidence, kind } of candidates.toSorted((a, b) => b.evidence - a.evidence)) {
    const places = [`${itemIds[0]} ${sources[1]}`, `${itemIds[1]} ${sources[0]}`];
    if (apart.has(pairKey(itemIds)) || places.some((place) => taken.has(place))) continue;
    for (const place of places) taken.add(place);
    const list =
      kind === 'other-pack' ? chosen.otherPacks : evidence > 0 ? chosen.recommended : chosen.unsure;
    list.push({ itemIds, score: 1 / (1 + Math.exp(-evidence)), kind });
  }
  return chosen;
}
