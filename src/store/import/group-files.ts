import { memoized } from '../../core/clean/memo.ts';
import type { IncomingFile } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/collection.ts';
import { fitOf, localiseRecipe } from '../../core/propose/fit.ts';
import { proposeRecipe } from '../../core/propose/propose.ts';
import { spreadOf } from '../../core/propose/stats.ts';
import type { Sample } from '../../core/recipe/proposal.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { spellingOf } from '../../core/recipe/spelling.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Databases } from '../platform/databases.ts';
import type { Job } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { fallbackSourceOf } from './fallback-source.ts';
import { type Match, Recogniser } from './recognise.ts';
import { type Drop, surveyFiles } from './survey.ts';

interface Deps {
  databases: Databases;
  rawLog: RawLog;
  collectionDatabases: CollectionDatabases;
}

/** In a drop of many files, a few records of each later one show whether it is spelt like the first. */
const FILES_COMPARED_FULLY = 32;
const FEW_RECORDS = 25;

/** Files that one recipe can read. */
export interface FileGroup {
  incomingFiles: IncomingFile[];
  /** The first file of each shape in the group. */
  shapes: Map<string, IncomingFile>;
  match: Match | undefined;
  accepts(match: Match | undefined, head: Sample): boolean;
}

export async function groupFiles(deps: Deps, collection: Collection, drop: Drop, job: Job) {
  const groups: FileGroup[] = [];
  const pages: IncomingFile[] = [];
  const sizes = new Set([...collection.imports.values()].map(({ size }) => size));
  const recogniser = new Recogniser(deps, collection);
  const fallbackSourceFor = memoized((recipeId) => fallbackSourceOf(deps, collection, recipeId));
  const others = await surveyFiles(deps, collection, drop, job, async ({ incoming, head, earlier }) => {
    const { file, table, format } = incoming;
    if (format?.kind === 'html') return void pages.push(incoming);
    const sha256 = sizes.has(file.size) ? await deps.rawLog.digest(file) : undefined;
    const match = earlier ? recogniser.matchOfRepeat(earlier) : recogniser.recognise(head, { sha256, table });
    if (match) incoming.fallbackSource = fallbackSourceFor(match.stored.id);

    let group = groups.find(({ accepts }) => accepts(match, head));
    if (!group) {
      group = {
        incomingFiles: [],
        shapes: new Map(),
        match,
        accepts: match ? alikeKnown(match) : alikeNew(incoming, head),
      };
      groups.push(group);
    }
    group.incomingFiles.push(incoming);
    const shape = JSON.stringify(incoming.paths);
    if (!group.shapes.has(shape)) group.shapes.set(shape, incoming);
  });
  return { groups, pages, ...others };
}

function alikeKnown(first: Match): FileGroup['accepts'] {
  const kindOf = ({ stored, newSource, spellsAlike }: Match) =>
    JSON.stringify([stored.id, newSource, spellsAlike]);
  return (match) => match !== undefined && kindOf(match) === kindOf(first);
}

/** Further files of a new scraper are judged by a first guess at its recipe. */
function alikeNew({ paths }: IncomingFile, firstHead: Sample): FileGroup['accepts'] {
  let draft: Recipe | undefined;
  let compared = 0;
  const currenciesOf = ({ fields }: Recipe) =>
    Object.values(fields)
      .map(({ currency }) => currency)
      .join();
  return (match, head) => {
    if (match) return false;
    draft ??= proposeRecipe([firstHead], { name: 'draft', columns: [] });
    const few =
      compared++ < FILES_COMPARED_FULLY
        ? head
        : { ...head, records: [...spreadOf(head.records, FEW_RECORDS)] };
    return (
      fitOf(draft, paths, head) > 0 &&
      spellingOf(draft, few) === 'alike' &&
      currenciesOf(localiseRecipe(draft, [few])) === currenciesOf(draft)
    );
  };
}
