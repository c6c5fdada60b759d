import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useNavigate, useParams } from 'react-router';
import { store } from '../../client/store.ts';
import type { StoredRecipe } from '../../core/journal/collection.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { countOf, formatTime } from '../../display/format.ts';
import { ask, attempt, confirmLoss } from '../shared/ask.tsx';
import { queryClient, useCollection, useObservable } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { Select } from '../shared/Select.tsx';
import { offerUndo } from '../shared/undo.tsx';
import { drafts, setDraft } from './drafts.ts';
import { ForecastDialog } from './ForecastDialog.tsx';
import { withLostFields } from './lost-fields.tsx';
import { RecipeEditor } from './RecipeEditor.tsx';
import { Cautions, OpenSpellings } from './Review.tsx';
import { usePreview } from './use-preview.ts';

export function RecipesScreen() {
  const { recipes } = useCollection();
  const { recipeId } = useParams();
  const stored = recipes.find(({ id }) => id === recipeId) ?? recipes[0];
  if (!stored) {
    return (
      <Empty title="No recipes yet">
        <p>A recipe says how one scraper's records become fields. Import a file, and Larder proposes one.</p>
      </Empty>
    );
  }
  return <RecipeForm key={stored.id} stored={stored} />;
}

function RecipeForm({ stored }: { stored: StoredRecipe }) {
  const collection = useCollection();
  const { id: collectionId, recipes, fetcherRecipeIds } = collection;
  const navigate = useNavigate();
  const unsaved = useObservable(drafts);
  const recipe = unsaved.get(stored.id) ?? stored.recipe;
  const setRecipe = (edited: Recipe) => setDraft(stored.id, edited);
  const [saving, setSaving] = useState(false);
  const preview = usePreview(recipe, { collectionId, recipeId: stored.id });
  const hasEdits = (one: StoredRecipe) =>
    JSON.stringify(unsaved.get(one.id) ?? one.recipe) !== JSON.stringify(one.recipe);
  const isEdited = hasEdits(stored);
  const hasFetcher = fetcherRecipeIds.includes(stored.id);

  function replaceDraft(next: Recipe | undefined) {
    setDraft(stored.id, next);
    if (isEdited) offerUndo('Your unsaved changes are discarded.', () => setRecipe(recipe));
  }

  async function reviewAndSave() {
    setSaving(true);
    await attempt('The recipe was not changed', async () => {
      const settled = await preview.accept();
      if (!settled) return;
      const whole = await store.forecastReplay(collectionId, settled, stored.id);
      const { forecast, notes } = withLostFields(whole, collection, stored, settled);
      const agreed = await ask<true>((reply) => (
        <ForecastDialog forecast={forecast} reply={reply}>
          {notes}
        </ForecastDialog>
      ));
      if (!agreed) return;
      await store.setRecipe(collectionId, settled, stored.id);
      // The draft stays on show until the saved recipe has arrived, and for good if it was edited meanwhile.
      await queryClient.invalidateQueries({ queryKey: ['live'] });
      if (drafts.get().get(stored.id) === recipe) setDraft(stored.id, undefined);
    });
    setSaving(false);
  }

  async function remove() {
    setSaving(true);
    await attempt('The recipe was not deleted', async () => {
      const files = (await store.listImports(collectionId)).filter(({ recipeId }) => recipeId === stored.id);
      if (!(await confirmLoss(`Delete the recipe ${stored.recipe.name}?`, lossOf(files.length), 'Delete')))
        return;
      await store.deleteRecipe(collectionId, stored.id);
      setDraft(stored.id, undefined);
    });
    setSaving(false);
  }

  return (
    <div className="screen">
      <div className="row">
        {recipes.length > 1 && (
          <Select
            bare
            label="Recipe"
            value={stored.id}
            options={recipes.map(
              (one) => [one.id, `${one.recipe.name}${hasEdits(one) ? ' (unsaved)' : ''}`] as const,
            )}
            onChange={(id) => navigate(`/c/${collectionId}/recipes/${id}`)}
          />
        )}
        <p className="muted">
          {isEdited && <span className="badge">unsaved</span>} A change replays the raw files, so it repairs
          the past too.
        </p>
        <div className="row push">
          {stored.earlier.length > 0 && (
            <Select
              bare
              label="Restore an earlier version"
              none="Restore an earlier version…"
              value={undefined}
              options={stored.earlier.map(
                ({ savedAt }, index) =>
                  [
                    String(index),
                    `Version ${stored.earlier.length - index}, ${formatTime(savedAt)} UTC`,
                  ] as const,
              )}
              onChange={(index) => replaceDraft(stored.earlier[Number(index)]?.recipe ?? recipe)}
            />
          )}
          <button
            type="button"
            className="button"
            disabled={saving || hasFetcher}
            title={hasFetcher ? 'A fetcher uses this recipe. Delete that first.' : undefined}
            onClick={remove}
          >
            <Trash2 /> Delete recipe
          </button>
          <button
            type="button"
            className="button"
            disabled={!isEdited}
            onClick={() => replaceDraft(undefined)}
          >
            Discard
          </button>
          <button
            type="button"
            className="button primary"
            disabled={!isEdited || !preview.mayBeAccepted || saving}
            onClick={reviewAndSave}
          >
            Review changes
          </button>
        </div>
      </div>
      <OpenSpellings spellings={preview.shown?.questions ?? []} recipe={recipe} onChange={setRecipe} />
      <Cautions cautions={preview.shown?.cautions ?? []} />
      <RecipeEditor recipe={recipe} preview={preview} onChange={setRecipe} />
    </div>
  );
}

const lossOf = (files: number) =>
  files === 0
    ? 'It has no files. Its earlier versions go with it.'
    : `Its ${countOf(files, 'file goes', 'files go')} with it: the records are taken out of every item's history, and Larder's copies are deleted. Only a backup or the backup folder can bring them back.`;
