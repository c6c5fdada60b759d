import { LarderError } from '../../core/errors.ts';
import type { ReplayForecast, TableCounts } from '../../core/intake.ts';
import type { Collection, StoredRecipe } from '../../core/journal/collection.ts';
import { lookupsUsedBy } from '../../core/lookups/uses.ts';
import { RecipeDiff } from '../../core/recipe/diff.ts';
import { parseRecipe } from '../../core/recipe/parse.ts';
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
  parseRecipe(recipe, [...collection.lookups.values()]);
  const recipes = new Map(collection.recipes).set(recipeId, { ...stored, recipe });
  return forecastChange(deps, { ...collection, recipes }, [recipeId], job);
}

/** `recipeIds` are those of the recipes that the change makes read differently. */
export async function forecastChange(
  deps: Deps,
  changed: Collection,
  recipeIds: readonly string[],
  job: Job,
): Promise<ReplayForecast> {
  const sideOf = (collection: Collection, id: string) => {
    const { recipe } = collection.recipes.get(id) as StoredRecipe;
    return { recipe, stored: lookupsUsedBy([recipe], collection) };
  };
  const makers = new Map<string, () => RecipeDiff>();
  for (const id of recipeIds) {
    const [before, after] = [sideOf(deps.journal.collection(changed.id), id), sideOf(changed, id)];
    const lookups = [
      // The change may be what mends a table whose stored copy is lost.
      await deps.storedFiles.loadLookups(before.stored).catch(ifUnreadable),
      await deps.storedFiles.loadLookups(after.stored),
    ];
    makers.set(id, () => new RecipeDiff(before.recipe, after.recipe, lookups));
  }
  let diffs = new Map<string, RecipeDiff>();
  const comparingFiles = (): StoredFiles => {
    diffs = new Map([...makers].map(([id, make]) => [id, make()]));
    return {
      ...deps.storedFiles,
      async *entriesOf(imported, onProgress) {
        for await (const entries of deps.storedFiles.entriesOf(imported, onProgress)) {
          diffs.get(imported.recipeId)?.compare(imported, entries);
          yield entries;
        }
      },
    };
  };
  const counts = await forecastCounts(deps, changed, comparingFiles, job);
  return { ...counts, changes: RecipeDiff.combined([...diffs.values()]) };
}

function ifUnreadable(error: unknown): undefined {
  if (!(error instanceof LarderError)) throw error;
  return undefined;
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
