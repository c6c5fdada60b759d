import { collectionCalls } from './calls/collections.ts';
import { importingCalls } from './calls/importing.ts';
import { readingCalls } from './calls/reading.ts';
import { repairingCalls } from './calls/repairing.ts';
import { Keeper, type StoreOptions } from './keeper.ts';

/**
 * Everything that can be asked of the store. Arguments and results are plain data, so that any tab can call,
 * and a call does no harm when it is repeated, which happens if the owning tab closes before it answers.
 */
export async function openStore(options: StoreOptions) {
  const keeper = await Keeper.open(options);
  return {
    ...collectionCalls(keeper),
    ...importingCalls(keeper),
    ...readingCalls(keeper),
    ...repairingCalls(keeper),
    listJobs: async () => keeper.jobs.list(),
    cancelJob: async (id: string) => keeper.jobs.cancel(id),
  };
}

export type Store = Awaited<ReturnType<typeof openStore>>;
