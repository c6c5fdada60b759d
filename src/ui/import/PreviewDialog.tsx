import { useState } from 'react';
import { messageOf } from '../../core/errors.ts';
import type { ReadingChoices } from '../../core/formats/format.ts';
import type { Question, Refusal, Reply } from '../../core/judge/question.ts';
import { countOf } from '../../display/format.ts';
import { RecipeEditor } from '../recipe/RecipeEditor.tsx';
import { Cautions } from '../recipe/Review.tsx';
import { usePreview } from '../recipe/use-preview.ts';
import { confirmLoss } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { useCollections } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { type DroppedFile, DroppedFiles } from './DroppedFiles.tsx';
import { draftOf, type EditedDraft, type EditedFileSet, replanFileSet, withFileSettings } from './draft.ts';
import { FormatSettings } from './FormatSettings.tsx';
import { PageProducts } from './PageProducts.tsx';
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
  const { target, fileSets, replies } = draft;
  const edit = (change: (draft: EditedDraft) => Partial<EditedDraft>) =>
    setState((now) => ({ draft: { ...now.draft, ...change(now.draft) }, version: now.version + 1 }));
  const replace = (changed: EditedFileSet) =>
    edit((now) => ({ fileSets: now.fileSets.with(place, changed) }));

  const { review, isCurrent, summary, latest, error: reviewError } = useReview(draftOf(draft), version);
  const shown = fileSets[place] as EditedFileSet;
  const decidedOn = ({ recipeId, incomingFiles }: EditedFileSet) =>
    review?.fileSets.find((one) => one.recipeId === recipeId && one.files.length === incomingFiles.length);
  const filesOf = (fileSet: EditedFileSet) => {
    const { files } = decidedOn(fileSet) ?? {};
    return fileSet.incomingFiles.map(
      (incoming, at): DroppedFile => ({
        incoming,
        recipe: fileSet.recipe,
        settings: incoming.settings,
        state: fileSet.isLeftOut ? 'left out' : 'new',
        ...files?.[at],
      }),
    );
  };
  const decided = decidedOn(shown);
  // The answers are applied to the recipe that is shown, so that a further edit keeps them.
  const recipe = isCurrent && decided ? decided.recipe : shown.recipe;
  const incomingFiles = filesOf(shown).map(({ incoming, settings }) => ({
    ...incoming,
    sample: [],
    settings,
  }));
  const collectionId = 'id' in target ? target.id : undefined;
  const preview = usePreview(recipe, { collectionId, recipeId: shown.recipeId, incomingFiles });

  const { data: collections = [] } = useCollections();
  const nameIsTaken = 'name' in target && collections.some(({ name }) => name === target.name.trim());
  const readsNothing =
    !shown.isLeftOut && preview.shown?.sampled.items === 0 && preview.shown.sampled.records > 0;
  const isPending = review !== undefined && isOpen(review);
  const isBlocked = !review || isPending || reviewError !== undefined || readsNothing || nameIsTaken;

  async function accept() {
    const last = await latest();
    if (last && !isOpen(last)) reply(draft);
  }

  async function discard() {
    if (
      await confirmLoss(
        'Close the preview?',
        'Your answers and edits are lost, and nothing is imported.',
        'Close',
      )
    )
      reply();
  }

  function choose(choices: ReadingChoices, fileSet = shown) {
    setError(undefined);
    replanFileSet(draft, fileSet, choices).then(
      (others) =>
        edit((now) => ({
          fileSets: now.fileSets.flatMap((one) => (one.recipeId === fileSet.recipeId ? others : one)),
        })),
      (fault) => setError(messageOf(fault)),
    );
  }

  function answer({ id, answers, files }: Question, given: Reply) {
    const { encoding } = answers.find((one) => one.id === given.answer)?.option ?? {};
    const asked = fileSets.find(({ incomingFiles }) =>
      incomingFiles.some(({ file }) => file.name === files[0]),
    );
    if (encoding) choose({ ...asked?.choices, encoding }, asked);
    else edit((now) => ({ replies: { ...now.replies, [id]: given } }));
  }

  const names = fileSets.flatMap((fileSet) => fileSet.incomingFiles.map(({ file }) => file.name));
  const cautions = [
    ...notes.map((message) => ({ message, examples: [] })),
    ...fileSets.flatMap((fileSet) => (fileSet.isLeftOut ? [] : fileSet.cautions)),
    ...(preview.shown?.cautions ?? []),
  ];
  const arePages = fileSets.length === 1 && shown.incomingFiles.every(({ page }) => page);
  const what = names.length === 1 ? names[0] : countOf(names.length, 'file');
  const settings = (
    <>
      <h3>Files</h3>
      <DroppedFiles
        rows={fileSets.flatMap(filesOf)}
        onChange={(incoming, settings) => edit((now) => withFileSettings(now, incoming, settings))}
      />

      {shown.incomingFiles.length === 1 && !shown.incomingFiles[0]?.page && (
        <p className="muted">
          Is {shown.incomingFiles[0]?.file.name} no scrape, but your own categories, prices or costs?{' '}
          <button type="button" className="link" onClick={() => reply({ ...draft, asLookup: shown })}>
            Keep it as a table of my own
          </button>
        </p>
      )}

      <div className="row">
        <h3>Settings</h3>
        {fileSets.length > 1 && (
          <>
            <Select
              bare
              label="Kind of file"
              value={String(place)}
              options={fileSets.map(
                (one, index) =>
                  [
                    String(index),
                    `${one.recipe.name}: ${countOf(one.incomingFiles.length, 'file')}`,
                  ] as const,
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
      <RecipeEditor
        key={place}
        recipe={recipe}
        preview={preview}
        onChange={(changed) => replace({ ...shown, recipe: changed })}
      >
        {incomingFiles[0] && (
          <FormatSettings incoming={incomingFiles[0]} choices={shown.choices ?? {}} onChange={choose} />
        )}
      </RecipeEditor>
    </>
  );
  return (
    <Dialog
      title={arePages ? `Import ${what}?` : `How should Larder read ${what}?`}
      size="wide"
      onCancel={() => reply()}
      onEscape={version > 0 ? discard : undefined}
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
          {isPending && <span className="muted">A question needs an answer.</span>}
          <CancelButton onClick={() => reply()} />
          <button type="button" className="button primary" disabled={isBlocked} onClick={accept}>
            Import
          </button>
        </>
      }
    >
      {(error ?? reviewError) && (arePages || (error ?? reviewError) !== preview.error) && (
        <p className="notice error" role="alert">
          {error ?? reviewError}
        </p>
      )}
      <Summary summary={summary} fileSets={review?.toImport ?? []} isPending={isPending} />
      <Questions questions={review?.questions ?? []} replies={replies} onReply={answer} />
      {refused.length > 0 && <Refusals refused={refused} />}
      <Cautions cautions={cautions} />
      <DoubtfulRows rows={isPending && summary?.items === 0 ? [] : (summary?.doubtful ?? [])} />
      {arePages ? (
        <>
          {summary && <PageProducts summary={summary} />}
          <details className="page-settings">
            <summary>Files and settings</summary>
            <div className="stack">{settings}</div>
          </details>
        </>
      ) : (
        settings
      )}
      {decided?.replays && (
        <p className="notice">This recipe has read earlier files. Importing replays them with the changes.</p>
      )}
    </Dialog>
  );
}
