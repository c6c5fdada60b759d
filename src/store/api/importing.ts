import type { ReadingChoices } from '../../core/formats/format.ts';
import type { FileSet, ImportDraft, ImportReport, PreviewFiles, Target } from '../../core/intake.ts';
import { emptyCollection } from '../../core/journal/collection.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { PickedPrice } from '../../core/web/site-rules/choice.ts';
import { findCollection } from '../import/naming.ts';
import type { ImportOptions } from '../import/unattended.ts';
import type { Job } from '../platform/jobs.ts';
import type { StoreParts } from './parts.ts';

type Deps = Pick<
  StoreParts,
  | 'databases'
  | 'jobs'
  | 'journal'
  | 'rawLog'
  | 'storedFiles'
  | 'rates'
  | 'collectionDatabases'
  | 'deriver'
  | 'unfinished'
  | 'announceChange'
>;

export function importingCalls(deps: Deps) {
  const { journal, jobs } = deps;
  const about = (target: Target, files: File[]) => ({
    title: `Importing ${files.length === 1 ? files[0]?.name : `${files.length} files`}`,
    cancellable: true,
    collection: 'name' in target ? target.name : journal.collections.get(target.id)?.name,
  });
  const importing = (target: Target, files: File[], work: (job: Job) => Promise<ImportReport>) =>
    deps.unfinished.run('import', files, about(target, files), work);

  let summary = new AbortController();
  function nextSummary(): AbortSignal {
    summary.abort();
    summary = new AbortController();
    return summary.signal;
  }

  return {
    holdsOnlyRates: async (files: File[]) =>
      (await import('../import/survey.ts')).holdsOnlyRates(deps, files),

    holdsCrawleeStorages: async (files: File[]) =>
      (await import('../import/survey.ts')).holdsCrawleeStorages(files),

    planImport: (target: Target, files: File[], choices?: ReadingChoices, areScrapes?: boolean) =>
      jobs.run(about(target, files), async (job) =>
        (await import('../import/plan.ts')).planImport(
          deps,
          findCollection(journal, target) ?? emptyCollection('', ''),
          { files, choices, areScrapes },
          job,
        ),
      ),

    reviewImport: async (draft: ImportDraft) =>
      (await import('../import/check.ts')).reviewImport(deps, draft),

    /** A summary of whole files is stopped by the next such summary, and by the import itself. */
    async summariseImport(
      fileSets: Pick<FileSet, 'recipe' | 'incomingFiles'>[],
      extent: 'samples' | 'whole',
    ) {
      const signal = extent === 'whole' ? nextSummary() : undefined;
      return (await import('../import/summarise.ts')).summariseImport(deps, fileSets, signal);
    },

    commitImport(draft: ImportDraft) {
      nextSummary();
      const files = draft.fileSets.flatMap(({ incomingFiles }) => incomingFiles.map(({ file }) => file));
      return importing(draft.target, files, async (job) =>
        (await import('../import/commit.ts')).commitImport(deps, draft, job),
      );
    },

    importFiles: (name: string, files: File[], options: ImportOptions = {}) =>
      importing({ name }, files, async (job) =>
        (await import('../import/unattended.ts')).importUnattended(deps, name, files, options, job),
      ),

    previewPage: async (collectionId: string | undefined, file: File, picked?: PickedPrice) =>
      (await import('../import/preview-page.ts')).previewPage(
        file,
        journal.find(collectionId ?? '')?.siteRules ?? new Map(),
        picked,
      ),

    previewRecipe: async (recipe: unknown, files: PreviewFiles) =>
      (await import('../import/preview.ts')).previewRecipe(deps, recipe, files),

    proposeField: async (recipe: Recipe, name: string, from: string, files: PreviewFiles) =>
      (await import('../import/preview.ts')).proposeField(deps, recipe, name, from, files),
  };
}
