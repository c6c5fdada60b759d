import { sumTallies } from '../../core/history/report.ts';
import type { ReplayForecast, ReplayReport } from '../../core/intake.ts';
import type { ImportEdit } from '../../core/journal/entries.ts';
import { parseRecipe } from '../../core/recipe/schema.ts';
import type { EditOptions, PricePointer, SourceReferences } from '../../core/views.ts';
import type { Keeper } from '../keeper.ts';
import { readingCode } from '../on-demand.ts';
import { talliesOf } from '../tables/files.ts';
import { countItems } from '../tables/sources.ts';

export function repairingCalls(keeper: Keeper) {
  const { journal, jobs } = keeper;
  const cancellable = (title: string) => ({ title, cancellable: true });

  function replayReport(collectionId: string): ReplayReport {
    const tables = keeper.tablesOf(collectionId);
    const items = countItems(tables);
    return { ...sumTallies([...talliesOf(tables).values()].flat()), items };
  }

  return {
    rebuild: (collectionId: string): Promise<ReplayReport> =>
      jobs.run(cancellable('Rebuilding'), async (job) => {
        await keeper.rebuild(journal.collection(collectionId), job);
        return replayReport(collectionId);
      }),

    async setRecipe(collectionId: string, input: unknown, recipeId?: string): Promise<ReplayReport> {
      const given = parseRecipe(input);
      return keeper.unfinished.run('recipe', [given], cancellable('Replaying'), async (job) => {
        const [{ replaceRecipe }, { changeKeepingMarks }] = await Promise.all([
          readingCode(),
          import('../marks.ts'),
        ]);
        await changeKeepingMarks(keeper, collectionId, job, () =>
          replaceRecipe(keeper, collectionId, given, recipeId, job),
        );
        return replayReport(collectionId);
      });
    },

    forecastReplay: (collectionId: string, recipe: unknown, recipeId: string): Promise<ReplayForecast> =>
      jobs.run(cancellable('Trying the recipe'), async (job) =>
        (await readingCode()).forecastReplay(keeper, collectionId, recipeId, parseRecipe(recipe), job),
      ),

    /** Sets a file's source, time or shifts. Null takes one away. */
    editImport: (
      collectionId: string,
      importId: string,
      edit: ImportEdit,
      options: EditOptions = {},
    ): Promise<ReplayReport> =>
      jobs.run(cancellable('Changing the file'), async (job) => {
        await (await import('../file-edits.ts')).editImport(
          keeper,
          collectionId,
          importId,
          edit,
          options,
          job,
        );
        return replayReport(collectionId);
      }),

    referencesTo: async (collectionId: string, sources: string[]): Promise<SourceReferences> =>
      (await import('../file-edits.ts')).referencesTo(
        journal.collection(collectionId),
        keeper.tablesOf(collectionId),
        sources,
      ),

    removeImport: (collectionId: string, importId: string): Promise<void> =>
      jobs.run(cancellable('Removing the file'), async (job) =>
        (await import('../removals.ts')).removeImport(keeper, collectionId, importId, job),
      ),

    deleteRecipe: (collectionId: string, idOrName: string): Promise<void> =>
      jobs.run(cancellable('Deleting the recipe'), async (job) =>
        (await import('../removals.ts')).deleteRecipe(keeper, collectionId, idOrName, job),
      ),

    markPrice: (
      collectionId: string,
      itemId: string,
      pointer: PricePointer,
      suspect: boolean,
    ): Promise<void> =>
      jobs.run({ title: 'Marking the price', cancellable: false }, async (job) =>
        (await readingCode()).markPrice(keeper, collectionId, itemId, pointer, suspect, job),
      ),
  };
}
