import { LarderError } from '../../core/errors.ts';
import type { ReplayForecast, TableCounts } from '../../core/intake.ts';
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
  const layout = layoutOf({
    ...collection,
    recipes: new Map(collection.recipes).set(recipeId, { ...stored, recipe }),
  });

  const attempt = (currencies: SourceCurrencies) =>
    deps.collectionDatabases.scratch(async (tables) => {
      const diff = new RecipeDiff(stored.recipe, recipe);
      const files: StoredFiles = {
        ...deps.storedFiles,
        async *entriesOf(imported, onProgress) {
          for await (const entries of deps.storedFiles.entriesOf(imported, onProgress)) {
            if (imported.recipeId === recipeId) diff.compare(imported, entries);
            yield entries;
          }
        },
      };
      await tables.write(layout, (write) =>
        new Ingest(tables, write, files, job, { currencies }).run([...collection.imports.values()]),
      );
      return { after: countsOf(tables), changes: diff.changes() };
    });
  const current = deps.collectionDatabases.tablesOf(collectionId);
  const forecast = await withRightCurrencies(() => attempt(prevailingCurrencies(current.database)), attempt);
  return { before: countsOf(current), ...forecast };
}

function countsOf(tables: Tables): TableCounts {
  return { items: countItems(tables), history: tables.history.count(), problems: countProblems(tables) };
}
