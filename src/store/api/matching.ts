import type { Change, EntryId } from '../../core/journal/entries.ts';
import { type ItemPair, type Objection, pairKey, type Verdict } from '../../core/matching/decisions.ts';
import { tiesToKeep } from '../../core/matching/leaving.ts';
import type { ListedPair, PairFilter } from '../../core/matching/review.ts';
import { Suggester } from '../derive/suggester.ts';
import { viewPairItem } from '../tables/match-items.ts';
import { between, linkedPairs, rejectedPairs, stillOpen, viewPair } from '../tables/match-pairs.ts';
import { productsOf } from '../tables/products.ts';
import type { StoreParts } from './parts.ts';

export type MatchingDeps = Pick<
  StoreParts,
  'journal' | 'jobs' | 'readModels' | 'collectionDatabases' | 'deriver' | 'searcher' | 'announceChange'
>;

const NONE = { recommended: [], unsure: [], otherPacks: [] };

export function matchingCalls(deps: MatchingDeps) {
  const { journal, readModels } = deps;
  const suggester = new Suggester(deps);
  /** The last list, since the screen asks for it a page at a time. */
  let last:
    | { inputs: unknown[]; pairs: ListedPair[]; counts: Record<keyof typeof NONE | 'gtins', number> }
    | undefined;

  async function listOf(collectionId: string, { list, sources }: PairFilter) {
    const model = await readModels.of(collectionId);
    const found = suggester.latest(model.tables);
    const inputs = [model.cacheKey, found, list, JSON.stringify(sources)];
    if (last?.inputs.every((input, index) => input === inputs[index])) return last;
    const open = stillOpen(model, found?.suggestions ?? NONE);
    const count = (pairs: ListedPair[]) => (sources ? between(pairs, sources) : pairs).length;
    const pairs =
      list === 'linked'
        ? linkedPairs(model, sources)
        : list === 'rejected'
          ? rejectedPairs(model)
          : open[list];
    last = {
      inputs,
      pairs: between(pairs, sources),
      counts: {
        recommended: count(open.recommended),
        unsure: count(open.unsure),
        otherPacks: count(open.otherPacks),
        gtins: count(open.gtins),
      },
    };
    return last;
  }

  function deciding(collectionId: string, given: ItemPair[], verdict: Verdict): Change[] {
    const pairs = [
      ...new Map(given.filter(([a, b]) => a !== b).map((pair) => [pairKey(pair), pair])).values(),
    ];
    const { verdicts } = journal.collection(collectionId);
    const revised = pairs.filter((pair) => verdicts.has(pairKey(pair)));
    return pairs.length > 0 ? [{ type: 'decide-matches', collectionId, pairs, verdict, revised }] : [];
  }

  async function record(changes: Change[], withdraws?: EntryId[]): Promise<EntryId> {
    const entry = await journal.record(changes, withdraws);
    deps.announceChange();
    return entry;
  }

  async function findMatches(collectionId: string, afresh: boolean) {
    await deps.deriver.caughtUp(collectionId);
    return suggester.refresh(journal.collection(collectionId).id, afresh);
  }

  return {
    /** Brings the suggestions up to date. `afresh` looks at every item again, and not only at new ones. */
    async findMatches(collectionId: string, afresh = false): Promise<void> {
      await findMatches(collectionId, afresh);
    },

    /** The recommended pairs that are not decided yet, best first. */
    async suggestMatches(collectionId: string) {
      const suggestions = await findMatches(collectionId, false);
      const { recommended } = stillOpen(await readModels.of(collectionId), suggestions);
      return recommended.map(({ itemIds, score }) => ({ itemIds, score }));
    },

    /** Part of a list, as of the last `findMatches`, with the lengths of the lists of suggestions. */
    async listPairs(collectionId: string, filter: PairFilter, start: number, count: number) {
      const { pairs, counts } = await listOf(collectionId, filter);
      return { total: pairs.length, counts, pairs: pairs.slice(start, start + count) };
    },

    /** Where a pair now is in a list, or -1. */
    placeOfPair: async (collectionId: string, filter: PairFilter, [a, b]: ItemPair) =>
      (await listOf(collectionId, filter)).pairs.findIndex(
        ({ itemIds }) => itemIds.includes(a) && itemIds.includes(b),
      ),

    /** The items of the product that has both of a pair. None if they are not one product. */
    async viewSharedProduct(collectionId: string, [a, b]: ItemPair) {
      const model = await readModels.of(collectionId);
      const { itemIds } = productsOf(model).of(a);
      const items = itemIds.includes(b) ? itemIds.flatMap((id) => model.tables.items.withId(id) ?? []) : [];
      return items.map((item) => viewPairItem(model, item));
    },

    async viewPairs(collectionId: string, pairs: ListedPair[]) {
      const model = await readModels.of(collectionId);
      return pairs.map((pair) => viewPair(model, pair));
    },

    /** The pairs whose verdicts would keep this one from taking effect. */
    listObstacles: async (collectionId: string, pair: ItemPair, verdict: 'same' | 'other-pack') =>
      productsOf(await readModels.of(collectionId)).obstaclesTo(pair, verdict),

    /**
     * An objection stands unless its pair is in `takenBack` and this device knows of it. Resolves to what
     * `undoDecision` takes.
     */
    decideMatches(collectionId: string, pairs: ItemPair[], verdict: Verdict, takenBack: ItemPair[] = []) {
      const { objections } = journal.collection(collectionId);
      const seen = takenBack.flatMap((pair) => objections.get(pairKey(pair)) ?? []);
      const entries = [...new Set(seen.map(({ entry }) => entry))];
      const lifting: Change = { type: 'lift-objections', collectionId, pairs: takenBack, entries };
      return record([...(entries.length > 0 ? [lifting] : []), ...deciding(collectionId, pairs, verdict)]);
    },

    /** Parts an item from the others of `group`, which stay joined to each other as they were. */
    async unlinkItem(collectionId: string, itemId: string, group: string[], verdict: Objection['verdict']) {
      const model = await readModels.of(collectionId);
      const rest = group.filter((id) => id !== itemId);
      const kept = tiesToKeep(model.collection, productsOf(model).catalogue, itemId, rest);
      const parted = rest.map((id): ItemPair => [itemId, id]);
      return record([
        ...deciding(collectionId, parted, verdict),
        ...deciding(collectionId, kept.same, 'same'),
        ...deciding(collectionId, kept.otherPacks, 'other-pack'),
      ]);
    },

    /** Withdrawing the entry, unlike a contrary verdict, leaves alone what another device has decided. */
    async undoDecision(entry: EntryId): Promise<void> {
      await record([], [entry]);
    },
  };
}

export type MatchingCalls = ReturnType<typeof matchingCalls>;
