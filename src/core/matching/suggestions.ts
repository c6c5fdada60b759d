import { compareText } from '../compare-text.ts';
import { pairKey } from './decisions.ts';
import type { Candidate, Decided, Suggestion, Suggestions } from './matcher.ts';
import { Partition } from './partition.ts';
import { type Contender, chancesOf, LEAST_FACTOR, overlapFactor } from './rivalry.ts';

/** Below a half, because a person sees each pair and a missed one costs more than a rejection. */
const RECOMMENDED = 0.33;
const MOST_IF_DOUBTED = 0.3;
const WORTH_A_LOOK = 0.1;
/** Beyond this the odds are certain enough, and sums of them keep their small terms. */
const MOST_EVIDENCE = 22;

interface Pair extends Contender {
  candidate: Candidate;
}

/** The candidates between two sources. */
interface Contest {
  pairs: Pair[];
  placeCount: number;
}

interface Scored {
  candidate: Candidate;
  score: number;
}

const byIds = ({ itemIds: a }: Candidate, { itemIds: b }: Candidate) =>
  compareText(a[0], b[0]) || compareText(a[1], b[1]);
const bestFirst = (a: Scored, b: Scored) =>
  b.score - a.score || b.candidate.evidence - a.candidate.evidence || byIds(a.candidate, b.candidate);
const placesOf = ({ itemIds, sources }: Candidate) => [
  `${itemIds[0]} ${sources[1]}`,
  `${itemIds[1]} ${sources[0]}`,
];

/** Gives each item at most one partner in each other source. Of a pair that is given twice, the last counts. */
export function chooseSuggestions(candidates: readonly Candidate[], decided: Decided): Suggestions {
  const groups = groupsAfter(decided);
  const contests = betweenSources(candidates).map(contestOf);
  const taken = new Set<string>();
  const isOpen = (candidate: Candidate) => !groups.areJoined(candidate) && groups.canJoin(candidate);
  const isFree = (candidate: Candidate) => !placesOf(candidate).some((place) => taken.has(place));

  function choose(scored: Scored[]): Suggestion[] {
    const chosen: Suggestion[] = [];
    for (const { candidate, score } of scored.sort(bestFirst)) {
      if (!isFree(candidate) || !groups.canJoin(candidate)) continue;
      if (candidate.kind === 'same') groups.join(candidate);
      for (const place of placesOf(candidate)) taken.add(place);
      chosen.push({ itemIds: candidate.itemIds, score, kind: candidate.kind });
    }
    return chosen;
  }

  const same = contests.flatMap(({ pairs, placeCount }) => {
    const all = pairs.filter(({ candidate }) => candidate.kind === 'same');
    // Decided pairs count towards the overlap, so that a verdict changes the scores of its own rivals alone.
    const factor = overlapFactor(all, placeCount);
    return scoredOf(
      all.filter(({ candidate }) => isOpen(candidate)),
      placeCount,
      factor,
    );
  });
  const recommended = choose(same.filter(({ score }) => score >= RECOMMENDED));
  const packs = contests.flatMap(({ pairs, placeCount }) => {
    const open = pairs.filter(
      ({ candidate }) => candidate.kind === 'other-pack' && isOpen(candidate) && isFree(candidate),
    );
    return scoredOf(open, placeCount, LEAST_FACTOR);
  });
  const otherPacks = choose(packs.filter(({ score }) => score >= RECOMMENDED));
  return { recommended, otherPacks, unsure: choose(same.filter(({ score }) => score < RECOMMENDED)) };
}

/** Items that are or would be one product. A suggestion never brings two items of one source together. */
function groupsAfter({ products, apart }: Decided) {
  const partition = new Partition();
  const sourcesByLeader = new Map<string, Set<string | undefined>>();
  function join(itemIds: readonly string[], sources: (string | undefined)[]): void {
    partition.join(itemIds);
    sourcesByLeader.set(
      partition.leaderOf(itemIds[0] ?? ''),
      new Set(sources.filter((one) => one !== undefined)),
    );
  }
  const sourcesAt = ({ itemIds, sources }: Candidate, side: 0 | 1) => [
    ...(sourcesByLeader.get(partition.leaderOf(itemIds[side])) ?? [sources[side]]),
  ];
  const areJoined = ({ itemIds: [a, b] }: Candidate) => partition.leaderOf(a) === partition.leaderOf(b);

  for (const product of products)
    join(
      product.map(({ id }) => id),
      product.map(({ source }) => source),
    );
  partition.keepApart(apart);
  return {
    areJoined,
    canJoin(candidate: Candidate): boolean {
      if (areJoined(candidate)) return true;
      const theirs = sourcesAt(candidate, 1);
      return (
        partition.canJoin(candidate.itemIds) && !sourcesAt(candidate, 0).some((one) => theirs.includes(one))
      );
    },
    join: (candidate: Candidate) =>
      join(candidate.itemIds, [...sourcesAt(candidate, 0), ...sourcesAt(candidate, 1)]),
  };
}

function scoredOf(pairs: readonly Pair[], placeCount: number, factor: number): Scored[] {
  const chances = chancesOf(pairs, placeCount, factor);
  return pairs
    .map(({ candidate }, at) => ({
      candidate,
      score: Math.min(Math.round((chances[at] ?? 0) * 1e4) / 1e4, candidate.isDoubted ? MOST_IF_DOUBTED : 1),
    }))
    .filter(({ score }) => score >= WORTH_A_LOOK);
}

/** The candidates of each two sources, in an order that does not depend on the given one. */
function betweenSources(candidates: readonly Candidate[]): Candidate[][] {
  const lists = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    const key = pairKey(candidate.sources);
    const list = lists.get(key);
    if (list) list.push(candidate);
    else lists.set(key, [candidate]);
  }
  return [...lists.values()].map((list) =>
    list.sort(byIds).filter((candidate, at) => {
      const next = list[at + 1];
      return !next || byIds(candidate, next) !== 0;
    }),
  );
}

function contestOf(candidates: readonly Candidate[]): Contest {
  const places = new Map<string, number>();
  const placeOf = (id: string) => {
    const place = places.get(id) ?? places.size;
    places.set(id, place);
    return place;
  };
  const pairs = candidates.map((candidate): Pair => {
    const { itemIds, sources, evidence } = candidate;
    const [a, b] = [placeOf(itemIds[0]), placeOf(itemIds[1])];
    const odds = Math.exp(Math.min(evidence, MOST_EVIDENCE));
    return { candidate, places: sources[0] < sources[1] ? [a, b] : [b, a], odds };
  });
  return { pairs, placeCount: places.size };
}
