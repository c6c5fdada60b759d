import { LarderError } from '../../core/errors.ts';
import { sumTallies, type Tally } from '../../core/history/report.ts';
import type { Delivery, ImportReport, Target } from '../../core/intake.ts';
import type { Change } from '../../core/journal/entries.ts';
import { type Collection, emptyCollection } from '../../core/journal/state.ts';
import { parseRecipe } from '../../core/recipe/schema.ts';
import type { Job } from '../jobs.ts';
import type { Keeper } from '../keeper.ts';
import { asRepeat, talliesOf } from '../tables/reports.ts';
import { findCollection, freeCollectionName, recipeChanges, recipeNamed } from './naming.ts';
import { type Stored, storeArrival } from './store-arrival.ts';

/** Small files share a journal entry. After a crash, those that had none yet are named to be dropped again. */
const BYTES_PER_ENTRY = 8 << 20;

/** Stores files in the raw log, records their imports and reads them. A failure or a cancel withdraws them all. */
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
  const unrecorded: Change[] = [
    ...(existing ? [] : [{ type: 'create-collection', collectionId, name: collection.name } as const]),
    ...recipeChanges(collection, routes),
  ];

  const arrivals = routes.flatMap((route) =>
    route.arrivals.map((arrival) => ({ arrival, destination: { ...route, collection } })),
  );
  const totalSize = arrivals.reduce((sum, { arrival }) => sum + arrival.file.size, 0);
  const stored: Stored[] = [];
  const hashes = () => new Set(stored.flatMap(({ parts }) => parts.map(({ sha256 }) => sha256)));
  const news = new Map<string, Stored>();
  try {
    await keeper.decide(async (record) => {
      let [sizeStored, sizeRecorded] = [0, 0];
      for (const { arrival, destination } of arrivals) {
        const onProgress = (bytes: number) =>
          job.progress('Storing the raw files', sizeStored + bytes, totalSize);
        const file = await storeArrival(keeper, destination, arrival, onProgress).catch(blame(arrival.file));
        stored.push(file);
        if (file.change && !news.has(file.importId)) {
          news.set(file.importId, file);
          unrecorded.push(file.change);
        }
        sizeStored += arrival.file.size;
        if (sizeStored - sizeRecorded < BYTES_PER_ENTRY) continue;
        await record(unrecorded.splice(0));
        sizeRecorded = sizeStored;
      }
      await record(unrecorded);
      await keeper.derive(collectionId, job, { essential: new Set(news.keys()), arrived: hashes() });
    });
  } finally {
    await keeper.release(hashes());
  }

  const tallies = talliesOf(keeper.tablesOf(collectionId), new Set(stored.map(({ importId }) => importId)));
  const files = stored.map((file) => ({
    name: file.name,
    importId: file.importId,
    ...tallyOf(
      tallies.get(file.importId)?.slice(0, file.parts.length) ?? [],
      news.get(file.importId) === file,
    ),
  }));
  return { collectionId, ...sumTallies(files), files, refused: [], notes: [] };
}

function routeOf({ arrivals, recipeId, recipe: given }: Delivery, collection: Collection) {
  const recipe = parseRecipe(given);
  // A call that is repeated after a change of owner finds its new recipe stored already.
  const namesake = recipeNamed(collection, recipe.name);
  const twinId = JSON.stringify(namesake?.recipe) === JSON.stringify(recipe) ? namesake?.id : undefined;
  return { arrivals, recipe, recipeId: recipeId ?? twinId ?? crypto.randomUUID() };
}

const tallyOf = (parts: Tally[], lastIsNew: boolean) =>
  sumTallies(
    parts.map((tally, index) => (lastIsNew && index === parts.length - 1 ? tally : asRepeat(tally))),
  );

const blame = (file: File) => (error: unknown) => {
  throw error instanceof LarderError
    ? new LarderError(`${file.name} was not imported. ${error.message}`)
    : error;
};
