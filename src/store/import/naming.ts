import { LarderError } from '../../core/errors.ts';
import type { Target } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Change } from '../../core/journal/entries.ts';
import { columnsOf } from '../../core/recipe/columns.ts';
import { type Recipe, recipeSchema } from '../../core/recipe/schema.ts';
import type { Journal } from '../log/journal.ts';

export function findCollection(journal: Journal, target: Target): Collection | undefined {
  if ('id' in target) return journal.collection(target.id);
  return [...journal.collections.values()].find(({ name }) => name === target.name.trim());
}

export function freeCollectionName(journal: Journal, wanted: string, ownId?: string): string {
  const name = wanted.trim();
  if (name === '') throw new LarderError('A collection needs a name.');
  const holder = findCollection(journal, { name });
  if (holder && holder.id !== ownId) throw new LarderError(`There is already a collection named "${name}".`);
  return name;
}

export function recipeNamed(collection: Collection | undefined, name: string) {
  return [...(collection?.recipes.values() ?? [])].find(({ recipe }) => recipe.name === name);
}

/** Parsing puts the settings in one order, and leaves the fields in theirs. */
const spelled = (recipe: Recipe | undefined) => JSON.stringify(recipeSchema.safeParse(recipe).data ?? recipe);

/** The journal changes that store these recipes. Refuses recipes that do not fit with the collection's others. */
export function recipeChanges(
  collection: Collection,
  wanted: { recipeId: string; recipe: Recipe }[],
): Change[] {
  const recipes = new Map([...collection.recipes.values()].map(({ id, recipe }) => [id, recipe]));
  const changes = wanted.flatMap(({ recipeId: id, recipe }): Change[] => {
    if (spelled(recipes.get(id)) === spelled(recipe)) return [];
    if ([...recipes].some(([otherId, other]) => otherId !== id && other.name === recipe.name)) {
      throw new LarderError(`There is already a recipe named "${recipe.name}". Give this one another name.`);
    }
    recipes.set(id, recipe);
    return [{ type: 'set-recipe', collectionId: collection.id, recipeId: id, recipe }];
  });
  columnsOf([...recipes.values()]);
  return changes;
}
