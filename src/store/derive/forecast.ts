import { LarderError } from '../../core/errors.ts';
import type { ReplayForecast, TableCounts } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/collection.ts';
import { RecipeDiff } from '../../core/recipe/diff.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { Journal } from '../log/journal.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import type { Job } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { layoutOf } from '../tables/layout.ts';
import { countProblems } from '../tables/problems.ts';
import {
  prevailingCurrencies,
  type SourceCurrencies,
  withRightCurrencies,
} from '../tables/source-currencies.ts';
import { countItems } from '../tables/sources.ts';
import type { Tables } from '../tables/tables.ts';
import { Ingest } from './ingest.ts';

interface Deps {
  journal: Journal;
  storedFiles: StoredFiles;
  collectionDatabases: CollectionDatabases;
}

/** Previews a recipe change: replays into scratch tables, and compares each record under the old and new recipes. */
export async function forecastReplay(
  deps: Deps,
  collectionId: string,
  recipeId: string,
  recipe: Recipe,
  job: Job,
): Promise<ReplayForecast> {
  const collection = deps.journal.collection(collectionId);
  const stored = collection.recipes.get(recipeId);
  if (!stored) throw new LarderError('This recipe no longer exists.');
  const recipes = new Map(collection.recipes).set(recipeId, { ...stored, recipe });
  let diff = new RecipeDiff(stored.recipe, recipe);
  const comparingFiles = (): StoredFiles => {
    diff = new RecipeDiff(stored.recipe, recipe);
    return {
      ...deps.storedFiles,
      async *entriesOf(imported, onProgress) {
        for await (const entries of deps.storedFiles.entriesOf(imported, onProgress)) {
          if (imported.recipeId === recipeId) diff.compare(imported, entries);
          yield entries;
        }
      },
    };
  };
  const counts = await forecastCounts(deps, { ...collection, recipes }, comparingFiles, job);
  return { ...counts, changes: diff.changes() };
}

/** Derives a changed collection into scratch tables. `openFiles` is called again if it has to start over. */
export async function forecastCounts(
  { collectionDatabases }: Deps,
  changed: Collection,
  openFiles: () => StoredFiles,
  job: Job,
): Promise<Omit<ReplayForecast, 'changes'>> {
  const attempt = (currencies: SourceCurrencies) =>
    collectionDatabases.scratch(async (tables) => {
      await tables.write(layoutOf(changed), (write) =>
        new Ingest(tables, write, openFiles(), job, { currencies }).run([...changed.imports.values()]),
      );
      return countsOf(tables);
    });
  const current = collectionDatabases.tablesOf(changed.id);
  const after = await withRightCurrencies(() => attempt(prevailingCurrencies(current.database)), attempt);
  return { before: countsOf(current), after };
}

function countsOf(tables: Tables): TableCounts {
  return { items: countItems(tables), history: tables.history.count(), problems: countProblems(tables) };
}
