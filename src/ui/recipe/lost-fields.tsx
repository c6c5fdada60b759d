import type { ReplayForecast } from '../../core/intake.ts';
import type { Filter } from '../../core/items/filter.ts';
import type { StoredRecipe } from '../../core/journal/collection.ts';
import { renamesBetween } from '../../core/journal/renamed-fields.ts';
import { followedIn } from '../../core/recipe/followed.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { CollectionView } from '../../core/views.ts';
import { countOf } from '../../display/format.ts';

/** Says which fields are renamed or go, and what that breaks. The forecast would show a rename as a loss and a gain. */
export function withLostFields(
  forecast: ReplayForecast,
  collection: CollectionView,
  stored: StoredRecipe,
  next: Recipe,
) {
  const renames = renamesBetween(stored.recipe, next);
  const isKept = (name: string) =>
    next.fields[name] || collection.recipes.some(({ id, recipe }) => id !== stored.id && recipe.fields[name]);
  const notes = Object.keys(stored.recipe.fields).flatMap((name) => {
    const other = renames.get(name);
    const broken = isKept(name)
      ? []
      : [...(other ? [] : settingsUsing(name, collection)), ...queriesUsing(name, collection)];
    if (!other && broken.length === 0) return [];
    return (
      <p key={name} className={broken.length > 0 ? 'notice' : undefined}>
        <strong>{name}</strong>{' '}
        {other ? (
          <>
            is renamed <strong>{other}</strong>
          </>
        ) : (
          'is removed'
        )}
        . {broken.length > 0 && `These will have to be changed: ${broken.join(', ')}.`}
      </p>
    );
  });
  const isOnlyRenamed = (name: string) =>
    [...renames].some(
      ([from, to]) =>
        [from, to].includes(name) && stored.recipe.fields[from]?.formula === next.fields[to]?.formula,
    );
  return {
    notes,
    forecast: { ...forecast, changes: forecast.changes.filter(({ field }) => !isOnlyRenamed(field)) },
  };
}

function settingsUsing(name: string, { columns, views, rules, baskets }: CollectionView): string[] {
  const tests = ({ conditions = [] }: Filter) => conditions.some(({ field }) => field === name);
  const alerts = rules.filter(
    ({ scope, trigger }) => tests(scope) || ('field' in trigger && trigger.field === name),
  );
  return [
    ...(followedIn(columns)?.name === name ? ['the followed field'] : []),
    ...views.flatMap((view) => (tests(view.filter) ? `the view ${view.name}` : [])),
    ...baskets.flatMap((basket) => (basket.weights?.field === name ? `the basket ${basket.name}` : [])),
    ...(alerts.length > 0 ? [countOf(alerts.length, 'alert rule')] : []),
  ];
}

const wordsIn = (text: string) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}_]+/gu, ' ')} `;

const queriesUsing = (name: string, { queries }: CollectionView) =>
  queries.flatMap((query) =>
    wordsIn(query.sql).includes(wordsIn(name)) ? `the ${query.chart ? 'chart' : 'query'} ${query.name}` : [],
  );
