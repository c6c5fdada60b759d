import type { Arrival, Delivery, ImportReport, Preview, Target } from '../../core/intake.ts';
import { emptyCollection } from '../../core/journal/state.ts';
import { parseRecipe } from '../../core/recipe/schema.ts';
import { deliver } from '../intake/deliver.ts';
import { findCollection } from '../intake/naming.ts';
import { planImport } from '../intake/plan.ts';
import { previewOf } from '../intake/preview.ts';
import { dropped, samplesOf, storedFor } from '../intake/samples.ts';
import { type ImportOptions, importUnattended } from '../intake/unattended.ts';
import type { Job } from '../jobs.ts';
import type { Keeper } from '../keeper.ts';

export function importingCalls(keeper: Keeper) {
  const { journal, jobs } = keeper;
  const about = (target: Target, files: File[]) => ({
    title: `Importing ${files.length === 1 ? files[0]?.name : `${files.length} files`}`,
    cancellable: true,
    collection: 'name' in target ? target.name : journal.collections.get(target.id)?.name,
  });
  const importing = (target: Target, files: File[], work: (job: Job) => Promise<ImportReport>) =>
    keeper.unfinished.run('import', files, about(target, files), work);

  return {
    planImport: (target: Target, files: File[], table?: string) =>
      jobs.run(about(target, files), (job) =>
        planImport(keeper, findCollection(journal, target) ?? emptyCollection('', ''), { files, table }, job),
      ),

    deliver(target: Target, deliveries: Delivery[]) {
      const files = deliveries.flatMap(({ arrivals }) => arrivals.map(({ file }) => file));
      return importing(target, files, (job) => deliver(keeper, target, deliveries, job));
    },

    importFiles: (name: string, files: File[], options: ImportOptions = {}) =>
      importing({ name }, files, (job) => importUnattended(keeper, name, files, options, job)),

    /** Tries a recipe on files that are about to be imported, or else on those that `recipeId` has read. */
    async previewRecipe(
      recipe: unknown,
      {
        collectionId,
        recipeId,
        arrivals = [],
      }: { collectionId?: string; recipeId: string | null; arrivals?: Arrival[] },
    ): Promise<Preview> {
      const readables =
        arrivals.length > 0 || collectionId === undefined
          ? arrivals.map((arrival) => dropped(keeper, arrival))
          : storedFor(keeper, journal.collection(collectionId), recipeId);
      return previewOf(parseRecipe(recipe), await samplesOf(readables));
    },
  };
}
