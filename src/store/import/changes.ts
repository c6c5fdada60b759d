/** The journal changes that record a file which has passed the import check. */
import { bytesAt, LINE_FEED } from '../../core/formats/bytes.ts';
import { isPlainText } from '../../core/formats/content.ts';
import { hash } from '../../core/hashing.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Change, Import, Part } from '../../core/journal/entries.ts';
import { contextOf } from '../../core/judge/candidate.ts';
import { spreadOf } from '../../core/propose/stats.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Databases } from '../platform/databases.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import type { CheckedFile } from './check.ts';
import { importIdOf, saidByName } from './identity.ts';
import { digestOf, isDatedOtherwise } from './relate.ts';
import { readingsOf } from './samples.ts';

interface Deps {
  databases: Databases;
  rawLog: RawLog;
  collectionDatabases: CollectionDatabases;
}

/** A file, and what it is to its collection. */
export interface Identified {
  file: File;
  /** The raw files that it consists of. */
  parts: Part[];
  /** The journal change, absent if the file is a repeat. When it is present, the last of `parts` is the new one. */
  change?: Change;
}

export async function identify(
  deps: Deps,
  collection: Collection,
  recipe: Recipe,
  checked: CheckedFile,
  batch: string,
): Promise<Identified> {
  const { incoming, relation, candidate } = checked;
  const { file } = incoming;
  const collectionId = collection.id;
  if (candidate.relation === 'repeat' && 'log' in relation) return { file, parts: relation.known };
  if (relation.kind !== 'grown') {
    const added = { ...(await importOf(deps, recipe, checked)), batch };
    const change = { type: 'add-import', collectionId, import: added } as const;
    return { file, parts: [added], ...(!collection.imports.has(added.id) && { change }) };
  }

  const { log, known, reading } = relation;
  const parent = (known.at(-1) ?? log).id;
  const size = file.size - relation.size;
  const sha256 = await digestOf(deps, incoming, relation.size, size);
  const endedMidLine =
    (await isPlainText(file)) && !(await bytesAt(file, relation.size - 1, 2)).includes(LINE_FEED);
  const { date, latest, shifts, answers } = candidate.settings;
  const tail = {
    ...{ id: hash(parent + sha256).slice(0, 20), sha256, size, modified: file.lastModified, batch },
    ...{ date, latest, shifts, answers },
    parent,
    afterLine: reading.lastWholeLine,
    finishesLine: reading.isCutOff || endedMidLine,
  };
  return {
    file,
    parts: [...known, tail],
    change: { type: 'grow-import', collectionId, importId: log.id, tail },
  };
}

async function importOf(
  deps: Deps,
  recipe: Recipe,
  { incoming, relation, candidate }: CheckedFile,
): Promise<Omit<Import, 'tails'>> {
  const { file, folder, table, format, choices, shape, paths, sample } = incoming;
  const { name, modified, fallbackSource, recipeId, settings } = candidate;
  const sha256 = await digestOf(deps, incoming);
  const isRescrape = relation.kind === 'touched' || relation.kind === 'returned';
  const said = saidByName(name, recipe, isDatedOtherwise(recipe, incoming));
  const id = importIdOf(
    { recipeId, sha256, table, shape, ...settings },
    said,
    isRescrape ? modified : incoming.settings.time,
  );
  const own = { file: { ...contextOf(candidate), source: undefined }, records: [...spreadOf(sample, 20)] };
  const sources = [...new Set(readingsOf(recipe, own).map(({ source }) => source))];
  const layout = { table, format, choices, shape, paths };
  return {
    id,
    sha256,
    size: file.size,
    name,
    folder,
    modified,
    recipeId,
    fallbackSource,
    sources,
    ...layout,
    ...settings,
  };
}
