import { ChevronLeft, Undo2 } from 'lucide-react';
import { matching } from '../../client/matching.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { useCollection } from '../shared/data.ts';
import { answersFor, isSuggested, LISTS, TIES } from './lists.ts';
import { PairCard } from './PairCard.tsx';
import { formatScore, PairTable } from './PairTable.tsx';
import { useKeys } from './use-keys.ts';
import type { Review } from './use-review.ts';

interface Props {
  review: Review;
  shown: NonNullable<Review['data']>;
}

/** The pair to decide, above the list that it is in. */
export function Queue({ review, shown: { pair, index, total, filter } }: Props) {
  const { id } = useCollection();
  const { list } = filter;
  const answers = answersFor(list, pair ?? {});
  const isDoubtful = list === 'gtins';
  const above = Math.min(index, total);
  const hasNext = index < (isSuggested(list) ? total : total - 1);
  const skip = () => hasNext && review.moveTo(index + 1);
  const back = () => review.moveTo(Math.max(0, above - 1));
  useKeys({
    ...Object.fromEntries(answers.map(({ key, verdict }) => [key, () => review.answer(verdict)])),
    s: skip,
    arrowright: skip,
    arrowleft: back,
  });
  return (
    <>
      <section className="card review" aria-label="Review">
        <div className="row">
          {pair && (
            <strong>
              {formatNumber(index + 1)} of {formatNumber(total)}
            </strong>
          )}
          {pair?.score !== undefined && <span>Score {formatScore(pair.score)}</span>}
          {pair?.tie && <span>{TIES[pair.tie]}</span>}
          <span className="muted">{LISTS[list].about}</span>
        </div>
        <div className="row answers">
          {answers.map(({ key, label, verdict }) => (
            <KeyButton
              key={key}
              letter={key}
              label={label}
              isLikely={key === (isDoubtful ? 'r' : 'a')}
              onClick={pair ? () => review.answer(verdict) : undefined}
            />
          ))}
          <KeyButton
            letter="s"
            label={isSuggested(list) ? 'Skip' : 'Next'}
            onClick={hasNext ? skip : undefined}
          />
          <button
            type="button"
            className="button"
            aria-keyshortcuts="ArrowLeft"
            disabled={above === 0}
            onClick={back}
          >
            <ChevronLeft /> Back
          </button>
          <UndoButton review={review} />
        </div>
        {pair ? (
          <PairCard pair={pair} />
        ) : (
          <p className="pair">
            That was the last. You skipped {countOf(total, 'pair')}.{' '}
            <button type="button" className="link" onClick={() => review.moveTo(0)}>
              Go to the first
            </button>
          </p>
        )}
        {isSuggested(list) && !isDoubtful && total > 1 && (
          <div className="row accept-all">
            <button
              type="button"
              className="button"
              disabled={above === 0}
              onClick={() => review.acceptFirst(above)}
            >
              Accept all above this…
            </button>
            <button type="button" className="button" onClick={() => review.acceptFirst(total)}>
              Accept all {formatNumber(total)}…
            </button>
          </div>
        )}
      </section>
      <PairTable
        key={JSON.stringify(filter)}
        label={LISTS[list].label}
        collectionId={id}
        queryKey={review.queryKey}
        total={total}
        read={async (start, count) => (await matching.listPairs(id, filter, start, count)).pairs}
        selected={index}
        onSelect={(chosen) => {
          review.moveTo(chosen);
          document.querySelector('.review')?.scrollIntoView({ block: 'nearest' });
        }}
      />
    </>
  );
}

interface KeyButtonProps {
  letter: string;
  label: string;
  isLikely?: boolean;
  onClick?(): unknown;
}

function KeyButton({ letter, label, isLikely, onClick }: KeyButtonProps) {
  return (
    <button
      type="button"
      className={isLikely ? 'button primary' : 'button'}
      aria-keyshortcuts={letter}
      disabled={!onClick}
      onClick={onClick}
    >
      {letter === 'u' && <Undo2 />}
      {label} <kbd aria-hidden>{letter.toUpperCase()}</kbd>
    </button>
  );
}

export const UndoButton = ({ review }: { review: Review }) => (
  <KeyButton letter="u" label="Undo" onClick={review.canUndo ? review.undo : undefined} />
);
