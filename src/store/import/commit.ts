import pLimit from 'p-limit';
import { LarderError } from '../../core/errors.ts';
import { keepInMemory } from '../../core/formats/bytes.ts';
import { sumTallies, type Tally } from '../../core/history/report.ts';
import type { ImportDraft, ImportReport } from '../../core/intake.ts';
import { emptyCollection } from '../../core/journal/collection.ts';
import type { Change } from '../../core/journal/entries.ts';
import { partsOf } from '../../core/journal/parts.ts';
import { type Caller, describeQuestion } from '../../core/judge/describe-question.ts';
import type { AnswerOptions } from '../../core/judge/options.ts';
import type { Refusal } from '../../core/judge/question.ts';
import { ACCEPT, chosenAnswer } from '../../core/judge/question.ts';
import { parseRecipe } from '../../core/recipe/parse.ts';
import { uncapitalised } from '../../core/wording.ts';
import type { Deriver } from '../derive/deriver.ts';
import { contentIdOf } from '../derive/deriver.ts';
import { changeKeepingMarks } from '../derive/marks.ts';
import { UnreadableImports } from '../derive/unreadable-imports.ts';
import type { Journal } from '../log/journal.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import type { Databases } from '../platform/databases.ts';
import { CancelledError } from '../platform/errors.ts';
import type { Job } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { asRepeat, talliesOf } from '../tables/files.ts';
import { suspectsIn } from '../tables/suspects.ts';
import { type Identified, identify } from './changes.ts';
import { type Checked, checkImport } from './check.ts';
import { joinEarlierPages } from './join-pages.ts';
import { findCollection, freeCollectionName, recipeChanges } from './naming.ts';
import { UnreadableFiles, withoutUnreadable } from './unreadable-files.ts';

interface Deps {
  databases: Databases;
  journal: Journal;
  rawLog: RawLog;
  storedFiles: StoredFiles;
  collectionDatabases: CollectionDatabases;
  deriver: Deriver;
}

/** Small files share a journal entry. After a crash, the user is asked to drop again those that had no entry yet. */
const BYTES_PER_GROUP = 8 << 20;
const STORED_AT_ONCE = 32;
const FILES_PER_GROUP = 250;
/** Above this many files, existing stored copies are not checked for damage. */
const MOST_FILES_VERIFIED = 100;

/** The answers for an import with nobody to ask, and whether refusals spell options for a script or the command. */
export interface Unattended {
  options: AnswerOptions;
  caller: Caller;
}

/**
 * Checks files, stores those that pass in the raw log, records their imports and reads them. A file that cannot be read
 * to its end is left out, as if it had not come. Any other failure, or a cancel, withdraws them all.
 */
export async function commitImport(
  deps: Deps,
  draft: ImportDraft,
  job: Job,
  unattended?: Unattended,
): Promise<ImportReport> {
  const files = draft.fileSets.flatMap(({ incomingFiles }) => incomingFiles.map(({ file }) => file));
  await keepInMemory(files, (done, total) => job.progress('Opening the files', done, total));
  return withoutUnreadable(files, (readable) => commitFiles(deps, draft, new Set(readable), job, unattended));
}

/** Reading goes on beside storing, from the files as they were given, and commits only once they are stored. */
async function commitFiles(
  deps: Deps,
  { target, fileSets, replies, batch = crypto.randomUUID() }: ImportDraft,
  readable: ReadonlySet<File>,
  job: Job,
  unattended?: Unattended,
): Promise<ImportReport> {
  const existing = findCollection(deps.journal, target);
  const newName = () => freeCollectionName(deps.journal, 'name' in target ? target.name : '');
  const collection = existing ?? emptyCollection(crypto.randomUUID(), newName());
  const collectionId = collection.id;
  const checked = await checkImport(
    deps,
    collection,
    fileSets,
    { replies, options: unattended?.options },
    job,
    (file) => readable.has(file),
  );
  const remarks = { rates: [], ...remarksOn(checked, unattended?.caller) };
  const passed = checked.fileSets
    .map((fileSet) => ({
      ...fileSet,
      files: fileSet.files.filter(({ candidate }) => !candidate.leftOutBy),
    }))
    .filter(({ files }) => files.length > 0);
  if (passed.length === 0) {
    const nothing = { ...sumTallies([]), files: [], suspect: 0, suspectExamples: [] };
    return { collectionId: existing?.id ?? '', ...nothing, ...remarks };
  }

  const setUp: Change[] = [
    ...(existing ? [] : [{ type: 'create-collection', collectionId, name: collection.name } as const]),
    ...recipeChanges(collection, passed),
    ...[...checked.edits].map(
      ([importId, edit]) => ({ type: 'edit-import', collectionId, importId, edit }) as const,
    ),
  ];
  const ownName = [...checked.edits.values()].find(
    ({ renames }) => renames && renames === collection.ownSource,
  )?.source;
  if (ownName) setUp.push({ type: 'set-own-source', collectionId, source: ownName });
  for (const change of setUp)
    if (change.type === 'set-recipe') parseRecipe(change.recipe, [...collection.lookups.values()]);
  const files: Identified[] = [];
  const news = new Set<string>();
  for (const { recipe, files: ofRecipe } of passed) {
    for (const one of ofRecipe) {
      job.progress('Looking at the files', files.length, ofRecipe.length);
      const file = await identify(deps, collection, recipe, one, batch).catch(blame(one.incoming.file));
      files.push(news.has(lastPartId(file)) ? { ...file, change: undefined } : file);
      if (file.change) news.add(lastPartId(file));
    }
  }

  const ahead = deps.journal.collectionAfter(collectionId, [
    ...setUp,
    ...files.flatMap(({ change }) => change ?? []),
  ]);
  const importIds = new Map(
    [...ahead.imports.values()].reverse().flatMap((one) => partsOf(one).map(({ id }) => [id, one.id])),
  );
  const importIdOf = (file: Identified) => importIds.get(lastPartId(file)) ?? '';
  const essential = new Set(files.filter(({ change }) => change).map(importIdOf));
  const storedHashes = new Set(files.flatMap(({ parts }) => parts.map(({ sha256 }) => sha256)));
  const store = () =>
    deps.journal.decide(async (record) => {
      const originals = new Map(files.map(({ parts, file }) => [contentIdOf(parts), file]));
      await job.together(
        (storing) => storeAndRecord(deps, files, setUp, record, storing),
        (reading, stored) =>
          deps.deriver.derive(ahead, reading, { essential, storedHashes, originals, beforeCommit: stored }),
      );
    });
  const isRepair = setUp.some(({ type }) => type === 'set-recipe' || type === 'edit-import');
  try {
    await (isRepair ? changeKeepingMarks(deps, collectionId, job, store) : store());
  } catch (error) {
    if (!(error instanceof UnreadableImports)) throw error;
    // A copy of a damaged file is the same import, and is left out with it.
    throw new UnreadableFiles(
      new Map(
        files.flatMap((one) => {
          const reason = error.reasons.get(importIdOf(one));
          return reason === undefined ? [] : [[one.file, reason]];
        }),
      ),
    );
  } finally {
    await deps.rawLog.release(storedHashes);
  }

  const joins = joinEarlierPages(
    deps.collectionDatabases.tablesOf(collectionId),
    deps.journal.collection(collectionId),
  );
  // The files are in by now. Pages that a cancel leaves apart are joined after the next import.
  if (joins.length > 0)
    await changeKeepingMarks(deps, collectionId, job, () =>
      deps.deriver.change(collectionId, joins, job),
    ).catch((error) => {
      if (!(error instanceof CancelledError)) throw error;
    });

  const tallies = talliesOf(deps.collectionDatabases.tablesOf(collectionId), new Set(files.map(importIdOf)));
  // A call that is made again, after the tab that owned the data has closed, finds its own files there.
  const ofBatch = new Set(
    [...ahead.imports.values()].flatMap(partsOf).flatMap((part) => (part.batch === batch ? part.id : [])),
  );
  const added = new Set(files.filter((one) => ofBatch.delete(lastPartId(one))));
  const reports = files.map((one) => ({
    name: one.file.name,
    importId: importIdOf(one),
    ...tallyOf(tallies.get(importIdOf(one))?.slice(0, one.parts.length) ?? [], added.has(one)),
  }));
  const { count: suspect, examples: suspectExamples } = suspectsIn(
    deps.collectionDatabases.tablesOf(collectionId),
    new Set([...added].map(importIdOf)),
  );
  return { collectionId, ...sumTallies(reports), files: reports, suspect, suspectExamples, ...remarks };
}

async function storeAndRecord(
  { rawLog }: Deps,
  files: Identified[],
  setUp: Change[],
  record: (changes: Change[]) => Promise<void>,
  job: Job,
): Promise<void> {
  const totalSize = files.reduce((sum, { file }) => sum + file.size, 0);
  const trusted = files.length > MOST_FILES_VERIFIED ? await rawLog.trusted() : undefined;
  const storing = pLimit(STORED_AT_ONCE);
  let sizeStored = 0;
  for (const [index, group] of groupsOf(files).entries()) {
    const onProgress = (bytes: number) =>
      job.progress('Storing the raw files', sizeStored + bytes, totalSize);
    // Storing a file is mostly waiting for the disk, so several are stored at once. Identical files are stored once.
    const distinct = new Map(group.map((file) => [contentIdOf(file.parts), file]));
    const outcomes = await Promise.allSettled(
      [...distinct.values()].map(({ file, parts, change }) => {
        // A new import must not take on a copy that was stored for another and has been damaged since.
        const mustVerify = change && parts.some(({ sha256 }) => trusted?.has(sha256));
        return storing(() => rawLog.store(file, parts, onProgress, mustVerify ? undefined : trusted));
      }),
    );
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    for (const { parts } of group) for (const { sha256 } of parts) trusted?.add(sha256);
    await record([...(index === 0 ? setUp : []), ...group.flatMap(({ change }) => change ?? [])]);
    sizeStored += group.reduce((sum, { file }) => sum + file.size, 0);
  }
}

function groupsOf(files: Identified[]): Identified[][] {
  const groups: Identified[][] = [[]];
  let size = 0;
  for (const file of files) {
    if (size >= BYTES_PER_GROUP || groups.at(-1)?.length === FILES_PER_GROUP) {
      groups.push([]);
      size = 0;
    }
    groups.at(-1)?.push(file);
    size += file.file.size;
  }
  return groups;
}

/** The files refused for an open question, and notes on the questions that were answered automatically. */
function remarksOn({ fileSets, questions }: Checked, caller: Caller | undefined) {
  const refused = fileSets
    .flatMap(({ files }) => files)
    .flatMap(({ candidate: { name, leftOutBy: question } }): Refusal[] =>
      question && !question.settled
        ? [{ name, question, reason: caller ? describeQuestion(question, caller) : question.text }]
        : [],
    );
  const notes = questions.flatMap((question) => {
    const [answer, by] = [chosenAnswer(question), question.settled?.by];
    // An accepted doubt about a recipe or a name would be repeated daily, and says nothing new.
    const isNews = answer?.id !== ACCEPT || question.kind === 'moves';
    if (!answer || (by !== 'evidence' && (by !== 'earlier answer' || !isNews))) return [];
    const finding = question.text.replace(/\. [^.]*\?$/, '.');
    return `${finding} It was taken as: ${uncapitalised(answer.label)}${by === 'evidence' ? '' : ', as before'}.`;
  });
  return { refused, notes };
}

const lastPartId = ({ parts }: Identified) => parts.at(-1)?.id ?? '';

const tallyOf = (parts: Tally[], lastIsNew: boolean) =>
  sumTallies(
    parts.map((tally, index) => (lastIsNew && index === parts.length - 1 ? tally : asRepeat(tally))),
  );

const blame = (file: File) => (error: unknown) => {
  throw error instanceof LarderError ? new UnreadableFiles(new Map([[file, error.message]])) : error;
};
