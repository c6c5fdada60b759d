/** The import check: works out what the files would do to the history, and asks where that is in doubt. */

import { MINUTE } from '../days.ts';
import { isOfSavedPages } from '../formats/html/record-keys.ts';
import type { Import, ImportEdit } from '../journal/entries.ts';
import { withEdit } from '../journal/parts.ts';
import { spreadOf } from '../propose/stats.ts';
import { placeOf } from '../recipe/file-place.ts';
import type { Recipe } from '../recipe/schema.ts';
import { type Answering, Asker } from './asker.ts';
import { type Candidate, contextOf, type Group, OfferReader } from './candidate.ts';
import { decideDates } from './dates.ts';
import { checkEncoding } from './encoding.ts';
import { KnownFiles, knownFileOf } from './known-files.ts';
import { movedAmong } from './moves.ts';
import { namingOf } from './naming.ts';
import { PriceHistory, type StoredSightings } from './price-history.ts';
import { checkPrices } from './prices.ts';
import type { Question } from './question.ts';
import { checkKey, checkPrice, checkSpellings } from './recipe-checks.ts';
import { checkSource, chooseAmongSources, takeSourceFromName } from './sources.ts';
import { checkCopy, checkFuture, checkSameTime } from './times.ts';
import { type CheckState, Trial } from './trial.ts';

/** The collection as it is. */
export interface Past {
  imports: readonly Import[];
  /** Absent while it has no items. */
  sightings?: StoredSightings;
  /** The times of each source's scrapes. */
  scrapeTimes(source: string): number[];
  canRename(source: string): boolean;
  duePages: number;
}

export interface Verdict {
  questions: Question[];
  /** What the answers change in files that are in the collection already, by import id. */
  edits: Map<string, ImportEdit>;
}

/** Amends the groups' recipes, and gives each file its settings or leaves it out. `pause` is awaited between files. */
export async function judge(
  groups: readonly Group[],
  past: Past,
  answering: Answering,
  now: number,
  pause: (done: number) => Promise<void>,
): Promise<Verdict> {
  const files = new KnownFiles(past.imports.map(knownFileOf));
  const state: CheckState = {
    asker: new Asker(answering, files),
    files,
    history: new PriceHistory(past.sightings, past.scrapeTimes, files),
    now,
    duePages: past.duePages,
    edits: new Map(),
    renames: new Map(),
    canRename: past.canRename,
  };
  const trials: Trial[] = [];
  for (const group of groups) {
    await checkGroup(group, past, state);
    const reader = new OfferReader(group.recipe);
    for (const file of group.files)
      if (isPending(file)) trials.push(new Trial(file, group, reader, state.history));
  }

  if (groups.some(replayChangesItems)) state.history.forgetStored();

  const passed = new Map<string, Trial>();
  for (const [index, trial] of inOrderOfTime(trials).entries()) {
    await pause(index / trials.length);
    await checkFile(trial, state, passed);
    if (!isPending(trial.file)) continue;
    files.add(trial.asKnown());
    if (index < trials.length - 1) state.history.add(trial.file.id, trial.offers);
    passed.set(trial.file.id, trial);
  }

  for (const { id, source } of files.all.values()) {
    const renamed = state.renames.get(source);
    if (renamed) state.edits.set(id, { ...state.edits.get(id), source: renamed, renames: source });
  }
  for (const [id, { file }] of passed) {
    const { renames: _, ...edit } = state.edits.get(id) ?? {};
    file.settings = withEdit(file.settings, edit);
    state.edits.delete(id);
  }
  return { questions: [...state.asker.questions.values()], edits: state.edits };
}

const isPending = ({ relation, leftOutBy }: Candidate) => relation !== 'repeat' && !leftOutBy;

/** Whether a replay will give the earlier files other items or prices, so that the tables cannot be compared with. */
function replayChangesItems({ stored, recipe }: Group): boolean {
  if (!stored) return false;
  const identityOf = ({ key, source, time, variants, fields }: Recipe) => {
    const used = [...key, 'price'].map((name) => fields[name]);
    // A renamed column is added as an alternative, and reads the earlier files as before.
    const reading = used.map((field) => [
      [field?.from].flat()[0],
      field?.formula,
      field?.scale,
      field?.canonical,
    ]);
    return JSON.stringify([source, [time].flat()[0], variants, reading]);
  };
  return identityOf(stored) !== identityOf(recipe);
}

async function checkGroup(group: Group, past: Past, state: CheckState): Promise<void> {
  const { asker, now } = state;
  for (const file of group.files) if (file.relation === 'touched') checkCopy(file, state);
  for (const file of group.files) if (file.relation === 'new') checkEncoding(file, asker);
  const files = group.files.filter(isPending);
  const [first] = files;
  if (!first) return;
  const earlier = past.imports.filter(({ recipeId }) => recipeId === first.recipeId);
  decideDates(group, earlier, asker, now);
  // Extraction has chosen the price and the key, and spells amounts in one way.
  if (isOfSavedPages(group.recipe)) return;

  const isUntried = JSON.stringify(group.stored) !== JSON.stringify(group.recipe);
  const samples = isUntried
    ? await group.samples(files)
    : files.map((file) => ({ file: contextOf(file), records: file.records }));
  checkSpellings(group, files, samples, asker);
  if (isUntried) checkPrice(group, files, samples, asker);

  const earlierId =
    earlier.length > 0 ? fileToTestKeyBy(group, files, earlier.length, past, state) : undefined;
  const alike = files.filter(({ label }) => label === files.at(-1)?.label);
  if (earlierId) checkKey(group, alike, await group.samples(alike, earlierId), asker);
  else if (isUntried) checkKey(group, files, samples, asker);
}

/**
 * One snapshot cannot show whether a key is stable, and a site may change its addresses at any time. Only a file of
 * the same name will do to compare, since another shop has other keys for the same things.
 */
function fileToTestKeyBy(
  group: Group,
  files: Candidate[],
  earlierFiles: number,
  { sightings }: Past,
  state: CheckState,
) {
  const file = files.at(-1);
  const earlier = file && state.files.namedAlike(file).at(-1);
  if (!earlier || earlierFiles === 1) return earlier?.id;
  const offers = new OfferReader(group.recipe).offers(contextOf(file), spreadOf(file.records, 30));
  const known = offers.filter(({ source, key }) =>
    [source, earlier.source].some((one) => sightings?.(one, key).length),
  );
  return known.length < offers.length / 2 ? earlier.id : undefined;
}

async function checkFile(trial: Trial, state: CheckState, passed: ReadonlyMap<string, Trial>): Promise<void> {
  const { file } = trial;
  const isGrown = file.relation === 'grown';
  const isSourceSure = isGrown || isOfSavedPages(trial.group.recipe) || takeSourceFromName(trial, state);
  trial.read();
  checkFuture(trial, state);
  if (!isSourceSure && isPending(file)) chooseAmongSources(trial, state);
  if (!isGrown && isPending(file)) {
    await readMoreIfNeeded(trial, state, passed, isSourceSure);
    checkSameTime(trial, state, isSourceSure);
  }
  const isAsked = () => !isPending(file) || file.settings.answers?.sameTime !== undefined;
  if (!isSourceSure && !isAsked() && !file.settings.answers?.source) checkSource(trial, state);
  if (isPending(file)) checkPrices(trial, state, isSourceSure);
}

/** The first records may miss the few rows that a second export corrects, or the items that two shops share. */
async function readMoreIfNeeded(
  trial: Trial,
  state: CheckState,
  passed: ReadonlyMap<string, Trial>,
  isSourceSure: boolean,
) {
  const { items, known, simultaneous } = trial.comparison;
  const [pair] = simultaneous;
  const mayCorrect = pair && simultaneous.length >= items / 2 && movedAmong(simultaneous).length === 0;
  const naming =
    !isSourceSure && known.length + simultaneous.length < 20 ? namingOf(trial, state) : undefined;
  const otherId = mayCorrect
    ? pair.seen.fileId
    : naming?.difference === 'another'
      ? naming.earlier?.id
      : undefined;
  if (otherId === undefined) return;
  const other = passed.get(otherId);
  const before = other?.offers.length;
  await other?.readMore();
  if (other) state.history.add(otherId, other.offers.slice(before));
  await trial.readMore();
}

/** Files of one time go by when they were saved, and those that were saved moments apart keep the order of their names. */
function inOrderOfTime(trials: Trial[]): Trial[] {
  const timed = trials.map((trial) => {
    const { file, group, reader } = trial;
    const context = contextOf(file);
    const time =
      reader.offers(context, file.records.slice(0, 1))[0]?.time ?? placeOf(context, group.recipe).time;
    const saved = file.modified - (file.modified % (10 * MINUTE));
    return { trial, saved, time: time === file.modified ? saved : time };
  });
  return timed.sort((a, b) => a.time - b.time || a.saved - b.saved).map(({ trial }) => trial);
}
