import { LarderError } from '../../core/errors.ts';
import { sumTallies } from '../../core/history/report.ts';
import type { Arrival, Delivery, ImportReport, Target } from '../../core/intake.ts';
import type { Change, Import } from '../../core/journal/entries.ts';
import { type Collection, emptyCollection } from '../../core/journal/state.ts';
import { pathsOf } from '../../core/propose/shape.ts';
import { parseRecipe, type Recipe } from '../../core/recipe/schema.ts';
import type { Job } from '../jobs.ts';
import type { Keeper } from '../keeper.ts';
import { asRepeat, talliesOf } from '../tables/reports.ts';
import { arrivalIdOf, isTimedByModification } from './identity.ts';
import { findCollection, freeCollectionName, recipeChanges } from './naming.ts';
import { dropped, headOf, readingsOf } from './samples.ts';

const REMEMBERED_SOURCES = 20;

/** Stores files in the raw log, records their imports and reads them: all of it, or none. */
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
  const recipes = deliveries.map(({ recipeId, recipe }) => ({
    id: recipeId ?? crypto.randomUUID(),
    recipe: parseRecipe(recipe),
  }));
  const changes: Change[] = [
    ...(existing ? [] : [{ type: 'create-collection', collectionId, name: collection.name } as const]),
    ...recipeChanges(collection, recipes),
  ];

  const arrived: Import[] = [];
  const totalSize = deliveries
    .flatMap(({ arrivals }) => arrivals)
    .reduce((sum, { file }) => sum + file.size, 0);
  let sizeDone = 0;
  try {
    for (const [index, { id: recipeId, recipe }] of recipes.entries()) {
      for (const arrival of deliveries[index]?.arrivals ?? []) {
        const onProgress = (bytes: number) =>
          job.progress('Storing the raw files', sizeDone + bytes, totalSize);
        arrived.push(await storeArrival(keeper, collection, arrival, recipeId, recipe, onProgress));
        sizeDone += arrival.file.size;
      }
    }
    const fresh = new Map<string, Import>();
    for (const one of arrived)
      if (!collection.imports.has(one.id) && !fresh.has(one.id)) fresh.set(one.id, one);
    changes.push(
      ...[...fresh.values()].map((one) => ({ type: 'add-import', collectionId, import: one }) as const),
    );
    if (changes.length > 0)
      await keeper.decide(changes, () => keeper.derive(collectionId, job, new Set(fresh.keys())));

    const tallies = talliesOf(keeper.tablesOf(collectionId), new Set(arrived.map(({ id }) => id)));
    const files = arrived.map((one) => {
      const tally = tallies.get(one.id) ?? sumTallies([]);
      return { name: one.name, importId: one.id, ...(fresh.get(one.id) === one ? tally : asRepeat(tally)) };
    });
    return { collectionId, ...sumTallies(files), files, refused: [], notes: [] };
  } finally {
    await keeper.release(arrived.map(({ sha256 }) => sha256));
  }
}

async function storeArrival(
  keeper: Keeper,
  collection: Collection,
  arrival: Arrival,
  recipeId: string,
  recipe: Recipe,
  onProgress: (bytesRead: number) => void,
): Promise<Import> {
  const { file, table, newScrape = false } = arrival;
  try {
    const head = await headOf(dropped(keeper, collection.id, arrival));
    const sources = [...new Set(readingsOf(recipe, head).map(({ source }) => source))].slice(
      0,
      REMEMBERED_SOURCES,
    );
    const timedByModification = isTimedByModification(recipe, head);
    const sha256 = await keeper.rawLog.store(file, onProgress);
    const id = arrivalIdOf(keeper.hash, { ...head.file, recipeId, sha256, table }, recipe, {
      timedByModification,
      newScrape,
    });
    return {
      id,
      ...head.file,
      recipeId,
      sha256,
      size: file.size,
      table,
      paths: pathsOf(head.records),
      sources,
    };
  } catch (error) {
    throw error instanceof LarderError
      ? new LarderError(`${file.name} was not imported. ${error.message}`)
      : error;
  }
}
