import type { NavigateFunction } from 'react-router';
import { store } from '../../client/store.ts';
import { stemOf, unusedName } from '../../core/file-names.ts';
import type { Delivery, Target } from '../../core/intake.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { importRates } from '../rates/import-rates.tsx';
import { ask, tell } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { countOf } from '../shared/format.ts';
import { type Accepted, PreviewDialog } from './PreviewDialog.tsx';
import { Refusals, ReportDialog } from './ReportDialog.tsx';

export async function runImport(
  files: File[],
  openCollectionId: string | undefined,
  navigate: NavigateFunction,
) {
  if (files.length === 0) return;
  if (await store.holdsCrawleeStorages(files))
    return (await import('../crawlee/import-storages.tsx')).importStorages(files, navigate);
  let target = await chooseTarget(files, openCollectionId);
  if (!target) return;

  const { deliveries, rateFiles, refused } = await store.planImport(target, files);
  if (deliveries.length === 0 && rateFiles.length > 0) return importRates(rateFiles, refused);
  if (deliveries.length === 0) return tell('Nothing was imported', <Refusals refused={refused} />);

  const accepted: Delivery[] = deliveries.filter(({ routine }) => routine);
  const toPreview = deliveries.filter(({ routine }) => !routine);
  // Several deliveries may share a stored recipe, and an edit in one holds for all.
  const edited = new Map<string | null, Recipe>();
  const asEdited = <One extends Delivery>(one: One) => ({
    ...one,
    recipe: edited.get(one.recipeId) ?? one.recipe,
  });
  for (const [index, planned] of toPreview.entries()) {
    const current: Target = target;
    const answer = await ask<Accepted>((reply) => (
      <PreviewDialog
        planned={asEdited(planned)}
        target={current}
        step={index + 1}
        steps={toPreview.length}
        reply={reply}
      />
    ));
    if (!answer) return;
    target = answer.target;
    if (answer.delivery) accepted.push(answer.delivery);
    if (answer.delivery?.recipeId) edited.set(answer.delivery.recipeId, answer.delivery.recipe);
  }

  if (accepted.length > 0) {
    const report = await store.deliver(target, accepted.map(asEdited));
    if (report.collectionId !== openCollectionId) navigate(`/c/${report.collectionId}/items`);
    await Promise.all([
      rateFiles.length > 0 && importRates(rateFiles),
      ask((close) => <ReportDialog report={{ ...report, refused }} close={() => close()} />),
    ]);
  } else if (rateFiles.length > 0) await importRates(rateFiles);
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
