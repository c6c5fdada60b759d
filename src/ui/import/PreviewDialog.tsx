import { useState } from 'react';
import { messageOf } from '../../core/errors.ts';
import type { ReadingChoices, Refusal } from '../../core/intake.ts';
import type { Question, Reply } from '../../core/judge/question.ts';
import { Cautions } from '../recipe/Review.tsx';
import { usePreview } from '../recipe/use-preview.ts';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { useCollections } from '../shared/data.ts';
import { countOf } from '../shared/format.ts';
import { Select } from '../shared/Select.tsx';
import { DeliverySettings } from './DeliverySettings.tsx';
import { draftOf, type EditedDelivery, type EditedDraft, readOtherwise } from './draft.ts';
import { Questions } from './Questions.tsx';
import { Refusals } from './ReportDialog.tsx';
import { DoubtfulRows, Summary } from './Summary.tsx';
import { isOpen, useReview } from './use-review.ts';

interface Props {
  initial: EditedDraft;
  /** The files that cannot be read, and what else the plan has to say. */
  refused: Refusal[];
  notes: string[];
  /** Why the last try at importing the draft failed. */
  failure: string | undefined;
  reply(draft?: EditedDraft): void;
}

export function PreviewDialog({ initial, refused, notes, failure, reply }: Props) {
  const [{ draft, version }, setState] = useState({ draft: initial, version: 0 });
  const [place, setPlace] = useState(0);
  const [error, setError] = useState(failure);
  const { target, deliveries, replies } = draft;
  const edit = (change: (draft: EditedDraft) => Partial<EditedDraft>) =>
    setState((now) => ({ draft: { ...now.draft, ...change(now.draft) }, version: now.version + 1 }));
  const replace = (...others: EditedDelivery[]) =>
    edit((now) => ({ deliveries: now.deliveries.toSpliced(place, 1, ...others) }));

  const { review, isCurrent, summary, latest, error: reviewError } = useReview(draftOf(draft), version);
  const shown = deliveries[place] as EditedDelivery;
  const decided = review?.deliveries.find(
    ({ recipeId, files }) => recipeId === shown.recipeId && files.length === shown.arrivals.length,
  );
  // The answers are worked into the recipe that is shown, so that a further edit keeps them.
  const recipe = isCurrent && decided ? decided.recipe : shown.recipe;
  const arrivals = shown.arrivals.map((arrival, at) => ({
    ...arrival,
    sample: [],
    settings: decided?.files[at]?.settings ?? arrival.settings,
  }));
  const collectionId = 'id' in target ? target.id : undefined;
  const preview = usePreview(recipe, { collectionId, recipeId: shown.recipeId, arrivals });

  const { data: collections = [] } = useCollections();
  const nameIsTaken = 'name' in target && collections.some(({ name }) => name === target.name.trim());
  const readsNothing =
    !shown.isLeftOut && preview.shown?.sampled.items === 0 && preview.shown.sampled.records > 0;
  const isBlocked = !review || isOpen(review) || reviewError !== undefined || readsNothing || nameIsTaken;

  async function accept() {
    const last = await latest();
    if (last && !isOpen(last)) reply(draft);
  }

  function choose(choices: ReadingChoices, delivery = shown) {
    setError(undefined);
    readOtherwise(draft, delivery, choices).then(
      (others) =>
        edit((now) => ({
          deliveries: now.deliveries.flatMap((one) => (one.recipeId === delivery.recipeId ? others : one)),
        })),
      (fault) => setError(messageOf(fault)),
    );
  }

  function answer({ id, answers, files }: Question, given: Reply) {
    const { encoding } = answers.find((one) => one.id === given.answer)?.option ?? {};
    const asked = deliveries.find(({ arrivals }) => arrivals.some(({ file }) => file.name === files[0]));
    if (encoding) choose({ ...asked?.choices, encoding }, asked);
    else edit((now) => ({ replies: { ...now.replies, [id]: given } }));
  }

  const names = deliveries.flatMap((delivery) => delivery.arrivals.map(({ file }) => file.name));
  const cautions = [
    ...notes.map((message) => ({ message, examples: [] })),
    ...deliveries.flatMap((delivery) => (delivery.isLeftOut ? [] : delivery.cautions)),
    ...(preview.shown?.cautions ?? []),
  ];
  return (
    <Dialog
      title={`How should Larder read ${names.length === 1 ? names[0] : countOf(names.length, 'file')}?`}
      size="wide"
      onCancel={() => reply()}
      onSubmit={() => {}}
      actions={
        <>
          {'name' in target && (
            <label className="row target-name">
              New collection
              <input
                value={target.name}
                required
                onChange={({ target: { value } }) =>
                  setState({ draft: { ...draft, target: { name: value } }, version })
                }
              />
              {nameIsTaken && <span className="rise">This name is taken.</span>}
            </label>
          )}
          {review && isOpen(review) && <span className="muted">A question needs an answer.</span>}
          <CancelButton onClick={() => reply()} />
          <button type="button" className="button primary" disabled={isBlocked} onClick={accept}>
            Import
          </button>
        </>
      }
    >
      {(error ?? reviewError) && (error ?? reviewError) !== preview.error && (
        <p className="notice error" role="alert">
          {error ?? reviewError}
        </p>
      )}
      <Summary summary={summary} deliveries={review?.incoming ?? []} />
      <Questions questions={review?.questions ?? []} replies={replies} onReply={answer} />
      {refused.length > 0 && <Refusals refused={refused} />}
      <Cautions cautions={cautions} />
      <DoubtfulRows rows={summary?.doubtful ?? []} />

      <div className="row">
        <h3>Settings</h3>
        {deliveries.length > 1 && (
          <>
            <Select
              bare
              label="Kind of file"
              value={String(place)}
              options={deliveries.map(
                (one, index) =>
                  [String(index), `${one.recipe.name}: ${countOf(one.arrivals.length, 'file')}`] as const,
              )}
              onChange={(index) => setPlace(Number(index))}
            />
            <label>
              <input
                type="checkbox"
                checked={shown.isLeftOut ?? false}
                onChange={({ target: { checked } }) => replace({ ...shown, isLeftOut: checked })}
              />{' '}
              Leave these out
            </label>
          </>
        )}
      </div>
      <DeliverySettings
        key={place}
        delivery={{ ...shown, recipe }}
        decided={decided}
        preview={preview}
        onChange={(changes) => replace({ ...shown, ...changes })}
        onChoose={choose}
      />
      {decided?.replays && (
        <p className="notice">This recipe has read earlier files. Importing replays them with the changes.</p>
      )}
    </Dialog>
  );
}
