import type { Delivery, ImportReport, PreviewFiles, Target } from '../../core/intake.ts';
import { emptyCollection } from '../../core/journal/state.ts';
import { findCollection } from '../intake/naming.ts';
import type { ImportOptions } from '../intake/unattended.ts';
import type { Job } from '../jobs.ts';
import type { Keeper } from '../keeper.ts';
import { readingCode } from '../on-demand.ts';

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
    holdsOnlyRates: async (files: File[]) =>
      (await import('../intake/survey.ts')).holdsOnlyRates(keeper, files),

    holdsCrawleeStorages: async (files: File[]) =>
      (await import('../intake/survey.ts')).holdsCrawleeStorages(files),

    planImport: (target: Target, files: File[], table?: string) =>
      jobs.run(about(target, files), async (job) =>
        (await readingCode()).planImport(
          keeper,
          findCollection(journal, target) ?? emptyCollection('', ''),
          { files, table },
          job,
        ),
      ),

    deliver(target: Target, deliveries: Delivery[]) {
      const files = deliveries.flatMap(({ arrivals }) => arrivals.map(({ file }) => file));
      return importing(target, files, async (job) =>
        (await readingCode()).deliver(keeper, target, deliveries, job),
      );
    },

    importFiles: (name: string, files: File[], options: ImportOptions = {}) =>
      importing({ name }, files, async (job) =>
        (await readingCode()).importUnattended(keeper, name, files, options, job),
      ),

    previewRecipe: async (recipe: unknown, files: PreviewFiles) =>
      (await readingCode()).previewRecipe(keeper, recipe, files),
  };
}
