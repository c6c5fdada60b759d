import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useReducer, useRef, useState } from 'react';
import { matching } from '../../client/matching.ts';
import type { EntryId } from '../../core/journal/entries.ts';
import { type ItemPair, pairKey, type Verdict } from '../../core/matching/decisions.ts';
import type { PairFilter, PairList } from '../../core/matching/review.ts';
import { countOf } from '../../display/format.ts';
import { attempt } from '../shared/ask.tsx';
import { tablesKey, useCollection } from '../shared/data.ts';
import { useUrlState } from '../shared/url-state.ts';
import { confirmAcceptAll } from './accept-all.tsx';
import { decide } from './decide.ts';
import { DONE, isSuggested, LISTS } from './lists.ts';

type View = Partial<Record<'list' | 'shop' | 'against', string>>;

/** Where a pair is named and still in the list, it counts, and not the index. */
interface Place {
  index: number;
  itemIds?: ItemPair;
  /** A move within the list as it stands, which the pairs that were read ahead can serve. */
  isStep?: boolean;
}

/** So many pairs are read ahead, so that the next is in view at once while a decision is being stored. */
const AHEAD = 25;

interface Decision {
  entry: EntryId;
  words: string;
  /** Where the user was, and in which search. */
  view: View;
  place: Place;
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
  const [asked, setAsked] = useState<Place & { move: number }>({ index: 0, move: 0 });
  const goTo = (place: Place) => setAsked(({ move }) => ({ ...place, move: move + 1 }));
  const moveTo = (index: number) => goTo({ index, isStep: true });
  /** What has been shown since the last move. It stays in view when an import changes the list around it. */
  const inView = useRef<typeof asked>(undefined);
  const [decisions, showDecisions] = useState<Decision[]>([]);
  /** A key may come before the screen has caught up with the last decision. */
  const latest = useRef(decisions);
  function setDecisions(all: Decision[]) {
    latest.current = all;
    showDecisions(all);
  }
  const [said, setSaid] = useState('');

  /** Decisions and undos are stored one after another, each with the number of its turn. */
  const queue = useRef({ turn: 0, done: Promise.resolve() });
  function enqueue(failure: string, work: () => Promise<void>): Promise<void> {
    const { turn, done } = queue.current;
    queue.current = { turn: turn + 1, done: attempt(failure, () => done.then(work)) };
    return queue.current.done;
  }
  /** The turn in which each pair was answered. */
  const answered = useRef(new Map<string, number>());
  const [, redraw] = useReducer((count: number) => count + 1, 0);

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
      return round;
    },
    // After an import, the last suggestions serve until the next are found.
    placeholderData: (last) => (last === round ? last : undefined),
    gcTime: 0,
  });

  const queryKey = [...tablesKey(collection), 'pairs', search.dataUpdatedAt, filter];
  const { data: read, isPlaceholderData } = useQuery({
    queryKey: [...queryKey, asked.move],
    async queryFn() {
      const { turn, done } = queue.current;
      await done;
      const place = inView.current?.move === asked.move ? inView.current : asked;
      const found = place.itemIds ? await matching.placeOfPair(id, filter, place.itemIds) : -1;
      const index = found < 0 ? place.index : found;
      const { pairs, ...listed } = await matching.listPairs(id, filter, index, AHEAD);
      return { ...listed, filter, index, turn, move: asked.move, pairs: await matching.viewPairs(id, pairs) };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
    throwOnError: true,
  });
  const isReady =
    !isSuggested(list) || (search.isSuccess && !(search.isPlaceholderData && read?.total === 0));
  const isAnswered = (itemIds: ItemPair) => (answered.current.get(pairKey(itemIds)) ?? 0) > (read?.turn ?? 0);

  /** The list as it will be once the answers so far are stored. Undefined where what was read does not tell. */
  function viewNow() {
    if (!read) return undefined;
    const open = read.pairs.filter((pair) => !pair || !isAnswered(pair.itemIds));
    const index = read.move === asked.move ? read.index : asked.index;
    const [pair, gone] = [open[index - read.index], read.pairs.length - open.length];
    const canServe =
      (read.move === asked.move || asked.isStep) && JSON.stringify(read.filter) === JSON.stringify(filter);
    return (!isPlaceholderData && gone === 0) || (canServe && pair)
      ? { counts: read.counts, filter: read.filter, index, total: read.total - gone, pair }
      : undefined;
  }
  const now = viewNow();
  const lastView = useRef(now);
  const data = now ?? lastView.current;
  const current = isReady ? now : undefined;

  useEffect(() => {
    lastView.current = data;
    if (!read || !isReady || isPlaceholderData) return;
    const { index, total, pairs } = read;
    inView.current = { index, itemIds: pairs[0]?.itemIds, move: asked.move };
    // A rejection may have freed an item for its next best partner.
    if (total === 0 && isSuggested(list) && isOvertaken) searchAgain();
    if (!isSuggested(list) && index > 0 && index >= total) goTo({ index: Math.max(0, total - 1) });
  });

  /** The last turn in which a decision failed or was called off. */
  const lostTurn = useRef(0);

  async function record(words: string, work: () => Promise<EntryId | undefined>, answers?: ItemPair) {
    if (!current) return;
    const place = { index: current.index, itemIds: current.pair?.itemIds };
    const turn = queue.current.turn + 1;
    if (answers) answered.current.set(pairKey(answers), turn);
    redraw();
    await enqueue('Nothing was decided', async () => {
      let entry: EntryId | undefined;
      try {
        entry = await work();
      } finally {
        if (!entry) {
          lostTurn.current = turn;
          if (answers) answered.current.delete(pairKey(answers));
          redraw();
        }
      }
      if (!entry) return;
      setDecisions([...latest.current, { entry, words, view, place, round }]);
      setSaid(`${words}.`);
    });
  }

  function undo() {
    const { turn } = queue.current;
    const lost = lostTurn.current;
    return enqueue('It was not undone', async () => {
      const last = latest.current.at(-1);
      // Where it was meant for a decision that has come to nothing since, the one before stays.
      if (!last || (lost !== turn && lostTurn.current === turn)) return;
      await matching.undoDecision(last.entry);
      setDecisions(latest.current.filter((one) => one !== last));
      setSaid(`Undone: ${last.words}.`);
      updateUrl(last.view);
      goTo(last.place);
      if (last.round !== round) searchAgain();
    });
  }

  return {
    ...{ view, filter, queryKey, search, data, isReady, said, searchAgain },
    undo,
    canUndo: decisions.length > 0,
    moveTo,

    show(changes: View) {
      updateUrl(changes);
      goTo({ index: 0 });
      if (isOvertaken) searchAgain();
    },

    answer(verdict: Verdict) {
      const pair = current?.pair;
      if (!pair || isAnswered(pair.itemIds)) return;
      const words = `${DONE[verdict]} ${pair.items.map(({ name }) => `“${name}”`).join(' and ')}`;
      return record(words, () => decide(id, pair.itemIds, verdict, true), pair.itemIds);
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
        goTo({ index: 0 });
        return entry;
      });
    },
  };
}
