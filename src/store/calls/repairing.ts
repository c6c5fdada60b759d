import { LarderError } from '../../core/errors.ts';
import { sumTallies } from '../../core/history/report.ts';
import type { ReplayForecast, ReplayReport } from '../../core/intake.ts';
import { partsOf } from '../../core/journal/parts.ts';
import { reviewRecipe } from '../../core/propose/review.ts';
import { describeQuestion } from '../../core/recipe/answer.ts';
import { parseRecipe } from '../../core/recipe/schema.ts';
import { inheritSpelling } from '../../core/recipe/spelling.ts';
import type { LinePointer } from '../../core/views.ts';
import { forecastReplay } from '../forecast.ts';
import { recipeChanges, recipeNamed } from '../intake/naming.ts';
import { samplesOf, storedFor } from '../intake/samples.ts';
import { settleSpellings } from '../intake/settle-spellings.ts';
import type { Keeper } from '../keeper.ts';
import { markPrice } from '../marks.ts';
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

    /** Replaces the recipe with that id, or else the one of the same name, and replays. */
    async setRecipe(collectionId: string, input: unknown, recipeId?: string): Promise<ReplayReport> {
      const given = parseRecipe(input);
      return keeper.unfinished.run('recipe', [given], cancellable('Replaying'), async (job) => {
        const collection = journal.collection(collectionId);
        const known =
          recipeId === undefined ? recipeNamed(collection, given.name) : collection.recipes.get(recipeId);
        if (!known && collection.imports.size > 0) {
          const names = [...collection.recipes.values()].map((stored) => `"${stored.recipe.name}"`);
          throw new LarderError(
            `"${collection.name}" has no recipe named "${given.name}". It has ${names.join(', ')}.`,
          );
        }
        const id = known?.id ?? crypto.randomUUID();
        const files = storedFor(keeper, collection, id);
        const settled = await settleSpellings(given, files, job);
        const recipe = inheritSpelling(settled.recipe, known?.recipe);
        const { questions } =
          settled.questions.length > 0 ? reviewRecipe(recipe, await samplesOf(files)) : settled;
        if (questions.length > 0) throw new LarderError(questions.map(describeQuestion).join(' '));
        const changes = recipeChanges(collection, [{ recipeId: id, recipe }]);
        await keeper.change(collectionId, changes, job);
        return replayReport(collectionId);
      });
    },

    forecastReplay: (collectionId: string, recipe: unknown, recipeId: string): Promise<ReplayForecast> =>
      jobs.run(cancellable('Trying the recipe'), (job) =>
        forecastReplay(keeper, collectionId, recipeId, parseRecipe(recipe), job),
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
      jobs.run({ title: 'Marking the price', cancellable: false }, (job) =>
        markPrice(keeper, collectionId, itemId, pointer, suspect, job),
      ),
  };
}
