import { sumTallies } from '../../core/history/report.ts';
import type { ReplayForecast, ReplayReport } from '../../core/intake.ts';
import { partsOf } from '../../core/journal/parts.ts';
import { parseRecipe } from '../../core/recipe/schema.ts';
import type { LinePointer } from '../../core/views.ts';
import type { Keeper } from '../keeper.ts';
import { readingCode } from '../on-demand.ts';
import { countItems } from '../tables/items.ts';
import { talliesOf } from '../tables/reports.ts';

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
        await (await readingCode()).replaceRecipe(keeper, collectionId, given, recipeId, job);
        return replayReport(collectionId);
      });
    },

    forecastReplay: (collectionId: string, recipe: unknown, recipeId: string): Promise<ReplayForecast> =>
      jobs.run(cancellable('Trying the recipe'), async (job) =>
        (await readingCode()).forecastReplay(keeper, collectionId, recipeId, parseRecipe(recipe), job),
      ),

    removeImport: (collectionId: string, importId: string): Promise<void> =>
      jobs.run(cancellable('Removing the file'), async (job) => {
        const removed = journal.collection(collectionId).imports.get(importId);
        if (!removed) return;
        await keeper.change(collectionId, [{ type: 'remove-import', collectionId, importId }], job);
        await keeper.release(partsOf(removed).map(({ sha256 }) => sha256));
      }),

    markPrice: (
      collectionId: string,
      itemId: string,
      pointer: LinePointer,
      suspect: boolean,
    ): Promise<void> =>
      jobs.run({ title: 'Marking the price', cancellable: false }, async (job) =>
        (await readingCode()).markPrice(keeper, collectionId, itemId, pointer, suspect, job),
      ),
  };
}
