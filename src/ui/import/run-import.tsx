import type { NavigateFunction } from 'react-router';
import { prepareAnalytics } from '../../client/analytics.ts';
import { store } from '../../client/store.ts';
import { messageOf } from '../../core/errors.ts';
import { stemOf, unusedName } from '../../core/file-names.ts';
import { isNamedAsPage, SAVED_PAGES } from '../../core/formats/html/names.ts';
import type { ImportPlan, ImportReport, Target } from '../../core/intake.ts';
import { looksLikeLookup } from '../../core/lookups/recognise.ts';
import { countOf } from '../../display/format.ts';
import { keepLookup } from '../lookups/keep-lookup.tsx';
import type { LookupRequest } from '../lookups/LookupDialog.tsx';
import { importRates } from '../rates/import-rates.tsx';
import { ask, tell } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { draftOf, type EditedDraft } from './draft.ts';
import { PreviewDialog } from './PreviewDialog.tsx';
import { Refusals, ReportDialog } from './ReportDialog.tsx';

/** A drop this large leaves a core idle while it is inspected, which can load DuckDB for the overview. */
const LARGE_DROP = 20 << 20;

/** Where the user is when an import starts. */
export interface Origin {
  collectionId?: string | undefined;
  navigate: NavigateFunction;
  /** The import does not end on the overview. */
  staysPut?: boolean;
}

export async function runImport(files: File[], origin: Origin) {
  const { collectionId: openCollectionId, navigate } = origin;
  if (files.length === 0) return;
  const target = await chooseTarget(files, openCollectionId);
  if (!target) return;

  if (files.reduce((sum, { size }) => sum + size, 0) > LARGE_DROP) void prepareAnalytics();
  const plan = await store.planImport(target, files);
  const { scrapes, offers } = await withoutLookups(target, plan);
  const { fileSets, rateFiles, refused } = scrapes;
  const hasOthers = offers.length === 0 || fileSets.length + rateFiles.length + refused.length > 0;
  const filled = hasOthers && (await importPlanned(target, scrapes, offers, origin));
  let place = filled ? { id: filled } : target;
  // The preview of a scrape may add to the offers meanwhile.
  for (const offer of offers) {
    const { file, name, isSame } = offer;
    place = offer.target && 'name' in place ? offer.target : place;
    if (isSame && name) {
      // This mends a damaged copy.
      await store.setLookup(place, name, file);
      await tell('Nothing has changed', `${file.name} is your table ${name}, as Larder has it already.`);
      continue;
    }
    const outcome = await keepLookup({ ...offer, target: place, mayBeScrape: true }, navigate).catch(
      async (error) => {
        await tell('It is not kept as a table', <p role="alert">{messageOf(error)}</p>);
        return 'scrape' as const;
      },
    );
    const id =
      outcome === 'scrape'
        ? await importPlanned(place, await store.planImport(place, [file], {}, true), offers, origin)
        : outcome?.collectionId;
    if (id) place = { id };
    if (outcome && 'id' in place) await store.skipWaitingFiles(place.id, [file.name]);
  }
}

/** A file to show as a table of the user's own. */
type Offer = Partial<LookupRequest> & { file: File; isSame?: boolean };

async function withoutLookups(
  target: Target,
  plan: ImportPlan,
): Promise<{ scrapes: ImportPlan; offers: Offer[] }> {
  const known = ('id' in target && (await store.viewCollection(target.id))?.recipes) || [];
  const priced = plan.fileSets.filter(({ recipe }) => recipe.fields.price);
  const likely = plan.fileSets.filter((fileSet) =>
    looksLikeLookup(
      fileSet,
      [...known, ...priced.filter((other) => other !== fileSet)].map(({ recipe }) => recipe),
    ),
  );
  return {
    scrapes: { ...plan, fileSets: plan.fileSets.filter((fileSet) => !likely.includes(fileSet)) },
    offers: [
      ...plan.lookupFiles,
      ...likely.flatMap(({ incomingFiles }) => incomingFiles.map(({ file }) => ({ file }))),
    ],
  };
}

/** Resolves to the id of the collection that has gained items, if any has. */
async function importPlanned(target: Target, plan: ImportPlan, offers: Offer[], origin: Origin) {
  const { fileSets, rateFiles, refused, passedOver } = plan;
  if (fileSets.length === 0 && rateFiles.length > 0) return void (await importRates(rateFiles, refused));
  if (fileSets.length === 0 && refused.length === 0 && passedOver.length > 0)
    return tell(
      'Nothing to import',
      `${passedOver[0]} only keeps a program's own records, and holds no items.`,
    );
  if (fileSets.length === 0) return tell('Nothing was imported', <Refusals refused={refused} />);

  const report = await previewAndImport(target, plan, offers);
  if (!report) return;
  const isElsewhere = report.collectionId && report.collectionId !== origin.collectionId;
  if (isElsewhere) origin.navigate(`/c/${report.collectionId}/items`);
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
  const movesOn = !origin.staysPut && report.files.length > 0;
  const stayLabel = movesOn ? (isElsewhere ? 'See the items' : 'Stay here') : undefined;
  const [, isDone] = await Promise.all([
    rateFiles.length > 0 && importRates(rateFiles),
    whole.files.length + whole.refused.length > 0 &&
      ask<boolean>((reply) => <ReportDialog report={whole} stayLabel={stayLabel} reply={reply} />),
  ]);
  if (movesOn && isDone)
    origin.navigate(`/c/${report.collectionId}/${hasOnlyProblems(report) ? 'problems' : 'overview'}`, {
      replace: Boolean(isElsewhere),
    });
  return report.collectionId;
}

const hasOnlyProblems = ({ read, rejected, repeated, problems }: ImportReport) =>
  problems > 0 && rejected + repeated >= read;

/**
 * A known scraper's usual files go straight in. If an import from the preview fails, the preview comes back as it was.
 * A file that the user chooses as a table goes to `offers`.
 */
async function previewAndImport(
  target: Target,
  { fileSets, refused, notes }: ImportPlan,
  offers: Offer[],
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
    const { asLookup, ...rest }: EditedDraft = draft;
    if (asLookup) {
      offers.push(
        ...asLookup.incomingFiles.map(({ file }) => ({
          file,
          target: rest.target,
          options: asLookup.choices,
        })),
      );
      draft = { ...rest, fileSets: rest.fileSets.filter((one) => one !== asLookup) };
      if (draft.fileSets.length === 0) return undefined;
      continue;
    }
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
      isNamedAsPage(topName) ? SAVED_PAGES : stemOf(topName) || 'My data',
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
