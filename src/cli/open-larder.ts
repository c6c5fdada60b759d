import { LarderError } from '../core/errors.ts';
import type { Collection } from '../core/journal/collection.ts';
import { damagedCopy, type FolderStore, openFolderStore } from '../store/api/node.ts';
import { type Access, placesFor } from './node/folder-places.ts';
import { lock } from './node/lock.ts';
import type { Terminal } from './terminal.ts';

export interface Larder {
  store: FolderStore;
  /** The collection of that name, or all of them. */
  collections(name?: string): Promise<Collection[]>;
}

export class BusyError extends LarderError {}

interface OpenOptions extends Access {
  /** By default it waits for another command that has the folder. */
  giveUpIfBusy?: boolean;
  /** Ends the wait. */
  signal?: AbortSignal;
  /** Files that are about to be imported, which may be the originals of raw files that the folder lacks. */
  originals?: File[];
}

/** Runs `use` with the store of a larder folder, holding the folder's lock, once the tables are up to date. */
export async function withLarder<Result>(
  given: string,
  terminal: Terminal,
  { giveUpIfBusy, signal, originals, ...access }: OpenOptions,
  use: (larder: Larder) => Promise<Result>,
): Promise<Result> {
  const places = await placesFor(given, access);
  const held = await lock(places.locks, () => {
    terminal.progress('Waiting for another command to finish with the folder');
    return giveUpIfBusy || signal?.aborted ? 'give up' : 'wait';
  });
  if (!held) throw new BusyError('Another command is at work on this folder.');
  try {
    const { store, close } = await openFolderStore(places, held.check, {
      originals,
      onEvent: (event) => event.type === 'jobs' && terminal.showJobs(event.jobs),
    });
    try {
      return await use(await larderOver(store)).finally(store.catchUpOnAlerts);
    } finally {
      await close();
    }
  } catch (error) {
    held.check();
    throw error;
  } finally {
    held.release();
    await places.release?.();
  }
}

async function larderOver(store: FolderStore): Promise<Larder> {
  await store.catchUpOnAlerts();
  const failure = (await store.listJobs()).find((job) => job.failure)?.failure;
  if (failure) throw new LarderError(failure);
  for (const { id } of await store.readCollections())
    for (const name of await store.listDamagedFiles(id)) throw damagedCopy(name);

  return {
    store,
    async collections(name) {
      const all = await store.readCollections();
      const chosen = all.filter((one) => one.name === (name?.trim() ?? one.name));
      if (name === undefined || chosen.length > 0) return chosen;
      throw new LarderError(
        `There is no collection named "${name}". The folder has ${all.map((one) => `"${one.name}"`).join(', ') || 'none'}.`,
      );
    },
  };
}
