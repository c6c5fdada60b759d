import { readFileSync } from 'node:fs';
import { sharedData } from '../../testing/shared-data.ts';
import { findCandidates } from '../candidates.ts';
import { type ItemPair, pairKey } from '../decisions.ts';
import type { MatchItem, Suggestion } from '../matcher.ts';
import { chooseSuggestions } from '../suggestions.ts';
import type { LabelledSet } from './catalogue.ts';

export const suggest = (items: readonly MatchItem[]) =>
  chooseSuggestions(findCandidates(items), { products: [], apart: [] });

const linesOf = (file: string) =>
  readFileSync(sharedData(`matches/${file}`), 'utf8')
    .trim()
    .split(/\r?\n/);

/** A benchmark of the Leipzig University database group. */
export function benchmark(name: 'abt-buy' | 'amazon-google'): LabelledSet {
  const items = linesOf(`${name}.jsonl`).map((line): MatchItem => {
    const { shop, id, ...fields } = JSON.parse(line);
    return { ...fields, id: `${shop}-${id}`, source: shop };
  });
  const [shops = [], ...rows] = linesOf(`${name}.pairs.csv`).map((line) => line.split(','));
  return { items, pairs: rows.map(([a, b]): ItemPair => [`${shops[0]}-${a}`, `${shops[1]}-${b}`]) };
}

export function accuracyOf(suggestions: readonly Suggestion[], pairs: readonly ItemPair[]) {
  const truth = new Set(pairs.map(pairKey));
  const right = suggestions.filter(({ itemIds }) => truth.has(pairKey(itemIds))).length;
  return {
    precision: right / suggestions.length,
    recall: right / pairs.length,
    f1: (2 * right) / (suggestions.length + pairs.length),
  };
}
