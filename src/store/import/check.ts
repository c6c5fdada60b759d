/** Runs the check of `core/judge` on a drop, against the collection's tables. */

import { DAY } from '../../core/days.ts';
import { itemIdOf } from '../../core/hashing.ts';
import type { FileSet, ImportDraft, ImportReview, IncomingFile } from '../../core/intake.ts';
import { type Collection, emptyCollection } from '../../core/journal/collection.ts';
import type { ImportEdit } from '../../core/journal/entries.ts';
import type { Answering } from '../../core/judge/asker.ts';
import { type Candidate, contextOf, type Group } from '../../core/judge/candidate.ts';
import { writtenDateOf } from '../../core/judge/dates.ts';
import { judge, type Past, type Verdict } from '../../core/judge/judge.ts';
import { labelOfPath, pathOf } from '../../core/name-words.ts';
import { siteOf } from '../../core/recipe/file-place.ts';
import { parseRecipe } from '../../core/recipe/parse.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { Journal } from '../log/journal.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import type { Databases } from '../platform/databases.ts';
import type { Job } from '../platform/jobs.ts';
import { eventLoopYielder } from '../platform/yield-to-event-loop.ts';
import { scrapeTimesOf } from '../tables/census.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { columnIndex } from '../tables/layout.ts';
import { countItems } from '../tables/sources.ts';
import type { Tables } from '../tables/tables.ts';
import { findCollection } from './naming.ts';
import { EarlierFiles, type Relation } from './relate.ts';
import { dropped, HEAD_RECORDS, headOf, samplesOf, stored, untilDamaged } from './samples.ts';

interface Deps {
  databases: Databases;
  journal: Journal;
  rawLog: RawLog;
  storedFiles: StoredFiles;
  collectionDatabases: CollectionDatabases;
}

const MOST_RECORDS_COMPARED = 200_000;

export interface CheckedFile {
  incoming: IncomingFile;
  relation: Relation;
  candidate: Candidate;
}

export interface Checked extends Verdict {
  fileSets: { recipeId: string; recipe: Recipe; files: CheckedFile[] }[];
}

export async function checkImport(
  deps: Deps,
  collection: Collection,
  fileSets: readonly FileSet[],
  answering: Answering,
  job: Pick<Job, 'progress' | 'yieldToEventLoop'>,
  /** Files keep their places in `fileSets` when others are passed over, since a reply may name one by its place. */
  isChecked: (file: File) => boolean = () => true,
): Promise<Checked> {
  const prepared = [];
  for (const fileSet of fileSets)
    prepared.push(await prepare(deps, collection, fileSet, answering, isChecked));
  const groups = prepared.map(({ group }) => group);
  const verdict = await judge(groups, pastOf(deps, collection), answering, Date.now(), (done) => {
    job.progress('Checking the files against the history', done, 1);
    return job.yieldToEventLoop();
  });
  for (const { relation, candidate } of prepared.flatMap(({ files }) => files)) {
    if (!('log' in relation) || candidate.leftOutBy) continue;
    const { log } = relation;
    const edit = (edit: ImportEdit) => verdict.edits.set(log.id, { ...verdict.edits.get(log.id), ...edit });
    // A copy adds no import, so the user's answer about it is kept with the original.
    if (candidate.settings.answers?.copy === 'copy') edit({ answers: { ...log.answers, copy: 'copy' } });
    if (relation.kind === 'grown' && relation.format !== log.format) edit({ format: relation.format });
  }
  return {
    ...verdict,
    fileSets: prepared.map(({ group, ...rest }) => ({ ...rest, recipe: group.recipe })),
  };
}

/** The check as the preview shows it. It changes nothing. */
export async function reviewImport(
  deps: Deps,
  { target, fileSets, replies }: ImportDraft,
): Promise<ImportReview> {
  const collection = findCollection(deps.journal, target) ?? emptyCollection('', '');
  const yieldToEventLoop = eventLoopYielder();
  const job = { progress() {}, yieldToEventLoop: async () => yieldToEventLoop() };
  const checked = await checkImport(deps, collection, fileSets, { replies }, job);
  const stateOf = ({ leftOutBy, relation }: Candidate) =>
    leftOutBy ? (leftOutBy.settled ? 'left out' : 'undecided') : relation === 'repeat' ? 'repeat' : 'new';
  return {
    questions: checked.questions,
    fileSets: checked.fileSets.map(({ recipeId, recipe, files }) => ({
      recipeId,
      recipe,
      replays: JSON.stringify(collection.recipes.get(recipeId)?.recipe ?? recipe) !== JSON.stringify(recipe),
      files: files.map(({ candidate }) => ({ settings: candidate.settings, state: stateOf(candidate) })),
    })),
  };
}

async function prepare(
  deps: Deps,
  collection: Collection,
  fileSet: FileSet,
  { options }: Answering,
  isChecked: (file: File) => boolean,
) {
  const { incomingFiles, recipeId, isGiven = false } = fileSet;
  const recipe = parseRecipe(fileSet.recipe);
  const earlier = new EarlierFiles(
    deps,
    collection,
    recipeId,
    recipe,
    new Set(incomingFiles.filter(({ file }) => isChecked(file)).map(({ sha256 }) => sha256)),
  );
  const files: CheckedFile[] = [];
  for (const [index, incoming] of incomingFiles.entries()) {
    if (!isChecked(incoming.file)) continue;
    const relation = await earlier.relationOf(incoming, options);
    const candidate = await candidateOf(deps, incoming, relation, recipeId, `${recipeId} ${index}`);
    files.push({ incoming, relation, candidate });
  }

  const known = collection.recipes.get(recipeId)?.recipe;
  const hasFiles = [...collection.imports.values()].some((one) => one.recipeId === recipeId);
  const incomingOf = new Map(files.map(({ candidate, incoming }) => [candidate, incoming]));
  const group: Group = {
    recipe,
    stored: hasFiles ? known : undefined,
    isGiven,
    files: files.map(({ candidate }) => candidate),
    async samples(wanted, earlierId = '') {
      const readables = wanted.flatMap((candidate) => {
        const incoming = incomingOf.get(candidate);
        return incoming ? { ...dropped(deps, incoming), context: contextOf(candidate) } : [];
      });
      const earlier = collection.imports.get(earlierId);
      const before = earlier ? await samplesOf([stored(deps, earlier)]) : [];
      return [...before, ...(await samplesOf(readables))];
    },
  };
  return { recipeId, files, group };
}

async function candidateOf(
  deps: Deps,
  incoming: IncomingFile,
  relation: Relation,
  recipeId: string,
  id: string,
): Promise<Candidate> {
  const { file, folder, fallbackSource, title, encodingDoubt, sample, settings } = incoming;
  const names = { name: file.name, folder };
  const about = {
    ...names,
    id,
    recipeId,
    title,
    encodingDoubt,
    datedName: incoming.page?.datedName,
    label: labelOfPath(pathOf(names)),
    modified: file.lastModified,
  };
  if (relation.kind !== 'grown') {
    const moreRecords = async () =>
      (await headOf(untilDamaged(dropped(deps, incoming)), MOST_RECORDS_COMPARED)).records;
    return {
      ...about,
      fallbackSource,
      relation: relation.kind,
      records: sample,
      moreRecords,
      settings: { ...settings, source: siteOf(settings.source ?? '') ?? undefined },
    };
  }
  // The new lines of a log are read with the same settings as its earlier lines.
  const { log, reading, format } = relation;
  const asLog = dropped(deps, { ...incoming, format, shape: log.shape });
  const { records } = await headOf(untilDamaged(asLog), HEAD_RECORDS, reading.lastWholeLine);
  const date =
    log.date && writtenDateOf({ name: file.name, title }, Date.now())?.days !== 1 ? null : log.date;
  return {
    ...about,
    fallbackSource: log.fallbackSource,
    relation: 'grown',
    records,
    moreRecords: async () => records,
    settings: { date, source: log.source },
  };
}

function pastOf({ collectionDatabases }: Deps, collection: Collection): Past {
  const tables = collectionDatabases.get(collection.id);
  const { imports, links, verdicts, levels, rules, baskets, views } = collection;
  const scopes = [...rules.values()].map(({ scope }) => scope);
  return {
    imports: [...imports.values()],
    sightings:
      tables && countItems(tables) > 0 ? (source, key) => sightingsOf(tables, source, key) : undefined,
    scrapeTimes: (source) => (tables ? scrapeTimesOf(tables, source) : []),
    duePages: collection.dueLists.reduce(
      (sum, { at, list }) => sum + (Date.now() - at < DAY ? (list?.count ?? 0) : 0),
      0,
    ),
    canRename: (source) =>
      links.length + verdicts.size === 0 &&
      !levels.has(source) &&
      ![...baskets.values()].some(({ lines }) => lines.length > 0) &&
      ![...views.values()].some(({ filter }) => filter.source === source) &&
      !scopes.some((scope) => scope.itemId || scope.source === source),
  };
}

function sightingsOf(tables: Tables, source: string, key: string) {
  const item = tables.items.withId(itemIdOf(source, key));
  const [price = -1, stock = -1] = ['price', 'in_stock'].map((name) =>
    columnIndex(tables.layout.columns, name),
  );
  const claims = item ? tables.items.claimsOf(item) : [];
  const corrected = new Map(
    claims.flatMap(({ time, file }) => (tables.importAt(file).correction ? [[time, file]] : [])),
  );
  return claims
    .filter(({ time, file }) => (corrected.get(time) ?? file) === file)
    .map(({ time, file, values }) => ({
      time,
      fileId: tables.importAt(file).id,
      price: values[price]?.toString() ?? null,
      inStock: typeof values[stock] === 'boolean' ? values[stock] : null,
    }));
}
