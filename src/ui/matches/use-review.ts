import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { matching } from '../../client/matching.ts';
import type { EntryId } from '../../core/journal/entries.ts';
import type { Verdict } from '../../core/matching/decisions.ts';
import type { PairFilter, PairList } from '../../core/matching/review.ts';
import { countOf } from '../../display/format.ts';
import { attempt } from '../shared/ask.tsx';
import { tablesKey, useCollection } from '../shared/data.ts';
import { useUrlState } from '../shared/url-state.ts';
import { confirmAcceptAll } from './accept-all.tsx';
import { decide } from './decide.ts';
import { DONE, isSuggested, LISTS } from './lists.ts';

type View = Partial<Record<'list' | 'shop' | 'against', string>>;

interface Decision {
  entry: EntryId;
  words: string;
  /** Where the user was, and in which search. */
  view: View;
  index: number;
  round: number;
}

export type Review = ReturnType<typeof useReview>;

/** The list in view, the place in it, and the decisions of this visit. */
export function useReview() {
  const collection = useCollection();
  const { id, revision } = collection;
  const [{ list: listName, shop, against }, updateUrl] = useUrlState<keyof View>();
  const view = { list: listName, shop, against };
  const list = (listName && Object.hasOwn(LISTS, listName) ? listName : 'recommended') as PairList;
  const filter: PairFilter = { list, sources: shop ? (against ? [shop, against] : [shop]) : undefined };
  const [index, setIndex] = useState(0);
  const [decisions, setDecisions] = useState<Decision[]>([]);
  const [said, setSaid] = useState('');

  // The suggestions are chosen again only between pairs, so that the one in view never changes by itself.
  const [{ round, afresh }, setSearch] = useState({ round: 0, afresh: false });
  const searchAgain = (afresh = false) => setSearch({ round: round + 1, afresh });
  const isOvertaken = decisions.at(-1)?.round === round;
  const askedAfresh = useRef(-1);
  const search = useQuery({
    queryKey: ['matches', id, revision, round],
    async queryFn() {
      const isWhole = afresh && askedAfresh.current !== round;
      askedAfresh.current = round;
      await matching.findMatches(id, isWhole);
      return true;
    },
    gcTime: 0,
  });

  const queryKey = [...tablesKey(collection), 'pairs', search.dataUpdatedAt, filter];
  const { data, isPlaceholderData } = useQuery({
    queryKey: [...queryKey, index],
    async queryFn() {
      const { pairs, ...listed } = await matching.listPairs(id, filter, index, 1);
      const [pair] = await matching.viewPairs(id, pairs);
      return { ...listed, filter, index, pair };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
    throwOnError: true,
  });
  const isReady = !isSuggested(list) || search.isSuccess;
  const current = isReady && !isPlaceholderData ? data : undefined;

  // A rejection may have freed an item for its next best partner.
  useEffect(() => {
    if (current?.total === 0 && isSuggested(list) && isOvertaken) searchAgain();
    if (current && !isSuggested(list) && index > 0 && index >= current.total)
      setIndex(Math.max(0, current.total - 1));
  });

  /** What was in view at the last decision. Until the next pair is shown, no key counts. */
  const answered = useRef<unknown>(undefined);
  function record(words: string, work: () => Promise<EntryId | undefined>) {
    if (!current || answered.current === current) return;
    answered.current = current;
    return attempt('Nothing was decided', async () => {
      let entry: EntryId | undefined;
      try {
        entry = await work();
      } finally {
        if (!entry) answered.current = undefined;
      }
      if (!entry) return;
      const decision = { entry, words, view, index, round };
      setDecisions((earlier) => [...earlier, decision]);
      setSaid(`${words}.`);
    });
  }

  const isUndoing = useRef(false);
  async function undo() {
    const last = decisions.at(-1);
    if (!last || isUndoing.current) return;
    isUndoing.current = true;
    await attempt('It was not undone', async () => {
      await matching.undoDecision(last.entry);
      setDecisions((all) => all.filter((one) => one !== last));
      setSaid(`Undone: ${last.words}.`);
      updateUrl(last.view);
      setIndex(last.index);
      if (last.round !== round) searchAgain();
    });
    isUndoing.current = false;
  }

  return {
    ...{ view, filter, queryKey, search, data, isReady, said, searchAgain },
    undo: decisions.length > 0 ? undo : undefined,
    moveTo: setIndex,

    show(changes: View) {
      updateUrl(changes);
      setIndex(0);
      if (isOvertaken) searchAgain();
    },

    answer(verdict: Verdict) {
      const pair = current?.pair;
      if (!pair) return;
      const words = `${DONE[verdict]} ${pair.items.map(({ name }) => `“${name}”`).join(' and ')}`;
      return record(words, () => decide(id, pair.itemIds, verdict, true));
    },

    acceptFirst(count: number) {
      const verdict = list === 'otherPacks' ? 'other-pack' : 'same';
      return record(`${DONE[verdict]} ${countOf(count, 'pair')}`, async () => {
        const { pairs } = await matching.listPairs(id, filter, 0, count);
        if (!(await confirmAcceptAll(id, pairs, verdict !== 'same'))) return undefined;
        const entry = await matching.decideMatches(
          id,
          pairs.map(({ itemIds }) => itemIds),
          verdict,
        );
        setIndex(0);
        return entry;
      });
    },
  };
}
