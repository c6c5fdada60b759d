import type {
  Delivery,
  ImportDraft,
  ImportReport,
  PreviewFiles,
  ReadingChoices,
  Target,
} from '../../core/intake.ts';
import { emptyCollection } from '../../core/journal/state.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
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

  let summary = new AbortController();
  function nextSummary(): AbortSignal {
    summary.abort();
    summary = new AbortController();
    return summary.signal;
  }

  return {
    holdsOnlyRates: async (files: File[]) =>
      (await import('../intake/survey.ts')).holdsOnlyRates(keeper, files),

    holdsCrawleeStorages: async (files: File[]) =>
      (await import('../intake/survey.ts')).holdsCrawleeStorages(files),

    planImport: (target: Target, files: File[], choices?: ReadingChoices) =>
      jobs.run(about(target, files), async (job) =>
        (await readingCode()).planImport(
          keeper,
          findCollection(journal, target) ?? emptyCollection('', ''),
          { files, choices },
          job,
        ),
      ),

    reviewImport: async (draft: ImportDraft) => (await readingCode()).reviewImport(keeper, draft),

    /** A whole summary gives way to the next one, and to the import itself. */
    async summariseImport(deliveries: Pick<Delivery, 'recipe' | 'arrivals'>[], extent: 'samples' | 'whole') {
      const signal = extent === 'whole' ? nextSummary() : undefined;
      return (await readingCode()).summariseImport(keeper, deliveries, signal);
    },

    deliver(draft: ImportDraft) {
      nextSummary();
      const files = draft.deliveries.flatMap(({ arrivals }) => arrivals.map(({ file }) => file));
      return importing(draft.target, files, async (job) => (await readingCode()).deliver(keeper, draft, job));
    },

    importFiles: (name: string, files: File[], options: ImportOptions = {}) =>
      importing({ name }, files, async (job) =>
        (await readingCode()).importUnattended(keeper, name, files, options, job),
      ),

    previewRecipe: async (recipe: unknown, files: PreviewFiles) =>
      (await readingCode()).previewRecipe(keeper, recipe, files),

    proposeField: async (recipe: Recipe, name: string, from: string, files: PreviewFiles) =>
      (await readingCode()).proposeField(keeper, recipe, name, from, files),
  };
}
