/** The one check of an import: what would these files do to the history? */
import type { Import, ImportEdit } from '../journal/entries.ts';
import { withEdit } from '../journal/parts.ts';
import { spreadOf } from '../propose/stats.ts';
import { placeOf } from '../recipe/file-place.ts';
import { type Answering, Asker } from './asker.ts';
import { type Candidate, contextOf, type Group, OfferReader } from './candidate.ts';
import { decideDates } from './dates.ts';
import { checkEncoding } from './encoding.ts';
import { KnownFiles, knownFileOf } from './known-files.ts';
import { movedAmong } from './moves.ts';
import { MINUTE, PriceHistory, type StoredSightings } from './price-history.ts';
import { checkPrices } from './prices.ts';
import type { Question } from './question.ts';
import { checkKey, checkPrice, checkSpellings } from './recipe-checks.ts';
import { checkSource, chooseAmongSources, namingOf, takeSourceFromName } from './sources.ts';
import { checkCopy, checkFuture, checkSameTime } from './times.ts';
import { type Drop, Trial } from './trial.ts';

/** The collection as it is. */
export interface Past {
  imports: readonly Import[];
  /** Absent while it has no items. */
  sightings?: StoredSightings;
  /** The times of each source's scrapes. */
  scrapeTimes(source: string): number[];
  canRename(source: string): boolean;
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
  const drop: Drop = {
    asker: new Asker(answering, files),
    files,
    history: new PriceHistory(past.sightings, past.scrapeTimes, files),
    now,
    edits: new Map(),
    renames: new Map(),
    canRename: past.canRename,
  };
  const trials: Trial[] = [];
  for (const group of groups) {
    await checkGroup(group, past, drop);
    const reader = new OfferReader(group.recipe);
    for (const file of group.files)
      if (isPending(file)) trials.push(new Trial(file, group, reader, drop.history));
  }

  const passed = new Map<string, Trial>();
  for (const [index, trial] of inOrderOfTime(trials).entries()) {
    await pause(index / trials.length);
    await checkFile(trial, drop, passed);
    if (!isPending(trial.file)) continue;
    trial.file.settings.currencies = trial.statedCurrencies();
    files.add(trial.asKnown());
    drop.history.add(trial.file.id, trial.offers);
    passed.set(trial.file.id, trial);
  }

  for (const { id, source } of files.all.values()) {
    const renamed = drop.renames.get(source);
    if (renamed) drop.edits.set(id, { ...drop.edits.get(id), source: renamed });
  }
  for (const [id, { file }] of passed) {
    file.settings = withEdit(file.settings, drop.edits.get(id) ?? {});
    drop.edits.delete(id);
  }
  return { questions: [...drop.asker.questions.values()], edits: drop.edits };
}

const isPending = ({ relation, leftOutBy }: Candidate) => relation !== 'repeat' && !leftOutBy;

async function checkGroup(group: Group, { imports, sightings }: Past, drop: Drop): Promise<void> {
  const { asker, now } = drop;
  for (const file of group.files) if (file.relation === 'touched') checkCopy(file, drop);
  for (const file of group.files) if (file.relation === 'new') checkEncoding(file, asker);
  const files = group.files.filter(isPending);
  const [first] = files;
  if (!first) return;
  const earlier = imports.filter(({ recipeId }) => recipeId === first.recipeId);
  decideDates(
    group,
    earlier.map(({ name }) => name),
    asker,
    now,
  );

  const samples = group.isUntried
    ? await group.samples(false)
    : files.map((file) => ({ file: contextOf(file), records: file.records }));
  checkSpellings(group, files, samples, asker);
  if (group.isUntried) checkPrice(group, files, samples, asker);

  // One snapshot cannot show whether a key is stable, and a site may change its addresses at any time.
  const reader = new OfferReader(group.recipe);
  const hasNewKeys = (file: Candidate) => {
    const source = file.settings.source ?? drop.files.sourceByName(file.recipeId, file.name);
    const offers = spreadOf(reader.offers(contextOf(file), file.records), 30);
    const isKnown = (one: string | undefined, key: string) => one && sightings?.(one, key).length;
    return (
      offers.filter((offer) => isKnown(offer.source, offer.key) || isKnown(source, offer.key)).length <
      offers.length / 2
    );
  };
  const needsEarlier = earlier.length === 1 || (earlier.length > 1 && hasNewKeys(files.at(-1) ?? first));
  if (group.isUntried || needsEarlier) checkKey(group, files, await group.samples(needsEarlier), asker);
}

async function checkFile(trial: Trial, drop: Drop, passed: ReadonlyMap<string, Trial>): Promise<void> {
  const { file } = trial;
  const isGrown = file.relation === 'grown';
  const isSourceSure = isGrown || takeSourceFromName(trial, drop);
  trial.read();
  checkFuture(trial, drop);
  if (!isSourceSure && isPending(file)) chooseAmongSources(trial, drop);
  if (!isGrown && isPending(file)) {
    await readMoreIfNeeded(trial, drop, passed, isSourceSure);
    checkSameTime(trial, drop, isSourceSure);
  }
  const isAsked = () => !isPending(file) || file.settings.answers?.sameTime !== undefined;
  if (!isSourceSure && !isAsked() && !file.settings.answers?.source) checkSource(trial, drop);
  if (isPending(file)) checkPrices(trial, drop, isSourceSure);
}

/** The first records may miss the few rows that a second export corrects, or the items that two shops share. */
async function readMoreIfNeeded(
  trial: Trial,
  drop: Drop,
  passed: ReadonlyMap<string, Trial>,
  isSourceSure: boolean,
) {
  const { items, known, simultaneous } = trial.comparison;
  const [pair] = simultaneous;
  const mayCorrect = pair && simultaneous.length >= items / 2 && movedAmong(simultaneous).length === 0;
  const naming = !isSourceSure && known.length + simultaneous.length < 20 ? namingOf(trial, drop) : undefined;
  const otherId = mayCorrect ? pair.seen.fileId : naming?.namesAnother ? naming.earlier?.id : undefined;
  if (otherId === undefined) return;
  const other = passed.get(otherId);
  const before = other?.offers.length;
  await other?.readMore();
  if (other) drop.history.add(otherId, other.offers.slice(before));
  await trial.readMore();
}

/** Files that were saved moments apart keep the order of their names. */
function inOrderOfTime(trials: Trial[]): Trial[] {
  const timed = trials.map((trial) => {
    const [context, { recipe }] = [contextOf(trial.file), trial.group];
    const time =
      trial.reader.offers(context, trial.file.records.slice(0, 1))[0]?.time ?? placeOf(context, recipe).time;
    return { trial, time: time === trial.file.modified ? time - (time % (10 * MINUTE)) : time };
  });
  return timed.sort((a, b) => a.time - b.time).map(({ trial }) => trial);
}
