import type { Preview, PreviewFiles } from '../../core/intake.ts';
import { emptyCollection } from '../../core/journal/collection.ts';
import { lookupsUsedBy } from '../../core/lookups/uses.ts';
import { withFieldFrom } from '../../core/propose/field-from.ts';
import { withNotation } from '../../core/propose/locale.ts';
import { previewOf } from '../../core/propose/preview.ts';
import { parseRecipe } from '../../core/recipe/parse.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { Journal } from '../log/journal.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import type { Databases } from '../platform/databases.ts';
import { dropped, samplesOf, storedFor } from './samples.ts';

interface Deps {
  databases: Databases;
  journal: Journal;
  storedFiles: StoredFiles;
}

export async function previewRecipe(deps: Deps, input: unknown, files: PreviewFiles): Promise<Preview> {
  const collection = deps.journal.find(files.collectionId ?? '') ?? emptyCollection('', '');
  const given = parseRecipe(input, [...collection.lookups.values()]);
  const lookups = await deps.storedFiles.loadLookups(lookupsUsedBy([given], collection));
  const readables = readablesOf(deps, files);
  const samples = (await samplesOf(readables)).map((one) => ({ ...one, file: { ...one.file, lookups } }));
  return {
    ...previewOf(withNotation(given, samples), samples),
    fileNames: readables.map(({ context }) => context.name),
  };
}

/** The recipe with a field read from another place, and that field's settings proposed afresh. */
export async function proposeField(
  deps: Deps,
  recipe: Recipe,
  name: string,
  from: string,
  files: PreviewFiles,
): Promise<Recipe> {
  return withFieldFrom(recipe, name, from, await samplesOf(readablesOf(deps, files)));
}

function readablesOf(deps: Deps, { collectionId, recipeId, incomingFiles = [] }: PreviewFiles) {
  return incomingFiles.length > 0 || collectionId === undefined
    ? incomingFiles.map((incoming) => dropped(deps, incoming))
    : storedFor(deps, deps.journal.collection(collectionId), recipeId);
}
