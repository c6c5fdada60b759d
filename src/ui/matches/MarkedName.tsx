import { nameDifferences } from '../../core/matching/differences.ts';
import type { PairView } from '../../core/matching/review.ts';

/** The name of one item of a pair, with the words marked that the other lacks. */
export function MarkedName({ pair: { items }, side }: { pair: PairView; side: 0 | 1 }) {
  return nameDifferences(...items)[side].map(({ text, differs }, index) =>
    differs ? <mark key={index}>{text}</mark> : text,
  );
}
