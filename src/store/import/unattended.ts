import { LarderError } from '../../core/errors.ts';
import type { ReadingChoices } from '../../core/formats/format.ts';
import { type ImportPlan, type ImportReport, type IncomingFile, nothingImported } from '../../core/intake.ts';
import { type Collection, emptyCollection } from '../../core/journal/collection.ts';
import type { Caller } from '../../core/judge/describe-question.ts';
import { type AnswerOptions, parseOptions } from '../../core/judge/options.ts';
import { parseRecipe } from '../../core/recipe/parse.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { inheritSpelling, spellingOf } from '../../core/recipe/spelling.ts';
import type { Deriver } from '../derive/deriver.ts';
import type { CurrentRates } from '../log/current-rates.ts';
import type { Journal } from '../log/journal.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import type { Databases } from '../platform/databases.ts';
import type { Job } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { commitImport } from './commit.ts';
import { fallbackSourceOf } from './fallback-source.ts';
import { findCollection, recipeNamed } from './naming.ts';
import { planImport } from './plan.ts';
import { addRates } from './rates/add-rates.ts';
import { dropped } from './samples.ts';
import { settleSpellings } from './settle-spellings.ts';
import { type Drop, surveyFiles } from './survey.ts';
import { withoutUnreadable } from './unreadable-files.ts';

interface Deps {
  databases: Databases;
  journal: Journal;
  rawLog: RawLog;
  storedFiles: StoredFiles;
  rates: CurrentRates;
  collectionDatabases: CollectionDatabases;
  deriver: Deriver;
  announceChange(): void;
}

export interface ImportOptions extends AnswerOptions, ReadingChoices, Pick<Drop, 'folders'> {
  recipe?: unknown;
  batch?: string;
  /** Whether refusals spell options for a script or for the command. */
  caller?: Caller;
}

/** An import with nobody to ask: it takes what a preview would propose, and leaves out the files that raise a question. */
export async function importUnattended(
  deps: Deps,
  name: string,
  files: File[],
  { recipe, caller = 'script', folders, batch, ...rest }: ImportOptions,
  job: Job,
): Promise<ImportReport> {
  const collection = findCollection(deps.journal, { name }) ?? emptyCollection('', name);
  const { options, choices } = parseOptions(rest);
  const given = recipe === undefined ? undefined : parseRecipe(recipe);
  const drop = { files, choices, folders, given };
  const plan = await (given
    ? withoutUnreadable(files, (files) => planWithRecipe(deps, collection, { ...drop, files }, given, job))
    : planImport(deps, collection, drop, job));
  const { fileSets, rateFiles, lookupFiles, passedOver } = plan;
  const incomingFiles = fileSets.flatMap((fileSet) => fileSet.incomingFiles);
  for (const { settings } of incomingFiles)
    Object.assign(settings, { source: options.source, time: options.time });

  const report = await commitImport(deps, { target: { name }, fileSets, replies: {}, batch }, job, {
    options,
    caller,
  });
  const { rates, refused: badRates } = await addRates(deps, rateFiles, job);
  const newVersions = lookupFiles.flatMap(({ file, name, isSame }) => {
    const way = caller === 'command' ? `pass --as-table ${name}` : 'call larder.setTable';
    return isSame
      ? []
      : { name: file.name, reason: `It is a version of your table ${name}. To replace that, ${way}.` };
  });
  const refused = [...plan.refused, ...report.refused, ...badRates, ...newVersions];
  if (
    report.files.length + rates.length === 0 &&
    (refused.length > 0 || passedOver.length + lookupFiles.length === 0)
  )
    throw nothingImported(refused);
  const notes = [
    ...plan.notes,
    ...fileSets.flatMap(({ cautions }) => cautions.map(({ message }) => message)),
    ...incomingFiles.flatMap(tableChoiceFor),
    ...report.notes,
    ...((options.source ?? options.time) &&
    report.files.some(({ read, repeated }) => read > 0 && read === repeated)
      ? ['Files that were in already keep their source and time, which the Files screen can change.']
      : []),
    ...lookupFiles.flatMap(({ file, name, isSame }) =>
      isSame ? `${file.name} is your table ${name}, unchanged.` : [],
    ),
    ...rates.map((file) => `${file.name} holds exchange rates, which now serve every collection.`),
  ];
  return { ...report, rates, refused, notes: [...new Set(notes)] };
}

async function planWithRecipe(
  deps: Deps,
  collection: Collection,
  drop: Drop,
  given: Recipe,
  job: Job,
): Promise<ImportPlan> {
  const known = recipeNamed(collection, given.name);
  const inherited = inheritSpelling(given, known?.recipe);
  const fallbackSource = fallbackSourceOf(deps, collection, known?.id);
  const incomingFiles: IncomingFile[] = [];
  const others = await surveyFiles(deps, collection, drop, job, async ({ incoming, head }) => {
    if (known && spellingOf(inherited, head) === 'misleading' && spellingOf(given, head) === 'alike') {
      throw new LarderError(
        `It spells numbers or dates otherwise than the earlier files of "${given.name}". Give its recipe another name.`,
      );
    }
    incomingFiles.push(Object.assign(incoming, { fallbackSource }));
  });
  if (incomingFiles.length === 0) return { fileSets: [], ...others };
  const { recipe, cautions } = await settleSpellings(
    inherited,
    incomingFiles.map((incoming) => dropped(deps, incoming)),
    job,
  );
  return {
    fileSets: [
      { incomingFiles, recipe, recipeId: known?.id ?? crypto.randomUUID(), isGiven: true, cautions },
    ],
    ...others,
  };
}

function tableChoiceFor({ file, table, tables, format }: IncomingFile): string[] {
  const joined =
    format?.kind === 'sqlite' && format.history ? `, with "${format.history.table}" as its history` : '';
  return tables.length > 1
    ? [`${file.name} has the tables ${tables.join(', ')}. "${table}" was read${joined}.`]
    : [];
}
