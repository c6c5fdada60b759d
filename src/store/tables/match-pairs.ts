/** The lists of the Matches screen. */
import { type ItemPair, pairKey, pairOf } from '../../core/matching/decisions.ts';
import type { ListedPair, PairFilter, PairView } from '../../core/matching/review.ts';
import type { SuggestedPair, SuggestedPairs } from '../../core/matching/search.ts';
import { viewPairItem } from './match-items.ts';
import { allGroups, productsOf, readAllGtins } from './products.ts';
import type { ReadModel } from './read-model.ts';

/** The pairs to review that no decision has settled since, directly or through a chain. A whole list can be accepted. */
export function stillOpen(model: ReadModel, suggestions: SuggestedPairs) {
  const gtins = disputedPairs(model);
  const products = productsOf(model);
  function open<Pair extends ListedPair>(pairs: Pair[], kind: SuggestedPair['kind']): Pair[] {
    const isOpen = ({ itemIds }: Pair) =>
      !model.collection.verdicts.has(pairKey(itemIds)) && products.isOpen(itemIds, kind);
    return products.acceptableTogether(pairs.filter(isOpen), kind);
  }
  return {
    recommended: open(suggestions.recommended, 'same'),
    unsure: open(suggestions.unsure, 'same'),
    otherPacks: open(suggestions.otherPacks, 'other-pack'),
    gtins: open(gtins, 'same'),
  };
}

/** For each two parts of a GTIN whose items disagree, one pair from different sources. */
function disputedPairs(model: ReadModel): ListedPair[] {
  const { disputed, sourceOf } = readAllGtins(model);
  const across = ([id = '']: string[], others: string[]) =>
    others.flatMap((other): ItemPair[] => (sourceOf(other) === sourceOf(id) ? [] : [[id, other]]))[0];
  return disputed
    .flatMap((parts) =>
      parts.flatMap((part, at) =>
        parts.slice(0, at).flatMap((earlier) => {
          const pair = across(earlier, part) ?? across(part, earlier);
          return pair ? listed(model, pair, 'gtin') : [];
        }),
      ),
    )
    .sort((a, b) => (pairKey(a.itemIds) < pairKey(b.itemIds) ? -1 : 1));
}

/** Those between the wanted sources, each with its items in the order of their sources. */
export function between(pairs: readonly ListedPair[], wanted: PairFilter['sources']): ListedPair[] {
  return pairs.flatMap((pair): ListedPair[] => {
    const { itemIds, sources } = pair;
    const turned: ListedPair = (wanted ? sources[0] !== wanted[0] : sources[0] > sources[1])
      ? { ...pair, itemIds: [itemIds[1], itemIds[0]], sources: [sources[1], sources[0]] }
      : pair;
    return !wanted || wanted.every((source, side) => source === turned.sources[side]) ? [turned] : [];
  });
}

/** The latest first. */
export function rejectedPairs(model: ReadModel): ListedPair[] {
  return [...model.collection.verdicts]
    .flatMap(([key, verdict]) => (verdict === 'different' ? listed(model, pairOf(key)) : []))
    .reverse();
}

/**
 * The user's own links, the latest first, and then enough other pairs to show how every product hangs together. All
 * pairs of a large product would be too many.
 */
export function linkedPairs(model: ReadModel, wanted: PairFilter['sources']): ListedPair[] {
  const groups = allGroups(model, 'of');
  const products = productsOf(model);
  const { verdicts } = model.collection;
  const decided = [...verdicts].reverse().flatMap(([key, verdict]): ListedPair[] => {
    const [a, b] = pairOf(key);
    const holds =
      verdict === 'same'
        ? products.of(a) === products.of(b)
        : verdict === 'other-pack' && products.comparableWith(a) === products.comparableWith(b);
    return holds ? listed(model, [a, b], verdict === 'same' ? 'link' : 'other-pack') : [];
  });
  const shown = new Set(
    between(decided, wanted).flatMap(({ itemIds, tie }) => (tie === 'link' ? itemIds : [])),
  );
  const { catalogue } = products;
  const implied = groups.flatMap(({ itemIds }) => {
    const ids = itemIds.filter((id) => wanted?.length !== 2 || wanted.includes(catalogue.sourceOf(id) ?? ''));
    const first = ids.find((id) => shown.has(id)) ?? ids[0] ?? '';
    const partner = ids.find((id) => catalogue.sourceOf(id) !== catalogue.sourceOf(first));
    return ids.flatMap((id) => {
      if (id === first || shown.has(id)) return [];
      const isSameSource = catalogue.sourceOf(id) === catalogue.sourceOf(first);
      const other = isSameSource ? (partner ?? first) : first;
      const [ours, theirs] = [catalogue.sharingGtin(id), catalogue.sharingGtin(other)];
      return listed(model, [other, id], ours.length > 0 && ours[0] === theirs[0] ? 'gtin' : 'link');
    });
  });
  return decided.concat(implied);
}

function listed(model: ReadModel, itemIds: ItemPair, tie?: ListedPair['tie']): ListedPair[] {
  const [a, b] = itemIds.map((id) => productsOf(model).catalogue.sourceOf(id));
  return a === undefined || b === undefined ? [] : [{ itemIds, sources: [a, b], tie }];
}

/** Null for a pair with an item that is no longer there. */
export function viewPair(model: ReadModel, pair: ListedPair): PairView | null {
  const [a, b] = pair.itemIds.map((id) => model.tables.items.withId(id));
  return a && b ? { ...pair, items: [viewPairItem(model, a), viewPairItem(model, b)] } : null;
}
