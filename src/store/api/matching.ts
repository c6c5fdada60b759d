import type { Change, EntryId } from '../../core/journal/entries.ts';
import { type ItemPair, pairKey, type Verdict } from '../../core/matching/decisions.ts';
import type { ListedPair, PairFilter } from '../../core/matching/review.ts';
import { Suggester } from '../derive/suggester.ts';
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
  let last: { inputs: unknown[]; pairs: ListedPair[]; counts: Record<keyof typeof NONE, number> } | undefined;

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
      },
    };
    return last;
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

    async viewPairs(collectionId: string, pairs: ListedPair[]) {
      const model = await readModels.of(collectionId);
      return pairs.map((pair) => viewPair(model, pair));
    },

    /** The pairs whose verdicts would keep this one from taking effect. */
    listObstacles: async (collectionId: string, pair: ItemPair, verdict: 'same' | 'other-pack') =>
      productsOf(await readModels.of(collectionId)).obstaclesTo(pair, verdict),

    /** A rejection stands unless its pair is in `takenBack`. Resolves to what `undoDecision` takes. */
    decideMatches(
      collectionId: string,
      pairs: ItemPair[],
      verdict: Verdict | null,
      takenBack: ItemPair[] = [],
    ) {
      const type = 'decide-matches';
      const distinct = new Map(pairs.filter(([a, b]) => a !== b).map((pair) => [pairKey(pair), pair]));
      return record([
        ...(takenBack.length > 0 ? [{ type, collectionId, pairs: takenBack, verdict: null } as const] : []),
        { type, collectionId, pairs: [...distinct.values()], verdict },
      ]);
    },

    /** Withdrawing the entry, unlike a contrary verdict, leaves alone what another device has decided. */
    async undoDecision(entry: EntryId): Promise<void> {
      await record([], [entry]);
    },
  };
}

export type MatchingCalls = ReturnType<typeof matchingCalls>;
