import { type Corpus, rarityOf } from './corpus.ts';

/** The entries of the index that one search may read. This is what keeps time in step with the items. */
const READS = 1200;
/** A key that more items have is also indexed together with others of its kind. */
const COMMON = 150;
const COMBINED_KEYS = 5;
const COMPARED = 40;
const KEPT_PER_SOURCE = 10;
/** An item this much less alike than the best of its source is no rival to it. */
const SHARE_OF_BEST = 0.35;

/** Lists of rising numbers, all in one array. */
class Postings {
  readonly starts: Int32Array;
  readonly entries: Int32Array;

  constructor(keysByEntry: readonly number[][], keyCount: number) {
    const ends = new Int32Array(keyCount + 1);
    for (const keys of keysByEntry) for (const key of keys) ends[key] = (ends[key] ?? 0) + 1;
    for (let key = 1; key <= keyCount; key++) ends[key] = (ends[key] ?? 0) + (ends[key - 1] ?? 0);
    this.entries = new Int32Array(ends[keyCount] ?? 0);
    for (let entry = keysByEntry.length - 1; entry >= 0; entry--)
      for (const key of keysByEntry[entry] ?? []) {
        ends[key] = (ends[key] ?? 0) - 1;
        this.entries[ends[key]] = entry;
      }
    this.starts = ends;
  }

  /** The entries with the key, from `first` to before `end`. */
  between(key: number, first: number, end: number): Int32Array {
    return this.entries.subarray(this.placeOf(key, first), this.placeOf(key, end));
  }

  private placeOf(key: number, entry: number): number {
    let [low, high] = [this.starts[key] ?? 0, this.starts[key + 1] ?? 0];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.entries[middle] ?? 0) < entry) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

const mix = (hash: number, key: number) => Math.imul(hash ^ (hash >>> 15) ^ key, 0x9e3779b1) >>> 0;

/** Hashes of the pairs of an item's least common keys, and of all of them: a name may have no rare word. */
function combinationsOf(common: readonly number[]): number[] {
  const hashes = common.length > 2 ? [common.reduce(mix, 1)] : [];
  const some = common.slice(0, COMBINED_KEYS);
  some.forEach((first, at) => {
    for (const second of some.slice(at + 1)) hashes.push(mix(mix(2, first), second));
  });
  return hashes;
}

/**
 * Returns a search for the items most like one, among the entries in some ranges, by the cosine of their weighted
 * keys. It reads an inverted index, the shortest lists first.
 */
export function neighbourSearch(corpus: Corpus): (entry: number, ranges: [number, number][]) => number[] {
  const { entries, counts, sources } = corpus;
  const weights = Float64Array.from(counts, (_, key) => rarityOf(corpus, key) ** 2);
  const norms = entries.map(({ keys }) => Math.sqrt(keys.reduce((sum, key) => sum + (weights[key] ?? 0), 0)));
  const shared = entries.map(({ keys }) => keys.filter((key) => (sources[key] ?? 0) > 1));
  const buckets = entries.length * 16 + 1;
  const indexed = shared.map((keys) => {
    const common = keys.filter((key) => (counts[key] ?? 0) > COMMON);
    common.sort((a, b) => (counts[a] ?? 0) - (counts[b] ?? 0) || a - b);
    return keys.concat(combinationsOf(common).map((hash) => counts.length + (hash % buckets)));
  });
  const postings = new Postings(indexed, counts.length + buckets);
  const votes = new Float64Array(entries.length);
  const ownWeights = new Float64Array(counts.length);

  function mostVoted(entry: number, ranges: [number, number][]): number[] {
    const lists = (indexed[entry] ?? []).flatMap((key) =>
      ranges.map((range) => postings.between(key, ...range)),
    );
    const voted: number[] = [];
    let left = READS;
    for (const list of lists.sort((a, b) => a.length - b.length)) {
      if (list.length > left && voted.length > 0) break;
      const vote = Math.log(1 + entries.length / list.length) ** 2;
      const length = Math.min(list.length, left);
      for (let at = 0; at < length; at++) {
        const other = list[at] ?? 0;
        if (votes[other] === 0) voted.push(other);
        votes[other] = (votes[other] ?? 0) + vote;
      }
      left -= length;
    }
    const best = highest(voted, COMPARED, (other) => (votes[other] ?? 0) / (norms[other] ?? 1));
    for (const other of voted) votes[other] = 0;
    return best;
  }

  return (entry, ranges) => {
    const own = shared[entry] ?? [];
    for (const key of own) ownWeights[key] = weights[key] ?? 0;
    const scored = mostVoted(entry, ranges).map((other) => {
      let sum = 0;
      for (const key of shared[other] ?? []) sum += ownWeights[key] ?? 0;
      return { other, source: entries[other]?.source ?? 0, likeness: sum / (norms[other] ?? 1) };
    });
    for (const key of own) ownWeights[key] = 0;
    const bySource = new Map<number, { least: number; kept: number }>();
    const found: number[] = [];
    for (const { other, source, likeness } of scored.sort((a, b) => b.likeness - a.likeness)) {
      const state = bySource.get(source) ?? { least: likeness * SHARE_OF_BEST, kept: 0 };
      bySource.set(source, state);
      if (likeness > state.least && state.kept++ < KEPT_PER_SOURCE) found.push(other);
    }
    return found;
  };
}

/** The `count` values of the highest score. Of equal ones, the first. */
function highest(values: readonly number[], count: number, scoreOf: (value: number) => number): number[] {
  const best: number[] = [];
  const scores: number[] = [];
  for (const value of values) {
    const score = scoreOf(value);
    if (best.length === count && score <= (scores[count - 1] ?? 0)) continue;
    let at = Math.min(best.length, count - 1);
    for (; at > 0 && (scores[at - 1] ?? 0) < score; at--) {
      best[at] = best[at - 1] ?? 0;
      scores[at] = scores[at - 1] ?? 0;
    }
    best[at] = value;
    scores[at] = score;
  }
  return best;
}
