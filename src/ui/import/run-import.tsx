import type { NavigateFunction } from 'react-router';
import { prepareAnalytics } from '../../client/analytics.ts';
import { store } from '../../client/store.ts';
import { messageOf } from '../../core/errors.ts';
import { stemOf, unusedName } from '../../core/file-names.ts';
import type { ImportPlan, ImportReport, Target } from '../../core/intake.ts';
import { importRates } from '../rates/import-rates.tsx';
import { ask, tell } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { countOf } from '../shared/format.ts';
import { draftOf, type EditedDraft } from './draft.ts';
import { PreviewDialog } from './PreviewDialog.tsx';
import { Refusals, ReportDialog } from './ReportDialog.tsx';

/** A drop this large leaves a core idle while it is inspected, which can load DuckDB for the overview. */
const LARGE_DROP = 20 << 20;

export async function runImport(
  files: File[],
  openCollectionId: string | undefined,
  navigate: NavigateFunction,
) {
  if (files.length === 0) return;
  const target = await chooseTarget(files, openCollectionId);
  if (!target) return;

  if (files.reduce((sum, { size }) => sum + size, 0) > LARGE_DROP) void prepareAnalytics();
  const plan = await store.planImport(target, files);
  const { fileSets, rateFiles, refused, passedOver } = plan;
  if (fileSets.length === 0 && rateFiles.length > 0) return importRates(rateFiles, refused);
  if (fileSets.length === 0 && refused.length === 0 && passedOver.length > 0)
    return tell(
      'Nothing to import',
      `${passedOver[0]} only keeps a program's own records, and holds no items.`,
    );
  if (fileSets.length === 0) return tell('Nothing was imported', <Refusals refused={refused} />);

  const report = await previewAndImport(target, plan);
  if (!report) return;
  if (report.collectionId && report.collectionId !== openCollectionId)
    navigate(`/c/${report.collectionId}/items`);
  const settled = new Set([...report.files, ...report.refused].map(({ name }) => name));
  const leftOut = fileSets
    .flatMap(({ incomingFiles }) => incomingFiles.map(({ file }) => file.name))
    .filter((name) => !settled.has(name));
  if (leftOut.length > 0 && 'id' in target) await store.skipWaitingFiles(target.id, leftOut);
  const whole = {
    ...report,
    refused: [...refused, ...report.refused],
    notes: [...plan.notes, ...report.notes],
  };
  await Promise.all([
    rateFiles.length > 0 && importRates(rateFiles),
    whole.files.length + whole.refused.length > 0 &&
      ask((close) => <ReportDialog report={whole} close={() => close()} />),
  ]);
}

/** A known scraper's usual files go straight in. If an import from the preview fails, the preview comes back as it was. */
async function previewAndImport(
  target: Target,
  { fileSets, refused, notes }: ImportPlan,
): Promise<ImportReport | undefined> {
  const planned = { target, fileSets, replies: {} };
  if (fileSets.every(({ incomingFiles }) => incomingFiles.every(({ isRoutine }) => isRoutine))) {
    const { questions } = await store.reviewImport(planned);
    if (questions.every(({ settled }) => settled?.by === 'earlier answer'))
      return store.commitImport({ ...planned, batch: crypto.randomUUID() });
  }
  let [draft, failure]: [EditedDraft | undefined, string?] = [planned];
  for (;;) {
    const initial: EditedDraft = draft;
    draft = await ask<EditedDraft>((reply) => (
      <PreviewDialog initial={initial} refused={refused} notes={notes} failure={failure} reply={reply} />
    ));
    if (!draft) return undefined;
    try {
      return await store.commitImport({ ...draftOf(draft), batch: crypto.randomUUID() });
    } catch (error) {
      // An import that has found the disk full goes on by itself once there is room.
      if (error instanceof Error && ['CancelledError', 'StorageFullError'].includes(error.name)) throw error;
      failure = messageOf(error);
    }
  }
}

async function chooseTarget(
  files: File[],
  openCollectionId: string | undefined,
): Promise<Target | undefined> {
  const collections = await store.listCollections();
  const open = collections.find(({ id }) => id === openCollectionId);
  if (open) return { id: open.id };

  const [topName = ''] = files[0]?.name.split('/') ?? [];
  const fresh = {
    name: unusedName(
      stemOf(topName) || 'My data',
      collections.map(({ name }) => name),
    ),
  };
  if (collections.length === 0 || (await store.holdsOnlyRates(files))) return fresh;
  const choices: [string, Target][] = collections.map(({ id, name }) => [name, { id }]);
  return ask<Target>((reply) => (
    <Dialog
      title={`Import ${countOf(files.length, 'file')} into which collection?`}
      onCancel={() => reply()}
      onSubmit={() => reply(fresh)}
      actions={
        <>
          <CancelButton onClick={() => reply()} />
          <button type="submit" className="button primary">
            New collection
          </button>
        </>
      }
    >
      <div className="choices">
        {choices.map(([name, target]) => (
          <button key={name} type="button" className="button" onClick={() => reply(target)}>
            {name}
          </button>
        ))}
      </div>
    </Dialog>
  ));
}
