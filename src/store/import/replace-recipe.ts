import { LarderError } from '../../core/errors.ts';
import { changesForRenames } from '../../core/journal/renamed-fields.ts';
import { reviewRecipe } from '../../core/propose/review.ts';
import { describeSpelling } from '../../core/recipe/answer.ts';
import { parseRecipe } from '../../core/recipe/parse.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { inheritSpelling } from '../../core/recipe/spelling.ts';
import type { Deriver } from '../derive/deriver.ts';
import type { Journal } from '../log/journal.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import type { Job } from '../platform/jobs.ts';
import { recipeChanges, recipeNamed } from './naming.ts';
import { samplesOf, storedFor } from './samples.ts';
import { settleSpellings } from './settle-spellings.ts';

interface Deps {
  journal: Journal;
  storedFiles: StoredFiles;
  deriver: Deriver;
}

/** Replaces the recipe with that id, or else the one of the same name, and replays. */
export async function replaceRecipe(
  deps: Deps,
  collectionId: string,
  given: Recipe,
  recipeId: string | undefined,
  job: Job,
): Promise<void> {
  const collection = deps.journal.collection(collectionId);
  const known =
    recipeId === undefined ? recipeNamed(collection, given.name) : collection.recipes.get(recipeId);
  if (!known && collection.imports.size > 0) {
    const names = [...collection.recipes.values()].map((stored) => `"${stored.recipe.name}"`);
    throw new LarderError(
      `"${collection.name}" has no recipe named "${given.name}". It has ${names.join(', ')}.`,
    );
  }
  parseRecipe(given, [...collection.lookups.values()]);
  const id = known?.id ?? crypto.randomUUID();
  const files = storedFor(deps, collection, id);
  const settled = await settleSpellings(given, files, job);
  const recipe = inheritSpelling(settled.recipe, known?.recipe);
  const { questions } = settled.questions.length > 0 ? reviewRecipe(recipe, await samplesOf(files)) : settled;
  if (questions.length > 0) throw new LarderError(questions.map(describeSpelling).join(' '));
  const changes = recipeChanges(collection, [{ recipeId: id, recipe }]);
  await deps.deriver.change(collectionId, [...changes, ...changesForRenames(collection, id, recipe)], job);
}
