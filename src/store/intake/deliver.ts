import { LarderError } from '../../core/errors.ts';
import { sumTallies, type Tally } from '../../core/history/report.ts';
import type { Delivery, ImportReport, Target } from '../../core/intake.ts';
import type { Change } from '../../core/journal/entries.ts';
import { partsOf } from '../../core/journal/parts.ts';
import { type Collection, emptyCollection } from '../../core/journal/state.ts';
import { parseRecipe } from '../../core/recipe/schema.ts';
import type { Job } from '../jobs.ts';
import { contentIdOf, type Keeper } from '../keeper.ts';
import { asRepeat, talliesOf } from '../tables/reports.ts';
import { type Identified, identify } from './identify.ts';
import { findCollection, freeCollectionName, recipeChanges, recipeNamed } from './naming.ts';

/** Small files share a journal entry. After a crash, those that had none yet are named to be dropped again. */
const BYTES_PER_GROUP = 8 << 20;
const FILES_PER_GROUP = 32;

/**
 * Stores files in the raw log, records their imports and reads them. A failure or a cancel withdraws them all.
 * Reading goes on beside storing, from the files as they were given, and commits only once they are stored.
 */
export async function deliver(
  keeper: Keeper,
  target: Target,
  deliveries: Delivery[],
  job: Job,
): Promise<ImportReport> {
  const existing = findCollection(keeper.journal, target);
  const newName = () => freeCollectionName(keeper.journal, 'name' in target ? target.name : '');
  const collection = existing ?? emptyCollection(crypto.randomUUID(), newName());
  const collectionId = collection.id;
  const routes = deliveries.map((delivery) => routeOf(delivery, collection));
  const setUp: Change[] = [
    ...(existing ? [] : [{ type: 'create-collection', collectionId, name: collection.name } as const]),
    ...recipeChanges(collection, routes),
  ];

  const batch = crypto.randomUUID();
  const arrivals = routes.flatMap((route) =>
    route.arrivals.map((arrival) => ({ arrival, destination: { ...route, collection } })),
  );
  const files: Identified[] = [];
  const news = new Set<string>();
  for (const { arrival, destination } of arrivals) {
    job.progress('Looking at the files', files.length, arrivals.length);
    const file = await identify(keeper, destination, arrival, batch).catch(blame(arrival.file));
    files.push(news.has(lastPartId(file)) ? { ...file, change: undefined } : file);
    if (file.change) news.add(lastPartId(file));
  }

  const ahead = keeper.journal.collectionAfter(collectionId, [
    ...setUp,
    ...files.flatMap(({ change }) => change ?? []),
  ]);
  const importIds = new Map(
    [...ahead.imports.values()].reverse().flatMap((one) => partsOf(one).map(({ id }) => [id, one.id])),
  );
  const importIdOf = (file: Identified) => importIds.get(lastPartId(file)) ?? '';
  const essential = new Set(files.filter(({ change }) => change).map(importIdOf));
  const arrived = new Set(files.flatMap(({ parts }) => parts.map(({ sha256 }) => sha256)));
  try {
    await keeper.decide(async (record) => {
      const originals = new Map(files.map(({ parts, file }) => [contentIdOf(parts), file]));
      await job.together(
        (storing) => storeAndRecord(keeper, files, setUp, record, storing),
        (reading, stored) =>
          keeper.derive(ahead, reading, { essential, arrived, originals, beforeCommit: stored }),
      );
    });
  } finally {
    await keeper.release(arrived);
  }

  const tallies = talliesOf(keeper.tablesOf(collectionId), new Set(files.map(importIdOf)));
  const reports = files.map((one) => ({
    name: one.file.name,
    importId: importIdOf(one),
    ...tallyOf(tallies.get(importIdOf(one))?.slice(0, one.parts.length) ?? [], one.change !== undefined),
  }));
  return { collectionId, ...sumTallies(reports), files: reports, rates: [], refused: [], notes: [] };
}

async function storeAndRecord(
  { rawLog }: Keeper,
  files: Identified[],
  setUp: Change[],
  record: (changes: Change[]) => Promise<void>,
  job: Job,
): Promise<void> {
  const totalSize = files.reduce((sum, { file }) => sum + file.size, 0);
  let sizeStored = 0;
  for (const [index, group] of groupsOf(files).entries()) {
    const onProgress = (bytes: number) =>
      job.progress('Storing the raw files', sizeStored + bytes, totalSize);
    // Each file is many short waits for the disk, so those of a group are stored at once. Twins are stored once.
    const distinct = new Map(group.map((file) => [contentIdOf(file.parts), file]));
    const outcomes = await Promise.allSettled(
      [...distinct.values()].map(({ file, parts }) => rawLog.store(file, parts, onProgress)),
    );
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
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

function routeOf({ arrivals, recipeId, recipe: given }: Delivery, collection: Collection) {
  const recipe = parseRecipe(given);
  // A call that is repeated after a change of owner finds its new recipe stored already.
  const namesake = recipeNamed(collection, recipe.name);
  const twinId = JSON.stringify(namesake?.recipe) === JSON.stringify(recipe) ? namesake?.id : undefined;
  return { arrivals, recipe, recipeId: recipeId ?? twinId ?? crypto.randomUUID() };
}

const lastPartId = ({ parts }: Identified) => parts.at(-1)?.id ?? '';

const tallyOf = (parts: Tally[], lastIsNew: boolean) =>
  sumTallies(
    parts.map((tally, index) => (lastIsNew && index === parts.length - 1 ? tally : asRepeat(tally))),
  );

const blame = (file: File) => (error: unknown) => {
  throw error instanceof LarderError
    ? new LarderError(`${file.name} was not imported. ${error.message}`)
    : error;
};
