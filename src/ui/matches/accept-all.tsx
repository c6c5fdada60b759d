import type { ListedPair } from '../../core/matching/review.ts';
import { countOf } from '../../display/format.ts';
import { ask } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { formatScore, PairTable } from './PairTable.tsx';

/** Shows exactly the pairs that will be linked, the least sure first, since that is where a mistake would be. */
export function confirmAcceptAll(collectionId: string, pairs: ListedPair[], isOtherPack: boolean) {
  const [shown, queryKey] = [pairs.toReversed(), ['accepting', crypto.randomUUID()]];
  const least = shown[0]?.score;
  const these = countOf(pairs.length, 'pair');
  return ask<true>((reply) => (
    <Dialog
      title={isOtherPack ? `Compare ${these} by unit price?` : `Link ${these}?`}
      size="wide"
      onCancel={() => reply()}
      onSubmit={() => reply(true)}
      actions={
        <>
          <CancelButton onClick={() => reply()} />
          <button type="submit" className="button primary">
            Accept {these}
          </button>
        </>
      }
    >
      <p>
        {least !== undefined && `The least sure come first, from a score of ${formatScore(least)}. `}
        One Undo takes them all back.
      </p>
      <PairTable
        label="Pairs to accept"
        collectionId={collectionId}
        queryKey={queryKey}
        total={shown.length}
        read={async (start, count) => shown.slice(start, start + count)}
        fitRows={10}
      />
    </Dialog>
  ));
}
