import { useState } from 'react';
import { useNavigate, useParams } from 'react-router';
import { store } from '../../client/store.ts';
import type { StoredRecipe } from '../../core/journal/state.ts';
import { ask, attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { formatTime } from '../shared/format.ts';
import { Select } from '../shared/Select.tsx';
import { ForecastDialog } from './ForecastDialog.tsx';
import { RecipeEditor } from './RecipeEditor.tsx';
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
  return <RecipeForm key={`${stored.id} ${stored.savedAt}`} stored={stored} />;
}

function RecipeForm({ stored }: { stored: StoredRecipe }) {
  const { id: collectionId, recipes } = useCollection();
  const navigate = useNavigate();
  const [recipe, setRecipe] = useState(stored.recipe);
  const [saving, setSaving] = useState(false);
  const preview = usePreview(recipe, { collectionId, recipeId: stored.id });
  const isEdited = JSON.stringify(recipe) !== JSON.stringify(stored.recipe);

  async function reviewAndSave() {
    setSaving(true);
    await attempt('The recipe was not changed', async () => {
      const settled = await preview.accept();
      if (!settled) return;
      const forecast = await store.forecastReplay(collectionId, settled, stored.id);
      const agreed = await ask<true>((reply) => <ForecastDialog forecast={forecast} reply={reply} />);
      if (agreed) await store.setRecipe(collectionId, settled, stored.id);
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
            options={recipes.map(({ id, recipe }) => [id, recipe.name] as const)}
            onChange={(id) => navigate(`/c/${collectionId}/recipes/${id}`)}
          />
        )}
        <p className="muted">A change replays the raw files, so it repairs the past too.</p>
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
              onChange={(index) => setRecipe(stored.earlier[Number(index)]?.recipe ?? recipe)}
            />
          )}
          <button
            type="button"
            className="button"
            disabled={!isEdited}
            onClick={() => setRecipe(stored.recipe)}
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
      <RecipeEditor recipe={recipe} preview={preview} onChange={setRecipe} />
    </div>
  );
}
