import { sumTallies } from '../../core/history/report.ts';
import type { ReplayForecast, ReplayReport } from '../../core/intake.ts';
import type { ImportEdit } from '../../core/journal/entries.ts';
import type { EditOptions, PricePointer, SourceReferences } from '../../core/views.ts';
import { talliesOf } from '../tables/files.ts';
import { countItems } from '../tables/sources.ts';
import type { StoreParts } from './parts.ts';

type Deps = Pick<
  StoreParts,
  'jobs' | 'journal' | 'rawLog' | 'storedFiles' | 'collectionDatabases' | 'deriver' | 'unfinished'
>;

const parsed = async (recipe: unknown) => (await import('../../core/recipe/parse.ts')).parseRecipe(recipe);

export function repairingCalls(deps: Deps) {
  const { journal, jobs } = deps;
  const cancellable = (title: string) => ({ title, cancellable: true });

  function replayReport(collectionId: string): ReplayReport {
    const tables = deps.collectionDatabases.tablesOf(collectionId);
    const items = countItems(tables);
    return { ...sumTallies([...talliesOf(tables).values()].flat()), items };
  }

  return {
    rebuild: (collectionId: string): Promise<ReplayReport> =>
      jobs.run(cancellable('Rebuilding'), async (job) => {
        await deps.deriver.rebuild(journal.collection(collectionId), job);
        return replayReport(collectionId);
      }),

    async setRecipe(collectionId: string, input: unknown, recipeId?: string): Promise<ReplayReport> {
      const given = await parsed(input);
      return deps.unfinished.run('recipe', [given], cancellable('Replaying'), async (job) => {
        const [{ replaceRecipe }, { changeKeepingMarks }] = await Promise.all([
          import('../import/replace-recipe.ts'),
          import('../derive/marks.ts'),
        ]);
        await changeKeepingMarks(deps, collectionId, job, () =>
          replaceRecipe(deps, collectionId, given, recipeId, job),
        );
        return replayReport(collectionId);
      });
    },

    /** Null follows none. */
    followField: (collectionId: string, field: string | null): Promise<void> =>
      jobs.run(cancellable('Replaying'), (job) =>
        deps.deriver.change(collectionId, [{ type: 'follow-field', collectionId, field }], job),
      ),

    forecastReplay: (collectionId: string, recipe: unknown, recipeId: string): Promise<ReplayForecast> =>
      jobs.run(cancellable('Trying the recipe'), async (job) =>
        (await import('../derive/forecast.ts')).forecastReplay(
          deps,
          collectionId,
          recipeId,
          await parsed(recipe),
          job,
        ),
      ),

    /** Sets a file's source, time or decimal shifts. Null clears a setting. */
    editImport: (
      collectionId: string,
      importId: string,
      edit: ImportEdit,
      options: EditOptions = {},
    ): Promise<ReplayReport> =>
      jobs.run(cancellable('Changing the file'), async (job) => {
        await (await import('../import/file-edits.ts')).editImport(
          deps,
          collectionId,
          importId,
          edit,
          options,
          job,
        );
        return replayReport(collectionId);
      }),

    referencesTo: async (collectionId: string, sources: string[]): Promise<SourceReferences> =>
      (await import('../import/file-edits.ts')).referencesTo(
        journal.collection(collectionId),
        deps.collectionDatabases.tablesOf(collectionId),
        sources,
      ),

    removeImport: (collectionId: string, importId: string): Promise<void> =>
      jobs.run(cancellable('Removing the file'), async (job) =>
        (await import('../import/removals.ts')).removeImport(deps, collectionId, importId, job),
      ),

    deleteRecipe: (collectionId: string, idOrName: string): Promise<void> =>
      jobs.run(cancellable('Deleting the recipe'), async (job) =>
        (await import('../import/removals.ts')).deleteRecipe(deps, collectionId, idOrName, job),
      ),

    markPrice: (
      collectionId: string,
      itemId: string,
      pointer: PricePointer,
      suspect: boolean,
    ): Promise<void> =>
      jobs.run({ title: 'Marking the price', cancellable: false }, async (job) =>
        (await import('../derive/marks.ts')).markPrice(deps, collectionId, itemId, pointer, suspect, job),
      ),
  };
}
