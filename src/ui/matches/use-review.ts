import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { matching } from '../../client/matching.ts';
import type { EntryId } from '../../core/journal/entries.ts';
import type { ItemPair, Verdict } from '../../core/matching/decisions.ts';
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
}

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
  const moveTo = (index: number) => goTo({ index });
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
  const { data, isPlaceholderData } = useQuery({
    queryKey: [...queryKey, asked.move],
    async queryFn() {
      const place = inView.current?.move === asked.move ? inView.current : asked;
      const found = place.itemIds ? await matching.placeOfPair(id, filter, place.itemIds) : -1;
      const index = found < 0 ? place.index : found;
      const { pairs, ...listed } = await matching.listPairs(id, filter, index, 1);
      const [pair] = await matching.viewPairs(id, pairs);
      return { ...listed, filter, index, pair };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
    throwOnError: true,
  });
  const isReady =
    !isSuggested(list) || (search.isSuccess && !(search.isPlaceholderData && data?.total === 0));
  const current = isReady && !isPlaceholderData ? data : undefined;

  useEffect(() => {
    if (!current) return;
    const { index, total, pair } = current;
    inView.current = { index, itemIds: pair?.itemIds, move: asked.move };
    // A rejection may have freed an item for its next best partner.
    if (total === 0 && isSuggested(list) && isOvertaken) searchAgain();
    if (!isSuggested(list) && index > 0 && index >= total) moveTo(Math.max(0, total - 1));
  });

  /** What was in view at the last decision. Until the next pair is shown, no key counts. */
  const answered = useRef<unknown>(undefined);
  /** The decision that is being recorded. It resolves to nothing if it fails or is called off. */
  const inFlight = useRef<Promise<Decision | undefined>>(undefined);
  const isUndoing = useRef(false);

  async function record(words: string, work: () => Promise<EntryId | undefined>) {
    if (!current || answered.current === current || inFlight.current || isUndoing.current) return;
    answered.current = current;
    const place = { index: current.index, itemIds: current.pair?.itemIds };
    let decision: Decision | undefined;
    inFlight.current = attempt('Nothing was decided', async () => {
      const entry = await work();
      if (!entry) return;
      decision = { entry, words, view, place, round };
      setDecisions([...latest.current, decision]);
      setSaid(`${words}.`);
    }).then(() => decision);
    if (!(await inFlight.current)) answered.current = undefined;
    inFlight.current = undefined;
  }

  async function undo() {
    if (isUndoing.current) return;
    isUndoing.current = true;
    await attempt('It was not undone', async () => {
      const last = inFlight.current ? await inFlight.current : latest.current.at(-1);
      if (!last) return;
      await matching.undoDecision(last.entry);
      setDecisions(latest.current.filter((one) => one !== last));
      setSaid(`Undone: ${last.words}.`);
      updateUrl(last.view);
      goTo(last.place);
      if (last.round !== round) searchAgain();
    });
    isUndoing.current = false;
  }

  return {
    ...{ view, filter, queryKey, search, data, isReady, said, searchAgain },
    undo,
    canUndo: decisions.length > 0,
    moveTo,

    show(changes: View) {
      updateUrl(changes);
      moveTo(0);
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
        moveTo(0);
        return entry;
      });
    },
  };
}
