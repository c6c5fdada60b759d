import { LarderError } from '../../core/errors.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Change, Import } from '../../core/journal/entries.ts';
import { rawFilesOf } from '../../core/journal/needed-files.ts';
import type { Deriver } from '../derive/deriver.ts';
import type { Journal } from '../log/journal.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Job } from '../platform/jobs.ts';
import { recipeNamed } from './naming.ts';

interface Deps {
  journal: Journal;
  rawLog: RawLog;
  deriver: Deriver;
}

const filesOf = ({ imports }: Collection, recipeId: string) =>
  [...imports.values()].filter((file) => file.recipeId === recipeId);

const isFetchers = ({ fetchers }: Collection, recipeId: string) =>
  [...fetchers.values()].some((fetcher) => fetcher.recipeId === recipeId);

const removalOf = (collectionId: string, { id }: Import): Change => ({
  type: 'remove-import',
  collectionId,
  importId: id,
});

/** A recipe goes with its last file, unless a fetcher still uses it. */
export async function removeImport(deps: Deps, collectionId: string, importId: string, job: Job) {
  const collection = deps.journal.collection(collectionId);
  const file = collection.imports.get(importId);
  if (!file) return;
  const { recipeId } = file;
  const changes = [removalOf(collectionId, file)];
  if (filesOf(collection, recipeId).length === 1 && !isFetchers(collection, recipeId))
    changes.push({ type: 'delete-recipe', collectionId, recipeId });
  await deps.deriver.change(collectionId, changes, job);
  await deps.rawLog.release(rawFilesOf(file));
}

/** Deletes the recipe with that id or name, and its files. */
export async function deleteRecipe(deps: Deps, collectionId: string, idOrName: string, job: Job) {
  const collection = deps.journal.collection(collectionId);
  const stored = collection.recipes.get(idOrName) ?? recipeNamed(collection, idOrName);
  if (!stored) {
    // The same call is made again if the tab that owns the data closes before it answers.
    const wasDeleted = deps.journal.entries.some(({ changes }) =>
      changes.some((change) => change.type === 'delete-recipe' && change.recipeId === idOrName),
    );
    if (wasDeleted) return;
    const names =
      [...collection.recipes.values()].map(({ recipe }) => `"${recipe.name}"`).join(', ') || 'none';
    throw new LarderError(`"${collection.name}" has no recipe named "${idOrName}". It has ${names}.`);
  }
  if (isFetchers(collection, stored.id))
    throw new LarderError(`A fetcher uses "${stored.recipe.name}". Delete that first, on the Fetch screen.`);
  const files = filesOf(collection, stored.id);
  await deps.deriver.change(
    collectionId,
    [
      { type: 'delete-recipe', collectionId, recipeId: stored.id },
      ...files.map((file) => removalOf(collectionId, file)),
    ],
    job,
  );
  await deps.rawLog.release(files.flatMap(rawFilesOf));
}
